"""The playing card that both games use. Each game decides what its cards are worth."""

from collections.abc import Iterable
from typing import NamedTuple

SUITS = ("S", "C", "H", "D")
RED_SUITS = ("H", "D")
SUIT_SYMBOLS = {"S": "♠", "C": "♣", "H": "♥", "D": "♦"}
PIP_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")


class Card(NamedTuple):
    """A card, and what it counts in the game that it belongs to. `str()` gives 7H or 10D."""

    rank: str
    suit: str
    value: int

    def __str__(self) -> str:
        return self.rank + self.suit


Cards = tuple[Card, ...]


def values_of(cards: Iterable[Card]) -> list[int]:
    return [card.value for card in cards]
