"""How long the coach's reasons are, and whether its readings of the opponents come true.

python -m tests.benchmarks.reasons [DAYS]
"""

import sys
from datetime import date
from math import sqrt

from netzero_cli.cards import values_of
from netzero_cli.cli.workers import core_count, in_order
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.simulation import dates_from
from netzero_cli.coach.explanation import explain
from netzero_cli.daily.rules.table import deal


def coached(day):
    """Follow the coach for a day. Return each reading with the truth, and each hint's words."""
    table, readings, words = deal(day), [], []
    for _ in range(3):
        analysis = Analysis(table.view())
        for reading, hand in zip(analysis.readings, table.hands[1:], strict=True):
            readings.append((reading.within_one, abs(sum(values_of(hand))) <= 1))
        words.append(len(" ".join(explain(analysis).sentences).split()))
        table = table.play(analysis.hint.best)
    return readings, words


def main(days):
    dates = dates_from(date(2026, 1, 1), days)
    games = list(in_order(coached, dates, jobs=core_count(), batch=4))
    words = [each for _, counts in games for each in counts]
    silent = words.count(0) / len(words)
    print(f"{sum(words) / len(words):.1f} words a hint; {silent:.0%} of hints have none.\n")
    forecasts = [each for readings, _ in games for each in readings]
    print("| Said to be within 1 | Readings | Predicted | Were | Margin |\n" + "| --- " * 5 + "|")
    for low, high in ((0, 10), (10, 30), (30, 50), (50, 70), (70, 90), (90, 100)):
        band = [(p, true) for p, true in forecasts if low <= min(100 * p, 99) < high]
        predicted, actual = (sum(column) / len(band) for column in zip(*band, strict=True))
        margin = 196 * sqrt(sum(p * (1 - p) for p, _ in band)) / len(band)
        cells = f"{len(band):,} | {predicted:.1%} | {actual:.1%} | ±{margin:.1f}"
        print(f"| {low} to {high}% | {cells} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
