"""A finished game, judged decision by decision on what the player could know at the time."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from netzero_cli.coach.engine.odds import Hint, hint
from netzero_cli.coach.engine.strategies import best_game
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import replay
from netzero_cli.daily.rules.view import ROUNDS, View


class Decision(NamedTuple):
    """A move that was made, and the chances of winning after it, the best move and the worst."""

    round: int
    move: Move
    best: Move
    win: float
    best_win: float
    worst_win: float
    is_mistake: bool  # false for the best move, and for one too close to it to call

    @classmethod
    def of(cls, move: Move, advice: Hint) -> Self:
        chances = advice.win_after(move), advice.odds[0].win, advice.odds[-1].win
        return cls(advice.view.round, move, advice.best, *chances, advice.is_mistake(move))

    @property
    def cost(self) -> float:
        return self.best_win - self.win


class Review(NamedTuple):
    """A finished game's decisions, and what they add up to."""

    view: View
    decisions: tuple[Decision, ...]

    @property
    def won(self) -> bool:
        return self.view.require_result().won

    @property
    def expected(self) -> float:
        """The chance of winning this deal with the best moves."""
        return self.decisions[0].best_win

    @property
    def cost(self) -> float:
        return sum(decision.cost for decision in self.decisions)

    @property
    def skill(self) -> float:
        return skill_of(self.decisions)

    @property
    def luck(self) -> float:
        """What the cards added, so that expected + luck - cost is the result, 1 or 0."""
        return self.won - (self.expected - self.cost)

    @property
    def chances_after_luck(self) -> list[float]:
        """Where the cards took the chance after each decision. The last is the result, 1 or 0."""
        return [*(decision.best_win for decision in self.decisions[1:]), float(self.won)]

    @property
    def winning_line(self) -> tuple[Move, ...] | None:
        """Three moves that win, found with every card and die in view."""
        best = best_game(self.view.date, self.view.moves)
        return best.moves if best.require_result().won else None


def review(view: View, samples: int | None = None) -> Review:
    hints = (hint(position, samples) for position in positions(view))
    return Review(view, tuple(map(Decision.of, view.moves, hints)))


def positions(view: View) -> list[View]:
    """Replay a finished game, and return what the player saw before each move."""
    view.require_result()
    return [replay(view.date, view.moves[:made]).view() for made in range(ROUNDS)]


def skill_of(decisions: Sequence[Decision]) -> float:
    """Score the moves as 1 - (what they cost) / (what the worst moves would have cost)."""
    worst = sum(decision.best_win - decision.worst_win for decision in decisions)
    return 1 - sum(decision.cost for decision in decisions) / worst if worst else 1.0
