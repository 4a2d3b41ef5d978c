"""The player's moves, and how they are written."""

from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from netzero_cli.cards import Card
from netzero_cli.daily.rules.deck import parse_card
from netzero_cli.errors import UsageError, quoted
from netzero_cli.keyboards import narrowed

Action = Literal["stand", "draw", "swap"]
ACTIONS: tuple[Action, ...] = get_args(Action)


class Move(NamedTuple):
    """One of the player's moves. `str()` writes it as it is typed."""

    action: Action
    card: Card | None = None  # the card that a swap gives up

    def __str__(self) -> str:
        return f"{self.action} {self.card}" if self.card else self.action


STAND = Move("stand")
DRAW = Move("draw")
SHORT_MOVES = {"s": STAND, "d": DRAW}


def swap(card: Card) -> Move:
    return Move("swap", card)


@lru_cache  # years of games repeat the same 42 moves
def parse_move(text: str) -> Move:
    """Read a move in any letter case. This does not check that it is legal."""
    match narrowed(text).split():
        case [action] if action.lower() == "stand":
            return STAND
        case [action] if action.lower() == "draw":
            return DRAW
        case [action, card] if action.lower() == "swap":
            return swap(parse_card(card))
        case [action] if action.lower() == "swap":
            raise UsageError("A swap needs the card to give up, as in: swap 7H.")
        case []:
            raise UsageError("No move was given: use stand, draw or swap CARD.")
    raise UsageError(f"{quoted(text)} is not a move: use stand, draw or swap CARD.")


def parse_typed_move(text: str) -> Move:
    """Read a move from a person, who may shorten it to s, d or just the card to swap."""
    word = narrowed(text).strip()
    if word.lower() in SHORT_MOVES:
        return SHORT_MOVES[word.lower()]
    if word[:1].isdigit() or len(word) == 2:
        return swap(parse_card(word))
    return parse_move(text)
