"""A league's file, such as a sync tool's copy, is merged into the league that its name gives."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.friends.chats import standing_on
from tests.harness import ROOT, linux_only, netzero, posix_only, snapshot

pytestmark = pytest.mark.usefixtures("clock")
SYNCTHING = ".sync-conflict-20261225-101500-ABCDEFG"


@pytest.fixture
def copy_called(home):
    """Return a way to put a league that holds Gran's result beside two that do not."""

    def put(name):
        return shutil.copy("other/friends/league.toml", home / "friends" / name)

    netzero("friends add --home other", input="Gran: 2026-12-25 -3 2nd")
    for league in ("default", "work"):
        netzero("friends add --league", league, input="Mum: 2026-12-25 +1 1st")
    return put


def leagues_with_gran():
    leagues = ("default", "work", "work-2025", "a (b)")
    return [name for name in leagues if "Gran" in netzero("friends --csv --league", name).out]


@pytest.mark.parametrize(
    ("name", "league"),
    [
        ("league (conflicted copy).toml", "default"),
        ("league (Ola's Mac (2) conflicted copy 2026-12-25).toml", "default"),
        ("league(1).toml", "default"),
        ("league 2.toml", "default"),
        ("league-work 3.toml", "work"),
        (f"league{SYNCTHING}.toml", "default"),
        ("league-work (conflicted copy 2026-12-25 101500).toml", "work"),
        (f"league-work{SYNCTHING}.toml", "work"),
        ("league-work-2025 (1).toml", "work-2025"),
        ("league-a%20%28b%29 (copy).toml", "a (b)"),
    ],
)
def test_a_copy_is_merged_into_the_league_that_it_names(copy_called, home, name, league):
    copy = copy_called(name)
    before = snapshot(home)
    assert "deleted" not in netzero("import --dry-run", copy).out
    assert snapshot(home) == before
    merged = netzero("import --json", copy)
    assert merged.json["leagues"] == [{"name": league, "added": 1, "conflicts": 0, "decisions": 0}]
    assert merged.err == f"The copy is merged, so it can be deleted:\n{copy}\n"
    assert leagues_with_gran() == [league]
    assert snapshot(home)[copy] == before[copy]


@pytest.mark.parametrize(
    "name",
    [
        "league 26.toml",
        "league-LAPTOP.toml",
        "league-work-LAPTOP.toml",
        "league-default.toml",
        "league - Copy.toml",
        "league (copy).toml.bak",
        "old league.toml",
    ],
)
def test_any_other_name_is_refused(copy_called, home, name):
    copy = copy_called(name)
    before = snapshot(home)
    refusal = netzero("import --json", copy)
    assert refusal.error == (1, "bad_file")
    assert "its name does not say which" in refusal.err
    assert snapshot(home) == before


def test_a_league_with_no_mark_is_merged_but_is_not_to_be_deleted(copy_called):
    shutil.copy("other/friends/league.toml", "league-work-2025.toml")
    assert netzero("import league-work-2025.toml --json").err == ""
    assert "deleted" not in netzero("import league-work-2025.toml").out
    assert leagues_with_gran() == ["work-2025"]


@posix_only
def test_the_file_that_a_league_links_to_is_no_spare_copy(copy_called, home):
    league = home / "friends" / "league.toml"
    league.unlink()
    league.symlink_to(copy := copy_called("league (1).toml"))
    assert "There was nothing new." in netzero("import", copy).out
    assert netzero("friends").err == ""


@pytest.mark.parametrize("folder", ["format-1", "format-1-league", "format-2"])
def test_a_leagues_file_gives_what_its_home_does(folder):
    other = ROOT / "tests" / "data" / folder
    from_the_file = netzero("import --json", other / "friends" / "league.toml").json
    assert from_the_file["leagues"][0]["added"] > 0
    assert from_the_file["leagues"] == netzero("import --json --home b", other).json["leagues"]


def test_a_copy_may_be_as_large_as_a_league(copy_called):
    copy = copy_called("league (copy).toml")
    copy.write_text(copy.read_text() + "# padding\n" * 2**17)
    netzero("import", copy)
    assert leagues_with_gran() == ["default"]


def test_a_copy_that_is_cut_short_is_a_damaged_league():
    Path("league (copy).toml").write_text("format = 2\nsender_count = 3\n")
    refusal = netzero("import 'league (copy).toml'")
    assert (refusal.code, "`senders` is missing" in refusal.err) == (1, True)


@pytest.mark.parametrize(
    ("name", "league"),
    [
        ("league (Conflicted copy).toml", "default"),
        (f"league-work{SYNCTHING}.toml", "Work"),
        ("league (1).toml", "default"),
        ("league 26.toml", "default"),
        ("league (Kopie mit Konflikt).toml", "default"),
        ("league-DESKTOP-4F2K9QJ.toml", "default"),
        ("league-work-DESKTOP-4F2K9QJ.toml", "Work"),
        ("league-work-2025 (conflicted copy).toml", "Work"),
        ("league-conflict.toml", None),
        ("old league.toml", None),
        ("league.toml (conflicted copy).undo", None),
    ],
)
@pytest.mark.parametrize("line", ["friends", "friends --json", "friends --csv", "friends share"])
def test_the_standings_warn_of_every_copy_of_their_own_league(copy_called, line, name, league):
    copy_called(name)
    for each in ("default", "Work", "conflict"):
        assert (name in netzero(line, "--league", each).err) == (each == league)


@pytest.mark.parametrize(("name", "league"), [("league 2", "default"), ("league-club 2", "club")])
def test_they_warn_of_a_copy_that_is_all_that_is_left_of_a_league(copy_called, home, name, league):
    copy_called(f"{name}.toml")
    (home / "friends" / "league.toml").unlink()
    assert name in netzero("friends --league", league).err


@pytest.mark.parametrize("command", ["friends", "import home"])
def test_the_advice_names_the_league_that_a_copy_would_be_merged_into(copy_called, command):
    copy_called("league-office-DESKTOP-4F7K2QM.toml")
    assert netzero(command).err.splitlines()[1] == (
        'If it is a copy of league.toml, rename it to "league (copy).toml".'
    )


def run_the_line_in(warning):
    [line] = (line for line in warning.splitlines() if line.startswith("  netzero import"))
    return netzero(line.removeprefix("  netzero"))


@posix_only
@pytest.mark.parametrize("command", ["friends --league work", "import home"])
def test_following_the_advice_merges_each_copy_into_its_own_home(copy_called, monkeypatch, command):
    copies = [copy_called(f"league-work-{name}.toml") for name in ("DESKTOP", "LAPTOP")]
    taken = copy_called("league-work (Copy).toml")
    monkeypatch.setenv("NETZERO_HOME", "default")
    warning = netzero(command, "--home", "home").err
    new_names = re.findall(r'rename it to "(.*)"', warning)
    assert new_names == ["league-work (copy 2).toml", "league-work (copy 3).toml"]
    assert warning.count("netzero import") == 1
    taken.unlink()
    copies[0].rename(copies[0].with_name(new_names[0]))
    assert "can be deleted" in run_the_line_in(netzero(command, "--home", "home").err).out
    assert "Gran" in netzero("friends --csv --league work --home home").out
    assert not Path("default").exists()


def test_a_copy_in_another_home_is_not_to_be_deleted(copy_called):
    merged = netzero("import --home elsewhere", copy_called("league (1).toml"))
    assert ("1 new result" in merged.out, "deleted" in merged.out) == (True, False)


@linux_only
@pytest.mark.parametrize("name", [b"league-caf\xe9.toml", b"league (caf\xe9).toml"])
def test_a_name_that_is_not_utf_8_is_no_league_and_is_to_be_renamed(copy_called, home, name):
    copy_called(os.fsdecode(name))
    for outcome in (netzero("friends"), netzero("import home --home new"), netzero("import home")):
        assert outcome.code == 0
        assert 'rename it to "league (copy).toml"' in outcome.err
    assert sorted(path.name for path in snapshot("new")) == ["league-work.toml", "league.toml"]


@pytest.mark.parametrize(
    ("decisions", "conflicts"),
    [
        ([], 1),
        (["remove Mum --date today --home other"], 0),
        (["remove Mum --date today --home other", "remove Mum --date today --home third"], 0),
    ],
)
def test_only_results_that_stay_are_said_to(decisions, conflicts):
    won, second = "Mum: 2026-12-25 +1 1st", "Mum: 2026-12-25 -3 2nd"
    netzero("friends add", input=won)
    netzero("friends add --home other", input=f"{won}\n{second}" if decisions else second)
    netzero("friends add --home third", input=second)
    for line in decisions:
        assert netzero(f"friends {line}").code == 0
    if len(decisions) == 2:  # so that neither result counts in the end
        netzero("import third")
    assert ("Yours stay" in netzero("import other --dry-run").out) == bool(conflicts)
    assert netzero("import other --json").json["leagues"][0]["conflicts"] == conflicts


@pytest.mark.parametrize(("toms_there", "conflicts"), [("-3 2nd", 1), ("+1 1st", 0)])
def test_after_a_join_ours_stays_only_in_place_of_a_result_that_differed(toms_there, conflicts):
    netzero("friends add", input="Tom: 2026-12-25 +1 1st\nDad: 2026-12-25 +8 4th")
    netzero("friends add --home other", input=f"Tom: 2026-12-25 {toms_there}")
    netzero("friends add --home other", input=f"Dad: {standing_on('2026-12-20')}")
    netzero("friends rename Tom Dad --home other")
    assert netzero("import other --json").json["leagues"][0]["conflicts"] == conflicts
