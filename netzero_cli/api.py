"""Net Zero for bot writers. These names are public; the rest of the package may change.

>>> game = deal("2026-12-25").play("draw")
>>> game.view.total
12
"""

from collections.abc import Callable
from datetime import date

from netzero_cli.cards import Card
from netzero_cli.coach.engine.odds import Hint, hint
from netzero_cli.coach.engine.simulation import Summary, dates_from, finish_of, tally
from netzero_cli.coach.engine.strategies import play_day
from netzero_cli.daily.rules import table
from netzero_cli.daily.rules.moves import Move, parse_move
from netzero_cli.daily.rules.view import View
from netzero_cli.dates import parse_date
from netzero_cli.errors import GameOver, IllegalMove, NetzeroError, UsageError

__all__ = [
    "Card",
    "Game",
    "GameOver",
    "Hint",
    "IllegalMove",
    "Move",
    "NetzeroError",
    "Summary",
    "UsageError",
    "View",
    "deal",
    "hint",
    "simulate",
]


class Game:
    """A game in memory, as `deal` makes it. It never changes, and is never saved."""

    def __init__(self, whole_table: table.Table) -> None:
        self._table = whole_table

    @property
    def view(self) -> View:
        """What the player can see."""
        return self._table.view()

    def play(self, move: Move | str) -> "Game":
        """The game after this move, the opponents' answers and the dice."""
        return Game(self._table.play(_as_move(move)))


def deal(day: date | str) -> Game:
    """Return the game of a date, before any move. The date may be text, such as 2026-12-25."""
    return Game(table.deal(parse_date(str(day))))


def simulate(bot: Callable[[View], Move | str], start: date | str, days: int) -> Summary:
    """Let a function play each of `days` dates from `start`."""

    def strategy(view: View) -> Move:
        return _as_move(bot(view))

    dates = dates_from(parse_date(str(start)), days)
    return tally(finish_of(play_day(strategy, day)) for day in dates)


def _as_move(move: Move | str) -> Move:
    return parse_move(str(move))
