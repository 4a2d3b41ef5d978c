from datetime import date
from itertools import islice

import pytest
from hypothesis import given

from netzero_cli.daily.rules import seeding
from netzero_cli.daily.rules.deck import DECK
from netzero_cli.daily.rules.moves import STAND, parse_move
from netzero_cli.daily.rules.table import deal, endings, replay
from netzero_cli.daily.rules.view import Moved, Rolled
from netzero_cli.errors import GameOver, IllegalMove
from tests.generators import tables
from tests.reference import SITE_GAMES, moves_of, table_at, tagged


def written(hands):
    return [" ".join(map(str, hand)) for hand in hands]


def test_the_seed_and_stream_are_the_websites():
    assert seeding.day_seed(date(2026, 12, 25)) == 1162619108
    outputs = [roll * 2**32 for roll in islice(seeding.pile_rolls(1162619108), 3)]
    assert outputs == [1675179490, 1071947618, 1180467380]


@pytest.mark.parametrize("game", SITE_GAMES, ids=lambda game: game["date"])
def test_a_recorded_game_replays_exactly(game):
    table = table_at(game["date"])
    assert [opponent.name for opponent in table.opponents] == game["opponents"]
    assert {"hands": written(table.hands), "face_up": str(table.face_up)} == game["deal"]
    for recorded in game["rounds"]:
        seen = len(table.events)
        table = table.play(parse_move(recorded["moves"][0]))
        events = table.events[seen:]
        assert recorded == {
            "moves": [
                f"swap {event.gave}" if event.gave else event.action
                for event in events
                if isinstance(event, Moved)
            ],
            "dice": next((list(e.dice) for e in events if isinstance(e, Rolled)), None),
            "hands": written(table.hands),
            "face_up": str(table.face_up),
            "pile": len(table.pile),
        }
    result = table.view().result
    assert list(result.totals) == game["totals"]
    assert (result.place, result.winners) == (game["place"], game["winners"])


@pytest.mark.parametrize(
    ("tag", "reason"),
    [
        ("by-distance", "distance"),
        ("by-sign", "sign"),
        ("by-cards", "cards"),
        ("by-high-card", "high_card"),
        ("shared-win", "shared"),
    ],
)
def test_the_result_says_what_decided_it(tag, reason):
    results = [table_at(game["date"], *moves_of(game)).view().result for game in tagged(tag)]
    assert {result.decided_by for result in results} == {reason}


def all_cards(table):
    held = [card for hand in table.hands for card in hand]
    return sorted([*held, table.face_up, *table.pile, *table.discards])


@given(tables())
def test_all_forty_cards_are_accounted_for(table):
    assert all_cards(table) == sorted(DECK)


def test_a_refill_neither_loses_nor_copies_a_card():
    for game in tagged("pile-empties-in-shift") + tagged("pile-empties-on-draw"):
        assert all_cards(table_at(game["date"], *moves_of(game))) == sorted(DECK)


@given(tables())
def test_replaying_equals_playing_move_by_move(table):
    assert replay(table.date, table.moves) == table


def test_a_card_not_held_cannot_be_swapped():
    with pytest.raises(IllegalMove, match=r"7H is not in your hand \(6C 2S\)"):
        table_at("2026-12-25", "swap 7H")


def test_there_is_no_fourth_move():
    with pytest.raises(GameOver):
        deal(date(2026, 12, 25)).play(STAND, STAND, STAND, STAND)


def test_endings_start_with_the_favoured_moves():
    favoured = table_at("2026-12-25", "draw", "swap 2S", "draw").moves
    assert next(endings(table_at("2026-12-25"), favoured)).moves == favoured
