"""Desktop notifications, through notify-send on Linux and osascript on macOS."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from html import escape
from urllib.parse import quote, unquote

from netzero_cli.errors import quoted

Environment = Mapping[str, str]

_BUS = "DBUS_SESSION_BUS_ADDRESS"
_TIMEOUT_SECONDS = 10
_USUAL_FOLDERS = ("/usr/local/bin", "/usr/bin", "/bin")

# The title and the text are arguments of this script, so they can never be run as part of it.
_APPLESCRIPT = (
    "on run argv",
    "display notification (item 2 of argv) with title (item 1 of argv)",
    "end run",
)


class CannotNotify(Exception):
    """A notification was not shown. Its text is a sentence that says why."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"No notification was shown: {reason}.")


def send(title: str, text: str, environment: Environment = os.environ) -> None:
    """Show a notification, or raise CannotNotify."""
    _run(_command(title, text, environment), environment)


def variables_for_scheduler() -> dict[str, str]:
    """Return the variables that a daily job needs to find the notifier and the desktop."""
    variables: dict[str, str] = {}
    program = _find_program(os.environ)
    if program and os.path.dirname(program) not in _USUAL_FOLDERS:
        folders = [os.path.dirname(os.path.abspath(program)), *_USUAL_FOLDERS]
        variables["PATH"] = os.pathsep.join(folders)
    if sys.platform != "darwin" and _runtime_folder(os.environ) != _runtime_folder({}):
        variables["XDG_RUNTIME_DIR"] = _runtime_folder(os.environ)
    return variables


def is_variable_for_scheduler(name: str, value: str) -> bool:
    """Return whether `variables_for_scheduler` could have given this."""
    if name == "PATH":
        return tuple(value.split(os.pathsep)[1:]) == _USUAL_FOLDERS
    return name == "XDG_RUNTIME_DIR" and value != _runtime_folder({})


def uses_another_bus() -> bool:
    """Return whether this shell's session bus differs from the one that a daily job would find.

    The job cannot be given its address, which changes at each login.
    """
    first_address = re.split("[,;]", unquote(os.environ.get(_BUS, "")))[0]
    return sys.platform != "darwin" and first_address not in ("", f"unix:path={_bus(os.environ)}")


def _command(title: str, text: str, environment: Environment) -> list[str]:
    if sys.platform == "win32":
        raise CannotNotify("netzero has no way to show one on Windows")
    program = _find_program(environment)
    if sys.platform == "darwin":
        script = [word for line in _APPLESCRIPT for word in ("-e", line)]
        return [program or "osascript", *script, title, text]
    if program is None:
        raise CannotNotify("notify-send is not installed (it comes with libnotify)")
    # notify-send reads backslash escapes in the text, and the desktop reads markup.
    body = escape(text, quote=False).replace("\\", "\\\\")
    return [program, "--app-name=netzero", "--", title, body]


def _run(command: list[str], environment: Environment) -> None:
    name = os.path.basename(command[0])
    try:
        done = subprocess.run(
            command,
            env={**environment, **_missing_variables(environment)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise CannotNotify(f"{name} gave no answer in {_TIMEOUT_SECONDS} seconds") from None
    except OSError as error:
        raise CannotNotify(f"{name} cannot be started: {error.strerror}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise CannotNotify(f"{name} failed" + (f" with {quoted(said, 200)}" if said else ""))


def _missing_variables(environment: Environment) -> dict[str, str]:
    """Return what cron does not set: the desktop's message bus, and a locale that reads names."""
    if sys.platform == "darwin":
        return {}
    variables = {"LC_ALL": "C.UTF-8"}
    if not environment.get(_BUS) and os.path.exists(_bus(environment)):
        variables[_BUS] = f"unix:path={quote(_bus(environment))}"
    return variables


def _bus(environment: Environment) -> str:
    return os.path.join(_runtime_folder(environment), "bus")


def _runtime_folder(environment: Environment) -> str:
    if sys.platform == "win32":
        return ""
    return environment.get("XDG_RUNTIME_DIR") or f"/run/user/{os.getuid()}"


def _find_program(environment: Environment) -> str | None:
    program = "osascript" if sys.platform == "darwin" else "notify-send"
    folders = [*environment.get("PATH", "").split(os.pathsep), *_USUAL_FOLDERS]
    return shutil.which(program, path=os.pathsep.join(filter(None, folders)))
