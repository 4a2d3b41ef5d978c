import random
from collections import Counter

import pytest

from netzero_cli.daily.rules.opponents import OPPONENTS, best_swap, chance_of, choose
from netzero_cli.daily.rules.working_table import DRAWS, STANDS
from tests.reference import result_of


@pytest.mark.parametrize(
    ("better", "worse", "reason"),
    [
        ("2H AS", "AC AS", "distance"),
        ("3S 2H", "4H 2S AS", "sign"),
        ("2S AS 2H", "10S 9H", "cards"),
        ("9S 8H", "8S 7H", "high_card"),
        ("6S 3H 3D", "5S 2S 7D", "high_card"),  # the red 7 is not high
        ("AS 6H", "2H 3D", "high_card"),
    ],
)
def test_each_tie_break(better, worse, reason):
    result = result_of(worse, better)
    assert (result.places, result.decided_by) == ((2, 1), reason)


def test_all_red_hands_are_level_whatever_their_cards():
    assert result_of("AH 4H", "2D 3D").places == (1, 1)


def test_a_shared_place_leaves_the_next_one_empty():
    result = result_of("5S 3H", "5C 3D", "AS AH", "9S 9C")
    assert (result.places, result.winners, result.won) == ((2, 2, 1, 4), [2], False)


def test_a_zero_that_loses_is_still_pure():
    result = result_of("5S 5H", "9S 9H")
    assert (result.pure, result.won) == (True, False)


def test_the_earliest_of_equal_swaps_is_best():
    assert best_swap([3, 5], -4) == best_swap([5, 3], -4) == (0, 7)


@pytest.mark.parametrize("opponent", OPPONENTS, ids=lambda opponent: opponent.name)
@pytest.mark.parametrize(("values", "face_up"), [([5, -5], 3), ([9, 2, -4], 8), ([6, 4], -5)])
def test_stated_chances_match_the_choices_made(opponent, values, face_up):
    rolls = iter(random.Random(1).random, None)
    made = Counter(choose(opponent, values, face_up, rolls) for _ in range(5000))
    for choice in [STANDS, DRAWS, *range(len(values))]:
        expected = chance_of(choice, opponent, values, face_up)
        assert made[choice] / 5000 == pytest.approx(expected, abs=0.025)
