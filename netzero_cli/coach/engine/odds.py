"""Each legal move's chance of winning, from the player's view alone."""

from collections.abc import Callable
from itertools import islice
from operator import sub
from random import Random
from typing import NamedTuple

from netzero_cli.cards import values_of
from netzero_cli.coach.engine.evidence import gather_evidence
from netzero_cli.coach.engine.planner import Planner
from netzero_cli.coach.engine.playout import Scenario, hand_to_beat, scenarios, win_chance
from netzero_cli.coach.engine.significance import mean_and_margin
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import choice_for
from netzero_cli.daily.rules.view import ROUNDS, View, require_unfinished
from netzero_cli.errors import UsageError, quoted

# By round. A later sample has less left to play, so more fit in the same time.
DEFAULT_SAMPLES = {1: 1080, 2: 2160, 3: 3600}
_PILOT_SAMPLES = 108


class Odds(NamedTuple):
    """A move's chance of winning, and half the width of its 95% interval."""

    move: Move
    win: float
    margin: float


class Hint(NamedTuple):
    """The coach's advice on one position."""

    view: View
    samples: int
    odds: tuple[Odds, ...]  # best first
    too_close: tuple[Move, ...]  # the moves that the samples cannot tell from the best

    @property
    def best(self) -> Move:
        return self.odds[0].move

    def win_after(self, move: Move) -> float:
        return next(odds.win for odds in self.odds if odds.move == move)

    def is_mistake(self, move: Move) -> bool:
        """Return whether the move is worse than the best by more than sampling could explain."""
        return move != self.best and move not in self.too_close


def hint(view: View, samples: int | None = None) -> Hint:
    """Return each legal move's chance of winning, best first.

    The same view always gets the same hint. More `samples` narrow the margins.
    """
    return watched_hint(view, samples, lambda scenario: None)


def watched_hint(view: View, samples: int | None, watch: Callable[[Scenario], None]) -> Hint:
    """Return the hint, and call `watch` with each scenario that it tries."""
    require_unfinished(view.date, view.moves)
    if samples is not None and not (isinstance(samples, int) and samples > 0):
        raise UsageError(f"A hint needs 1 or more samples, not {quoted(samples)}.")
    samples = samples or DEFAULT_SAMPLES[view.round]
    upcoming = scenarios(view, Random(_what_was_seen(view)))
    planner = None
    if view.round < ROUNDS:
        unseen = values_of(gather_evidence(view.opponents, view.events).unseen)
        planner = Planner(map(hand_to_beat, islice(upcoming, _PILOT_SAMPLES)), unseen)
    outcomes: dict[Move, list[float]] = {move: [] for move in view.legal_moves}
    choices = [(choice_for(move, view.hand), wins) for move, wins in outcomes.items()]
    for scenario in islice(upcoming, samples):
        watch(scenario)
        for choice, wins in choices:
            wins.append(win_chance(scenario, choice, planner))
    odds = [Odds(move, *mean_and_margin(wins)) for move, wins in outcomes.items()]
    best, *others = sorted(odds, key=lambda each: -each.win)
    too_close = (
        each.move for each in others if _too_close(outcomes[best.move], outcomes[each.move])
    )
    return Hint(view, samples, (best, *others), tuple(too_close))


def _too_close(better: list[float], worse: list[float]) -> bool:
    """Return whether luck could explain the lead, comparing the moves scenario by scenario."""
    lead, margin = mean_and_margin(list(map(sub, better, worse)))
    return lead <= margin


def _what_was_seen(view: View) -> str:
    """Describe the view, as a seed. Leave out the date, which would give away the hidden cards."""
    return repr((view.names, [tuple(event) for event in view.events]))
