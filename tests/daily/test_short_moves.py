import pytest

from netzero_cli.daily.rules.moves import parse_typed_move
from tests.harness import netzero, play


@pytest.mark.parametrize(("short", "full"), [("s", "stand"), ("D", "draw"), ("6c", "swap 6C")])
def test_move_takes_the_short_answers_of_the_prompt(short, full, game_file, clock):
    expected = play("today", full, options=["--json", "--file", "full.toml"]).json
    assert play("today", short, options=["--json"]).json == expected
    assert f'"{full}"' in game_file.read_text()
    netzero("play --file prompt.toml", input=short)
    assert netzero("status --json --file prompt.toml").json == expected


@pytest.mark.parametrize("card", ["10D", "AS"])
def test_any_card_alone_is_a_swap(card):
    assert str(parse_typed_move(card.lower())) == f"swap {card}"
