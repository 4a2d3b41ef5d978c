from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings

from netzero_cli.cards import values_of
from netzero_cli.coach.engine.evidence import gather_evidence
from netzero_cli.coach.engine.sampling import possible_tables
from netzero_cli.daily.rules.deck import DECK
from netzero_cli.daily.rules.opponents import choose
from netzero_cli.daily.rules.table import choice_for
from netzero_cli.daily.rules.view import Moved
from netzero_cli.daily.rules.working_table import DRAWS, STANDS, WorkingTable
from tests.generators import tables
from tests.reference import moves_of, table_at, tagged

REFILLED = [table_at(game["date"], *moves_of(game)[:2]) for game in tagged("pile-empties-in-shift")]


def check_samples_look_like(table):
    view = table.view()
    for sample in islice(possible_tables(view, Random(1)), 60):
        assert (tuple(sample.hands[0]), sample.face_up) == (view.hand, view.face_up)
        assert (tuple(map(len, sample.hands)), len(sample.pile)) == (view.card_counts, view.pile)
        held = [card for hand in sample.hands for card in hand]
        assert sorted([*held, sample.face_up, *sample.pile, *sample.discards]) == sorted(DECK)


@settings(max_examples=40)
@given(tables(max_moves=2))
@pytest.mark.slow
def test_sampled_tables_look_like_the_view(table):
    check_samples_look_like(table)


@pytest.mark.parametrize("table", REFILLED, ids=lambda table: str(table.date))
@pytest.mark.slow
def test_sampled_tables_look_like_the_view_after_a_refill(table):
    check_samples_look_like(table)


@settings(max_examples=40)
@given(tables(max_moves=2))
@pytest.mark.slow
def test_the_true_hands_are_never_ruled_out(table):
    evidence = gather_evidence(table.opponents, table.events)
    for history, hand in zip(evidence.histories[-3:], table.hands[1:], strict=True):
        assert any(
            hand[: len(known)] == known for known, *_ in history.possibilities(evidence.unseen)
        )


def test_old_discards_come_back_only_after_a_refill():
    def returns_of_own_first_cards(table):
        thrown_in = set(gather_evidence(table.opponents, table.events).discards)
        samples = islice(possible_tables(table.view(), Random(1)), 50)
        return sum(len(thrown_in.intersection(sample.pile)) for sample in samples)

    assert returns_of_own_first_cards(REFILLED[0]) > 0
    assert returns_of_own_first_cards(table_at("1970-01-01", "draw")) == 0


def by_trial_and_error(view, random):
    """Deal at random, and keep the deals on which round 1 goes just as it did."""
    opening, *seen = view.events[:5]
    unseen = [card for card in DECK if card not in {*opening.hand, opening.face_up}]
    rolls = iter(random.random, None)
    while True:
        cards = random.sample(unseen, 9)
        hands = [opening.hand, cards[0:2], cards[2:4], cards[4:6]]
        layout = WorkingTable(hands, opening.face_up, cards[6:], [], rolls)
        layout.apply(0, choice_for(view.moves[0], opening.hand))
        for opponent, move in zip(view.opponents, seen[1:], strict=True):
            hand = layout.hands[move.seat]
            choice = choose(opponent, values_of(hand), layout.face_up.value, rolls)
            if choice != (DRAWS if move.action == "draw" else STANDS):
                break
            layout.apply(move.seat, choice)
        else:
            yield layout


@pytest.mark.slow
def test_sampling_agrees_with_trial_and_error():
    view = table_at("2026-01-21", "swap 4D").view()
    view = view._replace(
        events=(
            *view.events[:2],
            Moved(1, 1, "stand", None, None),
            Moved(1, 2, "draw", None, None),
            Moved(1, 3, "stand", None, None),
        ),
        card_counts=(2, 2, 3, 2),
    )

    def distances(samples):
        return Counter(
            (seat, min(abs(sum(values_of(sample.hands[seat]))) // 3, 3))
            for sample in islice(samples, 1500)
            for seat in (1, 2, 3)
        )

    ours = distances(possible_tables(view, Random(1)))
    theirs = distances(by_trial_and_error(view, Random(2)))
    assert max(abs(ours[key] - theirs[key]) for key in ours | theirs) < 0.05 * 1500
