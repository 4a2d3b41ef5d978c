"""Each legal move's chance of winning, from the player's view alone."""

from itertools import islice
from operator import sub
from random import Random
from typing import NamedTuple

from netzero_cli.cards import values_of
from netzero_cli.coach.engine.evidence import gather_evidence
from netzero_cli.coach.engine.margins import mean_and_margin
from netzero_cli.coach.engine.planner import Planner
from netzero_cli.coach.engine.playout import hand_to_beat, scenarios, win_chance
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import choice_for
from netzero_cli.daily.rules.view import ROUNDS, View, require_unfinished

# By round. A later sample has less left to play, so more fit in the same time.
DEFAULT_SAMPLES = {1: 1080, 2: 2160, 3: 3600}
_PILOT_SAMPLES = 108


class Odds(NamedTuple):
    move: Move
    win: float
    margin: float


class Hint(NamedTuple):
    view: View
    samples: int
    odds: tuple[Odds, ...]  # best first
    too_close: tuple[Move, ...]  # the moves that the samples cannot tell from the best

    @property
    def best(self) -> Move:
        return self.odds[0].move


def hint(view: View, samples: int | None = None) -> Hint:
    require_unfinished(view.date, view.moves)
    samples = samples or DEFAULT_SAMPLES[view.round]
    luck = scenarios(view, Random(_what_was_seen(view)))
    planner = None
    if view.round < ROUNDS:
        unseen = values_of(gather_evidence(view.opponents, view.events).unseen)
        planner = Planner(map(hand_to_beat, islice(luck, _PILOT_SAMPLES)), unseen)
    outcomes: dict[Move, list[float]] = {move: [] for move in view.legal_moves}
    trials = [(choice_for(move, view.hand), wins) for move, wins in outcomes.items()]
    for scenario in islice(luck, samples):
        for choice, wins in trials:
            wins.append(win_chance(scenario, choice, planner))
    odds = [Odds(move, *mean_and_margin(wins)) for move, wins in outcomes.items()]
    best, *others = sorted(odds, key=lambda each: -each.win)
    too_close = (each.move for each in others if _level(outcomes[best.move], outcomes[each.move]))
    return Hint(view, samples, (best, *others), tuple(too_close))


def _level(better: list[float], worse: list[float]) -> bool:
    """Both moves met the same luck, so compare them sample by sample."""
    lead, margin = mean_and_margin(list(map(sub, better, worse)))
    return lead <= margin


def _what_was_seen(view: View) -> str:
    """The seed. It leaves out the date, from which the hidden cards could be worked out."""
    return repr((view.names, [tuple(event) for event in view.events]))
