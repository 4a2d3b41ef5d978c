"""The blackjack hint against every row of the reference table.

python -m tests.benchmarks.blackjack_odds
"""

import sys

from netzero_cli.blackjack.rules.odds import returns
from tests.blackjack.stacked import holding
from tests.reference import BLACKJACK_ODDS

if __name__ == "__main__":
    worst = max(
        abs(ev - float(row[action]))
        for row in BLACKJACK_ODDS
        for action, ev in returns(holding(row["hand"], row["dealer"]))
    )
    print(f"{len(BLACKJACK_ODDS)} decisions; the largest difference is {worst:.1e}")
    sys.exit(worst > 1e-6)
