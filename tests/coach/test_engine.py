"""The engine's parts, each on a small table whose answer can be worked out by hand."""

from datetime import date
from itertools import islice
from random import Random

import pytest

from netzero_cli.coach.engine import playout, sampling, strategies
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.evidence import (
    HandHistory,
    cards_to_draw,
    gather_evidence,
    was_refilled,
)
from netzero_cli.coach.engine.odds import DEFAULT_SAMPLES, hint
from netzero_cli.coach.engine.planner import Planner
from netzero_cli.coach.engine.simulation import Summary
from netzero_cli.daily.rules.deck import DECK, parse_card
from netzero_cli.daily.rules.moves import DRAW, STAND
from netzero_cli.daily.rules.opponents import OPPONENTS
from netzero_cli.daily.rules.view import Dealt, Moved
from netzero_cli.daily.rules.working_table import DRAWS, STANDS, WorkingTable
from tests.reference import moves_of, table_at, tagged

DAVID, PETER = OPPONENTS[:2]  # Peter has no whims, and stands within 2
NO_WHIM, WHIM_TO_DRAW = (0.9, 0.9, 0.9), (0.0, 0.0, 0.0)
STANDING = [(seat, PETER, NO_WHIM) for seat in (1, 2, 3)]


def cards(names):
    return tuple(map(parse_card, names.split()))


def history_of(*actions):
    history = HandHistory(PETER, 2)
    history.moves = [(Moved(1, 1, action, None, None), parse_card("10S")) for action in actions]
    return history


def hands_after(*actions):
    possible = history_of(*actions).possibilities(cards("2S 2H 5C 7H"))
    return {frozenset(map(str, hand)) for hand, _, _ in possible}


def test_an_opponent_who_draws_was_not_content():
    assert hands_after("draw") == set(
        map(frozenset, [("2S", "5C"), ("2S", "7H"), ("2H", "5C")])
    )  # with 2H 7H he would have swapped


def test_a_card_that_an_opponent_drew_counts_in_their_next_move():
    assert {len(hand) for hand in hands_after("draw", "stand")} == {3}
    assert history_of("draw", "stand").known == []


def test_a_card_that_was_seen_before_is_not_disclosed_by_being_given_up():
    table = table_at("2026-12-25", "draw", "swap 2S")
    mandy = gather_evidence(table.opponents, table.events).histories[0]
    assert (mandy.disclosed, mandy.known) == (list(cards("10S")), list(cards("2S")))


def test_no_card_is_in_two_sampled_hands():
    first, second = ((), 0b01, 1.0), ((), 0b10, 1.0)
    sources = [iter([first, first]), iter([first, second])]
    assert sampling._fresh_draw(sources) == ([first, second], 0b11)


def test_after_a_refill_each_sample_has_every_card_once():
    view = table_at("2054-07-09", "draw", "draw").view()
    for table in islice(sampling.possible_tables(view, Random(1)), 400):
        held = [card for hand in table.hands for card in hand]
        assert sorted([*held, table.face_up, *table.pile, *table.discards]) == sorted(DECK)


def test_an_empty_pile_has_not_been_refilled_yet():
    tables = [table_at(g["date"], *moves_of(g)[:2]) for g in tagged("pile-empties-on-draw")]
    empty = [table.view() for table in tables if not table.pile]
    assert empty
    assert not any(map(was_refilled, empty))


@pytest.mark.parametrize("day", ["2045-12-11", "2051-11-26", "2053-03-31", "2054-07-09"])
def test_after_a_refill_only_what_was_seen_thrown_in_too_late_cannot_be_drawn(day):
    table = table_at(day, "draw", "draw")
    view = table.view()
    evidence = gather_evidence(view.opponents, view.events[:-1])
    seen = {evidence.face_up, *(card for each in evidence.histories[-3:] for card in each.known)}
    late = seen & set(table.discards)
    assert set(DECK) - set(cards_to_draw(view)) == {*view.hand, view.face_up, *late}


@pytest.mark.parametrize(("first_move", "is_late"), [("draw", True), ("stand", False)])
def test_a_card_that_the_last_opponent_took_may_be_thrown_in_after_the_refill(first_move, is_late):
    """That needs seven draws. After six, the pile runs out just as that opponent is dealt to."""
    real = table_at("2054-07-09", "draw", "draw").view()
    opening, second, third = (event for event in real.events if isinstance(event, Dealt))
    draws = [Moved(1, seat, "draw", None, None) for seat in range(4)]
    other = Moved(2, 2, first_move, None, None)
    swap = Moved(2, 3, "swap", second.face_up, parse_card("10D"))
    view = real._replace(
        events=(opening, *draws, second, *draws[:2], other, swap, third),
        card_counts=(4, 4, 3 + is_late, 3),
    )
    assert (second.face_up not in cards_to_draw(view)) == is_late


def test_an_out_is_a_card_that_brings_you_nearer_and_not_only_as_near():
    view = table_at("2026-12-26").view()
    assert view.total == 2
    outs = [card for card in cards_to_draw(view) if card.value in (-1, -2, -3)]
    assert Analysis(view, 1).count_outs() == (len(outs), 37)


def scenario(hands, pile, early=(), last=STANDING, discards=()):
    table = WorkingTable(hands, 10, pile, discards, iter(Random(1).random, None))
    return playout.Scenario(table, list(early), last)


RIVALS = [[4, -2], [4, -2], [4, -2]]


def test_a_last_draw_wins_with_the_share_of_the_pile_that_wins():
    assert playout.win_chance(scenario([[5, 1], *RIVALS], [-6, -5, -4, 9]), DRAWS, None) == 0.75
    assert playout.win_chance(scenario([[5, 1], *RIVALS], [-8, 9, 9, 9]), DRAWS, None) == 0


def test_with_too_few_cards_for_everyone_a_last_draw_takes_the_top_one():
    assert playout.win_chance(scenario([[5, 1], *RIVALS], [9, 9, -6]), DRAWS, None) == 1


def test_an_opponents_last_move_and_the_tie_breaks_count():
    draws = [(1, DAVID, WHIM_TO_DRAW), *STANDING[1:]]
    assert playout.win_chance(scenario([[5, -4], *RIVALS], [-2]), STANDS, None) == 1
    assert playout.win_chance(scenario([[5, -4], *RIVALS], [-2], last=draws), STANDS, None) == 0
    assert playout.win_chance(scenario([[3, -5], *RIVALS], []), STANDS, None) == 0


@pytest.mark.parametrize(("choice", "yours"), [(DRAWS, [7]), (STANDS, [])])
def test_the_opponents_draw_the_same_card_whichever_move_is_tried(choice, yours):
    table = scenario([[5, 1], *RIVALS], [7, 8, 9]).table
    playout._play_round(table, choice, [(1, DAVID, WHIM_TO_DRAW)])
    assert (table.hands[0][2:], table.hands[1][2:]) == (yours, [9])


def test_an_early_draw_can_refill_the_pile_and_a_shift_replaces_the_hand():
    table = scenario([[5, 1], *RIVALS], [], discards=[3] * 12).table
    playout._play_round(table, DRAWS, STANDING, shift=True)
    assert table.hands[0] == [3, 3, 3]


def test_the_planner_makes_the_middle_move_and_then_the_last():
    class Plans:
        def middle_move(self, hand, face_up):
            return DRAWS

        def last_move(self, hand, face_up):
            return STANDS

    game = scenario([[5, 1], *RIVALS], [7, 8], early=[(STANDING, False)] * 2)
    table, choice = playout._reach_last_round(game, STANDS, Plans())
    assert (table.hands[0], choice) == ([5, 1, 7], STANDS)


@pytest.mark.parametrize("to_beat", [-99, 1], ids=["won", "lost"])
def test_where_every_move_is_as_good_the_planner_does_not_swap(to_beat):
    planner = Planner([(to_beat, True, 2, 5)], [1, 2])
    assert (planner.middle_move([4, 3], 9), planner.last_move([4, 3], 9)) == (DRAWS, STANDS)


def test_a_hint_has_its_rounds_samples_unless_it_is_given_others():
    advice = hint(table_at("2026-01-25", "draw", "draw").view())
    assert advice.samples == DEFAULT_SAMPLES[3]
    assert advice.too_close
    assert not any(map(advice.is_mistake, advice.too_close))


@pytest.mark.parametrize(
    ("hand", "face_up", "move"), [("3S 2S", "3C", DRAW), ("3S AS", "3C", STAND)]
)
def test_greedy_draws_from_five_away_if_no_swap_gains(hand, face_up, move):
    view = table_at("2026-12-25").view()._replace(hand=cards(hand), face_up=parse_card(face_up))
    assert strategies.greedy(view) == move


def test_perfect_plays_a_whole_day_as_it_plays_each_move():
    day = date(2026, 12, 25)
    whole = strategies.built_in()["perfect"].play(day)
    assert (whole, whole.result.won) == (strategies.play_day(strategies.perfect, day), True)


def test_winning_every_day_or_none_reaches_the_end_of_the_interval():
    for days in range(1, 200):
        assert Summary((days, 0, 0, 0), 0).interval[1] == 1
        assert Summary((0, days, 0, 0), 0).interval[0] == 0
