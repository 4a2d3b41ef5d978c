"""Ways to play a day. All but `perfect` decide from the player's view alone."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from random import Random
from typing import Literal, NamedTuple, get_args

from netzero_cli.cards import values_of
from netzero_cli.coach.engine.odds import hint
from netzero_cli.daily.rules.moves import DRAW, STAND, Move, swap
from netzero_cli.daily.rules.opponents import best_swap
from netzero_cli.daily.rules.table import deal, endings
from netzero_cli.daily.rules.view import ROUNDS, View

StrategyName = Literal["stand", "random", "greedy", "rule", "coach", "perfect"]
STRATEGIES: tuple[StrategyName, ...] = get_args(StrategyName)
Strategy = Callable[[View], Move]
DayPlayer = Callable[[date], View]  # plays a date to the end


def play_day(strategy: Strategy, day: date) -> View:
    table = deal(day)
    for _ in range(ROUNDS):
        table = table.play(strategy(table.view()))
    return table.view()


def stand(view: View) -> Move:
    return STAND


def greedy(view: View) -> Move:
    """The best swap if it gains; else draw from 5 or more away; else stand."""
    values = values_of(view.hand)
    position, gain = best_swap(values, view.face_up.value)
    if gain > 0:
        return swap(view.hand[position])
    return DRAW if abs(sum(values)) >= 5 else STAND


def rule_of_thumb(view: View) -> Move:
    """Settle for 0 in round 1, for within 1 in round 2 and within 2 in round 3. Otherwise draw."""
    totals = view.known_totals()
    nearest = min(totals, key=lambda move: (abs(totals[move]), totals[move] < 0))
    return nearest if abs(totals[nearest]) < view.round else DRAW


def at_random(view: View, seed: int) -> Move:
    # Seeded anew for each decision, so that the days can be shared out among processes.
    return Random(f"{seed} {view.date} {view.round}").choice(view.legal_moves)


def coach(view: View, samples: int | None) -> Move:
    return hint(view, samples).best


class BuiltIn(NamedTuple):
    """A built-in way to play, ready to be run in other processes."""

    play: DayPlayer  # picklable
    batch: int  # how many days it plays in about a tenth of a second


def strategy_named(text: str) -> StrategyName | None:
    return next((name for name in STRATEGIES if name == text.lower()), None)


def built_in(*, seed: int = 0, samples: int | None = None) -> dict[StrategyName, BuiltIn]:
    """Return every built-in strategy, by name."""
    return {
        "stand": BuiltIn(partial(play_day, stand), 500),
        "random": BuiltIn(partial(play_day, partial(at_random, seed=seed)), 500),
        "greedy": BuiltIn(partial(play_day, greedy), 500),
        "rule": BuiltIn(partial(play_day, rule_of_thumb), 500),
        "coach": BuiltIn(partial(play_day, partial(coach, samples=samples)), 1),
        "perfect": BuiltIn(best_game, 100),
    }


def best_game(day: date, favoured: Sequence[Move] = ()) -> View:
    """The day's best finish, keeping to the `favoured` moves for as long as that allows."""
    losses = []
    for ending in endings(deal(day), favoured):
        if ending.require_result().won:
            return ending
        losses.append(ending)
    return min(losses, key=lambda ending: ending.require_result().place)
