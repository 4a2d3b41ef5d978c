"""Blackjack's files: a table's folder, its players, and a home's default players."""
