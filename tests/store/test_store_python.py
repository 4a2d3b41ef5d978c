"""The Microsoft Store's Python would hide a default home that it made, so cmd makes it.

No test can show the hiding itself: that needs real Windows and that Python. It is imitated by
making `os.path.realpath` answer as Python's manual says that it does there.
"""

import os
import subprocess
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from netzero_cli.store import home as homes
from tests.harness import netzero, windows_only

FROM_THE_STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.13_x64"
FROM_PYTHON_ORG = r"C:\Program Files\Python313"
HIDING_PLACE = r"C:\Users\Ada\AppData\Local\Packages\Python.3.13\LocalCache\Roaming\netzero"
ODD_NAMES = ["Ada L", "R&D ^ (old)", "!OS!", "Zoë 太郎"]


@pytest.fixture
def default_home(tmp_path, monkeypatch):
    """Return the default home of a player who has the Store's Python."""
    folder = tmp_path / "Roaming" / "netzero"
    monkeypatch.delenv("NETZERO_HOME")
    monkeypatch.setattr("click.get_app_dir", lambda name: str(folder))
    monkeypatch.setattr(homes, "sys", SimpleNamespace(platform="win32", base_prefix=FROM_THE_STORE))
    return folder


@pytest.fixture
def made_by_python(monkeypatch):
    """Return a list of the names of the folders that this process tries to make."""

    def note(folder, *mode):
        names.append(os.path.basename(folder))
        mkdir(folder, *mode)

    names, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", note)
    return names


@pytest.fixture
def cmd(monkeypatch):
    """Return a stand-in for cmd. Ask for it before `made_by_python`, which must not see it."""
    mkdir = os.mkdir
    run = Mock(side_effect=lambda line, **settings: mkdir(line.split('"')[1]))
    monkeypatch.setenv("COMSPEC", "cmd.exe")
    monkeypatch.setattr(subprocess, "run", run)
    return run


@pytest.mark.parametrize("line", ["deal", "blackjack register Ada", "deal --home Roaming/netzero/"])
def test_cmd_makes_the_default_home_once_and_nothing_else(default_home, cmd, made_by_python, line):
    assert netzero(line).code == 0
    assert netzero("deal --date yesterday").code == 0
    assert cmd.call_count == 1
    assert "netzero" not in made_by_python
    assert {"Roaming", "games"} <= set(made_by_python)


@pytest.mark.parametrize(
    ("platform", "python", "options"),
    [
        ("win32", FROM_PYTHON_ORG, ""),
        ("darwin", FROM_THE_STORE, ""),
        ("win32", FROM_THE_STORE, "--home Roaming/other"),
    ],
)
def test_no_other_home_needs_cmd(default_home, cmd, platform, python, options):
    homes.sys.platform, homes.sys.base_prefix = platform, python
    assert netzero(f"deal {options}").code == 0
    cmd.assert_not_called()


@pytest.mark.parametrize(
    "failure", [None, PermissionError(), subprocess.TimeoutExpired("cmd", 10)], ids=repr
)
def test_if_cmd_fails_python_makes_the_home(default_home, cmd, made_by_python, failure):
    cmd.side_effect = failure
    assert netzero("deal").code == 0
    assert made_by_python == ["Roaming", "netzero", "games"]


def test_without_cmd_python_makes_the_home(default_home, made_by_python, monkeypatch):
    monkeypatch.delenv("COMSPEC", raising=False)
    assert netzero("deal").code == 0
    assert made_by_python == ["Roaming", "netzero", "games"]


def test_cmd_is_given_no_path_that_it_would_expand(default_home, cmd, monkeypatch):
    monkeypatch.setattr("click.get_app_dir", lambda name: os.path.join("%OS%", name))
    assert netzero("deal").code == 0
    assert os.listdir() == ["%OS%"]
    cmd.assert_not_called()


@pytest.fixture
def hide(default_home, monkeypatch):
    """Return a way to make the default home turn out to be somewhere else, once it exists."""

    def at(place=HIDING_PLACE):
        def realpath(path):
            return place if os.path.abspath(path) == str(default_home) and exists() else real(path)

        real, exists = os.path.realpath, default_home.exists
        monkeypatch.setattr(os.path, "realpath", realpath)

    return at


@pytest.mark.parametrize("cmd_works", [True, False])
@pytest.mark.parametrize("line", ["deal", "blackjack register Ada"])
def test_a_new_home_that_is_hidden_is_removed_and_refused(default_home, cmd, hide, cmd_works, line):
    hide()
    if not cmd_works:
        cmd.side_effect = None
    refusal = netzero(line)
    assert (refusal.code, refusal.out, default_home.exists()) == (1, "", False)
    assert refusal.err.splitlines() == [
        f"Error: Cannot use {default_home}: the Microsoft Store's Python would hide it, and "
        "removing that Python would delete your games.",
        "Nothing was changed.",
        "Make the folder yourself, then try again. In File Explorer, open %APPDATA% and make a "
        "folder called netzero. Or, in Command Prompt:",
        r'  mkdir "%APPDATA%\netzero"',
        "Or, in PowerShell:",
        r'  mkdir "$env:APPDATA\netzero"',
    ]


def test_a_hidden_home_that_is_already_there_works_and_deal_says_where_it_is(default_home, hide):
    default_home.mkdir(parents=True)
    hide()
    dealt = netzero("deal --json")
    assert dealt.json["round"] == 1
    assert dealt.err.splitlines() == [
        "The Microsoft Store's Python has hidden your games, and removing it would delete",
        "them. They are really in this folder:",
        f"  {HIDING_PLACE}",
        "In File Explorer, move that folder into %APPDATA%. If a netzero folder is",
        "already there, move this one to Documents, and give it to `netzero import`.",
    ]
    for line in ("move draw", "deal --file try.toml", "deal --home other"):
        assert netzero(line)[::2] == (0, "")


@pytest.mark.parametrize(
    ("python", "place"),
    [
        (FROM_PYTHON_ORG, HIDING_PLACE),
        (FROM_THE_STORE, r"D:\Packages\netzero"),
        (FROM_THE_STORE, r"D:\LocalCache\netzero"),
    ],
)
def test_a_home_that_is_only_somewhere_else_is_not_hidden(cmd, hide, python, place):
    homes.sys.base_prefix = python
    hide(place)
    assert netzero("deal")[::2] == (0, "")


@windows_only
@pytest.mark.parametrize("user", ODD_NAMES, ids=range(len(ODD_NAMES)))
def test_the_real_cmd_makes_it_whatever_the_path(default_home, made_by_python, monkeypatch, user):
    monkeypatch.setattr("click.get_app_dir", lambda name: os.path.join(os.getcwd(), user, name))
    assert netzero("deal").code == 0
    assert made_by_python[-2:] == [user, "games"]
    assert os.listdir() == [user]
