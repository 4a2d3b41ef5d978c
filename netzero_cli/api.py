"""Net Zero for bot writers. These names are public; the rest of the package may change.

`Game`, `deal`, `simulate` and `compare` have their own examples below. The others:

>>> view = deal("2026-12-25").play("draw").view
>>> isinstance(view, View), view.round, view.total
(True, 2, 12)
>>> view.hand[1] == Card("2", "S", 2)
True
>>> view.total_after(Move("swap", view.hand[1]))
1
>>> advice: Hint = hint(view)
>>> str(advice.best), round(advice.odds[0].win, 1)
('swap 2S', 0.6)
>>> game = deal("2026-12-25")
>>> game.play("fold")
Traceback (most recent call last):
netzero_cli.errors.UsageError: 'fold' is not a move: use stand, draw or swap CARD.
>>> game.play("stand").play("stand").play("stand").play("draw")
Traceback (most recent call last):
netzero_cli.errors.GameOver: The game of 2026-12-25 is over: all 3 moves are made.
>>> try:
...     game.play("swap 7H")
... except NetzeroError as error:  # the base of all three
...     print(isinstance(error, IllegalMove), error)
True 7H is not in your hand (6C 2S).
"""

from collections.abc import Callable, Iterator
from datetime import date

from netzero_cli.cards import Card
from netzero_cli.coach.engine.odds import Hint, hint
from netzero_cli.coach.engine.simulation import (
    Comparison,
    Ending,
    Summary,
    dates_from,
    ending_of,
    tally,
    tally_pairs,
)
from netzero_cli.coach.engine.strategies import built_in, play_day, require_strategy
from netzero_cli.daily.rules import table
from netzero_cli.daily.rules.moves import Move, parse_move
from netzero_cli.daily.rules.view import View
from netzero_cli.dates import parse_date
from netzero_cli.errors import GameOver, IllegalMove, NetzeroError, UsageError

__all__ = [
    "Card",
    "Comparison",
    "Game",
    "GameOver",
    "Hint",
    "IllegalMove",
    "Move",
    "NetzeroError",
    "Summary",
    "UsageError",
    "View",
    "compare",
    "deal",
    "hint",
    "simulate",
]

_Player = Callable[[View], Move | str] | str


class Game:
    """A game in memory, as `deal` makes it. It never changes, and is never saved.

    >>> deal("2026-12-25").play("draw").play("swap 2S")
    <Game of 2026-12-25: draw, swap 2S>
    """

    def __init__(self, whole_table: table.Table) -> None:
        self._table = whole_table

    def __repr__(self) -> str:
        moves = ", ".join(map(str, self._table.moves))
        return f"<Game of {self._table.date}: {moves or 'no moves'}>"

    @property
    def view(self) -> View:
        """What the player can see."""
        return self._table.view()

    def play(self, move: Move | str) -> "Game":
        """Return the game after this move, the opponents' answers and the dice."""
        return Game(self._table.play(_as_move(move)))


def deal(day: date | str) -> Game:
    """Return the game of a date, before any move. The date may be text, such as 2026-12-25.

    >>> deal("2026-12-25")
    <Game of 2026-12-25: no moves>
    """
    return Game(table.deal(parse_date(str(day))))


def simulate(bot: _Player, start: date | str, days: int) -> Summary:
    """Let a function, or the built-in strategy of that name, play `days` dates from `start`.

    >>> summary: Summary = simulate(lambda view: "stand", "2026-11-01", days=8)
    >>> summary.wins, summary.days
    (0, 8)
    """
    return tally(_endings(bot, start, days))


def compare(bot: _Player, rival: _Player, start: date | str, days: int) -> Comparison:
    """Let two players, each as for `simulate`, play the same dates.

    >>> match: Comparison = compare("rule", "stand", "2026-11-01", days=8)
    >>> match.lead, match.clear
    (0.5, False)
    """
    return tally_pairs(zip(_endings(bot, start, days), _endings(rival, start, days), strict=True))


def _endings(bot: _Player, start: date | str, days: int) -> Iterator[Ending]:
    dates = dates_from(parse_date(str(start)), days)
    if not isinstance(bot, str):
        return (ending_of(play_day(lambda view: _as_move(bot(view)), day)) for day in dates)
    return map(ending_of, map(built_in()[require_strategy(bot)].play, dates))


def _as_move(move: Move | str) -> Move:
    return parse_move(str(move))
