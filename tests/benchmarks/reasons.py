"""Whether the figures in the coach's reasons come true on real tables.

python -m tests.benchmarks.reasons [DAYS]
"""

import sys
from datetime import date
from math import sqrt

from netzero_cli.cards import values_of
from netzero_cli.cli.workers import core_count, in_order
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.simulation import dates_from
from netzero_cli.daily.rules.table import deal


def readings(day):
    """Each opponent's stated chance of being within 1, and the truth, in a coached game."""
    table, found = deal(day), []
    for _ in range(3):
        analysis = Analysis(table.view())
        for reading, hand in zip(analysis.readings, table.hands[1:], strict=True):
            found.append((reading.within_one, abs(sum(values_of(hand))) <= 1))
        table = table.play(analysis.hint.best)
    return found


def main(days):
    games = in_order(readings, dates_from(date(2026, 1, 1), days), jobs=core_count(), batch=4)
    forecasts = [each for game in games for each in game]
    print("| Said to be within 1 | Readings | Predicted | Were | Margin |\n" + "| --- " * 5 + "|")
    for low, high in ((0, 10), (10, 30), (30, 50), (50, 70), (70, 90), (90, 100)):
        band = [(p, true) for p, true in forecasts if low <= min(100 * p, 99) < high]
        predicted, actual = (sum(column) / len(band) for column in zip(*band, strict=True))
        margin = 196 * sqrt(sum(p * (1 - p) for p, _ in band)) / len(band)
        cells = f"{len(band):,} | {predicted:.1%} | {actual:.1%} | ±{margin:.1f}"
        print(f"| {low} to {high}% | {cells} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
