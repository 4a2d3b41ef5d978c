"""Where a player's files are kept unless they say otherwise."""

import os
import sys
from contextlib import suppress

import click

from netzero_cli.errors import Failure


def default_home() -> str:
    if sys.platform in ("darwin", "win32"):
        return click.get_app_dir("netzero")
    data = os.environ.get("XDG_DATA_HOME", "")
    if not os.path.isabs(data):  # the XDG standard has relative paths ignored
        data = os.path.join(os.environ.get("HOME") or _account_home(), ".local", "share")
    return os.path.join(data, "netzero")


def _account_home() -> str:
    """From the system's list of accounts, for cron and other places with no HOME."""
    if sys.platform != "win32":
        import pwd

        with suppress(KeyError):
            return pwd.getpwuid(os.getuid()).pw_dir
    raise Failure("This account has no home folder.", "Say where to keep games with --home DIR.")
