"""A user's service and timer. A run that is missed during sleep is made up on waking."""

import os
import re

from netzero_cli.schedule.job import Job, attempt, run, written
from netzero_cli.store import files
from netzero_cli.store.home import config_folder

_SYSTEMCTL = ("systemctl", "--user")


def is_running() -> bool:
    return attempt(*_SYSTEMCTL, "list-timers") is not None


def environment() -> dict[str, str]:
    """What a service is given. systemctl quotes an odd value as $'...'; those are left out."""
    listing = os.fsdecode(attempt(*_SYSTEMCTL, "show-environment") or b"")
    return dict(re.findall(r"^(\w+)=(?!\$')(.*)$", listing, re.MULTILINE))


def paths(name: str) -> list[str]:
    folder = os.path.join(config_folder(), "systemd", "user")
    return [os.path.join(folder, f"{name}.{kind}") for kind in ("service", "timer")]


def texts(job: Job) -> list[str]:
    command = job.command
    # systemd refuses a program with quotes in its path, but not an argument.
    if job.variables or re.search(r"""["'\\$]""", command[0]):
        command = ["/usr/bin/env", *map("=".join, job.variables.items()), *command]
    unit = "[Unit]\nDescription=A daily notification from netzero\n\n"
    return [
        f"{unit}[Service]\nType=oneshot\nExecStart={' '.join(map(_quoted, command))}\n",
        f"{unit}[Timer]\nOnCalendar=*-*-* {job.at:%H:%M}:00\nPersistent=true\n\n"
        "[Install]\nWantedBy=timers.target\n",
    ]


def is_installed(name: str) -> bool:
    return any(map(os.path.lexists, paths(name)))


def install(job: Job) -> None:
    is_new, timer = not is_installed(job.name), f"{job.name}.timer"
    try:
        with written(dict(zip(paths(job.name), texts(job), strict=True))):
            run(*_SYSTEMCTL, "daemon-reload")
            run(*_SYSTEMCTL, "enable", "--now", timer)
    except BaseException:
        if is_new:
            files.remove(_link(job.name))
        attempt(*_SYSTEMCTL, "daemon-reload")
        raise


def uninstall(name: str) -> None:
    """It works without systemd too, as over ssh: with its files gone, a timer starts nothing."""
    attempt(*_SYSTEMCTL, "disable", "--now", f"{name}.timer")
    attempt(*_SYSTEMCTL, "clean", "--what=state", f"{name}.timer")  # the time of its last run
    for path in (_link(name), *paths(name)):
        files.remove(path)
    attempt(*_SYSTEMCTL, "daemon-reload")


def _link(name: str) -> str:
    """The link that `enable` makes."""
    folder, timer = os.path.split(paths(name)[1])
    return os.path.join(folder, "timers.target.wants", timer)


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w/.=-]+", word):
        return word
    escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "$": "$$"}
    return '"' + "".join(escapes.get(character, character) for character in word) + '"'
