"""A launch agent on macOS. A run that is missed during sleep is made up on waking."""

import os
import plistlib
import re
import sys
import time
from contextlib import suppress
from xml.parsers.expat import ExpatError

from netzero_cli.errors import Failure
from netzero_cli.schedule.job import JOB_NAME, Entry, Job, time_of
from netzero_cli.schedule.programs import (
    ProgramFailed,
    attempt,
    note_stopped_job,
    read_file,
    run,
    written,
)
from netzero_cli.store import files
from netzero_cli.store.home import user_folder

_CLOSED_TO_AGENTS = ("Documents", "Desktop", "Downloads")
_RETRY_PAUSES = (0.25, 0.5, 1, 1)


def is_available() -> bool:
    return True  # on every Mac


def paths(name: str) -> list[str]:
    return [os.path.join(_folder(), f"{name}.plist")]


def texts(job: Job) -> list[str]:
    agent = {
        "Label": job.name,
        "ProgramArguments": job.command,
        "StartCalendarInterval": {"Hour": job.at.hour, "Minute": job.at.minute},
        **({"EnvironmentVariables": job.variables} if job.variables else {}),
    }
    return [plistlib.dumps(agent).decode()]


def entries() -> list[Entry]:
    agents = (re.fullmatch(rf"({JOB_NAME})\.plist", name) for name in files.list_folder(_folder()))
    return [_entry(name) for name in sorted(agent[1] for agent in agents if agent)]


def install(job: Job) -> None:
    [path], [text] = paths(job.name), texts(job)
    was_loaded = False
    try:
        with written({path: text}):
            was_loaded = attempt("launchctl", "bootout", _target(job.name)) is not None
            attempt("launchctl", "enable", _target(job.name))  # a disabled job cannot be loaded
            _load(path)
    except BaseException as error:
        try:
            if was_loaded and os.path.exists(path):  # the old file is back
                _load(path)
        except Failure:
            note_stopped_job(error)
        if isinstance(error, ProgramFailed):
            error.advice.insert(0, likely_cause(job))
        raise


def uninstall(name: str) -> None:
    attempt("launchctl", "bootout", _target(name))
    files.remove(paths(name)[0])


def start(name: str) -> None:
    run("launchctl", "kickstart", _target(name))


def is_active(name: str) -> bool:
    return attempt("launchctl", "print", _target(name)) is not None


def likely_cause(job: Job) -> str:
    for name in _CLOSED_TO_AGENTS:
        folder = os.path.join(os.path.realpath(user_folder()), name, "")
        # A venv's python is a link to one elsewhere, and pipx's netzero is a link into a venv.
        if any(path.startswith(folder) for path in (job.command[0], os.path.realpath(sys.prefix))):
            return (
                f"netzero is installed in {name}, which macOS closes to background jobs. "
                "Install it elsewhere, as `pipx install .` does."
            )
    return 'Check "Allow in the Background" in System Settings, General, Login Items.'


def _load(path: str) -> None:
    """Load an agent. This can fail for a moment after `bootout`, while the old one unloads."""
    for pause in _RETRY_PAUSES:
        if attempt("launchctl", "bootstrap", _domain(), path) is not None:
            return
        time.sleep(pause)
    run("launchctl", "bootstrap", _domain(), path)


def _entry(name: str) -> Entry:
    [path], at, words, is_daily = paths(name), None, [], False
    text = read_file(path)
    with suppress(ValueError, LookupError, TypeError, AttributeError, ExpatError):  # it was edited
        agent = plistlib.loads(text)
        variables = map("=".join, agent.get("EnvironmentVariables", {}).items())
        words = [*variables, *map(str, agent["ProgramArguments"])]
        when = agent["StartCalendarInterval"]
        at, is_daily = time_of(when["Hour"], when["Minute"]), len(when) == 2
    entry = Entry("launchd", name, at, words, is_daily)
    if (job := entry.as_written()) and texts(job)[0].encode() == text:
        return entry
    return entry._replace(edited_files={path: os.fsdecode(text)})


def _folder() -> str:
    return os.path.join(user_folder(), "Library", "LaunchAgents")


def _target(name: str) -> str:
    return f"{_domain()}/{name}"


def _domain() -> str:
    if sys.platform == "win32":  # never: this tells mypy that getuid exists
        return ""
    return f"gui/{os.getuid()}"
