from datetime import date
from random import Random
from statistics import mean

import pytest

from netzero_cli.coach.engine import playout
from netzero_cli.coach.engine.odds import hint
from netzero_cli.coach.engine.planner import Planner
from netzero_cli.coach.engine.review import review
from netzero_cli.daily.rules import seeding
from netzero_cli.daily.rules.deck import parse_card
from netzero_cli.daily.rules.moves import parse_move
from netzero_cli.daily.rules.opponents import OPPONENTS
from netzero_cli.daily.rules.table import replay
from netzero_cli.daily.rules.view import Dealt, Moved, Rolled
from netzero_cli.daily.rules.working_table import DRAWS, STANDS, WorkingTable
from netzero_cli.errors import GameOver, NotFinished
from tests.reference import NETZERO_ODDS, table_at


@pytest.fixture(scope="module")
def hints_and_truths():
    return [
        (hint(table_at(row["date"], *row["played"]).view()), row["win"]) for row in NETZERO_ODDS
    ]


@pytest.mark.slow
def test_last_round_odds_match_the_reference(hints_and_truths):
    last = [
        (abs(odds.win - truth[str(odds.move)]), odds.margin)
        for advice, truth in hints_and_truths
        for odds in advice.odds
        if advice.view.round == 3
    ]
    errors = [error for error, _ in last]
    assert mean(errors) <= 0.01
    assert max(errors) <= 0.03
    assert mean(error <= margin + 0.002 for error, margin in last) >= 0.95  # theirs is 0.002


@pytest.mark.slow
def test_the_chosen_move_gives_little_away(hints_and_truths):
    losses = [max(truth.values()) - truth[str(advice.best)] for advice, truth in hints_and_truths]
    assert mean(losses) <= 0.003


@pytest.mark.slow
def test_earlier_odds_are_near_the_reference_and_not_inflated_by_peeking(hints_and_truths):
    lifts = [
        odds.win - truth[str(odds.move)]
        for advice, truth in hints_and_truths
        for odds in advice.odds
        if advice.view.round < 3
    ]
    assert -0.005 < mean(lifts) < 0.02


@pytest.mark.parametrize("moves", [[], ["draw"], ["draw", "swap 6C"]])
def test_the_coach_cannot_peek(moves):
    real = table_at("2026-12-25", *moves)
    hand = real.hands[1]
    other = real._replace(
        date=date(2031, 5, 5),
        seed=seeding.day_seed(date(2031, 5, 5)),
        hands=(real.hands[0], (*hand[:-1], real.pile[0]), *real.hands[2:]),
        pile=(*reversed(real.pile[1:]), hand[-1]),
    )
    assert other.hands != real.hands
    assert hint(other.view(), 200).odds == hint(real.view(), 200).odds


def test_a_history_of_nothing_but_whims_gets_a_hint():
    """Six reckless swaps by careful players, which dealing at random would never match."""
    view = table_at("2026-12-25").view()
    card = {name: parse_card(name) for name in "10S 10C 9S 9C 8S 8C 7S 5S 5H".split()}  # noqa: SIM905
    hand, face_up = (card["5S"], card["5H"]), card["10S"]
    events = [Dealt(1, hand, face_up, shift=False)]
    for number, given_up in ((1, ["10C", "9S", "9C"]), (2, ["8S", "8C", "7S"])):
        events.append(Moved(number, 0, "stand", None, None))
        for seat, name in enumerate(given_up, start=1):
            events.append(Moved(number, seat, "swap", face_up, card[name]))
            face_up = card[name]
        events.append(Rolled(number, (1, 2)))
    view = view._replace(
        opponents=(OPPONENTS[6], OPPONENTS[4], OPPONENTS[3]),
        hand=hand,
        face_up=face_up,
        events=tuple(events),
        moves=(parse_move("stand"),) * 2,
    )
    best = hint(view, 300).odds[0]
    assert (str(best.move), best.win) == ("stand", 1.0)  # all their cards are known, and bad


def test_one_future_in_six_has_a_shift():
    scenarios = playout.scenarios(table_at("2026-12-25").view(), Random(3))
    shifts = [[shift for _, shift in next(scenarios).early_rounds] for _ in range(36)]
    assert [shifts.count([a, b]) for a in (True, False) for b in (True, False)] == [1, 5, 5, 25]


def test_the_planner_takes_the_obvious_moves():
    planner = Planner([(-n, True, 2, 5) for n in range(8)], range(-10, 11))
    for plan in (planner.middle_move, planner.last_move):
        assert plan([4, -4], 9) == STANDS
        assert plan([4, 7], -4) == 1
        assert plan([4, 3], 10) == DRAWS


def test_equal_moves_are_too_close_to_call():
    advice = hint(table_at("2026-01-25", "draw", "draw").view(), 1000)
    assert {str(advice.best), *map(str, advice.too_close)} == {"stand", "swap 2S"}
    assert hint(table_at("2026-03-18").view(), 300).too_close == ()


def test_more_samples_narrow_the_margin_and_none_claims_certainty():
    view = table_at("2026-01-10", "draw", "stand").view()
    rough, fine = hint(view, 100), hint(view, 1600)
    assert fine.odds[0].margin == pytest.approx(rough.odds[0].margin / 4, rel=0.15)
    assert all(odds.margin > 0 for odds in fine.odds)


def test_hints_come_before_the_end_and_reviews_after():
    with pytest.raises(GameOver):
        hint(table_at("2026-12-25", "stand", "stand", "stand").view())
    with pytest.raises(NotFinished):
        review(table_at("2026-12-25", "stand").view())


def test_a_review_adds_up():
    table = table_at("2026-12-25", "draw", "swap 6C", "stand")
    verdict = review(table.view(), 200)
    hints = [hint(replay(table.date, table.moves[:n]).view(), 200) for n in range(3)]
    chances = [{odds.move: odds.win for odds in each.odds} for each in hints]
    cost = sum(max(c.values()) - c[move] for c, move in zip(chances, table.moves, strict=True))
    gap = sum(max(c.values()) - min(c.values()) for c in chances)
    assert cost > 0
    assert verdict.skill == pytest.approx(1 - cost / gap)
    assert verdict.luck == pytest.approx(0 - (max(chances[0].values()) - cost))
    assert replay(table.date, verdict.winning_line).view().result.won


@pytest.mark.parametrize(
    ("hand", "choice", "pile"), [([5, -5], STANDS, [9] * 4), ([5, -3], DRAWS, [-2] * 4)]
)
def test_a_shared_win_counts_as_a_win(hand, choice, pile):
    level = [*hand, pile[0]] if choice == DRAWS else hand
    table = WorkingTable([hand, level, [4, -2], [4, -2]], 10, pile, [], iter(()))
    peter = OPPONENTS[1]  # has no whims, and stands within 2
    scenario = playout.Scenario(table, [], [(seat, peter, (0.9, 0.9, 0.9)) for seat in (1, 2, 3)])
    assert playout.win_chance(scenario, choice, None) == 1
