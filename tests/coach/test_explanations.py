"""Which sentences are chosen, word for word. test_reasons.py tests that they are true."""

import pytest

from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.explanation import explain
from netzero_cli.daily.rules.moves import parse_move
from tests.harness import ROOT
from tests.reference import table_at

LINES = (ROOT / "tests" / "data" / "explanations.txt").read_text().splitlines()


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.rpartition(" | ")[0])
def test_an_explanation_is_as_recorded(line):
    day, moves, other, compared_with, words = line.split(" | ")
    analysis = Analysis(table_at(day, *filter(None, moves.split(", "))).view(), 216)
    explanation = explain(analysis, other and parse_move(other))
    assert (" ".join(explanation.sentences) or "-") == words
    assert str(explanation.compared_with) == compared_with
