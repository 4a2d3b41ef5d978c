"""Whatever is copied or derived from a user's file is no more open than that file.

A new home is closed to other accounts.
"""

import os
import shutil
import stat
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.store import files
from netzero_cli.store.home import cache_folder, default_home, private, state_folder
from tests.friends.chats import SECOND, WON, add, whatsapp
from tests.harness import LOSS, blackjack, netzero, play, posix_only, root_only, snapshot
from tests.reference import STATS_TEXT

pytestmark = [posix_only, pytest.mark.usefixtures("clock", "usual_umask")]
THEIRS = ["--home", "other"]


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode_of(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def modes(folder):
    return set(map(mode_of, snapshot(folder)))


def chmod_files(folder, mode):
    for path in snapshot(folder):
        path.chmod(mode)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644])
def test_an_imported_home_keeps_its_modes_through_later_saves(home, mode):
    play("today", "draw", options=THEIRS)
    add(whatsapp(("+1 555 010 0199", WON)), *THEIRS)
    netzero("import", *THEIRS, input=STATS_TEXT)
    blackjack("register Ada --phone 555-0100", *THEIRS)
    chmod_files("other", mode)
    netzero("import other")
    assert (len(snapshot(home)), modes(home)) == (6, {mode})
    netzero("move stand")
    add(whatsapp(("Ola", SECOND)))
    for line in ("bet 5", "table --max-bet 9", "unregister --yes"):
        assert blackjack(line).code == 0
        assert modes(home) == {mode}


def test_a_table_in_a_private_folder_stays_private(home):
    blackjack("register Ada --phone 555-0100", *THEIRS)
    os.chmod("other/blackjack", 0o700)
    netzero("import other")
    assert modes(home / "blackjack") == {0o600}


@pytest.mark.parametrize("private", ["league.toml", "league.toml.undo"])
def test_the_undo_file_is_as_private_as_the_league_or_as_it_was(home, private):
    add(whatsapp(("Ola", WON)))
    (home / "friends" / private).chmod(0o600)
    add(whatsapp(("Sam", WON)))
    assert mode_of(home / "friends" / "league.toml.undo") == 0o600


@pytest.mark.parametrize(
    ("source", "private"),
    [
        ("chat/chat.txt", "chat/chat.txt"),
        ("chat", "chat/chat.txt"),
        ("chat", "chat"),
        ("chat.zip", "chat.zip"),
    ],
)
def test_a_league_is_as_private_as_its_chat(home, source, private):
    Path("chat").mkdir()
    Path("chat/chat.txt").write_text(whatsapp(("Ola", WON)), "utf-8")
    shutil.make_archive("chat", "zip", "chat")
    os.chmod(private, 0o700)
    netzero("friends add", source)
    assert modes(home) == {0o600}


@pytest.mark.parametrize("source", ["stats.txt", "other/website.toml"])
def test_the_websites_record_is_as_private_as_its_source(home, source):
    Path("stats.txt").write_text(STATS_TEXT, "utf-8")
    netzero("import stats.txt", *THEIRS)
    os.chmod(source, 0o600)
    netzero("import", source)
    assert modes(home) == {0o600}


def test_only_the_player_can_look_in_the_cache_of_reviews(tmp_path):
    play("today", *LOSS)
    netzero("review --last 1 --samples 2")
    assert mode_of(tmp_path / "cache/netzero/reviews") == 0o700


@root_only
@pytest.mark.parametrize(("theirs", "ours"), [(0o640, 0o600), (0o644, 0o644)])
def test_what_one_group_could_read_is_not_given_to_another(home, theirs, ours):
    play("today", options=THEIRS)
    os.chown("other/games/2026-12-25.toml", -1, 4242)
    chmod_files("other", theirs)
    netzero("import other")
    assert modes(home) == {ours}


def test_windows_has_no_such_permissions_to_limit(monkeypatch):
    Path("original").touch(0o600)
    with monkeypatch.context() as patch:
        patch.setattr(files, "sys", Mock(platform="win32"))
        patch.delattr(os, "fchmod")
        files.replace("./copy", b"text", access_like=".", made_from=["original"])
    assert Path("copy").read_bytes() == b"text"


@pytest.mark.parametrize(("platform", "mode"), [("linux", 0o700), ("win32", 0o777)])
def test_windows_is_not_asked_for_a_private_folder(monkeypatch, platform, mode):
    mkdir = Mock(wraps=os.mkdir)
    with monkeypatch.context() as patch:
        patch.setattr(files, "sys", Mock(platform=platform))
        patch.setattr(os, "mkdir", mkdir)
        files.make_folder(private("home"))
    mkdir.assert_called_once_with("home", mode)


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("deal", ""),
        ("import", STATS_TEXT),
        ("import other", ""),
        ("friends add", f"Ola: {WON}"),
        ("blackjack register Ada", ""),
        ("blackjack table --max-bet 5", ""),
        ("blackjack register Ada --table club", ""),
    ],
    ids=range(7),
)
@pytest.mark.parametrize("path", ["a/home", "a/home/", "./b/../a/home/."])
def test_a_new_home_is_private_and_nothing_in_or_around_it_is(line, typed, path):
    play("today", options=THEIRS)
    Path("b").mkdir()
    assert netzero(line, "--home", path, input=typed).code == 0
    assert (mode_of("a"), mode_of("a/home")) == (0o755, 0o700)
    others = [*Path("a/home").rglob("*"), *Path().glob("club")]
    assert {mode_of(each) for each in others} <= {0o755, 0o644}


def test_the_default_home_and_the_cache_and_state_folders_are_private(monkeypatch):
    monkeypatch.delenv("NETZERO_HOME")
    play("today", *LOSS)
    netzero("review --last 1 --samples 2")
    netzero("remind --notify --started-by cron")
    assert set(map(mode_of, (default_home(), cache_folder(), state_folder()))) == {0o700}


def test_a_home_that_exists_is_left_as_it_is(home):
    home.mkdir()
    play("today")
    assert mode_of(home) == 0o755
