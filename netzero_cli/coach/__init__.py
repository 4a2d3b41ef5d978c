"""The coach: hint, review, practice and simulate."""
