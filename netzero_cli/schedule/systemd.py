"""A user's service and timer. A run that is missed, asleep or switched off, is made up later."""

import os
import re
import shlex

from netzero_cli.schedule.job import ENV, JOB_NAME, Entry, Job, time_of
from netzero_cli.schedule.programs import attempt, note_stopped_job, read_file, run, written
from netzero_cli.store import files
from netzero_cli.store.home import config_folder

_SYSTEMCTL = ("systemctl", "--user")
_ADDED_IN_1_3_0 = r"(?m)^(SuccessExitStatus|AccuracySec)=.*\n"


def is_available() -> bool:
    # Some containers have a systemctl that does nothing and exits 0. It lists no variables.
    return bool(environment())


def environment() -> dict[str, str]:
    """Return the variables that a service is given, except those that systemctl quotes oddly."""
    listing = os.fsdecode(attempt(*_SYSTEMCTL, "show-environment") or b"")
    return dict(re.findall(r"^(\w+)=(?!\$')(.*)$", listing, re.MULTILINE))


def paths(name: str) -> list[str]:
    folder = _folder()
    return [os.path.join(folder, f"{name}.{kind}") for kind in ("service", "timer")]


def texts(job: Job) -> list[str]:
    command = job.command
    # systemd refuses a program with quotes in its path, but not an argument.
    if job.variables or re.search(r"""["'\\$]""", command[0]):
        command = [ENV, *map("=".join, job.variables.items()), *command]
    unit = "[Unit]\nDescription=A daily notification from netzero\n\n"
    return [
        f"{unit}[Service]\nType=oneshot\nExecStart={' '.join(map(_quoted, command))}\n"
        "SuccessExitStatus=SIGTERM\n",  # a run that is stopped while it waits has not failed
        f"{unit}[Timer]\nOnCalendar=*-*-* {job.at:%H:%M}:00\nAccuracySec=1s\nPersistent=true\n\n"
        "[Install]\nWantedBy=timers.target\n",
    ]


def entries() -> list[Entry]:
    units = (
        re.fullmatch(rf"({JOB_NAME})\.(service|timer)", n) for n in files.list_folder(_folder())
    )
    return [_entry(name) for name in sorted({unit[1] for unit in units if unit})]


def install(job: Job) -> None:
    units, timer = paths(job.name), f"{job.name}.timer"
    is_new = not any(map(os.path.lexists, units))
    try:
        with written(dict(zip(units, texts(job), strict=True))):
            if not is_new:
                _stop(job.name)
            run(*_SYSTEMCTL, "daemon-reload")
            run(*_SYSTEMCTL, "enable", "--now", timer)
    except BaseException as error:
        if is_new:
            files.remove(_link(job.name))
        attempt(*_SYSTEMCTL, "daemon-reload")
        if not is_new and attempt(*_SYSTEMCTL, "start", timer) is None:
            note_stopped_job(error)
        raise


def uninstall(name: str) -> None:
    """Remove a job. This works without systemd too: with its files gone, a timer starts nothing."""
    _stop(name)
    for path in (_link(name), *paths(name)):
        files.remove(path)
    attempt(*_SYSTEMCTL, "daemon-reload")


def start(name: str) -> None:
    run(*_SYSTEMCTL, "start", f"{name}.service")


def is_active(name: str) -> bool:
    is_enabled = attempt(*_SYSTEMCTL, "is-enabled", f"{name}.timer") is not None
    return is_enabled and attempt(*_SYSTEMCTL, "is-active", f"{name}.timer") is not None


def likely_cause(job: Job) -> str:
    return f"`journalctl --user -u {job.name}` may say why."


def _stop(name: str) -> None:
    """Stop the timer and any run that is waiting, and have systemd forget their past."""
    attempt(*_SYSTEMCTL, "stop", f"{name}.timer", f"{name}.service")
    attempt(*_SYSTEMCTL, "reset-failed", f"{name}.service")
    # Otherwise a new time between the last run and now would count as missed, and fire at once.
    attempt(*_SYSTEMCTL, "clean", "--what=state", f"{name}.timer")


def _entry(name: str) -> Entry:
    found = {path: os.fsdecode(read_file(path)) for path in paths(name)}
    (_, service), (timer_path, timer) = found.items()
    when = re.search(r"^OnCalendar=\*-\*-\* (\d+):(\d+):00\s*$", timer, re.MULTILINE)
    command = "".join(re.findall(r"^ExecStart=(.*)", service, re.MULTILINE)[-1:])
    try:
        words = shlex.split(command.replace("%%", "%").replace("$$", "$"))
    except ValueError:  # a quote is left open
        words = []
    is_daily = bool(when) and not os.path.exists(f"{timer_path}.d")  # `systemctl edit` makes it
    entry = Entry("systemd", name, time_of(*when.groups()) if when else None, words, is_daily)
    ours = texts(job) if (job := entry.as_written()) else []
    unedited = ["", *ours, *(re.sub(_ADDED_IN_1_3_0, "", text) for text in ours)]
    edited = {path: text for path, text in found.items() if text not in unedited}
    return entry._replace(edited_files=edited)


def _folder() -> str:
    """Return where systemd looks for the user's units. Its XDG_CONFIG_HOME may not be ours."""
    listing = os.fsdecode(attempt(*_SYSTEMCTL, "show", "-p", "UnitPath") or b"")
    if own := re.match(r'UnitPath="?(/.*?/systemd/user)\.control\b', listing):
        return own[1]
    return os.path.join(config_folder(), "systemd", "user")


def _link(name: str) -> str:
    """Return the path of the link that `enable` makes."""
    return os.path.join(_folder(), "timers.target.wants", f"{name}.timer")


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w/.=-]+", word):
        return word
    escapes = {"\\": "\\\\", '"': '\\"', "%": "%%", "$": "$$"}
    return '"' + "".join(escapes.get(character, character) for character in word) + '"'
