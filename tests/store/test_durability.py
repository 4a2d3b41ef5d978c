import errno
import os
import runpy
import sys
from itertools import count
from threading import Timer
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from netzero_cli.errors import Busy
from netzero_cli.store import files, lock
from tests.harness import (
    become,
    finish,
    forked,
    killed_at_call,
    netzero,
    play,
    posix_only,
    root_only,
    snapshot,
    start,
    windows_only,
)

DAY = "--date 2026-12-25"
PRIVACY = (
    "Give your terminal access to it in System Settings, Privacy & Security. Or, if it is locked "
    "in the Finder, unlock it under Get Info. Then try again."
)


def round_saved(*options):
    return netzero(f"status {DAY} --json", *options).json["round"]


def test_of_ten_racing_moves_exactly_three_succeed(game_file):
    play("2026-12-25")
    outcomes = map(finish, [start(f"move draw {DAY} --json") for _ in range(10)])
    rounds = [each.json["round"] or 4 if each.code == 0 else each.error[1] for each in outcomes]
    assert sorted(rounds, key=str) == [2, 3, 4, *["game_over"] * 7]
    assert game_file.read_text().count("draw") == 3


def test_a_game_is_read_again_under_the_lock(game_file, monkeypatch):
    def let_another_go_first(descriptor, folder):
        monkeypatch.setattr(lock, "_wait_for", wait_for)
        play("2026-12-25", "draw")
        written.append(game_file.stat().st_ino)
        wait_for(descriptor, folder)

    wait_for, written = lock._wait_for, []
    monkeypatch.setattr(lock, "_wait_for", let_another_go_first)
    assert netzero(f"deal {DAY} --json").json["round"] == 2
    assert written == [game_file.stat().st_ino]  # not written a second time
    monkeypatch.setattr(lock, "_wait_for", let_another_go_first)
    assert netzero(f"move stand {DAY} --json").json["phase"] == "finished"


@posix_only
def test_a_kill_at_any_call_leaves_the_old_game_or_the_new(game_file):
    play("2026-12-25")
    dealt, rounds = game_file.read_bytes(), set()
    for call in count():
        game_file.write_bytes(dealt)
        if forked(killed_at_call(call), f"move draw {DAY}"):
            break
        rounds.add(round_saved())
        assert netzero(f"move stand {DAY}").code == 0
        assert os.listdir(game_file.parent) == [game_file.name]
    assert rounds == {1, 2}


@posix_only
@pytest.mark.parametrize(
    ("platform", "call"), [("linux", "os.fsync"), ("darwin", "fcntl.fcntl")], ids=["linux", "macos"]
)
def test_the_data_is_synced_before_the_rename_and_the_folder_after(monkeypatch, platform, call):
    steps, rename = [], os.replace
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(call, lambda descriptor, *request: steps.append(os.fstat(descriptor)))
    monkeypatch.setattr(os, "replace", lambda *paths: steps.append(rename(*paths)))
    netzero("deal --file one.toml")
    file, renamed, folder = steps
    assert (file.st_ino, file.st_size) == (os.stat("one.toml").st_ino, os.path.getsize("one.toml"))
    assert (renamed, folder.st_ino) == (None, os.stat(".").st_ino)


@posix_only
def test_a_full_disk_leaves_the_old_game(home):
    import resource

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    play("2026-12-25")
    saved = snapshot(home)
    failed = forked(fill_the_disk, f"move draw {DAY} --json")
    assert failed.error == (1, "io_error")
    assert "Free some space" in failed.err
    assert snapshot(home) == saved


@posix_only
def test_a_read_only_folder_leaves_the_old_game(open_folder):
    def give_up_root():
        if os.geteuid() == 0:
            become(60001, 60001)

    play("2026-12-25", options=["--home", open_folder])
    (open_folder / "games" / "2026-12-25.toml").chmod(0o644)
    (open_folder / "games").chmod(0o555)
    saved = snapshot(open_folder)
    assert forked(give_up_root, f"status {DAY} --home", open_folder).code == 0
    refused = forked(give_up_root, f"move draw {DAY} --json --home", open_folder)
    assert refused.error == (1, "io_error")
    assert f"Cannot use {open_folder / 'games'}: Permission denied." in refused.err
    assert snapshot(open_folder) == saved


@posix_only
@pytest.mark.parametrize(
    ("calls", "code", "named", "advice"),
    [
        (
            ["fcntl.flock"],
            errno.ENOLCK,
            "games",
            "Saving needs a lock, which this disk does not give. Use a local folder",
        ),
        (
            ["os.replace"],
            errno.EBUSY,
            "games/2026-12-25.toml",
            "Saving replaces the file. If it is a mount point, mount its folder instead",
        ),
        (
            ["os.replace"],
            errno.EPERM,
            "games/2026-12-25.toml",
            "Check the path and its permissions",
        ),
        (["os.replace"], errno.EIO, "games/2026-12-25.toml", "Check the path and its disk"),
        (
            ["os.unlink", "os.replace"],
            errno.EROFS,
            "games/2026-12-25.toml",
            "Use a disk that can be written to",
        ),
    ],
    ids=["no locks", "a mount point", "not allowed", "a bad disk", "read-only"],
)
def test_the_advice_fits_what_the_system_refused(home, monkeypatch, calls, code, named, advice):
    play("2026-12-25")
    with monkeypatch.context() as patch:
        for call in calls:
            patch.setattr(call, Mock(side_effect=OSError(code, "Refused")))
        refused = netzero(f"move draw {DAY}")
    assert refused.err.splitlines() == [
        f"Error: Cannot use {home / named}: Refused.",
        "Nothing was changed.",
        f"{advice}, then try again.",
    ]
    assert round_saved() == 1


@posix_only
@pytest.mark.parametrize("line", ["deal", "blackjack register Ada"])
@pytest.mark.parametrize(
    ("code", "reason"),
    [(errno.EISDIR, "it cannot be locked"), (errno.ENOTSUP, "Refused"), (errno.EACCES, "Refused")],
)
def test_any_refusal_of_a_lock_advises_a_local_folder(home, monkeypatch, line, code, reason):
    monkeypatch.setattr("fcntl.flock", Mock(side_effect=OSError(code, "Refused")))
    folder = home / ("games" if line == "deal" else "blackjack")
    assert netzero(line).err.splitlines() == [
        f"Error: Cannot use {folder}: {reason}.",
        "Nothing was changed.",
        "Saving needs a lock, which this disk does not give. Use a local folder, then try again.",
    ]


@pytest.mark.parametrize(
    ("line", "code", "advice"),
    [
        ("import", errno.EPERM, PRIVACY),
        ("friends add", errno.EPERM, PRIVACY),
        ("blackjack players --table", errno.EPERM, PRIVACY),
        ("import", errno.EACCES, "Check the path and its permissions, then try again."),
    ],
    ids=range(4),
)
def test_what_macos_does_not_permit_points_to_its_privacy_settings(monkeypatch, line, code, advice):
    def list_any_other(folder):
        if folder == downloads:
            raise OSError(code, "Refused")
        return listdir(folder)

    downloads = os.path.abspath("Downloads")
    os.mkdir(downloads)
    listdir = os.listdir
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "listdir", list_any_other)
    assert netzero(line, downloads).err.splitlines() == [
        f"Error: Cannot use {downloads}: Refused.",
        "Nothing was changed.",
        advice,
    ]


@pytest.mark.parametrize(
    ("platform", "reason", "advice"),
    [
        ("darwin", "it is in iCloud, and not on this disk", "Choose Download Now in the Finder"),
        ("linux", "Refused", "Check the path and its disk"),
    ],
)
def test_a_file_that_is_only_in_icloud_is_to_be_downloaded(
    game_file, monkeypatch, platform, reason, advice
):
    play("2026-12-25")
    with monkeypatch.context() as patch:
        patch.setattr(files, "sys", SimpleNamespace(platform=platform))
        patch.setattr(files, "_read_whole", Mock(side_effect=OSError(errno.EDEADLK, "Refused")))
        refused = netzero(f"status {DAY}")
    assert refused.err.splitlines() == [
        f"Error: Cannot use {game_file}: {reason}.",
        "Nothing was changed.",
        f"{advice}, then try again.",
    ]


def test_waiting_for_a_lock_is_bounded(game_file, monkeypatch):
    play("2026-12-25")
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.05)
    with lock.locked(str(game_file.parent)):
        assert netzero(f"move draw {DAY} --json").error == (1, "busy")
        assert round_saved() == 1
    assert netzero(f"move draw {DAY}").code == 0


@posix_only
def test_a_link_to_a_game_shares_its_lock(game_file, monkeypatch):
    play("2026-12-25")
    os.symlink(game_file, "link.toml")
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0.05)
    with lock.locked(str(game_file.parent)):
        assert netzero("move draw --file link.toml --json").error == (1, "busy")


def test_the_windows_lock_against_a_stand_in_for_msvcrt(tmp_path, monkeypatch):
    held = set()

    def locking(descriptor, mode, length):
        if os.fstat(descriptor).st_ino in held:
            raise PermissionError(errno.EACCES, "locked")
        held.add(os.fstat(descriptor).st_ino)

    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", SimpleNamespace(locking=locking, LK_NBLCK=2))
        patch.setattr(sys, "platform", "win32")
        locked = runpy.run_path(lock.__file__)["locked"]
    locked.__wrapped__.__globals__["WAIT_SECONDS"] = 0.05
    with locked(str(tmp_path)), pytest.raises(Busy), locked(str(tmp_path)):
        pass
    assert held == {(tmp_path / ".netzero.lock").stat().st_ino}


@posix_only
def test_macos_is_asked_for_a_full_sync(monkeypatch):
    import fcntl

    calls = []
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, request: calls.append(request))
    assert (netzero("deal").code, calls) == (0, [51, 51])


@windows_only
def test_a_save_waits_for_another_program_to_close_the_file(game_file):
    play("2026-12-25")
    with open(game_file) as held:
        Timer(0.3, held.close).start()
        assert netzero(f"move draw {DAY} --json").json["round"] == 2
    with open(game_file):
        assert netzero(f"move draw {DAY} --json").error == (1, "io_error")
    assert round_saved() == 2


@root_only
def test_what_root_saves_in_a_users_home_stays_the_users(open_folder):
    os.chown(open_folder, 60001, 60001)
    home = open_folder / "new" / "home"
    play("2026-12-25", options=["--home", home])
    (home / "games" / "2026-12-25.toml").chmod(0o600)
    play("2026-12-25", "draw", options=["--home", home])
    theirs = forked(lambda: become(60001, 60001), f"move stand {DAY} --json --home", home)
    assert theirs.json["round"] == 3
