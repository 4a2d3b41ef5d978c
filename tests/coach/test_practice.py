import re

import pytest

from netzero_cli.coach import interactive
from netzero_cli.coach.engine import odds
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.odds import Odds
from netzero_cli.coach.engine.strategies import rule_of_thumb
from netzero_cli.daily.rules.moves import DRAW, STAND
from netzero_cli.render.screen import Screen
from tests.harness import netzero, play, snapshot
from tests.reference import table_at

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.slow
def test_practice_deals_old_days_offers_another_and_saves_nothing(home):
    games = netzero("practice --plain", input="s\ns\ns\n\ns\nq\n")
    years = re.findall(r"Net Zero, \w+ \d+ \w+ (\d+), practice", games.out)
    assert games.code == 0
    assert games.err == ""
    assert not (home.exists())
    assert [1970 <= int(year) < 2026 for year in years] == [True, True]
    assert "Rule of thumb" in games.out


def test_a_finished_day_can_be_replayed_with_the_coach(home):
    play("today", "stand", "stand", "stand")
    saved = snapshot(home)
    game = netzero("practice --date today", input="d\n6c\ns\nn\n")
    assert re.search(
        r"The best move.*Better was swap 2S: 58% against your 28%\. Move Total", game.prose
    )
    assert "Caleb wins" in game.out
    assert snapshot(home) == saved
    assert max(screen.count("\n") for screen in game.out.split("to quit):")) <= 24


@pytest.mark.parametrize("day", ["today", "tomorrow"])
def test_practice_spoils_no_daily_game(day):
    play("today", "draw")
    refusal = netzero("practice --date", day, input="s\n")
    assert refusal.code == 3
    assert refusal.out == ""
    assert "would spoil" in refusal.err
    assert "practice" in netzero("practice --date yesterday").out


@pytest.mark.slow
def test_mistakes_are_asked_again_costliest_first(home):
    play("2026-12-25", "draw", "swap 6C", "stand")
    play("2026-12-23", "stand", "swap 5D", "stand")
    saved = snapshot(home)
    quiz = netzero("practice --mistakes", input="2s\ns\n").prose
    asked = re.findall(r"(\d+) Dec 2026 · round (\d) · mistake", quiz)
    assert asked[:2] == [("25", "2"), ("23", "1")]
    assert re.search(r"Right\. On the day, you chose swap 6C.*Not the best.*Best: draw", quiz)
    assert quiz.endswith("You got 1 of 2 right.")
    assert snapshot(home) == saved


def test_with_no_mistakes_it_says_so():
    quiz = netzero("practice --mistakes")
    assert quiz.code == 0
    assert "no mistakes" in quiz.out


def test_the_rule_of_thumb_takes_plus_before_minus():
    assert str(rule_of_thumb(table_at("2026-12-25").view())) == "draw"
    assert str(rule_of_thumb(table_at("2026-12-25", "draw").view())) == "swap 2S"  # not 4C, for -1
    assert "Rule of thumb" in netzero("rules").out


@pytest.mark.parametrize(
    ("best", "yours", "verdict"),
    [
        (0.009, 0, "No move had a real chance of winning there."),
        (0.01, 0, "Better was draw: 1% against your <1%."),
        (0.304, 0.296, "Better was draw: by less than a point."),
        (1, 0.99, "Better was draw: >99% against your 99%."),
    ],
)
def test_a_mistake_is_told_in_whole_percents(best, yours, verdict):
    analysis = Analysis(table_at("2026-12-25", "draw", "draw").view(), 1)
    chances = (Odds(DRAW, best, 0), Odds(STAND, yours, 0))
    analysis.hint = analysis.hint._replace(odds=chances, too_close=())
    assert interactive._feedback(Screen(), analysis, STAND)[0] == f"  {verdict}"


@pytest.fixture
def quick_hints(monkeypatch):
    monkeypatch.setattr(odds, "DEFAULT_SAMPLES", dict.fromkeys((1, 2, 3), 200))


def test_practice_with_no_date_deals_an_old_day():
    assert int(re.search(r"(\d{4}) · practice", netzero("practice", input="q\n").out)[1]) < 2026


@pytest.mark.parametrize(("tty", "typed"), [(False, "2s\nq\n"), (True, "2s\n\nq\n")])
def test_only_a_terminal_waits_between_mistakes(quick_hints, tty, typed):
    play("2026-12-25", "draw", "swap 6C", "stand")
    play("2026-12-20", "stand", "stand", "stand")
    quiz = netzero("practice --mistakes --color never", input=typed, tty=tty).out
    assert quiz.count("Press Enter for the next one") == tty
    assert "  Right. On the day, you chose swap 6C.\n" in quiz
    assert quiz.count("\n\n\n") == 0
    assert ("Best: swap 2S.\n\nNet Zero" in quiz) != tty
    assert quiz.endswith("  You got 1 of 1 right.\n")
    assert "You got" not in netzero("practice --mistakes", input="q\n").out


def test_with_games_but_no_mistakes_it_says_how_many_it_searched(quick_hints):
    play("2026-12-19", "draw", "swap 7D", "stand")
    assert netzero("practice --mistakes").out == (
        "There are no mistakes to practise in your last 1 game.\n"
    )
