"""Desktop notifications, through notify-send on Linux and osascript on macOS."""

import os
import shutil
import subprocess
import sys
from html import escape
from urllib.parse import quote

from netzero_cli.cli import terminal
from netzero_cli.errors import quoted

_TIMEOUT_SECONDS = 10
_USUAL_FOLDERS = ("/usr/local/bin", "/usr/bin", "/bin")

# The title and the text are arguments of this script, so they can never be run as part of it.
_APPLESCRIPT = (
    "on run argv",
    "display notification (item 2 of argv) with title (item 1 of argv)",
    "end run",
)


class _CannotNotify(Exception):
    """Its text says why."""


def notify(title: str, text: str) -> bool:
    """Show a notification. If that is not possible, say why on standard error and return False."""
    try:
        _run(_command(title, text))
    except _CannotNotify as reason:
        terminal.warn(f"No notification was shown: {reason}.")
        return False
    return True


def variables_for_cron() -> dict[str, str]:
    """What a crontab line must set, because `notify` would not find it in the usual places."""
    variables: dict[str, str] = {}
    if sys.platform not in ("win32", "darwin"):
        program = _find("notify-send")
        if program and os.path.dirname(program) not in _USUAL_FOLDERS:
            variables["PATH"] = os.path.dirname(os.path.abspath(program))
        if _runtime_folder() != _usual_runtime_folder():
            variables["XDG_RUNTIME_DIR"] = _runtime_folder()
    return variables


def _command(title: str, text: str) -> list[str]:
    if sys.platform == "win32":
        raise _CannotNotify("netzero has no way to show one on Windows")
    if sys.platform == "darwin":
        script = [word for line in _APPLESCRIPT for word in ("-e", line)]
        return [_find("osascript") or "osascript", *script, title, text]
    program = _find("notify-send")
    if program is None:
        raise _CannotNotify("notify-send is not installed (it comes with libnotify)")
    # notify-send reads backslash escapes in the text, and the desktop reads markup.
    body = escape(text, quote=False).replace("\\", "\\\\")
    return [program, "--app-name=netzero", "--", title, body]


def _run(command: list[str]) -> None:
    name = os.path.basename(command[0])
    try:
        done = subprocess.run(
            command,
            env=os.environ | _missing_variables(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise _CannotNotify(f"{name} gave no answer in {_TIMEOUT_SECONDS} seconds") from None
    except OSError as error:
        raise _CannotNotify(f"{name} cannot be started: {error.strerror}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise _CannotNotify(f"{name} failed" + (f" with {quoted(said, 200)}" if said else ""))


def _missing_variables() -> dict[str, str]:
    """cron sets neither the desktop's message bus nor a locale that can read names."""
    if sys.platform == "darwin":
        return {}
    variables = {"LC_ALL": "C.UTF-8"}
    bus = os.path.join(_runtime_folder(), "bus")
    if not os.environ.get("DBUS_SESSION_BUS_ADDRESS") and os.path.exists(bus):
        variables["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={quote(bus)}"
    return variables


def _runtime_folder() -> str:
    return os.environ.get("XDG_RUNTIME_DIR") or _usual_runtime_folder()


def _usual_runtime_folder() -> str:
    if sys.platform == "win32":
        return ""
    return f"/run/user/{os.getuid()}"


def _find(program: str) -> str | None:
    folders = [*os.environ.get("PATH", "").split(os.pathsep), *_USUAL_FOLDERS]
    return shutil.which(program, path=os.pathsep.join(filter(None, folders)))
