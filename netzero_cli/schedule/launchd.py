"""A launch agent on macOS. A run that is missed during sleep is made up on waking."""

import os
import plistlib
import sys

from netzero_cli.schedule.job import Job, attempt, run, written
from netzero_cli.store import files
from netzero_cli.store.home import user_folder


def paths(name: str) -> list[str]:
    return [os.path.join(user_folder(), "Library", "LaunchAgents", f"{name}.plist")]


def texts(job: Job) -> list[str]:
    agent = {
        "Label": job.name,
        "ProgramArguments": job.command,
        "StartCalendarInterval": {"Hour": job.at.hour, "Minute": job.at.minute},
        **({"EnvironmentVariables": job.variables} if job.variables else {}),
    }
    return [plistlib.dumps(agent).decode()]


def is_installed(name: str) -> bool:
    return os.path.lexists(paths(name)[0])


def install(job: Job) -> None:
    [path], [text] = paths(job.name), texts(job)
    try:
        with written({path: text}):
            attempt("launchctl", "bootout", f"{_domain()}/{job.name}")  # fails if it is not loaded
            run("launchctl", "bootstrap", _domain(), path)
    except BaseException:
        if is_installed(job.name):  # the old one is back
            attempt("launchctl", "bootstrap", _domain(), path)
        raise


def uninstall(name: str) -> None:
    attempt("launchctl", "bootout", f"{_domain()}/{name}")
    files.remove(paths(name)[0])


def _domain() -> str:
    if sys.platform == "win32":  # never: this tells mypy that getuid exists
        return ""
    return f"gui/{os.getuid()}"
