"""Each kind of sentence is read back from the words, and played out on the real table."""

import re
from collections import Counter
from datetime import date, timedelta
from itertools import product
from random import Random
from statistics import mean
from typing import NamedTuple

import pytest

from netzero_cli.cards import values_of
from netzero_cli.coach import json_output
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.evidence import cards_to_draw
from netzero_cli.coach.explanation import explain
from netzero_cli.daily.rules.deck import DECK, parse_card
from netzero_cli.daily.rules.moves import DRAW, STAND, Move, parse_move, swap
from netzero_cli.daily.rules.ranking import showdown, strength
from netzero_cli.daily.rules.table import Table, deal
from tests.harness import netzero, play
from tests.reference import moves_of, table_at, tagged

pytestmark = pytest.mark.slow

TOTAL = r"(?:[Yy]our|[Tt]hat) (\S+)"
CARDS = r"((?:\w\w?[SCHD] )+\w\w?[SCHD])"
HAND = rf"(?:Your|Swap \w+ leaves) {CARDS}(?:, which)?"
UNSEEN = r"the (\d+) cards (that you have not seen|that may be in the pile)"
TARGET = "(within 1|to 0)"
CHANCE = r"(?:almost surely|probably) {}(?: \((\d+)%\))?"
KINDS = {
    "fixes": rf"(?:With your|Swap \w+ leaves) {CARDS},(?: and then)? "
    rf"a face-up (.+) gets you {TARGET}",
    "needs": rf"{HAND} needs a face-up (.+) for a swap to get (within 1)",
    "no fix": rf"{HAND} is too far out for one swap to get within 1",
    "next round": rf"About (\d+)% of the time you can get {TARGET} next round after ([^,]+)"
    r"(?:, with (\d) cards to swap from)?; after (.+), (\d+)%",
    "seldom wins": rf"{TOTAL} (?:hardly ever wins|wins only about (\d+)% of games) if you hold it "
    "to the end and no Shift comes",
    "shift": rf"A Shift \((\d+)% likely\) would take {TOTAL} away",
    "held": rf"Held to the end with no Shift, (\S+) wins about (\d+)% of games, and {TOTAL} "
    r"about (\d+)%",
    "threat": rf"(\w+) (.+), so is {CHANCE.format('within 1 of zero')} and ahead of {TOTAL}",
    "beaten": rf"{TOTAL} is {CHANCE.format('beaten already')}",
    "ahead": rf"An opponent is already ahead of {TOTAL} (\d+)% of the time, and of (\S+) only "
    r"(\d+)%",
    "draws near": rf"A draw gets you within 2 with (\d+) of {UNSEEN}",
    "no draw near": rf"(None) of {UNSEEN} gets you within 2",
    "draws beat": rf"A draw beats {TOTAL} with (\d+) of {UNSEEN}",
    "few draws": rf"(?:Only )?(\d+|None) of {UNSEEN} would improve on {TOTAL}",
    "off 0": "Any card would take you off 0",
    "more cards": "Holding more cards than an opponent wins when you both end on the same total",
    "sign": rf"Plus beats minus, so {TOTAL} loses to any opponent who ends on (\S+)",
    "twins": "Both leave you cards of the same values",
    "gift": r"(.+) leaves the (\w+) for (\w+), who could use it to get within 1 \((\d+)% likely\)",
    "no fact": "No one fact explains it: it shows only over many games",
}


class Said(NamedTuple):
    table: Table
    move: Move  # the one that the sentence speaks for
    rival: Move
    words: tuple


@pytest.fixture(scope="module")
def positions():
    """Real tables, each with its analysis."""
    random, found = Random(1), []
    for offset in range(150):
        table = deal(date(2026, 1, 1) + timedelta(offset))
        for _ in range(3):
            found.append((table, Analysis(table.view(), 144)))
            table = table.play(random.choice(table.view().legal_moves))
    return found


@pytest.fixture(scope="module")
def said(positions):
    """Every sentence given against any move, by kind. A sentence of no known kind fails."""
    found = {kind: [] for kind in KINDS}
    for table, analysis in positions:
        for other in (odds.move for odds in analysis.hint.odds[1:]):
            question, *answer = explain(analysis, other).sentences
            assert 1 <= len(answer) <= 2
            moves = moves_asked_about(question, table, analysis.hint, other)
            for sentence in answer:
                matches = {k: re.fullmatch(rf"{p}\.", sentence) for k, p in KINDS.items()}
                [kind] = [kind for kind, match in matches.items() if match]
                found[kind].append(Said(table, *moves, matches[kind].groups()))
    assert [kind for kind, examples in found.items() if not examples] == []
    return found


def moves_asked_about(question, table, hint, other):
    if hopeless := re.fullmatch(r"Why is even (.+) so unlikely to win\?", question):
        nearest, known = move_named(hopeless[1]), table.view().known_totals()
        assert hint.odds[0].win < 0.005
        assert abs(known[nearest]) == min(map(abs, known.values()))
        return DRAW, nearest
    if hint.is_mistake(other):
        assert question == f"Why not {other}?"
        return hint.best, other
    moves = tuple(
        map(move_named, re.fullmatch(r"Why is (.+) as good as (.+)\?", question).groups())
    )
    assert set(moves) == {hint.best, other}
    return moves


def move_named(words):
    return parse_move(re.sub(r"ing( on .*)?$", "", words.lower()))


def cards_after(table, move):
    return tuple(table.face_up if card == move.card else card for card in table.hands[0])


def values_after(table, move):
    return values_of(cards_after(table, move))


def total(cards):
    return sum(values_of(cards))


def distance_of(target):
    return {"within 1": 1, "to 0": 0}[target]


def share(percent, otherwise=None):
    return otherwise if percent is None else int(percent) / 100


def check_calibrated(forecasts):
    """What was said to happen did, within three standard errors. One table counts once."""
    chances, outcomes = zip(*dict(forecasts).values(), strict=True)
    error = (sum(p * (1 - p) for p in chances) + 1) ** 0.5 / len(chances)
    assert len(chances) >= 20
    assert mean(outcomes) == pytest.approx(mean(chances), abs=3 * error)


def values_that_fix(table, hand, distance):
    """Lay each card face up in turn, and make every swap with it."""
    tables = (
        table._replace(hands=(hand, *table.hands[1:]), face_up=card)
        for card in DECK
        if card not in hand
    )
    return {
        each.face_up.value
        for each in tables
        if any(abs(each.view().total_after(swap(card))) <= distance for card in hand)
    }


@pytest.mark.parametrize(("kind", "whose"), [("fixes", "move"), ("needs", "rival")])
def test_the_face_up_cards_named_are_just_those_that_fix_the_hand(said, kind, whose):
    for each in said[kind]:
        cards, ranges, target = each.words
        hand = cards_after(each.table, getattr(each, whose))
        named = set()
        for part in re.split(", | or ", ranges):
            ends = list(map(int, part.split(" to ")))
            assert ends == sorted(ends, key=abs)
            named.update(range(min(ends), max(ends) + 1))
        assert cards == " ".join(map(str, hand))
        assert named == values_that_fix(each.table, hand, distance_of(target))
        assert len(each.table.moves) < 2


def test_a_hand_said_to_be_past_fixing_is(said):
    for table, _, rival, _ in said["no fix"]:
        assert values_that_fix(table, cards_after(table, rival), 1) == set()


def test_a_near_hand_is_on_offer_next_round_as_often_as_is_said(said):
    def forecast(table, move, target, percent):
        totals = table.play(move).view().known_totals().values()
        return table.date, (share(percent), min(map(abs, totals)) <= distance_of(target))

    claims = said["next round"]
    check_calibrated(forecast(table, move, words[1], words[0]) for table, move, _, words in claims)
    check_calibrated(forecast(table, its, words[1], words[5]) for table, _, its, words in claims)
    for table, move, rival, (ours, _, doing, cards, rival_doing, theirs) in claims:
        assert (move_named(doing), move_named(rival_doing)) == (move, rival)
        assert cards == (str(len(table.hands[0]) + 1) if move == DRAW else None)
        assert int(ours) >= int(theirs) - 5


def test_a_held_hand_wins_as_often_as_is_said(said):
    def forecasts(claims):
        for table, move, named_total, chance in claims:
            end = table.play(move, *[STAND] * (2 - len(table.moves)))
            if not any(getattr(e, "shift", False) for e in end.events[len(table.events) :]):
                assert end.view().total == int(named_total)
                yield table.date, (chance, end.view().result.won)

    check_calibrated(forecasts((t, r, w[0], share(w[1], 0)) for t, _, r, w in said["seldom wins"]))
    check_calibrated(forecasts((t, m, w[0], share(w[1])) for t, m, _, w in said["held"]))
    check_calibrated(forecasts((t, r, w[2], share(w[3])) for t, _, r, w in said["held"]))


def test_a_shift_is_as_likely_as_is_said(said):
    dice = list(product(range(6), repeat=2))
    for table, _, rival, (percent, named_total) in said["shift"]:
        rolls = list(product(dice, repeat=2 - len(table.moves)))
        doubles = mean(any(first == second for first, second in each) for each in rolls)
        assert int(percent) == round(100 * doubles) > 0
        assert int(named_total) == sum(values_after(table, rival))


@pytest.mark.parametrize(("low", "high"), [(0, 0.2), (0.2, 0.6), (0.6, 0.9), (0.9, 1.01)])
def test_opponents_are_within_one_as_often_as_is_said(positions, low, high):
    check_calibrated(
        ((table.date, seat), (reading.within_one, abs(total(table.hands[seat])) <= 1))
        for table, analysis in positions
        for seat, reading in enumerate(analysis.readings, start=1)
        if low <= reading.within_one < high
    )


def test_a_threat_tells_what_the_opponent_really_did(said):
    forecasts = []
    for table, _, rival, (name, did, percent, named_total) in said["threat"]:
        seat = table.view().names.index(name)
        actions = [event.action for event in table.events if getattr(event, "seat", None) == seat]
        past = [{"stand": "stood", "draw": "drew", "swap": "swapped"}[each] for each in actions]
        told = [did.split()[0]] * 2 if did.endswith("twice") else did.split(" and then ")
        assert told == past[-len(told) :]
        assert int(named_total) == sum(values_after(table, rival))
        assert abs(int(named_total)) > 1
        assert share(percent, 1) >= 0.6
        forecasts.append((table.date, (share(percent, 1), abs(total(table.hands[seat])) <= 1)))
    check_calibrated(forecasts)


def test_a_hand_is_beaten_already_as_often_as_is_said(said):
    def forecast(table, move, named_total, chance):
        assert int(named_total) == sum(values_after(table, move))
        return table.date, (chance, not showdown((cards_after(table, move), *table.hands[1:])).won)

    assert all(share(words[1], 1) >= 0.5 for *_, words in said["beaten"])
    assert all(int(words[1]) > int(words[3]) for *_, words in said["ahead"])
    check_calibrated(forecast(t, r, w[0], share(w[1], 1)) for t, _, r, w in said["beaten"])
    check_calibrated(forecast(t, r, w[0], share(w[1])) for t, _, r, w in said["ahead"])
    check_calibrated(forecast(t, m, w[2], share(w[3])) for t, m, _, w in said["ahead"])


def test_a_card_left_helps_the_next_player_as_often_as_is_said(said):
    forecasts = []
    for table, _, rival, (doing, card, name, percent) in said["gift"]:
        left, hand = rival.card or table.face_up, table.hands[1]
        assert (move_named(doing), card, name) == (rival, str(left), table.opponents[0].name)
        nearest = min(abs(total(hand) - each.value + left.value) for each in hand)
        assert int(percent) >= 10
        forecasts.append((table.date, (share(percent), nearest <= 1 < abs(total(hand)))))
    check_calibrated(forecasts)


def draws(table, of, which):
    """The hands that a draw could bring, with the cards counted afresh from the events."""
    cards = cards_to_draw(table.view())
    if which == "that you have not seen":
        seen = {table.face_up}
        for event in table.view().events:
            seen.update(getattr(event, "hand", ()))
            seen.update(getattr(event, key, None) for key in ("face_up", "took", "gave"))
        assert set(cards) == set(DECK) - seen
    assert int(of) == len(cards)
    return [(*table.hands[0], card) for card in cards]


def test_the_draws_are_counted_exactly(said):
    def beating(table, move, named_total, *unseen):
        held = cards_after(table, move)
        assert total(held) == int(named_total)
        return sum(showdown((held, hand)).place > 1 for hand in draws(table, *unseen))

    for table, _, _, (good, *unseen) in said["draws near"] + said["no draw near"]:
        near = sum(abs(total(hand)) <= 2 for hand in draws(table, *unseen))
        assert str(near or None) == good
    for table, _, rival, (named_total, good, *unseen) in said["draws beat"]:
        assert beating(table, rival, named_total, *unseen) == int(good) > 0
    for table, move, _, (good, of, which, named_total) in said["few draws"]:
        assert str(beating(table, move, named_total, of, which) or None) == good
        assert good == "None" or int(good) < int(of) / 2
    for table, move, *_ in said["off 0"]:
        assert (move, table.view().total) == (STAND, 0)
        assert table.play(DRAW).view().events[len(table.events)].took.value != 0


def test_ties_are_broken_as_the_showdown_breaks_them(said):
    for table, move, rival, (ours, theirs) in said["sign"]:
        hands = cards_after(table, rival), cards_after(table, move)
        result = showdown(hands)
        assert result.totals == (int(ours), int(theirs))
        assert (result.place, result.decided_by) == (2, "sign")
    for table, move, rival, _ in said["twins"]:
        assert sorted(values_after(table, move)) == sorted(values_after(table, rival))
    for table, move, *_ in said["more cards"]:
        assert move == DRAW
        assert all(len(hand) <= len(table.hands[0]) for hand in table.hands[1:])
    three, two = (tuple(map(parse_card, each.split())) for each in ("2S 2C 3H", "10S 9H"))
    assert showdown((three, two)).places == (1, 2)


def test_the_comparison_is_the_one_that_would_surprise(positions):
    for table, analysis in positions:
        hint, other = analysis.hint, explain(analysis).compared_with
        strengths = {m: strength(values_after(table, m)) for m in table.view().known_totals()}
        distances = {move: -each[0] for move, each in strengths.items()}
        assert other != hint.best
        if hint.best == DRAW or strengths[hint.best] < max(strengths.values()):
            assert strengths[other] == max(strengths.values())
        elif far := [m for m in hint.too_close if distances.get(m, 0) > distances[hint.best] + 1]:
            assert distances[other] == max(map(distances.get, far))
        elif other not in (DRAW, *hint.too_close):
            assert distances[other] == distances[hint.best]


def test_few_hints_lack_a_reason_and_no_opening_is_a_tic(positions):
    early = [
        explain(analysis).sentences[1:] for table, analysis in positions if len(table.moves) < 2
    ]
    openings = Counter(" ".join(each.split()[:2]) for answer in early for each in answer)
    assert openings["No one"] <= len(early) / 50
    assert max(openings.values()) <= len(early) / 4


@pytest.mark.parametrize(
    ("day", "moves", "compared_with", "start"),
    [
        ("2026-12-02", [], "swap 9D", "Why not swap 9D? Swap 9D leaves"),
        ("2026-10-05", ["swap 7D"], "stand", "Why is standing on +16 as good as"),
        ("2026-12-25", ["draw"], "swap 4C", "Why not swap 4C? Plus beats minus"),
        ("2026-01-01", [], "draw", "Why not draw? Any card would take you off 0."),
    ],
)
def test_a_hint_asks_its_question_first(day, moves, compared_with, start):
    play(day, *moves)
    hint = netzero("hint --json --date", day).json
    assert hint["compared_with"] == compared_with
    assert " ".join(hint["reasons"]).startswith(start)
    assert " ".join(hint["reasons"]) in netzero("hint --date", day).prose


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
    analysis = Analysis(after.view(), 200)
    words = [explain(analysis, odds.move).sentences for odds in analysis.hint.odds[1:]]
    assert "cards that may be in the pile" in str(words)
    assert "not seen" not in str(words)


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
    assert dict(re.findall(r"^  (\w+(?: \w+)?) +(\S+) +[\d.]+%", text, re.MULTILINE)) == {
        "swap 2S": "+1",
        "swap 4C": "-1",
        "stand": "+12",
        "swap 6C": "-3",
        "draw": "?",
    }
