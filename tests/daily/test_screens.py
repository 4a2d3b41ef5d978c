"""Every screen of a day's game fits a terminal of 80 by 24, with a line left for the prompt."""

import pytest

from tests.harness import netzero, play
from tests.reference import moves_of, tagged

pytestmark = pytest.mark.usefixtures("clock")

TAGS = ["two-shifts", "by-high-card", "shared-win", "pure-win", "pure-loss"]
GAMES = [(game["date"], moves_of(game)) for tag in TAGS for game in tagged(tag)[:3]]
GAMES.append(("2054-07-09", ["draw", "draw", "draw"]))  # early, two Shifts and the most cards


def check_fits(outcome):
    lines = outcome.out.splitlines()
    assert outcome.code == 0
    assert len(lines) <= 23, outcome.out
    assert max(map(len, lines)) <= 80, outcome.out


@pytest.mark.parametrize("options", ["", "--plain", "--home a-folder-with-a-long-name"])
@pytest.mark.parametrize(("day", "moves"), GAMES, ids=[day for day, _ in GAMES])
def test_a_game_fits(day, moves, options):
    for line in ("deal", *(f"move {move}" for move in moves)):
        check_fits(netzero(f"{line} --date {day} {options}"))
        check_fits(netzero(f"status --date {day} {options}"))
        check_fits(netzero(f"--date {day} {options if options == '--plain' else ''}"))


@pytest.mark.parametrize(("day", "moves"), GAMES[::3], ids=[day for day, _ in GAMES[::3]])
def test_hints_and_reviews_fit(day, moves):
    netzero("deal --date", day)
    for move in moves:
        check_fits(netzero("hint --samples 200 --date", day))
        netzero(f"move {move} --date", day)
    check_fits(netzero("review --samples 200 --date", day))


def test_the_rules_fit_and_start_with_the_goal():
    check_fits(netzero("rules"))
    assert netzero("rules").out.splitlines()[2].startswith("  Finish nearer zero")


def test_the_showdown_shows_your_hand_and_the_winner_once():
    game = tagged("pure-win")[0]
    text = play(game["date"], *moves_of(game)).prose
    assert text.count("You win") == 1
    assert "You won" not in text
    assert "╭" not in text


def test_only_a_newcomer_is_told_about_play_and_rules():
    assert all(f"netzero {name} " in netzero("").out for name in ("play", "rules", "deal"))
    play("2026-01-05")
    assert "netzero rules" not in netzero("").out
