"""Each sentence is read back from its words, and measured again with the game's own table."""

import re
from datetime import date, timedelta
from itertools import islice
from random import Random
from statistics import mean
from typing import NamedTuple

import pytest

from netzero_cli.cards import values_of
from netzero_cli.coach import json_output
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.evidence import cards_to_draw
from netzero_cli.coach.engine.sampling import possible_tables
from netzero_cli.coach.explanation import explain
from netzero_cli.daily.rules.deck import parse_card
from netzero_cli.daily.rules.moves import DRAW, Move, parse_move
from netzero_cli.daily.rules.ranking import showdown
from netzero_cli.daily.rules.table import Table, choice_for, deal
from tests.harness import netzero, play
from tests.reference import moves_of, table_at, tagged

MOVE = r"(stand|draw|swap \w+)"
ANSWER = rf"(.+) is (\d+)% if you {MOVE}, and (\d+)% if you {MOVE}\."
WITHIN = r"(?:to 0|on 0|within (?P<within>[12]) of zero)"
BEHIND = "risk that an opponent holds a better hand right now"
KINDS = {
    "next round": rf"The chance that a stand or swap next round gets you {WITHIN}",
    "ending": rf"Your chance of ending {WITHIN}",
    "more cards": "The chance that you finish tied for first, and win by having more cards,",
    "behind": f"The {BEHIND}",
    "sign": rf"\+(?P<total>\d+) beats -(?P=total), so the {BEHIND}",
    "gift": rf"The risk that the face-up card gets (?P<name>\w+), who is next, {WITHIN}",
}
BAD_FOR_THE_PLAYER = ("behind", "sign", "gift")


class Claim(NamedTuple):
    table: Table
    analysis: Analysis
    kind: str
    details: dict
    chances: dict[Move, float]  # the move that it argues for comes first


def seeded_positions(days):
    """Return real tables, each with its analysis."""
    random, found = Random(1), []
    for offset in range(days):
        table = deal(date(2026, 1, 1) + timedelta(offset))
        for _ in range(3):
            found.append((table, Analysis(table.view(), 432)))
            table = table.play(random.choice(table.view().legal_moves))
    return found


@pytest.fixture(scope="module")
def positions():
    return seeded_positions(125)


def read_claim(table, analysis, other=None):
    """Read what the coach says about the best move and another. An unknown sentence fails."""
    other, sentences = explain(analysis, other)
    if not sentences:
        return None
    question, answer = sentences
    subject, ours, move, theirs, rival = re.fullmatch(ANSWER, answer).groups()
    move, rival = parse_move(move), parse_move(rival)
    assert {move, rival} == {analysis.hint.best, other}
    assert ("as good" in question) == (not analysis.hint.is_mistake(other))
    assert move == analysis.hint.best or "as good" in question
    if total := re.search(r"when (standing keeps|swap \w+ makes) (\S+)\?", question):
        assert total[1].startswith(str(rival))
        assert int(total[2]) == table.view().total_after(rival)
    else:
        assert question == f"Why not {rival}?"
    [(kind, match)] = [(k, m) for k, p in KINDS.items() if (m := re.fullmatch(p, subject))]
    chances = {move: int(ours) / 100, rival: int(theirs) / 100}
    return Claim(table, analysis, kind, match.groupdict(), chances)


def tables_like(table, count):
    """Return tables that look the same, from other samples and dice than the coach used."""
    random = Random(2)
    return [
        table._replace(
            seed=random.getrandbits(31),
            hands=tuple(map(tuple, each.hands)),
            pile=tuple(each.pile),
            discards=tuple(each.discards),
        )
        for each in islice(possible_tables(table.view(), random), count)
    ]


def total(cards):
    return sum(values_of(cards))


def comes_true(claim, table, move):
    within, after = int(claim.details.get("within") or 0), table.play(move)
    if claim.kind == "next round":
        return min(map(abs, after.view().known_totals().values())) <= within
    if claim.kind == "ending":
        return abs(after.view().require_result().totals[0]) <= within
    if claim.kind == "more cards":
        planner = claim.analysis.trials.planner
        while (view := after.view()).result is None:
            plan = planner.last_move if view.round == 3 else planner.middle_move
            choice = plan(values_of(view.hand), view.face_up.value)
            after = after.play(*(m for m in view.legal_moves if choice_for(m, view.hand) == choice))
        return view.result.won and view.result.decided_by == "cards"
    if claim.kind == "gift":
        left, hand = move.card or table.face_up, table.hands[1]
        assert claim.details["name"] == table.opponents[0].name
        nearest = min(abs(total(hand) - each.value + left.value) for each in hand)
        return nearest <= within < abs(total(hand))
    took = after.events[len(table.events)].took
    hand = tuple(card for card in (*table.hands[0], took) if card and card != move.card)
    return not showdown((hand, *table.hands[1:])).won


def check_claim(claim):
    """Check that the measure points the way that is argued, and is about as large as is said."""
    tables = tables_like(claim.table, 500)
    found = {m: mean(comes_true(claim, each, m) for each in tables) for m in claim.chances}
    for ours, theirs in (claim.chances.values(), found.values()):
        assert ours < theirs if claim.kind in BAD_FOR_THE_PLAYER else ours > theirs, claim[2:]
    assert found == pytest.approx(claim.chances, abs=0.12), claim[2:]
    if claim.kind == "sign":
        ours, theirs = map(claim.table.view().total_after, claim.chances)
        assert ours == -theirs == int(claim.details["total"])


@pytest.mark.parametrize(
    ("day", "moves", "other", "kind"),
    [
        ("2026-12-22", ["draw"], None, "next round"),
        ("2026-12-19", ["stand", "swap 4C"], None, "ending"),
        ("2026-12-15", [], None, "more cards"),
        ("2026-12-25", ["draw"], None, "sign"),
        ("2026-01-13", [], "stand", "behind"),
        ("2026-03-31", ["stand"], None, "gift"),
    ],
)
def test_a_measure_points_the_way_that_is_argued(day, moves, other, kind):
    table = table_at(day, *moves)
    claim = read_claim(table, Analysis(table.view(), 432), other and parse_move(other))
    assert claim.kind == kind
    check_claim(claim)


@pytest.mark.slow
def test_so_does_every_measure_in_hundreds_of_positions(positions):
    random, kinds = Random(3), set()
    for table, analysis in positions[:300]:
        played = random.choice(analysis.hint.odds[1:]).move
        for other in {explain(analysis).compared_with, played}:
            if claim := read_claim(table, analysis, other):
                check_claim(claim)
                kinds.add(claim.kind)
    assert kinds == KINDS.keys()


@pytest.mark.slow
def test_hints_are_short_and_silent_when_the_nearest_total_clearly_wins(positions):
    words, obvious = [], 0
    for table, analysis in positions:
        other, sentences = explain(analysis)
        best, totals = analysis.hint.best, table.view().known_totals()
        assert other in set(table.view().legal_moves) - {best}
        assert explain(analysis, other).sentences == sentences
        rest = [abs(total) for move, total in totals.items() if move != best]
        if best != DRAW and not analysis.hint.too_close and abs(totals[best]) < min(rest):
            assert sentences == []
            obvious += 1
        words.append(len(" ".join(sentences).split()))
    assert obvious > 30
    assert 10 < mean(words) < 22


def test_too_few_samples_support_no_sentence():
    assert explain(Analysis(table_at("2026-12-22", "draw").view(), 3)).sentences == []


@pytest.mark.slow
@pytest.mark.parametrize(("low", "high"), [(0, 0.2), (0.2, 0.6), (0.6, 0.9), (0.9, 1.01)])
def test_opponents_are_within_one_as_often_as_is_said(positions, low, high):
    forecasts = {  # one hand counts once
        (table.date, seat): (reading.within_one, abs(total(table.hands[seat])) <= 1)
        for table, analysis in positions
        for seat, reading in enumerate(analysis.readings, start=1)
        if low <= reading.within_one < high
    }
    chances, outcomes = zip(*forecasts.values(), strict=True)
    error = (sum(p * (1 - p) for p in chances) + 1) ** 0.5 / len(chances)
    assert len(chances) >= 20
    assert mean(outcomes) == pytest.approx(mean(chances), abs=3 * error)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moves", "question"),
    [
        (["stand", "stand", "stand"], "Why not stand?"),
        (["stand", "swap 4C", "stand"], "Why draw, when swap 4C makes -4?"),
    ],
)
def test_a_hint_a_review_and_practice_say_the_same(moves, question):
    day, made = "2026-12-19", moves.index("swap 4C") if "swap 4C" in moves else 0
    play(day, *moves[:made])
    advice = netzero("hint --json --date", day).json
    assert (advice["compared_with"], advice["reasons"][0]) == (moves[made], question)
    assert " ".join(advice["reasons"]) in netzero("hint --date", day).prose
    play(day, *moves[made:])
    review = netzero("review --json --date", day).json
    assert review["decisions"][made]["reasons"] == advice["reasons"]
    assert advice["reasons"][1] in netzero("review --date", day).prose
    practice = netzero("practice --date", day, input="\n".join(moves))
    assert " ".join(advice["reasons"]) in practice.prose


def test_a_hint_with_no_surprise_ends_at_its_verdict():
    play("2026-09-06")
    advice = netzero("hint --json --date 2026-09-06").json
    assert (advice["best"], advice["compared_with"], advice["reasons"]) == ("swap 6C", "stand", [])
    assert "Best: swap 6C.\n\n  netzero move" in netzero("hint --date 2026-09-06").out


@pytest.mark.slow
def test_known_cards_are_really_held_and_the_real_pile_could_be_drawn(positions):
    rare = tagged("pile-empties-in-shift") + tagged("pile-empties-on-draw")
    for game in rare:
        table = table_at(game["date"], *moves_of(game)[:2])
        assert set(table.pile or table.discards) <= set(cards_to_draw(table.view()))
    for table, analysis in positions:
        assert set(table.pile) <= set(cards_to_draw(table.view()))
        for reading, hand in zip(analysis.readings, table.hands[1:], strict=True):
            assert set(reading.known) <= set(hand)


def test_after_a_refill_old_cards_can_come_back_but_not_those_thrown_in_too_late():
    before, after = (table_at("2054-07-09", *["draw"] * moves) for moves in (1, 2))
    could_come = set(cards_to_draw(after.view()))
    assert set(before.hands[0]) - {after.face_up} <= could_come
    assert parse_card("AS") not in could_come  # it lay face up, and was thrown in last


def test_two_tables_that_look_alike_get_the_same_reasons():
    real = table_at("2026-12-25", "draw")
    other = real._replace(
        date=date(2031, 5, 5),
        hands=(real.hands[0], (*real.hands[1][:-1], real.pile[0]), *real.hands[2:]),
        pile=(*reversed(real.pile[1:]), real.hands[1][-1]),
    )
    ours, theirs = (json_output.hint(Analysis(table.view(), 200)) for table in (real, other))
    assert ours | {"date": None} == theirs | {"date": None}


def test_the_hint_gives_its_figures_and_each_moves_total():
    play("2026-12-25", "draw")
    hint = netzero("hint --date 2026-12-25 --json").json
    assert [(each["name"], each["known"]) for each in hint["opponents"]] == [
        ("Mandy", ["5S"]),
        ("Madelyn", ["10S"]),
        ("Caleb", ["AC"]),
    ]
    # Seven cards have been seen. From +12 any red card helps, and only the 9D is gone.
    assert (hint["outs"], hint["shift_chance"]) == ({"good": 19, "of": 33}, 1 / 6)
    text = netzero("hint --date 2026-12-25").out
    assert dict(re.findall(r"^  (\w+(?: \w+)?) +(\S+) +\d+\.\d%", text, re.MULTILINE)) == {
        "swap 2S": "+1",
        "swap 4C": "-1",
        "stand": "+12",
        "swap 6C": "-3",
        "draw": "?",
    }
