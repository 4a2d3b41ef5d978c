import os
import re
import shlex
import subprocess
from datetime import date, timedelta
from unittest.mock import Mock

import pyperclip
import pytest

from netzero_cli.cli import notify
from netzero_cli.daily.rules.website import Totals
from netzero_cli.daily.saves import SavedGames
from netzero_cli.record import share_text
from tests.harness import LOSS, NOON, as_cron, netzero, play, posix_only, snapshot, spawn, win
from tests.reference import STATS_TEXT


@pytest.fixture
def week(clock):
    """Played out of order: a loss on the 22nd, wins on the 21st, 23rd and 24th, the 25th begun."""
    clock.move_to("2026-12-24T20:00:00-06:00")
    win("2026-12-24")
    clock.move_to("2026-12-25T12:00:00-06:00")
    play("2026-12-22", *LOSS)
    win("2026-12-21")
    win("2026-12-23")
    play("2026-12-25", "draw")


def test_stats_with_no_games(home):
    assert netzero("stats --json").json == {
        "schema": 1,
        "played": 0,
        "wins": 0,
        "win_rate": None,
        "pure_count": 0,
        "closest": None,
        "current_streak": 0,
        "best_streak": 0,
        "places": [0, 0, 0, 0],
        "days_in_a_row": 0,
        "best_days_in_a_row": 0,
        "unfinished": 0,
        "head_to_head": [],
        "imported": None,
        "skipped": [],
    }
    assert "netzero deal" in netzero("stats").out
    assert netzero("history --json").json == {"schema": 1, "games": [], "skipped": []}
    assert netzero("history").out == ""
    assert not (home.exists())


def test_stats_take_games_in_date_order(week):
    stats = netzero("stats --json").json
    assert (stats["played"], stats["wins"], stats["win_rate"]) == (4, 3, 0.75)
    assert (stats["current_streak"], stats["days_in_a_row"], stats["unfinished"]) == (2, 4, 1)
    assert sum(duel["played"] for duel in stats["head_to_head"]) == 12
    assert "1st ██████████████████░░░░░░ 3 75%" in netzero("stats").prose
    assert netzero("share --stats").out == (
        "Net Zero Stats\n🃏 Played: 4\n🏆 Won: 3 (75%)\n🌟 Pure Net Zeros: 2\n"
        "🔥 Streak: 2 (best 2)\ndailyjamm.com/netzero/\n"
    )


@pytest.mark.parametrize(
    ("options", "days"),
    [("--date 2026-12-22", [21, 22]), ("--since yesterday", [24, 25]), ("--on-time", [24, 25])],
)
def test_filters(week, options, days):
    games = netzero(f"history --json {options}").json["games"]
    assert [game["date"] for game in games] == [f"2026-12-{day}" for day in days]
    stats = netzero(f"stats --json {options}").json
    assert stats["played"] + stats["unfinished"] == 2


def test_history_has_a_line_a_game(week):
    assert netzero("history").out.splitlines()[-1] == "2026-12-25  --- +12  draw, unfinished"
    assert netzero("history").out.count("\n") == 5
    assert netzero("history --json").json["games"][-1] == {
        "date": "2026-12-25",
        "phase": "playing",
        "moves": ["draw"],
        "total": 12,
        "place": None,
        "won": None,
        "pure": None,
        "on_time": True,
        "hand": ["6C", "2S", "4C"],
        "opponents": ["Mandy", "Madelyn", "Caleb"],
    }


def test_a_reminder_tells_the_time_left_and_the_stakes(week, home):
    saved = snapshot(home)
    message = "Net Zero: 12h left. Win streak 2. Played 4 days in a row. Run: netzero status"
    assert netzero("remind") == (0, message + "\n", "")
    assert netzero("remind --check") == (0, "", "")
    assert netzero("remind --json").json == {
        "schema": 1,
        "date": "2026-12-25",
        "due": True,
        "phase": "playing",
        "message": message,
        "next_deal_at": "2026-12-26T00:00:00-06:00",
        "next_deal_unix": 1798264800,
    }
    assert snapshot(home) == saved


def test_a_finished_game_needs_no_reminder(clock):
    play("today", *LOSS)
    assert netzero("remind") == (0, "", "")
    assert netzero("remind --check") == (3, "", "")
    assert netzero("remind --json").json["due"] is False


@pytest.mark.parametrize("days", [29, 45])
def test_a_long_streak_is_followed_to_its_start(clock, game_file, days):
    for day in (date(2026, 12, 24) - timedelta(n) for n in range(days)):
        text = f"format = 1\ndate = {day}\nmoves = {list(LOSS)}"
        game_file.with_name(f"{day}.toml").write_text(text)
    assert f"Played {days} days in a row." in netzero("remind").out


def test_one_win_is_no_streak_and_unfinished_games_do_not_end_one(clock):
    win("2026-12-24")
    for day in range(1, 31):
        play(f"2026-11-{day}")
    assert netzero("remind").out == "Net Zero 2026-12-25 is waiting, 12 h left. Run: netzero deal\n"
    win("2026-12-22")
    assert netzero("remind").out == "Net Zero: 12h left. Win streak 2. Run: netzero deal\n"


def test_a_reminder_of_another_day_tells_the_streak_as_it_is_now(week, clock):
    assert netzero("remind --date 2026-12-20").out == (
        "Net Zero 2026-12-20 is waiting, next deal in 12 h. Win streak 2. Played 4 days in a row. "
        "Run: netzero deal --date 2026-12-20\n"
    )


@pytest.mark.parametrize(("time", "left"), [("00:01", "23h"), ("23:00", "1h"), ("23:01", "59m")])
def test_a_reminder_with_both_streaks_fits_80_columns(clock, time, left):
    for day in range(14, 25):
        play(f"2026-12-{day}", *LOSS) if day < 20 else win(f"2026-12-{day}")
    clock.move_to(f"2026-12-25T{time}:00-06:00")
    netzero("deal")
    line = netzero("remind").out.rstrip()
    streaks = "Win streak 5. Played 11 days in a row."
    assert line == f"Net Zero: {left} left. {streaks} Run: netzero status"
    assert len(line.replace(" 5.", " 10.").replace("11", "365")) <= 80


@posix_only
@pytest.mark.parametrize("as_cron_would", [True, False])
def test_the_crontab_line_runs_with_no_environment(tmp_path, as_cron_would):
    odd = 'it\'s 100% "déjà" \\% \\\\ $vu'
    play("today", options=["--home", odd])
    line = spawn(
        "remind --cron 7:05 --home", odd, env=as_cron() | {"PYTHONIOENCODING": "ascii"}
    ).out
    *schedule, command = line.rstrip("\n").split(" ", 5)
    assert schedule == ["5", "7", "*", "*", "*"]
    assert command.count("%") == command.count("\\%")
    if as_cron_would:
        command = command.replace("\\%", "%")
    home = os.path.realpath(tmp_path / odd)
    assert shlex.split(command)[1:] == ["remind", "--home", home, "--started-by", "cron"]
    cron = subprocess.run(["/bin/sh", "-c", command], env=as_cron(), cwd="/", capture_output=True)
    assert (cron.returncode, cron.stderr) == (0, b"")
    assert b"is in round 1" in cron.stdout


@pytest.mark.parametrize(
    "options",
    ["24:00", "7", "7:60", "noon", "9:00 --check", "9:00 --date today", "9:00 --home 'a\nb'"],
)
def test_a_crontab_line_that_could_not_work_is_refused(options):
    assert netzero(f"remind --json --cron {options}").error == (2, "usage")


def streaks():
    """Return the current streak, as stats, share and remind each give it."""
    shared = re.search(r"Streak: (\d+)", netzero("share --stats").out)[1]
    reminded = re.search(r"Win streak (\d+)|$", netzero("remind").out)[1]
    return netzero("stats --json").json["current_streak"], int(shared), int(reminded or 0)


def test_a_game_played_years_early_counts_in_the_streak_when_it_was_played(clock):
    win("2030-01-01")
    win("2030-01-02")
    assert streaks() == (2, 2, 2)
    clock.tick(60)
    play("today", *LOSS)
    clock.move_to("2026-12-26T12:00:00-06:00")
    assert streaks() == (0, 0, 0)
    win("2031-01-01")
    win("2031-01-02")
    assert streaks() == (2, 2, 2)
    assert netzero("history --json").json["games"][0]["date"] == "2026-12-25"


def test_a_late_game_counts_at_the_end_of_its_own_day(clock):
    win("2030-01-01")
    clock.move_to("2026-12-26T09:00:00-06:00")
    win("2030-01-02")
    win("2031-01-01")
    clock.move_to("2026-12-27T12:00:00-06:00")
    play("2026-12-25", *LOSS)
    assert streaks() == (2, 2, 2)


def test_what_was_saved_while_the_clock_ran_ahead_does_not_freeze_the_streak(clock):
    clock.move_to("2027-12-25T12:00:00-06:00")
    netzero("import", input=STATS_TEXT)  # with a streak of 2
    clock.move_to("2026-12-24T12:00:00-06:00")
    win("2026-12-24")
    clock.move_to(NOON)
    assert streaks() == (3, 3, 3)
    assert "a clock was wrong" in netzero("stats").err
    again = netzero("import --json", input=STATS_TEXT).json
    assert (again["website"]["date"], again["replaced"]) == ("2026-12-25", None)
    assert netzero("stats").err == ""

    clock.move_to("2030-01-01T12:00:00-06:00")
    win("2030-01-01")
    clock.move_to(NOON)
    play("today", *LOSS)
    assert streaks() == (0, 0, 0)


@pytest.mark.parametrize("style", ["--plain", ""])
def test_a_period_that_starts_in_the_future_has_no_recent_days(clock, style):
    win("2030-01-01")
    text = netzero(f"stats --since 2029-01-01 {style}").prose
    assert "Played 1" in text
    assert "Last" not in text
    assert "Mo Tu" not in text


def test_the_rate_rounds_as_on_the_website_and_is_a_dash_with_no_games():
    assert netzero("share --stats --plain").out.splitlines()[1:3] == ["Played: 0", "Won: 0 (-)"]
    assert "Won: 1 (13%)" in share_text.record(Totals(8, 1, 0, 0, 1), emoji=False)
    assert "Won: 23 (57%)" in share_text.record(Totals(40, 23, 0, 0, 1), emoji=False)


@pytest.mark.parametrize("options", ["", "--plain", "--date 9999-12-31"])
def test_the_fullest_stats_fit_one_screen(game_file, options):
    for day in (date(2026, 12, 24) - timedelta(n) for n in range(1300)):
        moves = [] if day.day > 14 and day.month == 12 else list(LOSS)
        game_file.with_stem(str(day)).write_text(f"format = 1\ndate = {day}\nmoves = {moves}")
    game_file.write_text("damaged")
    netzero("import", input=STATS_TEXT)
    stats = spawn(f"stats {options}")  # so many games are read by several processes
    lines = stats.out.splitlines()
    assert len(lines) <= 23, stats.out
    assert max(map(len, lines)) <= 80, stats.out
    assert "Played 1,300" in stats.prose
    assert stats.err.count("Skipped") == 1


def test_history_can_keep_the_latest_games(week):
    assert netzero("history --last 2").out.splitlines() == netzero("history").out.splitlines()[-2:]
    games = netzero("history --last 2 --date 2026-12-23 --json").json["games"]
    assert [game["date"] for game in games] == ["2026-12-22", "2026-12-23"]
    assert netzero("history --last 0 --json").error == (2, "usage")


def test_history_as_csv(clock):
    header = "date,phase,place,total,won,pure,on_time,hand,opponents,moves"
    assert netzero("history --csv").out == header + "\n"
    play("2026-12-25", "draw", "swap 6C", "stand")
    play("1970-01-01")
    assert netzero("history --csv").out.splitlines() == [
        header,
        "1970-01-01,playing,,3,,,false,7S; 4D,Josh; Jon; Madelyn,",
        "2026-12-25,finished,2,-3,false,false,true,9D; 2S; 4C,Mandy; Madelyn; Caleb,"
        "draw; swap 6C; stand",
    ]
    assert netzero("history --csv --json").error == (2, "usage")


def test_share_can_add_the_skill_and_copy_the_text(clock, monkeypatch):
    play("today", "draw", "swap 6C", "stand")
    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    monkeypatch.setattr("netzero_cli.coach.engine.review.review", lambda view: Mock(skill=0.5))
    assert netzero("share --review --copy").out.splitlines()[3] == "Skill: 50%"
    assert len(copied[0].splitlines()) == 5
    assert "--file are about one" in netzero("share --stats --file game.toml").err


def test_a_game_that_is_deleted_while_stats_are_counted_is_left_out(monkeypatch):
    monkeypatch.setattr(SavedGames, "days", lambda *given: iter([date(2026, 12, 1)]))
    assert netzero("stats --json").json["played"] == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--check --notify", "--check shows nothing"),
        ("--status --notify", "give it alone"),
        ("--status --uninstall", "give it alone"),
        ("--status --date today", "A reminder is for each new day"),
        ("--cron 9:00 --file game.toml", "A reminder is for each new day"),
        ("--install noon", "'noon' is not a time of day"),
    ],
)
def test_options_of_remind_that_are_refused(options, cause):
    refusal = netzero(f"remind {options}")
    assert (refusal.code, refusal.out) == (2, "")
    assert cause in refusal.err


def test_remind_can_notify_or_list_its_jobs_in_place_of_the_line(clock, monkeypatch):
    monkeypatch.setattr(notify, "send", Mock())
    assert netzero("remind --notify") == (0, "", "")
    notify.send.assert_called_once_with("Net Zero", "Net Zero 2026-12-25 is waiting, 12 h left.")
    assert netzero("remind --status --json").json["jobs"] == []
