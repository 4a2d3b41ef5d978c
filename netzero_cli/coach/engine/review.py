"""A finished game, judged decision by decision on what the player could know at the time."""

from typing import NamedTuple

from netzero_cli.coach.engine.hindsight import best_game
from netzero_cli.coach.engine.odds import Hint, hint
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import replay
from netzero_cli.daily.rules.view import View


class Decision(NamedTuple):
    """A move that was made, and the hint for the position that it was made in."""

    move: Move
    hint: Hint

    @property
    def win(self) -> float:
        return next(odds.win for odds in self.hint.odds if odds.move == self.move)

    @property
    def best_win(self) -> float:
        return self.hint.odds[0].win

    @property
    def cost(self) -> float:
        return self.best_win - self.win

    @property
    def gap(self) -> float:
        """What the worst move would have cost."""
        return self.best_win - self.hint.odds[-1].win


class Review(NamedTuple):
    """A finished game's decisions, and what they add up to."""

    view: View
    decisions: tuple[Decision, ...]
    winning_line: tuple[Move, ...] | None  # hindsight

    @property
    def cost(self) -> float:
        return sum(decision.cost for decision in self.decisions)

    @property
    def skill(self) -> float:
        gap = sum(decision.gap for decision in self.decisions)
        return 1 - self.cost / gap if gap else 1.0

    @property
    def deserved(self) -> float:
        return self.decisions[0].best_win - self.cost

    @property
    def luck(self) -> float:
        return self.view.require_result().won - self.deserved


def review(view: View, samples: int | None = None) -> Review:
    won = view.require_result().won
    decisions = tuple(
        Decision(move, hint(replay(view.date, view.moves[:made]).view(), samples))
        for made, move in enumerate(view.moves)
    )
    best = view if won else best_game(view.date, view.moves)
    return Review(view, decisions, best.moves if best.require_result().won else None)
