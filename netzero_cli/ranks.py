"""Ranks on a leaderboard."""

from collections.abc import Hashable, Iterable


def shared_ranks(scores: Iterable[Hashable]) -> list[int]:
    """Rank scores that are sorted best first. Equal scores share a rank, as in 1, 1, 3."""
    first_seen: dict[Hashable, int] = {}
    return [first_seen.setdefault(score, rank) for rank, score in enumerate(scores, start=1)]
