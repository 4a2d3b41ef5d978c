"""Ranks on a leaderboard."""

from collections.abc import Hashable, Iterable


def shared_ranks(scores: Iterable[Hashable]) -> list[int]:
    """The rank of each score in a list that is best first. Level scores share one: 1, 1, 3."""
    first_seen: dict[Hashable, int] = {}
    return [first_seen.setdefault(score, rank) for rank, score in enumerate(scores, start=1)]
