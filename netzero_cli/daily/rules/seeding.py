"""How a date decides every shuffle and roll. Every constant must match the website's."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import TypeVar

T = TypeVar("T")

_MASK = 0xFFFFFFFF


def day_seed(day: date) -> int:
    seed = 0
    for code in day.isoformat().encode():
        seed = seed * 31 + code
    return seed & _MASK


def stream(state: int) -> Iterator[float]:
    """Yield rolls in [0, 1) from the Mulberry32 generator."""
    while True:
        state = (state + 0x6D2B79F5) & _MASK
        x = ((state ^ (state >> 15)) * (state | 1)) & _MASK
        y = x ^ ((x + (x ^ (x >> 7)) * (x | 61)) & _MASK)
        yield (y ^ (y >> 14)) / 2**32


def shuffled(items: Iterable[T], rolls: Iterator[float]) -> list[T]:
    order = list(items)
    for i, roll in zip(range(len(order) - 1, 0, -1), rolls, strict=False):
        j = int(roll * (i + 1))
        order[i], order[j] = order[j], order[i]
    return order


def seating_rolls(seed: int) -> Iterator[float]:
    return stream(seed + 17)


def pile_rolls(seed: int) -> Iterator[float]:
    return stream(seed + 913)


def refill_rolls(seed: int) -> Iterator[float]:
    return stream(seed + 977)


def opponent_rolls(seed: int, round_number: int, moves_so_far: int) -> Iterator[float]:
    return stream(seed + 7919 * round_number + 97 * moves_so_far + 353)


def dice(seed: int, round_number: int) -> tuple[int, int]:
    rolls = stream(seed + 499 * round_number)
    return 1 + int(next(rolls) * 6), 1 + int(next(rolls) * 6)
