"""The Microsoft Store's Python would hide a default home that it made, so cmd makes it.

No test can show the hiding itself: that needs real Windows and that Python.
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


@windows_only
@pytest.mark.parametrize("user", ODD_NAMES, ids=range(len(ODD_NAMES)))
def test_the_real_cmd_makes_it_whatever_the_path(default_home, made_by_python, monkeypatch, user):
    monkeypatch.setattr("click.get_app_dir", lambda name: os.path.join(os.getcwd(), user, name))
    assert netzero("deal").code == 0
    assert made_by_python[-2:] == [user, "games"]
    assert os.listdir() == [user]
