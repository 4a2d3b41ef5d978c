"""Default hints against the reference odds.

python -m tests.benchmarks.coach_odds
"""

from statistics import mean

from netzero_cli.coach.engine.odds import hint
from tests.reference import NETZERO_ODDS, table_at

if __name__ == "__main__":
    errors, losses = [], []
    for row in NETZERO_ODDS:
        advice, truth = hint(table_at(row["date"], *row["played"]).view()), row["win"]
        losses.append(max(truth.values()) - truth[str(advice.best)])
        if advice.view.round == 3:
            errors += [abs(odds.win - truth[str(odds.move)]) for odds in advice.odds]
    print(f"Last-round error: mean {mean(errors) * 100:.2f}, worst {max(errors) * 100:.2f} points")
    print(f"Given away by the chosen move: {mean(losses) * 100:.2f} points on average")
