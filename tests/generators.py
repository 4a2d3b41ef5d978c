"""Hypothesis strategies."""

from datetime import date

from hypothesis import strategies as st

from netzero_cli.daily.rules.table import deal
from tests.reference import tagged

# Few random dates have two Shifts or run out of cards, so mix in some that do.
RARE_DAYS = [date.fromisoformat(game["date"]) for game in tagged("two-shifts")]
days = st.dates(date(1970, 1, 1), date(9999, 12, 31)) | st.sampled_from(RARE_DAYS)


@st.composite
def tables(draw, max_moves=3):
    table = deal(draw(days))
    for _ in range(draw(st.integers(0, max_moves))):
        table = table.play(draw(st.sampled_from(table.view().legal_moves)))
    return table
