"""Each check of a player's file and of seats.toml, at its edge."""

import re

import pytest

from netzero_cli.blackjack.rules.player import Player
from netzero_cli.blackjack.saves.player_ids import could_be_a_player, new_player_id, was_made_for
from netzero_cli.blackjack.saves.players import PLAYER_FILES
from netzero_cli.errors import BadFile
from tests.harness import blackjack

DAY = '{date = 2026-12-25, name = "Ada", net = 5}'


@pytest.fixture
def read(tmp_path):
    """Call it with a hand, or with keys to change, to read a player's file that has them."""

    def read(cards=None, dealer="KS", phase="playing", insured="false", **changes):
        keys = {"format": 1, "name": '"Ada"', "balance": 100, "days": "[]"} | changes
        keys["phase"] = '"betting"' if cards is None or phase == "settled" else f'"{phase}"'
        lines = [f"{key} = {value}" for key, value in keys.items()]
        if cards is not None:
            lines += [
                "[hand]",
                "bet = 10",
                f"cards = {cards.split()}",
                f"dealer = {dealer.split()}",
            ]
            lines += [f'phase = "{phase}"', "doubled = false", f"insured = {insured}"]
        (tmp_path / "ada.toml").write_text("\n".join(lines))
        return PLAYER_FILES.read(str(tmp_path / "ada.toml"))

    return read


@pytest.mark.parametrize(
    "hand",
    [
        ("KS", "KS"),
        ("KS 6S", ""),
        ("2S " * 7, "KS"),
        ("KS 6S 5S 2S", "KS 9S", "settled"),
        ("KS 6S", "KS 6S 5S 2S", "settled"),
        ("KS 6S", "KS", "settled"),
        ("KS 6S", "KS 9S"),
        ("KS 6S 5S", "KS"),
        ("KS 2S 3S", "AS", "insurance"),
        ("KS 6S", "KS", "insurance"),
        ("KS 6S", "AS", "insurance", "true"),
    ],
    ids=" / ".join,
)
def test_a_hand_that_cannot_be_dealt_is_refused(read, hand):
    with pytest.raises(BadFile, match="no such hand can be dealt"):
        read(*hand)


@pytest.mark.parametrize(
    "hand", [("2S " * 6, "KS"), ("KS KS", "KS"), ("AS KS", "AS", "insurance")], ids=" / ".join
)
def test_a_hand_at_the_edge_is_read(read, hand):
    assert list(map(str, read(*hand).hand.cards)) == hand[0].split()


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"balance": -0.5}, "`balance` is below 0"),
        ({"balance": "true"}, "should be a number"),
        ({"balance": "[1]"}, "should be a number"),
        ({"balance": 10**15 + 1}, "up to 10^15"),
        ({"bet": 0}, "0 is not a possible bet"),
        ({"bet": 10**15 + 1}, "is not a possible bet"),
        ({"days": f"[{DAY}, {DAY}]"}, "holds a date twice"),
        ({"spellings": '[["Ada"]]'}, "should be two names"),
        ({"phone": 5550100}, "should be text in quotes"),
        ({"cards": "KS 6S", "balance": 9.5}, "does not cover the hand"),
        ({"cards": "KS 6S", "dealer": "AS", "phase": "insurance", "balance": 14.5}, "not cover"),
        ({"cards": "KS 6S", "dealer": "AS", "insured": "true", "balance": 14.5}, "not cover"),
    ],
)
def test_an_impossible_value_is_refused_with_its_reason(read, keys, reason):
    with pytest.raises(BadFile, match=re.escape(reason)):
        read(**keys)


def test_values_at_the_edge_are_read(read):
    assert (read(balance=0).broke, read(balance=0.5).broke, read(balance=1).broke) == (
        True,
        True,
        False,
    )
    assert read(balance=10**15, bet=10**15) == Player("Ada", balance=10**15, bet=10**15)
    assert read("KS 6S", balance=10, bet=1).phase == "playing"


def test_a_new_players_file_has_no_key_that_it_does_not_need(home):
    blackjack("register Ada")
    [file] = (home / "blackjack").glob("player-*.toml")
    assert file.read_text().splitlines() == [
        "format = 1",
        'name = "Ada"',
        "balance = 1000",
        'phase = "betting"',
        "days = []",
    ]


@pytest.mark.parametrize("value", ["5", '""', '"a\\u0000b"'])
def test_a_default_table_must_be_a_path(home, value):
    home.mkdir()
    (home / "seats.toml").write_text(f"format = 1\ntable = {value}\nplayers = []")
    assert "should be the path of a folder" in blackjack("status").err


def test_which_names_are_a_players():
    assert (could_be_a_player("ada"), could_be_a_player(".ada")) == (True, False)
    made = new_player_id("Ada")
    assert (was_made_for(made, "ADA"), was_made_for(f"copy of {made}", "Ada")) == (True, False)
