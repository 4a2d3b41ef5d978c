"""Odds from the player's view, reviews of finished games, and strategies to simulate."""
