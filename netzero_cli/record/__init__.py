"""A player's record over many games: stats, history, share, remind and import."""
