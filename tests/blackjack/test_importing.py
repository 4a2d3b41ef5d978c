"""Importing another home's own table, and its choice of table and player."""

import errno
import itertools
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.blackjack.saves.copying import TableCopy
from netzero_cli.errors import Failure
from netzero_cli.render.shell import shell_word
from netzero_cli.store import files
from tests.harness import blackjack, forked, killed_at_call, netzero, play, posix_only, snapshot
from tests.reference import STATS_TEXT

pytestmark = pytest.mark.usefixtures("clock")
THEIRS = ["--home", "other"]


@pytest.fixture
def their_table(stack):
    """Make a home with blackjack and no games, where Ada has won 5."""
    stack("K 9", "8 9")
    for line in ("table --max-bet 5", "register Bo", "register Ada", "deal --bet 5", "stand"):
        assert netzero(f"blackjack {line}", *THEIRS).code == 0


def check_table_is_here():
    status = netzero("blackjack status --json").json
    assert (status["player"], status["balance"]) == ("Ada", 1005)
    for line in ("players", "rules"):
        assert netzero(f"blackjack {line}").out == netzero(
            f"blackjack {line}", *THEIRS
        ).out.replace(" --home other", "")


def test_a_table_moves_to_a_home_that_has_none(their_table, home):
    planned, theirs = netzero("import other --dry-run --json").json, snapshot("other")
    assert not home.exists()
    assert netzero("import other --json").json == planned
    assert (planned["table_copied"], planned["left_behind"], snapshot("other")) == (
        True,
        [],
        theirs,
    )
    check_table_is_here()
    assert "nothing new" in netzero("import other").out


@posix_only
@pytest.mark.slow
def test_an_import_that_was_killed_completes_the_table(their_table, home):
    for call in itertools.count(step=3):
        shutil.rmtree(home, ignore_errors=True)
        finished = forked(killed_at_call(call), "import other")
        assert netzero("import other --json").json["left_behind"] == []
        check_table_is_here()
        if finished:
            break
    assert call > 30


@posix_only
def test_a_table_with_a_link_in_it_is_left_whole(their_table):
    Path("other/blackjack/player-link.toml").symlink_to("table.toml")
    report = netzero("import other --json").json
    assert (report["table_copied"], len(report["left_behind"]), len(report["skipped"])) == (
        False,
        1,
        1,
    )


def about_the_table(options=""):
    """Import the other home, and return what is said between the heading and the last line."""
    return " ".join(" ".join(netzero(f"import other {options}").out.splitlines()[1:-1]).split())


DIFFERENT = (
    "This home's blackjack table stays as it is. The other home's differs from it. To take that "
    "one instead, move this folder away and import again: "
)
UNREADABLE = (
    "The blackjack table was not copied, as a file was skipped. Keep the other folder, and import "
    "it again once that file can be read."
)


@pytest.mark.parametrize(
    ("here", "there"),
    [
        ("bet 3", "status"),
        ("register Cy", "status"),
        ("unregister --yes", "status"),
        ("status", "bet 3"),
        ("reregister --yes", "deal"),
    ],
)
def test_a_table_that_differs_stays_and_the_other_is_named(their_table, home, stack, here, there):
    assert about_the_table() == "The blackjack table is copied, with its players and their money."
    stack("K 9", "8 9")
    assert (blackjack(here).code, blackjack(there, *THEIRS).code) == (0, 0)
    saved, other = snapshot(home), str(Path("other/blackjack").absolute())
    assert about_the_table() == about_the_table("--dry-run") == DIFFERENT + str(home / "blackjack")
    assert (netzero("import other --json").json["left_behind"], snapshot(home)) == ([other], saved)


@pytest.mark.parametrize("name", ["Ada", "Cy"])
@pytest.mark.parametrize("plays_in_the_backup", [False, True])
def test_following_the_advice_brings_the_old_money_home(
    their_table, home, name, plays_in_the_backup
):
    own, way_home = home / "blackjack", ""
    blackjack("register", name)
    if plays_in_the_backup:
        blackjack("use Ada --table other/blackjack")
        way_home = (
            " Your default blackjack table is somewhere else. To play at this home's own: "
            f"netzero blackjack use --table {shell_word(str(own))}"
        )
    assert about_the_table() == f"{DIFFERENT}{own}{way_home}"
    own.rename("away")
    assert netzero("import other --json --dry-run").err.split() == way_home.split()
    copied = "The blackjack table is copied, with its players and their money."
    assert about_the_table() == copied + way_home
    assert about_the_table() == "There was nothing new."
    shutil.rmtree("other")
    if plays_in_the_backup:
        assert blackjack("use --table", own).code == 0
    status = blackjack("status --json").json
    assert (status["player"], status["balance"]) == ("Ada", 1005)


def test_a_table_with_only_other_settings_differs():
    blackjack("table --max-bet 5", *THEIRS)
    blackjack("register Bo")
    assert about_the_table().startswith(DIFFERENT)


@pytest.mark.parametrize("has_settings", [True, False])
def test_a_second_import_does_not_bring_back_a_player_who_has_left(home, has_settings):
    netzero("blackjack register Ada --phone 555-0100", *THEIRS)
    if not has_settings:
        Path("other/blackjack/table.toml").unlink()
    netzero("import other")
    netzero("blackjack unregister --yes")
    assert about_the_table().startswith(DIFFERENT)
    assert not any(b"555-0100" in data for data in snapshot(home).values())


def test_the_days_of_a_player_who_has_left_are_copied(their_table, clock):
    clock.tick(86_400)
    netzero("blackjack unregister --yes", *THEIRS)
    netzero("import other")
    assert netzero("blackjack winner --json").json["winner"]["names"] == ["Ada"]


@posix_only
def test_a_table_on_an_unplugged_drive_is_named():
    play("2026-12-01", options=THEIRS)
    Path("other/blackjack").symlink_to("/unplugged/blackjack")
    assert about_the_table() == f"Games added 1 Files skipped 1 {UNREADABLE}"
    assert netzero("import other").err.endswith("other/blackjack: it is a link to nothing.\n")


@pytest.mark.parametrize("folder", ["other", "home"])
def test_a_dry_run_meets_a_damaged_choice_of_player_too(their_table, folder):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "seats.toml").write_text("damaged")
    for options in ("--dry-run", ""):
        [skipped] = netzero(f"import other --json {options}").json["skipped"]
        assert Path(skipped["path"]).resolve() == Path(folder, "seats.toml").resolve()


@pytest.mark.parametrize(
    ("writes", "said"),
    [
        (0, "Nothing was changed."),
        (1, "It had already saved part of the blackjack table."),
        (3, "It had already saved the blackjack table."),
    ],
)
def test_a_disk_that_fills_says_how_much_of_the_table_is_saved(
    their_table, home, monkeypatch, writes, said
):
    full = OSError(errno.ENOSPC, "No space left on device")
    with monkeypatch.context() as patch:
        patch.setattr(files, "_sync_folder", Mock())
        patch.setattr(files, "_sync", Mock(side_effect=[*[None] * writes, full]))
        failure = netzero("import other")
    assert (failure.code, len(snapshot(home))) == (1, writes)
    assert said in failure.err
    assert ("Nothing was changed" in failure.err) == (writes == 0)
    netzero("import other")
    check_table_is_here()


def test_a_failure_at_the_end_lists_all_that_was_saved(their_table, monkeypatch):
    play("2026-12-01")
    play("2026-12-01", "draw", options=THEIRS)
    netzero("import", *THEIRS, input=STATS_TEXT)
    netzero("friends add", *THEIRS, input="Mum: 2026-12-25 +1 1st")
    monkeypatch.setattr(TableCopy, "run", Mock(side_effect=Failure("It failed.")))
    assert netzero("import other --dry-run").err == "Error: It failed.\n"
    assert netzero("import other").err == (
        "Error: It failed.\nIt had already saved 1 game, the website's record and 1 league. "
        "Importing again brings the rest.\n"
    )


def test_an_empty_table_makes_no_folder_here(home):
    Path("other/blackjack").mkdir(parents=True)
    assert (about_the_table(), home.exists()) == ("There was nothing new.", False)


def test_only_a_tables_own_files_are_copied(their_table, home):
    for name in ("notes.txt", ".hidden.toml"):
        Path("other/blackjack", name).touch()
    netzero("import other")
    assert [path.suffix for path in snapshot(home / "blackjack")] == [".toml"] * 3


@posix_only
def test_a_link_in_our_own_table_is_named_too(their_table, home):
    (home / "blackjack").mkdir(parents=True)
    (home / "blackjack" / "table.toml").symlink_to("elsewhere")
    assert about_the_table() == f"Files skipped 1 {UNREADABLE}"


@pytest.fixture
def club():
    """Make a home that has only a seat at an office's table, which is its default."""
    for line in ("register Ada", "use"):
        blackjack(f"{line} --table club", *THEIRS)
    return str(Path("club").absolute())


def default_table():
    return blackjack("table --json").json["path"]


@pytest.mark.parametrize("before", ["status", "register Bo --table pub"])
def test_the_default_table_is_carried_over_if_this_home_has_chosen_none(club, home, before):
    blackjack(before)
    saved = snapshot(home)
    assert netzero("import other --dry-run --json").json["default_table"] == club
    assert snapshot(home) == saved
    assert about_the_table() == f"As in the other home, your default blackjack table is now: {club}"
    assert (default_table(), blackjack("status --json").json["player"]) == (club, "Ada")
    assert about_the_table() == "There was nothing new."


def test_a_default_table_that_is_taken_is_told_only_in_the_json(club):
    imported = netzero("import other --json")
    assert (imported.json["default_table"], imported.err) == (club, "")


@pytest.mark.parametrize("steps", [["register Bo"], ["register Bo --table pub", "use --table pub"]])
def test_a_home_that_has_chosen_a_table_keeps_it(club, steps):
    for line in steps:
        blackjack(line)
    before, use = default_table(), f"netzero blackjack use --table {shell_word(club)}"
    assert about_the_table() == (
        f"This home keeps its default blackjack table. To use the other home's instead: {use}"
    )
    report = netzero("import other --json")
    assert (report.json["default_table"], default_table()) == (None, before)
    assert report.err.endswith(f"\n{use}\n")


def test_a_default_table_that_is_not_on_this_machine_gets_its_line(club):
    Path("club").rename("away")
    assert about_the_table() == (
        "The other home's default blackjack table is not on this machine. Once it is here, run: "
        f"netzero blackjack use --table {shell_word(club)}"
    )
    assert (default_table() != club, netzero("import other").err) == (True, "")
    Path("away").rename("club")
    assert blackjack("use --json --table", club).json["player"] == "Ada"


def test_a_seat_comes_without_a_default_table_too():
    blackjack("register Ada --table club", *THEIRS)
    assert about_the_table() == "The other home's choice of blackjack player is copied."
    assert blackjack("status --table club --json").json["player"] == "Ada"


def test_their_default_may_be_this_homes_own_table(home):
    for line in ("register Ada", "use"):
        blackjack(f"{line} --table", home / "blackjack", *THEIRS)
    report = netzero("import other --json")
    assert (report.json["default_table"], report.err) == (None, "")
