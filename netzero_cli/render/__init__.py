"""Building blocks for every feature's text and JSON. Nothing here prints."""
