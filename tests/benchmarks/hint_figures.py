"""Whether a hint's figures about the opponents and the next round come true.

python -m tests.benchmarks.hint_figures [DAYS]

It fails if any band is more than three standard errors from what was predicted.
"""

import sys
from datetime import date
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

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


class Band(NamedTuple):
    """The forecasts from `low` up to `high` percent, and how they turned out."""

    low: int
    high: int
    size: int
    predicted: float
    actual: float
    error: float  # the standard error of `actual`

    @property
    def came_true(self):
        return abs(self.actual - self.predicted) <= 3 * self.error


def bands(forecasts, edges):
    for low, high in pairwise(edges):
        if band := [(p, true) for p, true in forecasts if low <= min(100 * p, 99) < high]:
            predicted, actual = (sum(column) / len(band) for column in zip(*band, strict=True))
            error = sqrt(sum(p * (1 - p) for p, _ in band)) / len(band)
            yield Band(low, high, len(band), predicted, actual, error)


def print_bands(titles, forecasts, edges):
    """Print a table of the bands. Return whether they all came true."""
    print(f"\n| {' | '.join(titles)} | Margin |\n{'| --- ' * 5}|")
    found = list(bands(forecasts, edges))
    for low, high, size, predicted, actual, error in found:
        cells = f"{size:,} | {predicted:.1%} | {actual:.1%} | ±{196 * error:.1f}"
        print(f"| {low} to {high}% | {cells} |")
    return all(band.came_true for band in found)


def main(days):
    games = in_order(coached, dates_from(date(2026, 1, 1), days), jobs=core_count(), batch=4)
    readings, zeros = (
        [each for game in kind for each in game] for kind in zip(*games, strict=True)
    )
    titles = "Said to be within 1", "Readings", "Predicted", "Were"
    readings_hold = print_bands(titles, readings, (0, 10, 30, 50, 70, 90, 100))
    titles = "Can make 0 next round", "Moves", "Predicted", "Could"
    zeros_hold = print_bands(titles, zeros, (0, 5, 10, 20, 30, 50, 100))
    if not (readings_hold and zeros_hold):
        sys.exit("A band is too far from what was predicted.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
