"""What the player knows. Screens, JSON, strategies and the coach are given only this."""

from datetime import date
from typing import Literal, NamedTuple

from netzero_cli.cards import Card, Cards, values_of
from netzero_cli.daily.rules.moves import DRAW, STAND, Action, Move, swap
from netzero_cli.daily.rules.opponents import Opponent
from netzero_cli.daily.rules.ranking import Result
from netzero_cli.errors import GameOver, IllegalMove, NotFinished

ROUNDS = 3
SEATS = 4
PLAYER = 0  # the player's seat

Phase = Literal["not_dealt", "playing", "finished"]


class Dealt(NamedTuple):
    """The player's new cards: from the opening deal, or from a Shift."""

    round: int
    hand: Cards
    face_up: Card
    shift: bool


class Moved(NamedTuple):
    """One seat's move, as the player saw it."""

    round: int
    seat: int
    action: Action
    took: Card | None  # None for a stand, and for an opponent's draw
    gave: Card | None


class Rolled(NamedTuple):
    """The dice after a round."""

    round: int
    dice: tuple[int, int]

    @property
    def shift(self) -> bool:
        return self.dice[0] == self.dice[1]


Event = Dealt | Moved | Rolled


class View(NamedTuple):
    """A game as the player sees it, with no hidden card.

    The `date` fixes the whole deal, so code that must play fair may not deal from it.
    """

    date: date
    opponents: tuple[Opponent, ...]
    hand: Cards
    face_up: Card
    pile: int
    card_counts: tuple[int, ...]  # by seat
    moves: tuple[Move, ...]
    events: tuple[Event, ...]
    result: Result | None

    @property
    def round(self) -> int:
        """Return the round to be played next, or ROUNDS + 1 once the game is over."""
        return len(self.moves) + 1

    @property
    def total(self) -> int:
        return sum(values_of(self.hand))

    @property
    def names(self) -> list[str]:
        """List everyone's name, in seat order."""
        return ["You", *(opponent.name for opponent in self.opponents)]

    @property
    def legal_moves(self) -> list[Move]:
        return legal_moves(self.hand, self.moves)

    def total_after(self, move: Move) -> int | None:
        """Return the total that a move leaves, or None for a draw, whose card is unknown."""
        if move.card:
            return self.total - move.card.value + self.face_up.value
        return self.total if move == STAND else None

    def known_totals(self) -> dict[Move, int]:
        """Return the total that each legal move leaves, except a draw."""
        totals = {move: self.total_after(move) for move in self.legal_moves}
        return {move: total for move, total in totals.items() if total is not None}

    def total_before_shift(self) -> int:
        """Return the total that the player held when the latest Shift took their hand."""
        total = before = 0
        for event in self.events:
            if isinstance(event, Dealt):
                before = total
                total = sum(values_of(event.hand))
            elif isinstance(event, Moved) and event.seat == PLAYER:
                total += event.took.value if event.took else 0
                total -= event.gave.value if event.gave else 0
        return before

    def require_result(self) -> Result:
        if self.result is None:
            raise NotFinished(
                f"The game of {self.date} is not finished: it is round {self.round} of {ROUNDS}."
            )
        return self.result


def phase_of(view: View | None) -> Phase:
    if view is None:
        return "not_dealt"
    return "finished" if view.result else "playing"


def legal_moves(hand: Cards, played: tuple[Move, ...]) -> list[Move]:
    # Three draws just reach the limit of five cards, so a draw is always legal.
    return [STAND, DRAW, *map(swap, hand)] if len(played) < ROUNDS else []


def require_unfinished(day: date, played: tuple[Move, ...]) -> None:
    if len(played) == ROUNDS:
        raise GameOver(f"The game of {day} is over: all {ROUNDS} moves are made.")


def require_legal(move: Move, day: date, hand: Cards, played: tuple[Move, ...]) -> None:
    if move not in legal_moves(hand, played):
        require_unfinished(day, played)
        held = " ".join(map(str, hand))
        raise IllegalMove(f"{move.card} is not in your hand ({held}).")
