"""The daily game of Net Zero: deal, move, status, reveal, play and rules."""
