"""Ways to play a day. All but `perfect` decide from the player's view alone."""

from collections.abc import Callable
from datetime import date
from functools import partial

from netzero_cli.cards import values_of
from netzero_cli.daily.rules.moves import DRAW, STAND, Move, swap
from netzero_cli.daily.rules.opponents import best_swap
from netzero_cli.daily.rules.table import deal
from netzero_cli.daily.rules.view import ROUNDS, View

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


def at_random(view: View, seed: int) -> Move:
    from random import Random

    # Seeded anew for each decision, so that the days can be shared out among processes.
    return Random(f"{seed} {view.date} {view.round}").choice(view.legal_moves)


def coach(view: View, samples: int | None) -> Move:
    from netzero_cli.coach.engine.odds import hint

    return hint(view, samples).best


def built_in(name: str, *, seed: int = 0, samples: int | None = None) -> tuple[DayPlayer, int]:
    """A player that can be sent to another process, and a tenth of a second's worth of days."""
    if name == "perfect":
        from netzero_cli.coach.engine.hindsight import best_game

        return best_game, 100
    strategies: dict[str, tuple[Strategy, int]] = {
        "stand": (stand, 500),
        "random": (partial(at_random, seed=seed), 500),
        "greedy": (greedy, 500),
        "coach": (partial(coach, samples=samples), 1),
    }
    strategy, batch = strategies[name]
    return partial(play_day, strategy), batch
