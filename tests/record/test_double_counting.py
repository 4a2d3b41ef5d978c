"""Stats that were pasted from an old home hold its games, which an import then brings again."""

import os
from pathlib import Path

import pytest

from netzero_cli.errors import Busy
from netzero_cli.record.importer import Importer
from tests.harness import LOSS, netzero, play
from tests.reference import STATS_TEXT

pytestmark = pytest.mark.usefixtures("clock")
OLD = ["--home", "old"]
WARNING = "may count twice"


def play_in_the_old_home(*days):
    for day in days:
        netzero(f"play --strategy perfect --date 2026-12-{day}", *OLD)


def paste_its_stats():
    assert netzero("import", input=netzero("share --stats", *OLD).out).code == 0


def is_warned(source="old"):
    outcome = netzero("import", source)
    assert outcome.code == 0
    return WARNING in outcome.prose


@pytest.mark.parametrize("source", ["old", "old/games"])
@pytest.mark.parametrize("has_a_record", [False, True])
def test_following_the_advice_gives_the_old_homes_figures(home, source, has_a_record):
    if has_a_record:
        netzero("import", *OLD, input=STATS_TEXT)
    play_in_the_old_home(23, 24, 25)
    paste_its_stats()
    pasted = (home / "website.toml").read_bytes()
    planned = netzero("import --dry-run --json", source).err
    assert netzero("import --json", source).err == planned
    assert WARNING in planned
    assert (home / "website.toml").read_bytes() == pasted
    file, *more = planned.splitlines()[3:]
    os.remove(file)
    assert bool(more) == has_a_record
    if has_a_record:
        netzero("import", more[-1].removeprefix("netzero import ").strip('"'))
    assert netzero("share --stats").out == netzero("share --stats", *OLD).out


def test_one_game_can_count_twice():
    play_in_the_old_home(25)
    paste_its_stats()
    assert is_warned("old/games/2026-12-25.toml")


def test_it_is_said_only_by_the_import_that_adds_the_games():
    play_in_the_old_home(24, 25)
    paste_its_stats()
    assert [is_warned(), is_warned()] == [True, False]


def test_games_from_after_the_paste_and_unfinished_ones_make_no_difference(clock):
    play_in_the_old_home(23, 24)
    play("2026-12-20", "draw", options=OLD)
    paste_its_stats()
    clock.move_to("2026-12-27T12:00:00-06:00")
    play("2026-12-22", *LOSS, options=OLD)
    assert is_warned()


def test_a_game_from_after_the_paste_matches_only_by_chance(clock):
    play_in_the_old_home(24)
    paste_its_stats()
    clock.move_to("2026-12-26T12:00:00-06:00")
    netzero("play --strategy perfect --date 2026-12-24 --home later")
    assert not is_warned("later")


@pytest.mark.parametrize(("day", "expected"), [("2026-12-25", True), ("2026-12-26", False)])
def test_a_game_with_no_time_was_played_on_its_own_day(day, expected):
    play(day, *LOSS, options=OLD)
    paste_its_stats()
    Path("game.toml").write_text(f"format = 1\ndate = {day}\nmoves = {list(LOSS)}")
    assert is_warned("game.toml") == expected


def test_a_game_that_was_played_again_on_the_new_machine_does_not_hide_it():
    play_in_the_old_home(23, 24, 25)
    paste_its_stats()
    play("today", *LOSS)
    assert is_warned()


def test_nor_does_a_game_that_the_old_home_has_since_imported_from_here(clock):
    play("2026-12-22", *LOSS)
    clock.tick(60)
    play_in_the_old_home(23, 24)
    paste_its_stats()
    netzero("import home", *OLD)
    os.utime("old/games/2026-12-22.toml", (0, 0))
    assert is_warned()


def test_figures_that_do_not_match_and_a_record_that_comes_along_are_quiet():
    play_in_the_old_home(24, 25)
    netzero("import --home other", input=STATS_TEXT)
    assert WARNING not in netzero("import old --home other").prose
    netzero("import --home third", input=netzero("share --stats", *OLD).out)
    Path("third/website.toml").rename("old/website.toml")
    assert not is_warned()


def test_our_own_home_has_no_other_record_to_bring(home):
    play_in_the_old_home(25)
    paste_its_stats()
    Path("old/games/2026-12-25.toml").rename(home / "loose.toml")
    said = netzero("import --json", home / "loose.toml").err
    assert said.splitlines()[3:] == [str(home / "website.toml")]


@pytest.mark.parametrize("damaged", ["home", "old"])
def test_a_damaged_record_does_not_stop_the_games(damaged):
    play_in_the_old_home(24, 25)
    paste_its_stats()
    Path(damaged, "website.toml").write_text("damaged")
    report = netzero("import old --json").json
    assert (report["added"], len(report["skipped"])) == (2, int(damaged == "old"))


def test_an_import_that_fails_after_the_games_still_says_it(monkeypatch):
    def fail(*arguments):
        raise Busy("Another command is busy.")

    play_in_the_old_home(24, 25)
    paste_its_stats()
    monkeypatch.setattr(Importer, "merge_leagues", fail)
    failure = netzero("import old")
    assert (failure.code, WARNING in failure.err) == (1, True)
