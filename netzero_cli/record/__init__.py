"""A player's record over many games: stats, history, share and remind."""
