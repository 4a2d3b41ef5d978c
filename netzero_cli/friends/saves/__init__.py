"""The leagues' files."""
