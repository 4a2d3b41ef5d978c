"""Each kind of reason is checked against the figures behind it, and those against real tables."""

import re
from datetime import date, timedelta
from random import Random
from statistics import mean
from typing import get_args

import pytest

from netzero_cli.cards import values_of
from netzero_cli.coach import json_output
from netzero_cli.coach.engine import reasons as kinds
from netzero_cli.coach.engine.evidence import cards_to_draw
from netzero_cli.coach.engine.figures import Outs, Reading
from netzero_cli.coach.engine.reasons import explained_hint
from netzero_cli.coach.reason_text import sentences
from netzero_cli.daily.rules.deck import parse_card
from netzero_cli.daily.rules.moves import DRAW, STAND, parse_move
from netzero_cli.daily.rules.ranking import strength
from netzero_cli.daily.rules.table import deal
from tests.harness import netzero, play
from tests.reference import moves_of, table_at, tagged

SWAP, OTHER_SWAP = parse_move("swap 2S"), parse_move("swap 6C")


@pytest.fixture(scope="module")
def positions():
    """Real tables, each with its hint."""
    random, found = Random(1), []
    for offset in range(130):
        table = deal(date(2026, 1, 1) + timedelta(offset))
        for _ in range(3):
            found.append((table, explained_hint(table.view(), 144)))
            table = table.play(random.choice(table.view().legal_moves))
    return found


@pytest.fixture(scope="module")
def given(positions):
    """For each kind of reason, every one given against any move, with its real table."""
    found = {kind: [] for kind in get_args(kinds.Reason)}
    for table, advice in positions:
        for other in (odds.move for odds in advice.hint.odds[1:]):
            reasons = advice.reasons(other)
            assert 1 <= len(sentences(reasons)) <= 3
            for reason in reasons:
                found[type(reason)].append((table, reason))
    assert [kind for kind, examples in found.items() if not examples] == []
    return found


def total(cards):
    return sum(values_of(cards))


def hand_after(table, move):
    return values_of(table.face_up if card == move.card else card for card in table.hands[0])


def check_calibrated(forecasts):
    """What was said to happen did, within three standard errors. One table counts once."""
    chances, outcomes = zip(*dict(forecasts).values(), strict=True)
    error = (sum(p * (1 - p) for p in chances) + 1) ** 0.5 / len(chances)
    assert len(chances) >= 20
    assert mean(outcomes) == pytest.approx(mean(chances), abs=3 * error)


@pytest.mark.parametrize(("low", "high"), [(0, 0.2), (0.2, 0.6), (0.6, 0.9), (0.9, 1.01)])
def test_opponents_are_within_one_as_often_as_is_said(positions, low, high):
    check_calibrated(
        ((table.date, seat), (reading.within_one, abs(total(table.hands[seat])) <= 1))
        for table, advice in positions
        for seat, reading in enumerate(advice.figures.readings, start=1)
        if low <= reading.within_one < high
    )


def test_a_threat_tells_what_the_opponent_really_did(given):
    for table, (reading,) in given[kinds.Threat]:
        seat = table.view().names.index(reading.name)
        actions = [event.action for event in table.events if getattr(event, "seat", None) == seat]
        assert list(reading.actions) == actions[-len(reading.actions) :]
        assert reading.within_one >= 0.6


def test_a_hand_is_beaten_already_as_often_as_is_said(given):
    def beaten(table, move):
        mine = strength(hand_after(table, move))
        return any(strength(values_of(hand)) > mine for hand in table.hands[1:])

    for probably in (True, False):
        check_calibrated(
            (table.date, (reason.behind, beaten(table, reason.move)))
            for table, reason in given[kinds.Beaten]
            if (reason.behind >= 0.5) == probably
        )


def test_a_kept_hand_wins_as_often_as_is_said(given):
    for is_best in (True, False):
        forecasts = []
        for table, reason in given[kinds.IfKept]:
            end = table.play(reason.move, *[STAND] * (2 - len(table.moves)))
            shifted = any(getattr(e, "shift", False) for e in end.events[len(table.events) :])
            if reason.is_best == is_best and not shifted:
                assert end.view().total == reason.total
                forecasts.append((table.date, (reason.wins, end.view().result.won)))
        check_calibrated(forecasts)


def test_a_near_hand_is_on_offer_next_round_as_often_as_is_said(given):
    def on_offer(table, move, distance):
        view = table.play(move).view()
        return any(abs(view.total_after(m)) <= distance for m in view.legal_moves if m != DRAW)

    examples = given[kinds.NextRound]
    assert all(reason.chance > reason.other_chance for _, reason in examples)
    check_calibrated((t.date, (r.chance, on_offer(t, r.best, r.distance))) for t, r in examples)
    check_calibrated(
        (t.date, (r.other_chance, on_offer(t, r.other, r.distance))) for t, r in examples
    )


def test_a_card_left_helps_the_next_player_as_often_as_is_said(given):
    def helps(table, card):
        hand = table.hands[1]
        totals = [total(hand) - each.value + card.value for each in hand]
        return abs(total(hand)) > 1 and min(map(abs, totals)) <= 1

    assert all(r.card == (r.other.card or t.face_up) for t, r in given[kinds.Gift])
    assert all(r.name == t.opponents[0].name for t, r in given[kinds.Gift])
    check_calibrated((t.date, (r.helps, helps(t, r.card))) for t, r in given[kinds.Gift])


def test_the_draws_are_counted_exactly(given):
    for table, reason in given[kinds.DrawOdds]:
        after = [abs(total([*table.hands[0], card])) for card in cards_to_draw(table.view())]
        mark = abs(sum(hand_after(table, reason.other)))
        good = sum(each < mark if reason.draw_is_best else each <= mark for each in after)
        assert (reason.outs, abs(reason.total)) == ((good, len(after)), mark)


def test_hands_and_card_counts_are_compared_as_the_showdown_would(given):
    for table, reason in given[kinds.BetterHand]:
        better, worse = hand_after(table, reason.best), hand_after(table, reason.other)
        assert strength(better) > strength(worse)
        assert (reason.total, reason.other_total) == (sum(better), sum(worse))
        assert (reason.by == "distance") == (abs(sum(better)) < abs(sum(worse)))
        assert (reason.by == "high_card") == (sum(better) == sum(worse))
    for table, (cards, outnumbered) in given[kinds.MoreCards]:
        hands = zip(table.opponents, table.hands[1:], strict=True)
        assert cards == len(table.hands[0]) + 1
        assert list(outnumbered) == [who.name for who, hand in hands if len(hand) < cards]
    for table, (chance, _) in given[kinds.ShiftAhead]:
        assert (chance, table.moves) == (11 / 36, ())


def test_known_cards_are_really_held_and_the_real_pile_could_be_drawn(positions):
    rare = tagged("pile-empties-in-shift") + tagged("pile-empties-on-draw")
    for game in rare:
        table = table_at(game["date"], *moves_of(game)[:2])
        assert set(table.pile or table.discards) <= set(cards_to_draw(table.view()))
    for table, advice in positions:
        assert set(table.pile) <= set(cards_to_draw(table.view()))
        for reading, hand in zip(advice.figures.readings, table.hands[1:], strict=True):
            assert set(reading.known) <= set(hand)


def test_after_a_refill_old_cards_can_come_back_but_not_those_thrown_in_too_late():
    before, after = (table_at("2054-07-09", *["draw"] * moves) for moves in (1, 2))
    could_come = set(cards_to_draw(after.view()))
    assert set(before.hands[0]) - {after.face_up} <= could_come
    assert parse_card("AS") not in could_come  # it lay face up, and was thrown in last


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (
            kinds.Threat(Reading("Mandy", ("stand", "stand"), (), 0.85)),
            "Mandy stood twice, so is probably within 1 of zero (85%).",
        ),
        (kinds.Beaten(STAND, -1, 0.7), "Your -1 is probably beaten already (70%)."),
        (
            kinds.Beaten(SWAP, 0, 0.2),
            "The 0 from swap 2S is probably the best hand so far (80%).",
        ),
        (kinds.IfKept(STAND, -1, 0.16, False), "no Shift, your -1 wins only about 15% of games."),
        (kinds.DrawOdds(Outs(11, 31), STAND, 4, True), "11 of the 31 .* nearer zero than your +4."),
        (kinds.DrawOdds(Outs(3, 31), SWAP, -1, False), "Only 3 of the 31 .* as near zero as -1."),
        (
            kinds.BetterHand(SWAP, 1, OTHER_SWAP, -3, "distance"),
            "2S leaves +1, .* -3 from swap 6C.",
        ),
        (
            kinds.BetterHand(SWAP, 1, STAND, -1, "sign"),
            "beats your -1: in a tie, plus beats minus.",
        ),
        (kinds.NextRound(DRAW, 0.4, STAND, 0.3, 1), "draw .* within 1 .* 40% .* standing, 30%."),
        (
            kinds.Gift(SWAP, SWAP.card, "Jon", 0.3),
            "Swap 2S leaves the 2S for Jon, .* (30% likely).",
        ),
        (kinds.MoreCards(3, ("Jon", "Josh")), "on 3 cards, more than Jon and Josh"),
        (kinds.ShiftAhead(11 / 36, -1), "A Shift (31% likely)"),
        (kinds.Lead(STAND, 0.3, SWAP, True), "standing wins about as often as swap 2S."),
        (kinds.Lead(STAND, 0.3, SWAP, False), "standing wins more often than swap 2S."),
    ],
    ids=lambda value: type(value).__name__,
)
def test_each_sentence_says_its_figures(reason, words):
    [sentence] = sentences([reason])
    assert re.search(".*".join(map(re.escape, words.split(".*"))), sentence), sentence


def test_two_tables_that_look_alike_get_the_same_reasons():
    real = table_at("2026-12-25", "draw")
    other = real._replace(
        date=date(2031, 5, 5),
        hands=(real.hands[0], (*real.hands[1][:-1], real.pile[0]), *real.hands[2:]),
        pile=(*reversed(real.pile[1:]), real.hands[1][-1]),
    )
    ours, theirs = (json_output.hint(explained_hint(table.view(), 200)) for table in (real, other))
    assert ours | {"date": None} == theirs | {"date": None}


def test_the_hint_gives_its_reasons_and_their_figures():
    play("2026-12-25", "draw")
    hint = netzero("hint --date 2026-12-25 --json").json
    assert [(each["name"], each["known"]) for each in hint["opponents"]] == [
        ("Mandy", ["5S"]),
        ("Madelyn", ["10S"]),
        ("Caleb", ["AC"]),
    ]
    # Seven cards have been seen. From +12 any red card helps, and only the 9D is gone.
    assert (hint["outs"], hint["shift_chance"]) == ({"good": 19, "of": 33}, 1 / 6)
    text = netzero("hint --date 2026-12-25").prose
    assert hint["reasons"] != []
    assert " ".join(hint["reasons"]) in text
