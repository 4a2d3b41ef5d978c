"""Where a player's files are kept by default, and which folders need care when they are made."""

import os
import sys
from contextlib import suppress

import click

from netzero_cli.errors import Failure

_private_folders: set[str] = set()


def default_home() -> str:
    data = None if sys.platform in ("darwin", "win32") else _folder_in("XDG_DATA_HOME")
    return os.path.join(data, "netzero") if data else usual_home()


def usual_home() -> str:
    """Return what the default home is when XDG_DATA_HOME is not set."""
    if sys.platform in ("darwin", "win32"):
        return click.get_app_dir("netzero")
    return os.path.join(user_folder(), ".local", "share", "netzero")


def cache_folder() -> str:
    """Return the folder for results that can always be worked out again."""
    caches = _folder_in("XDG_CACHE_HOME")
    if caches is None and sys.platform == "win32":
        caches = _folder_in("LOCALAPPDATA")
    if caches is None:
        usual = "Library/Caches" if sys.platform == "darwin" else ".cache"
        caches = os.path.join(user_folder(), usual)
    return private(os.path.join(caches, "netzero"))


def config_folder() -> str:
    """Return the folder where the user's programs keep their settings."""
    return _folder_in("XDG_CONFIG_HOME") or os.path.join(user_folder(), ".config")


def state_folder() -> str:
    """Return the folder for what netzero notes about this machine, whatever the home."""
    states = _folder_in("XDG_STATE_HOME") or os.path.join(user_folder(), ".local", "state")
    return private(os.path.join(states, "netzero"))


def _folder_in(variable: str) -> str | None:
    path = os.environ.get(variable, "")
    return path if os.path.isabs(path) else None  # the XDG standard says to ignore a relative path


def user_folder() -> str:
    return os.environ.get("HOME") or _account_home()


def _account_home() -> str:
    """Look up the home folder in the system's list of accounts, for when HOME is not set."""
    if sys.platform != "win32":
        import pwd

        with suppress(KeyError):
            return pwd.getpwuid(os.getuid()).pw_dir
    raise Failure("This account has no home folder.", "Say where to keep games with --home DIR.")


def private(folder: str) -> str:
    """Return `folder`, and note that it must be closed to other accounts if it has to be made.

    It is made only when a file inside it is first saved, by code that knows only that file's path.
    """
    _private_folders.add(folder)
    return folder


def is_private(folder: str) -> bool:
    return os.path.realpath(folder) in map(os.path.realpath, _private_folders)


def would_be_hidden(folder: str) -> bool:
    """Return whether a folder is the default home, and this is the Microsoft Store's Python.

    A folder that such a Python makes in %APPDATA% really goes to a place that only it can see, and
    is deleted with it. One that the player has made there stays where it is, and one that cmd has
    made usually does.
    """
    if sys.platform != "win32" or "\\windowsapps\\" not in sys.base_prefix.lower():
        return False
    return os.path.realpath(folder).lower() == os.path.realpath(default_home()).lower()


def hidden_place(folder: str) -> str | None:
    """Return where the default home really is, if the Store's Python has hidden it. Else None."""
    if not would_be_hidden(folder):
        return None
    place = os.path.realpath(folder)
    names = place.lower().replace("\\", "/").split("/")
    return place if {"packages", "localcache"}.issubset(names) else None
