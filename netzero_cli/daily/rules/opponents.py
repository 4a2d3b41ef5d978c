"""The seven opponents and their habits. They see card values only."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from netzero_cli.daily.rules.working_table import DRAWS, STANDS


class Opponent(NamedTuple):
    """A computer player's habits."""

    name: str
    content_within: int  # stands when this near zero
    swap_gain: int  # swaps if that brings the hand this much nearer
    draw_chance: float  # of drawing otherwise
    whim_chance: float  # of ignoring all that and moving at random


# The daily shuffle starts from this order.
OPPONENTS = (
    Opponent("David", 1, 1, 0.50, 0.22),
    Opponent("Peter", 2, 3, 0.05, 0.0),
    Opponent("Jon", 1, 2, 0.22, 0.0),
    Opponent("Caleb", 1, 2, 0.45, 0.10),
    Opponent("Mandy", 1, 2, 0.30, 0.08),
    Opponent("Madelyn", 0, 1, 0.50, 0.50),
    Opponent("Josh", 1, 2, 0.18, 0.05),
)

_WHIM_DRAWS_BELOW = 0.34
_WHIM_SWAPS_BELOW = 0.67
_FAR = 1000  # further from zero than any hand


def best_swap(values: Sequence[int], face_up: int) -> tuple[int, int]:
    """Return the first position whose swap leaves the hand nearest zero, and how much it gains."""
    total = sum(values)
    ideal = total + face_up  # giving up this value would leave zero
    best, nearest = 0, _FAR
    for value in values:
        distance = ideal - value if ideal > value else value - ideal
        if distance < nearest:
            best, nearest = value, distance
    return values.index(best), abs(total) - nearest


def choose(opponent: Opponent, values: Sequence[int], face_up: int, rolls: Iterator[float]) -> int:
    """Choose an opponent's move, using at most three rolls."""
    if next(rolls) < opponent.whim_chance:
        whim = next(rolls)
        if whim < _WHIM_DRAWS_BELOW:
            return DRAWS
        return int(next(rolls) * len(values)) if whim < _WHIM_SWAPS_BELOW else STANDS
    draw_chance, otherwise = _plan(opponent, values, face_up)
    return DRAWS if draw_chance and next(rolls) < draw_chance else otherwise


def chance_of(choice: int, opponent: Opponent, values: Sequence[int], face_up: int) -> float:
    """Return the probability that `choose` returns `choice`."""
    draw_chance, otherwise = _plan(opponent, values, face_up)
    planned = 1 - draw_chance if choice == otherwise else 0.0
    if choice == DRAWS:
        on_a_whim, planned = _WHIM_DRAWS_BELOW, draw_chance
    elif choice == STANDS:
        on_a_whim = 1 - _WHIM_SWAPS_BELOW
    else:
        on_a_whim = (_WHIM_SWAPS_BELOW - _WHIM_DRAWS_BELOW) / len(values)
    return opponent.whim_chance * on_a_whim + (1 - opponent.whim_chance) * planned


def _plan(opponent: Opponent, values: Sequence[int], face_up: int) -> tuple[float, int]:
    """Return the chance that an opponent with no whim draws, and their choice if they do not."""
    distance = abs(sum(values))
    if distance <= opponent.content_within:
        return 0.0, STANDS
    position, gain = best_swap(values, face_up)
    if gain >= opponent.swap_gain:
        return 0.0, position
    draw_chance = opponent.draw_chance + 0.25 if distance >= 6 else opponent.draw_chance
    return draw_chance, position if distance >= 5 and gain > 0 else STANDS
