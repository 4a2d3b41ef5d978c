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
from netzero_cli.daily.rules.table import Table, deal, endings, replay
from netzero_cli.daily.rules.view import ROUNDS, View
from netzero_cli.errors import UsageError, quoted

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
    """Make the best swap if it gains. Otherwise draw from 5 or more away, or else stand."""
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


def perfect(view: View) -> Move:
    """Look at every card and die, and make the next move towards the best finish."""
    return _best_finish(replay(view.date, view.moves)).moves[len(view.moves)]


class BuiltIn(NamedTuple):
    """A built-in way to play, ready to be run in other processes."""

    choose: Strategy  # picklable
    batch: int  # how many days it plays in about a tenth of a second

    def play(self, day: date) -> View:
        if self.choose is perfect:  # one search does for all three moves
            return best_game(day)
        return play_day(self.choose, day)


def strategy_named(text: str) -> StrategyName | None:
    return next((name for name in STRATEGIES if name == text.lower()), None)


def require_strategy(text: str) -> StrategyName:
    if name := strategy_named(text):
        return name
    raise UsageError(f"{quoted(text)} is not a strategy: use one of {', '.join(STRATEGIES)}.")


def built_in(*, seed: int = 0, samples: int | None = None) -> dict[StrategyName, BuiltIn]:
    """Return every built-in strategy, by name."""
    return {
        "stand": BuiltIn(stand, 500),
        "random": BuiltIn(partial(at_random, seed=seed), 500),
        "greedy": BuiltIn(greedy, 500),
        "rule": BuiltIn(rule_of_thumb, 500),
        "coach": BuiltIn(partial(coach, samples=samples), 1),
        "perfect": BuiltIn(perfect, 100),
    }


def best_game(day: date, favoured: Sequence[Move] = ()) -> View:
    """Find the day's best finish, keeping to the `favoured` moves for as long as that allows."""
    return _best_finish(deal(day), favoured)


def _best_finish(table: Table, favoured: Sequence[Move] = ()) -> View:
    losses = []
    for ending in endings(table, favoured):
        if ending.require_result().won:
            return ending
        losses.append(ending)
    return min(losses, key=lambda ending: ending.require_result().place)


def count_ways(day: date) -> tuple[int, int]:
    """Count the ways to play a day that win, and all the ways."""
    won = [ending.require_result().won for ending in endings(deal(day))]
    return sum(won), len(won)
