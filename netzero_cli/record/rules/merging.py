"""Merging copies of one day's game. The copy that has gone further wins."""

from collections.abc import Sequence
from typing import Literal

from netzero_cli.daily.rules.moves import Move

Comparison = Literal["further", "no further", "different"]


def compare(theirs: Sequence[Move], ours: Sequence[Move]) -> Comparison:
    """How their moves stand to ours. They are different only if a round holds another move."""
    if any(their != our for their, our in zip(theirs, ours, strict=False)):
        return "different"
    return "further" if len(theirs) > len(ours) else "no further"
