"""The coach: hint, review and simulate."""
