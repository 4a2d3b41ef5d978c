"""The streak is shown when it is earned, and is never lowered by surprise."""

import re
import subprocess
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from netzero_cli.daily.saves import GameFile
from netzero_cli.daily.streak import COUNTS
from tests.daily.streaks import finish_and_check, losing_moves, shown, streaks
from tests.harness import LOSS, NOON, PROGRAM, netzero, play, posix_only, win, winning_moves
from tests.reference import STATS_TEXT

pytestmark = pytest.mark.usefixtures("clock")
TODAY = date(2026, 12, 25)


def test_a_game_in_play_or_in_a_file_shows_no_streak():
    win("2026-12-23")
    win("2026-12-24")
    for line in ("deal", "status --file try.toml", "play --strategy perfect --file try.toml"):
        assert shown(netzero(line).out) == (None, None)
    assert shown(netzero("remind --file new.toml").out) == (None, None)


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
    assert "  Win streak 3. Played 6 days in a row.\n" in showdown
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


@pytest.mark.parametrize("line", ["deal", "play", "play --strategy perfect"])
def test_a_day_before_the_import_counts_only_in_the_record(clock, line):
    netzero("import", input=STATS_TEXT)
    clock.move_to("2026-12-26T12:00:00-06:00")
    before = netzero(line, "--date", "2026-12-24").out
    assert "  This game counts in your record.\n" in before
    assert COUNTS not in before
    assert COUNTS in netzero(line, "--date", "2026-12-25").out


def test_an_import_from_the_future_or_a_damaged_one_comes_after_no_day(clock, home):
    netzero("import", input=STATS_TEXT)
    clock.move_to("2026-12-20T12:00:00-06:00")
    assert COUNTS in netzero("deal --date yesterday").out
    (home / "website.toml").write_text("damaged")
    dealt = netzero("deal --date yesterday")
    assert COUNTS in dealt.out
    assert dealt.err.count("Skipped") == 1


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


def test_games_from_before_the_websites_record_are_read_only_to_the_last_loss(monkeypatch):
    for day in (*range(1, 11), 22, 23, 24):
        win(f"2026-12-{day:02}")
    play("2026-12-11", *losing_moves(date(2026, 12, 11)))
    netzero("import", input=STATS_TEXT)
    days, read = [], GameFile.read
    monkeypatch.setattr(GameFile, "read", lambda file: days.append(file.day) or read(file))
    assert shown(netzero("status").out) == (3, 3)
    assert "That ends your win streak of 3." in play("today", *LOSS).out
    assert min(days) == date(2026, 12, 10)


def website_text(streak, best):
    return STATS_TEXT.replace("2 (best 5)", f"{streak} (best {best})")


@pytest.mark.parametrize(
    ("won_on", "website", "expected"),
    [
        ((21, 22, 23, 24, 25), (0, 3), (5, 5)),
        ((21, 22, 23, 24), (0, 3), (4, 4)),
        ((23, 24, 25), (6, 6), (7, 7)),
        ((20, 21, 22, 23), (0, 3), (4, 4)),
        ((19, 20, 21, 22), (0, 3), (4, 4)),
        ((18, 19, 20, 21), (1, 3), (1, 4)),
        ((18, 19, 20, 21, 25), (0, 3), (1, 5)),
    ],
)
def test_the_longer_streak_carries_on_only_after_a_win_in_the_last_three_days(
    won_on, website, expected
):
    for day in won_on:
        win(f"2026-12-{day}")
    netzero("import", input=website_text(*website))
    assert streaks() == expected
    assert "would count twice" in netzero("import", input=netzero("share --stats").out).err


def test_wins_from_before_the_last_loss_cannot_hide_a_lower_best_streak(clock):
    clock.move_to("2026-12-01T12:00:00-06:00")
    netzero("import", input=website_text(5, 5))
    play("today", *losing_moves(date(2026, 12, 1)))
    clock.move_to("2026-12-02T12:00:00-06:00")
    win("2027-03-01")  # played early, so it counts today
    clock.tick(60)
    play("today", *losing_moves(date(2026, 12, 2)))
    clock.move_to(NOON)
    for day in (3, 4, 5, 7, 8, 9):
        win(f"2026-12-0{day}")
    showdown = play("2026-12-06", *losing_moves(date(2026, 12, 6))).prose
    assert "lowers your win streak from 6 to 3, and your best from 6 to 5." in showdown


def test_an_unfinished_day_ends_the_reading_of_a_run(game_file):
    for day in (20, 22, 24):
        play(f"2026-12-{day}", *losing_moves(date(2026, 12, day)))
    play("2026-12-23")
    game_file.with_stem("2026-12-21").write_text("damaged")
    assert netzero("status").err == ""


def test_a_loss_from_before_the_websites_record_can_lower_the_best_streak():
    for day in (1, 2, 3, 5, 6, 7, 8):
        win(f"2026-12-{day:02}")
    netzero("import", input=STATS_TEXT)  # with a best streak of 5
    showdown = play("2026-12-04", *losing_moves(date(2026, 12, 4))).out
    assert "  This loss lowers your best win streak from 7 to 5.\n" in showdown


def test_a_win_long_ago_reads_none_of_the_games_since(game_file):
    for day in (date(2026, 12, 20), date(2026, 12, 21)):
        play(day, *losing_moves(day))
    game_file.with_stem("2026-12-10").write_text("damaged")
    assert play("2026-12-01", *winning_moves(date(2026, 12, 1))).err == ""


def test_a_damaged_file_in_the_run_is_named(game_file):
    win("2026-12-23")
    game_file.with_stem("2026-12-24").write_text("damaged")
    showdown = play("today", *winning_moves(TODAY))
    assert shown(showdown.out) == (2, None)
    assert showdown.err.count("Skipped") == 1


def test_a_damaged_yesterday_is_named_and_not_offered(game_file):
    win("2026-12-22")
    win("2026-12-23")
    game_file.with_stem("2026-12-24").write_text("damaged")
    for line in ("status", "remind", "play --strategy perfect"):
        screen = netzero(line)
        assert "2026-12-24" not in screen.out
        assert screen.err.count("Skipped") == 1


def test_the_offer_reads_only_the_run_that_it_would_keep(game_file, monkeypatch):
    for back in {*range(2, 40)} - {6}:
        play(TODAY - timedelta(back), *losing_moves(TODAY - timedelta(back)))
    days, read = [], GameFile.read
    monkeypatch.setattr(GameFile, "read", lambda file: days.append(file.day) or read(file))
    assert "You played 4 days in a row, then missed" in netzero("status").out
    assert min(days) == TODAY - timedelta(7)
    assert len(days) == len({*days}) + 1  # yesterday is also looked at for an unfinished game


def test_a_loss_that_ends_a_streak_of_two_says_so():
    win("2026-12-23")
    win("2026-12-24")
    assert "That ends your win streak of 2. Played 3" in play("today", *LOSS).out


def test_a_loss_long_ago_can_lower_only_the_best_streak():
    for day in (1, 2, 4):
        win(f"2026-12-{day:02}")
    play("2026-12-05", *losing_moves(date(2026, 12, 5)))
    showdown = play("2026-12-03", *losing_moves(date(2026, 12, 3))).out
    assert "  This loss lowers your best win streak from 3 to 2.\n" in showdown


def test_the_best_run_of_days_leaves_out_days_to_come():
    for day in (1, 2, 3, 24, 25, 26, 27, 28):
        play(f"2026-12-{day}", *LOSS)
    assert netzero("stats --json").json["best_days_in_a_row"] == 3
    assert "Played 2 days in a row (best 3)" in netzero("stats").prose


def test_a_period_that_ends_in_the_future_keeps_the_run_of_days():
    for day in range(21, 26):
        win(f"2026-12-{day}")
    stats = netzero("stats --since 2026-01-01 --date 2026-12-31")
    assert "Played 5 days in a row (best 5)" in stats.prose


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


@posix_only
def test_the_path_goes_up_from_where_a_link_leads(tmp_path):
    (tmp_path / "far" / "away").mkdir(parents=True)
    Path("link").symlink_to("far/away")
    home = ["--home", "link/../h"]
    play("today", options=home)
    path = tmp_path / "far" / "h" / "games" / "2026-12-25.toml"
    assert path.exists()
    assert netzero("status --path", *home).out == f"{path}\n"
    assert str(tmp_path / "far" / "h") in netzero("remind --cron 9:00", *home).out
    assert netzero("blackjack table --json --table link/../t").json["path"] == f"{tmp_path}/far/t"
    Path("far/game.toml").symlink_to(path)  # `rm` must be given the link, and not the game
    assert netzero("status --path --file link/../game.toml").out == f"{tmp_path}/far/game.toml\n"


def test_shared_stats_can_leave_out_catching_up():
    win("2026-12-25")
    play("yesterday", *LOSS)
    assert "Played: 2" in netzero("share --stats").out
    assert "Played: 1" in netzero("share --stats --on-time").out


def run_offered(today):
    """Return the run of days that today's screen offers to keep, or None."""
    offer = re.search(
        r"You played (\d+) days in a row.* --date (\S+) # [^#]*counts", netzero("").prose
    )
    assert not offer or offer[2] == str(today - timedelta(1))
    return offer and int(offer[1])


def run_broken_by_yesterday(today, finished):
    run = 0
    while today - timedelta(run + 2) in finished:
        run += 1
    return run if run >= 2 and today - timedelta(1) not in finished else None


@pytest.mark.parametrize("seed", range(8))
def test_in_any_history_no_loss_is_hidden_and_an_offer_is_kept(clock, seed):
    random, now = Random(seed), datetime.fromisoformat(NOON)
    finished, unfinished, offers = set(), {}, 0

    def choose_moves(day):
        return winning_moves(day) if random.random() < 0.7 else losing_moves(day)

    def finish(day):
        finish_and_check(day, unfinished.pop(day, None) or choose_moves(day))
        finished.add(day)

    for step in range(40):
        now += timedelta(days=random.choice([0, 0, 1, 1, 1, 2]), minutes=1)
        clock.move_to(now)
        today = now.date()
        if seed % 2 and step == 3 * seed:
            assert netzero("import", input=STATS_TEXT).code == 0
        day = today + timedelta(random.choice([0] * 20 + [*range(-12, 3), 400]))
        if day not in finished:
            if day not in unfinished and random.random() < 0.1:
                *made, last = choose_moves(day)
                play(day, *made)
                unfinished[day] = [last]
            else:
                finish(day)
        if today not in unfinished:
            promised = run_offered(today)
            assert promised == run_broken_by_yesterday(today, finished)
            if promised:
                offers += 1
                finish(today - timedelta(1))
                assert netzero("stats --json").json["days_in_a_row"] > promised
    assert offers
