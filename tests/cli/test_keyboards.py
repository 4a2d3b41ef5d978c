"""Full-width letters, as an input method types them."""

import pytest

from netzero_cli.keyboards import narrowed
from tests.harness import blackjack, netzero, play

pytestmark = pytest.mark.usefixtures("clock")


def moves():
    return netzero("history --json").json["games"][0]["moves"]


def test_moves():
    play("today", "swap ６Ｃ", "ｄ", "'ｓｔａｎｄ　'")
    assert moves() == ["swap 6C", "draw", "stand"]


def test_answers_at_the_prompt():
    game = netzero("play", input="ｈｅｌｐ\nｓ\n６ｃ\nｑ\nd\n")
    assert (game.err, moves()) == ("", ["stand", "swap 6C"])


@pytest.mark.parametrize(
    "text",
    [
        "２０２６－１２－２０",
        "２０２６ー１２ー２０",
        "２０ Ｄｅｃ",
        "－５",
        "\u22125",
        "ｓｕｎｄａｙ",
    ],
)
def test_dates(text):
    assert netzero(f"status --date {text} --json").json["date"] == "2026-12-20"


def test_a_game_file_that_was_edited(game_file):
    game_file.write_text('format = 1\ndate = "２０２６-１２-２５"\nmoves = ["ｄｒａｗ"]', "utf-8")
    assert moves() == ["draw"]


def test_blackjack_amounts_and_answers():
    assert blackjack("table --max-bet １００ --json").json["max_bet"] == 100
    assert blackjack("table --max-bet ｏｆｆ --json").json["max_bet"] is None
    blackjack("register Ada")
    assert blackjack("bet ５０ --json").json["bet"] == 50
    assert blackjack("insurance ｎｏ --json").error == (3, "no_hand")
    assert "A fresh start" in blackjack("reregister", input="ｙ\n", tty=True).out


@pytest.mark.parametrize("amount", ["25²", "2₅", "②5", "½"])
def test_other_signs_are_not_made_digits(amount):
    blackjack("register Ada")
    assert blackjack("bet --json", amount).error == (2, "usage")


def test_the_whole_full_width_range_is_read_and_no_more():
    assert narrowed("\uff00！～｟") == "\uff00!~｟"


def test_names_and_paths_stay_as_they_are(tmp_path):
    blackjack("play", input="Ａｄａ\n")
    assert blackjack("status --json").json["player"] == "Ａｄａ"
    netzero("deal --file ｇ.toml")
    assert (tmp_path / "ｇ.toml").exists()
