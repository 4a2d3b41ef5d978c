"""The streak is shown when it is earned, and is never lowered by surprise."""

import re
import subprocess
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from netzero_cli.coach.engine.strategies import best_game
from netzero_cli.daily.rules.table import deal, endings
from netzero_cli.daily.saves import GameFile
from netzero_cli.daily.text import COUNTS
from tests.harness import LOSS, NOON, PROGRAM, netzero, play, posix_only, win
from tests.reference import STATS_TEXT

pytestmark = pytest.mark.usefixtures("clock")
TODAY = date(2026, 12, 25)


def losing_moves(day):
    return next(game.moves for game in endings(deal(day)) if not game.result.won)


def shown(text):
    """Return the win streak and the days in a row on a screen, with None for one left out."""
    found = (re.search(each, text) for each in (r"Win streak (\d+)\.", r"(\d+) days in a row\."))
    return tuple(each and int(each[1]) for each in found)


def test_the_streak_shows_from_the_second_day_and_the_next_morning(clock):
    clock.move_to("2026-12-24T12:00:00-06:00")
    win("2026-12-24")
    assert shown(netzero("status").out) == (None, None)
    clock.move_to(NOON)
    assert "\n  Win streak 2. 2 days in a row.\n" in play("today", *best_game(TODAY).moves).out
    clock.tick(timedelta(days=1))
    assert "\n  Win streak 2. 2 days in a row.\n" in netzero("").out
    assert shown(netzero("deal").out) == (None, None)
    assert shown(netzero("status --file try.toml").out) == (None, None)
    assert shown(netzero("play --strategy perfect --file try.toml").out) == (None, None)


def test_the_prompt_shows_the_streak_too():
    win("2026-12-24")
    assert shown(netzero("play", input="s\ns\ns\n").out) == (None, 2)


def test_catching_up_says_what_it_cost(clock):
    clock.move_to("2027-02-05T12:00:00-06:00")
    for day in ("01-31", "02-01", "02-03", "02-04", "02-05"):
        netzero(f"play --strategy rule --date 2027-{day}")
    showdown = netzero("play --strategy rule --date 2027-02-02").out
    assert (
        "  This loss lowers your win streak from 5 to 3, and your best from 5 to 3.\n" in showdown
    )
    assert "  Win streak 3. 6 days in a row.\n" in showdown
    assert "lowers" not in netzero("status --date 2027-02-02").out

    Path(netzero("status --path --date 2027-02-02").out.removesuffix("\n")).unlink()
    assert shown(netzero("status").out) == (5, 3)


def test_an_older_and_longer_streak_stays_the_best():
    for day in (1, 2, 3, 4, 10, 12):
        win(f"2026-12-{day:02}")
    for day in (date(2026, 12, 5), date(2026, 12, 6), date(2026, 12, 7)):
        play(day, *losing_moves(day))
    showdown = play("2026-12-11", *losing_moves(date(2026, 12, 11))).out
    assert "This loss lowers your win streak from 2 to 1.\n" in showdown


@pytest.mark.parametrize("line", ["deal", "play", "play --strategy stand"])
def test_dealing_another_day_says_that_it_counts(line):
    for day in ("yesterday", "tomorrow"):
        assert COUNTS in netzero(line, "--date", day).out
    assert COUNTS not in netzero(line).out
    assert COUNTS not in netzero(line, "--date", "yesterday", "--file", "try.toml").out


def test_only_a_past_day_is_offered_for_practice():
    assert "netzero practice --date 2026-12-24 " in netzero("status --date yesterday").out
    for options in ("", "--date tomorrow", "--date yesterday --file try.toml"):
        assert "practice" not in netzero(f"status {options}").out + netzero(f"share {options}").err


def test_only_the_games_of_the_run_are_read(game_file, monkeypatch):
    for back in {*range(1, 200)} - {6}:
        day = TODAY - timedelta(back)
        game_file.with_stem(str(day)).write_text(
            f"format = 1\ndate = {day}\nmoves = {list(map(str, losing_moves(day)))}"
        )
    days, read = [], GameFile.read
    monkeypatch.setattr(GameFile, "read", lambda file: days.append(file.day) or read(file))
    assert shown(play("today", *LOSS).out) == (None, 6)
    assert min(days) == TODAY - timedelta(7)
    assert netzero("stats --json").json["best_days_in_a_row"] == 193


def test_a_damaged_file_in_the_run_is_named(game_file):
    win("2026-12-23")
    game_file.with_stem("2026-12-24").write_text("damaged")
    showdown = play("today", *best_game(TODAY).moves)
    assert shown(showdown.out) == (2, None)
    assert showdown.err.count("Skipped") == 1


def test_the_best_run_of_days_leaves_out_days_to_come():
    for day in (1, 2, 3, 24, 25, 26, 27, 28):
        play(f"2026-12-{day}", *LOSS)
    assert netzero("stats --json").json["best_days_in_a_row"] == 3
    assert "Days in a row 2 (best 3)" in netzero("stats").prose


def test_the_path_is_given_whether_or_not_the_game_is_there(home, tmp_path):
    assert netzero("status --path") == (0, f"{home / 'games' / '2026-12-25.toml'}\n", "")
    assert netzero("status --path --file try.toml").out == f"{tmp_path / 'try.toml'}\n"
    assert not home.exists()


@posix_only
def test_the_path_is_exact_for_a_script_and_safe_for_a_terminal(tmp_path):
    name = "Zoë\x1b.toml"
    assert netzero("status --path --file", name, tty=True).out.endswith("Zoë\\x1b.toml\n")
    in_ascii = {"PYTHONIOENCODING": "ascii", "PYTHONUTF8": "1"}
    path = subprocess.check_output([PROGRAM, "status", "--path", "--file", name], env=in_ascii)
    assert path == f"{tmp_path / name}\n".encode()


def test_shared_stats_can_leave_out_catching_up():
    win("2026-12-25")
    play("yesterday", *LOSS)
    assert "Played: 2" in netzero("share --stats").out
    assert "Played: 1" in netzero("share --stats --on-time").out


@pytest.mark.parametrize("seed", range(12))
def test_in_any_history_the_showdown_agrees_with_stats_and_hides_no_loss(clock, seed):
    random, now, played = Random(seed), datetime.fromisoformat(NOON), set()
    for step in range(40):
        now += timedelta(days=random.choice([0, 0, 0, 1, 1, 2]), minutes=1)
        clock.move_to(now)
        if seed % 2 and step == 2 * seed:
            assert netzero("import", input=STATS_TEXT).code == 0
        day = now.date() + timedelta(random.choice([0] * 9 + [*range(-12, 3), 400]))
        if day in played:
            continue
        played.add(day)
        moves = best_game(day).moves if random.random() < 0.7 else losing_moves(day)
        if random.random() < 0.1:
            play(day, *moves[:2])
            continue
        before = netzero("stats --json").json
        showdown = play(day, *moves).prose
        after = netzero("stats --json").json

        figures = (after["current_streak"], after["days_in_a_row"])
        assert shown(showdown) == tuple(n if n >= 2 else None for n in figures)
        lowered = [
            (name, str(before[key]), str(after[key]))
            for name, key in (("win streak", "current_streak"), ("best", "best_streak"))
            if after[key] < before[key] and day != now.date()
        ]
        said = re.findall(r"your (win streak|best)(?: win streak)? from (\d+) to (\d+)", showdown)
        assert said == lowered
