"""Values in; text for people or JSON for programs out. Nothing here prints."""
