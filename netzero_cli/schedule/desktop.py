"""Telling, under systemd, whether the desktop has come up.

We cannot find out by sending a notification. With no desktop, that starts a notification daemon
which has no display, and leaves its unit failed.
"""

import os
import time

from netzero_cli.schedule import systemd
from netzero_cli.schedule.programs import attempt, of_each_process

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY")
_SETTLE_SECONDS = 10
_BUS = ("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus")


def is_up() -> bool:
    """Return whether it is worth sending a notification."""
    question = ("NameHasOwner", "s", "org.freedesktop.Notifications")
    if attempt("busctl", "--user", "call", *_BUS, *question) != b"b false\n":
        return True  # a notification daemon is running, or else we cannot ask
    if any(map(systemd.environment().get, _DISPLAYS)):
        return True
    # Some window managers tell systemd nothing, and leave the daemon for D-Bus to start.
    settings = tuple(os.fsencode(f"{name}=") for name in _DISPLAYS)
    if any(word.startswith(settings) for words in of_each_process("environ") for word in words):
        time.sleep(_SETTLE_SECONDS)  # or it may be an ordinary desktop, in its first moments
        return True
    return False
