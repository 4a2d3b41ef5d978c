"""How often each strategy wins, and whether the coach's last-round odds come true.

python -m tests.benchmarks.strategies [DAYS]
"""

import sys
from datetime import date
from functools import partial
from math import sqrt

from netzero_cli.cli.workers import core_count, in_order
from netzero_cli.coach.engine.odds import hint
from netzero_cli.coach.engine.simulation import dates_from, ending_of, tally
from netzero_cli.coach.engine.strategies import built_in, play_day
from netzero_cli.daily.rules.view import Rolled

START = date(2026, 1, 1)
TEN_YEARS = 3652


def ending_on(player, day):
    return ending_of(player(day))


def coached(day):
    """Play a day as the coach. Return its finish, its last forecast, and whether a Shift came."""
    forecasts = []

    def strategy(view):
        forecasts.append(hint(view).odds[0])
        return forecasts[-1].move

    game = play_day(strategy, day)
    shifted = any(event.shift for event in game.events if isinstance(event, Rolled))
    return ending_of(game), forecasts[-1].win, shifted


def over_all_days(work, days, batch):
    return list(in_order(work, dates_from(START, days), jobs=core_count(), batch=batch))


def print_header(*titles):
    print(f"\n| {' | '.join(titles)} |\n{'| --- ' * len(titles)}|")


def print_wins(name, finishes):
    summaries = [tally(finishes[:TEN_YEARS]), tally(finishes)]
    cells = [f"{s.wins:,} ({s.win_rate:.1%} ±{s.margin * 100:.1f})" for s in summaries]
    print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


def print_calibration(label, games):
    if games:
        predicted = sum(forecast for _, forecast, _ in games) / len(games)
        actual = sum(place == 1 for (place, _), _, _ in games) / len(games)
        margin = 1.96 * sqrt(sum(p * (1 - p) for _, p, _ in games)) / len(games)
        print(
            f"| {label} | {len(games):,} | {predicted:.1%} | {actual:.1%} | ±{margin * 100:.1f} |"
        )


def main(days):
    print_header("Strategy", f"First {min(days, TEN_YEARS):,} days", f"All {days:,} days")
    for name in ("perfect", "random", "stand", "greedy", "rule"):
        strategy = built_in()[name]
        print_wins(name, over_all_days(partial(ending_on, strategy.play), days, strategy.batch))
    games = over_all_days(coached, days, batch=4)
    print_wins("coach", [ending for ending, _, _ in games])
    print_header("Last-round forecasts", "Games", "Predicted", "Won", "Margin")
    print_calibration("All", games)
    print_calibration("After a Shift", [game for game in games if game[2]])
    for quarter in range(4):
        band = [game for game in games if min(int(game[1] * 4), 3) == quarter]
        print_calibration(f"{25 * quarter} to {25 * quarter + 25}%", band)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
