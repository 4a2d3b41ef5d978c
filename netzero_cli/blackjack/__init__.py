"""Blackjack for play money, with leaderboards: `netzero blackjack`."""
