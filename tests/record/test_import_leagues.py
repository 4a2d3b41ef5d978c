"""A league's file, such as a sync tool's copy, is merged into the league that its name gives."""

import shutil
from pathlib import Path

import pytest

from tests.harness import ROOT, netzero, posix_only, snapshot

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
        "league 2.toml",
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
        ("league (1).toml", None),
        ("league-conflict.toml", None),
        ("league-work-2025 (conflicted copy).toml", None),
        ("league.toml (conflicted copy).undo", None),
    ],
)
@pytest.mark.parametrize("line", ["friends", "friends --json", "friends --csv", "friends share"])
def test_the_standings_warn_only_of_a_conflict_in_their_own_league(copy_called, line, name, league):
    copy_called(name)
    for each in ("default", "Work", "conflict"):
        assert (name in netzero(line, "--league", each).err) == (each == league)
