"""Every screen of a day's game fits a terminal of 80 by 24, with a line left for the prompt."""

from datetime import date, datetime, timedelta

import pytest

from netzero_cli.daily.rounds_text import rounds
from netzero_cli.render.screen import Screen
from netzero_cli.schedule import overdue, runs
from netzero_cli.schedule.task import REMINDER, Task
from tests.harness import LOSS, NOON, netzero, play, win
from tests.reference import moves_of, table_at, tagged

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


def test_the_rules_fit():
    check_fits(netzero("rules"))


@pytest.mark.parametrize("options", ["", "--plain"])
@pytest.mark.parametrize(("day", "moves"), GAMES[:-1], ids=[day for day, _ in GAMES[:-1]])
def test_a_showdown_with_a_streak_fits(clock, day, moves, options):
    clock.move_to(f"{day}T12:00:00-06:00")
    for back in (1, 2):
        win(str(date.fromisoformat(day) - timedelta(back)))
    play(day, *moves)
    screen = netzero(options)
    assert "3 days in a row." in screen.out
    check_fits(screen)


@pytest.mark.parametrize("options", ["", "--plain", "status --home a-folder-with-a-long-name"])
@pytest.mark.parametrize(("day", "moves"), GAMES[:-1], ids=[day for day, _ in GAMES[:-1]])
def test_a_showdown_with_an_offer_fits(clock, monkeypatch, day, moves, options):
    monkeypatch.setenv("NETZERO_HOME", "a-folder-with-a-long-name")
    clock.move_to(f"{day}T12:00:00-06:00")
    for back in (2, 3):
        win(str(date.fromisoformat(day) - timedelta(back)))
    play(day, *moves)
    screen = netzero(options)
    assert "Play it to keep the run." in screen.out
    check_fits(screen)


def test_reveal_shows_the_whole_game():
    play("today", "draw", "swap 6C", "stand")
    assert "Round 1" in netzero("reveal").out
    assert netzero("reveal") == netzero("status")


def test_deal_and_move_print_one_short_line():
    lines = ["deal", "move draw", "move swap 6C", "move stand"]
    for line, short in zip(
        lines, ["round 1: +8", "round 2: +12", "round 3: -3", "2nd: -3"], strict=True
    ):
        assert netzero(line, "--short", "--json").error == (2, "usage")
        assert netzero(line, "--short") == (0, f"{short}\n", "")


def test_the_prompt_does_not_announce_a_shift_that_did_not_happen():
    text = netzero("play", input="d\n").prose
    assert "no Shift" in text
    assert "Your cards stay. A double would have been a Shift" in text


def test_a_suggested_command_is_whole_beside_a_long_path():
    home = ["--home", "x" * 60]
    play("today", *LOSS, options=home)
    lines = netzero("review --last 15 --samples 100", *home).out.splitlines()
    assert lines[-2:] == [
        "  Try the costliest again:",
        f"    netzero practice --mistakes {' '.join(home)}",
    ]


@pytest.mark.parametrize(
    "line", ["stats", "history", "review", "friends", "friends share", "simulate --strategy stand"]
)
def test_from_and_since_mean_the_same(line):
    play("2026-12-01", *LOSS)
    assert netzero(line, "--json", "--from", "2", "days", "ago").json == (
        netzero(line, "--json", "--since", "2026-12-23").json
    )


def test_the_showdown_marks_your_row_and_your_win():
    lines = play(
        "today", "draw", "swap 2S", "stand", options=["--color", "always"]
    ).out.splitlines()
    assert [line.split()[1] for line in lines if "\x1b[1m1st" in line or "\x1b[1m2nd" in line] == [
        "\x1b[1mYou\x1b[0m"
    ]
    assert any(line.startswith("  \x1b[32mYou win\x1b[0m: ") for line in lines)


def test_the_rounds_can_be_told_in_words_on_any_screen():
    assert rounds(Screen(), table_at("2026-12-25", "stand").view(), [1], in_words=True)[
        0
    ].startswith("  Round 1: You stood.")


def test_a_deal_on_a_terminal_says_that_the_reminder_has_stopped(home, clock, monkeypatch):
    monkeypatch.setattr(overdue, "_is_scheduled", lambda task: True)
    runs.save(Task(REMINDER, str(home)), ran_at=datetime.fromisoformat(NOON))
    clock.tick(timedelta(days=3))
    assert "remind --status" in netzero("deal", tty=True).err
    assert netzero("deal").err == ""


def test_a_win_is_green_in_the_history_and_the_calendar():
    win("2026-12-24")
    play("today", *LOSS)
    history = netzero("history --color always").out.splitlines()
    assert ["\x1b[32m" in line for line in history] == [True, False]
    assert " \x1b[32m1\x1b[0m  4\n" in netzero("stats --color always").out
