"""Whether a hint's figures about the opponents and the next round come true.

python -m tests.benchmarks.hint_figures [DAYS]
"""

import sys
from datetime import date
from itertools import pairwise
from math import sqrt

from netzero_cli.cards import values_of
from netzero_cli.cli.workers import core_count, in_order
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.simulation import dates_from
from netzero_cli.daily.rules.table import deal


def coached(day):
    """Follow the coach for a day. Return both kinds of forecast, each with what really happened."""
    table, readings, zeros = deal(day), [], []
    for _ in range(3):
        analysis = Analysis(table.view())
        for reading, hand in zip(analysis.readings, table.hands[1:], strict=True):
            readings.append((reading.within_one, abs(sum(values_of(hand))) <= 1))
        for move in table.view().legal_moves:
            if (chance := analysis.zero_next(move)) is not None:
                zeros.append((chance, 0 in table.play(move).view().known_totals().values()))
        table = table.play(analysis.hint.best)
    return readings, zeros


def print_bands(titles, forecasts, edges):
    print(f"\n| {' | '.join(titles)} | Margin |\n{'| --- ' * 5}|")
    for low, high in pairwise(edges):
        if band := [(p, true) for p, true in forecasts if low <= min(100 * p, 99) < high]:
            predicted, actual = (sum(column) / len(band) for column in zip(*band, strict=True))
            margin = 196 * sqrt(sum(p * (1 - p) for p, _ in band)) / len(band)
            cells = f"{len(band):,} | {predicted:.1%} | {actual:.1%} | ±{margin:.1f}"
            print(f"| {low} to {high}% | {cells} |")


def main(days):
    games = in_order(coached, dates_from(date(2026, 1, 1), days), jobs=core_count(), batch=4)
    readings, zeros = (
        [each for game in kind for each in game] for kind in zip(*games, strict=True)
    )
    titles = "Said to be within 1", "Readings", "Predicted", "Were"
    print_bands(titles, readings, (0, 10, 30, 50, 70, 90, 100))
    titles = "Can make 0 next round", "Moves", "Predicted", "Could"
    print_bands(titles, zeros, (0, 5, 10, 20, 30, 50, 100))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
