"""--cron, --install and --uninstall, for any command that is run daily."""

import os
import shutil
import sys
from collections.abc import Callable
from datetime import time
from typing import Protocol

from netzero_cli.cli import notify as desktop
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import Failure, UsageError, quoted
from netzero_cli.render.json_output import encode
from netzero_cli.render.screen import INDENT, Lines, paragraphs
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import printable
from netzero_cli.schedule import cron, launchd, systemd
from netzero_cli.schedule.job import Job, Task
from netzero_cli.schedule.json_types import CronLine, Schedule, SchedulerName
from netzero_cli.store.home import user_folder

_ALLOW_ON_MACOS = (
    "If you saw none, allow Script Editor in System Settings, Notifications. If it is not listed "
    'there, open Script Editor and run `display notification "hello"` once.'
)


class Scheduler(Protocol):
    """What each scheduler's module offers. A failed `install` leaves things as they were."""

    def paths(self, name: str) -> list[str]: ...
    def texts(self, job: Job) -> list[str]: ...
    def is_installed(self, name: str) -> bool: ...
    def install(self, job: Job) -> None: ...
    def uninstall(self, name: str) -> None: ...


_SCHEDULERS: dict[SchedulerName, Scheduler] = {"systemd": systemd, "launchd": launchd, "cron": cron}


def schedule(
    app: AppContext,
    task: Task,
    at: Callable[[], time],
    *,
    crontab_line: bool,
    install: bool,
    uninstall: bool,
    dry_run: bool,
    notify: bool,
) -> None:
    """Do what the flags ask. `at` is not called for --uninstall, which must always work."""
    if crontab_line + install + uninstall > 1:
        raise UsageError("Give only one of --install, --uninstall and --cron.")
    if uninstall:
        _uninstall(app, task, dry_run=dry_run)
    elif install:
        _install(app, task, at(), dry_run=dry_run)
    elif dry_run:
        raise UsageError("--dry-run goes with --install or --uninstall.")
    else:
        _print_crontab_line(app, task, at(), notify=notify)


def _print_crontab_line(app: AppContext, task: Task, at: time, *, notify: bool) -> None:
    _refuse_on_windows(task, at)
    result: CronLine = {"cron": cron.line(task.job(at, notify=notify))}
    if app.json:
        terminal.write([encode(result)])
    else:
        terminal.write_bytes(os.fsencode(result["cron"] + "\n"))  # paths go byte for byte
    if not notify:
        terminal.warn(
            "cron sends this by local mail, which most laptops lack: add --notify to see it.",
            "cron skips it if the machine is asleep at that time.",
        )
    elif desktop.uses_another_bus():
        terminal.warn(
            "This line will not find the session bus that this shell uses, so you may see nothing.",
            "--install tries a notification at once, as the scheduler would send it.",
        )


def _install(app: AppContext, task: Task, at: time, *, dry_run: bool) -> None:
    _refuse_on_windows(task, at)
    name = _this_machines_scheduler()
    if name is None:
        raise Failure(
            "There is no scheduler: `systemctl --user` does not answer, and there is no crontab.",
            "Install cron and try again, or put this in ~/.zshrc to see it in each new window:",
            INDENT + command_line(task.words, {task.flag: task.folder}),
        )
    job, scheduler = task.job(at), _SCHEDULERS[name]
    if odd := [word for word in (*job.command, *job.variables.values()) if printable(word) != word]:
        raise UsageError(f"A schedule cannot hold {quoted(odd[0], 200)}, which is not plain text.")
    paths, texts = scheduler.paths(job.name), scheduler.texts(job)
    screen = app.screen()
    if dry_run:
        contents = (
            [f"{printable(place)}:", *(INDENT + line for line in text.splitlines())]
            for place, text in zip(paths or ["In your crontab"], texts, strict=True)
        )
        lines = paragraphs([f"Nothing was changed. This would be written for {name}."], *contents)
    else:
        scheduler.install(job)
        _remove(job.name, [each for each in _possible_schedulers() if each != name], name)
        done = f"{task.title} will notify you at {at:%H:%M}, through {name}. This wrote:"
        lines = paragraphs(
            screen.wrap(done, indent="") + _places(name, job.name),
            screen.wrap(_first_notification(task, job, name), indent=""),
            [
                "To remove it:",
                INDENT + command_line(f"{task.words} --uninstall", _flags(app, task)),
            ],
        )
    result: Schedule = {"scheduler": name, "paths": paths, "written": texts, "removed": False}
    app.show(json=lambda: result, text=lambda: lines)


def _first_notification(task: Task, job: Job, name: SchedulerName) -> str:
    """Send one as the scheduler would, so that the user learns now if they cannot be seen."""
    environment = {"HOME": user_folder(), "PATH": "/usr/bin:/bin"}
    environment |= systemd.environment() if name == "systemd" else {}
    text = f"Notifications like this one will come at {job.at:%H:%M}."
    said = "A first notification was sent just now."
    if not desktop.notify(task.title, text, environment | job.variables):
        said = "It is installed, but you will see nothing until notifications work."
    elif name == "launchd":  # osascript succeeds even when macOS hides the banner
        said += f" {_ALLOW_ON_MACOS}"
    return said + " cron skips a day if the machine is asleep at that time." * (name == "cron")


def _uninstall(app: AppContext, task: Task, *, dry_run: bool) -> None:
    own = _this_machines_scheduler()
    found = _remove(task.name, _possible_schedulers(), own, dry_run=dry_run)
    result: Schedule = {
        "scheduler": found[0] if found else own,
        "paths": [path for name in found for path in _SCHEDULERS[name].paths(task.name)],
        "written": [],
        "removed": bool(found),
    }
    lines = [f"No `netzero {task.words}` is installed for {printable(task.folder)}."]
    if found:
        lines = ["Nothing was changed. This would be removed:" if dry_run else "Removed:"]
        lines += [line for name in found for line in _places(name, task.name)]
    app.show(json=lambda: result, text=lambda: lines)


def _remove(
    job: str, names: list[SchedulerName], own: SchedulerName | None, *, dry_run: bool = False
) -> list[SchedulerName]:
    """Return the schedulers that had the job. It may be in one that this shell would not choose."""
    found = []
    for name in names:
        try:
            if _SCHEDULERS[name].is_installed(job):
                if not dry_run:
                    _SCHEDULERS[name].uninstall(job)
                found.append(name)
        except Failure as failure:
            if name == own:
                raise
            terminal.warn(f"If {name} has this job too, it is still there: {failure.cause}")
    return found


def _possible_schedulers() -> list[SchedulerName]:
    """On macOS, merely running crontab raises a permission prompt."""
    by_platform: dict[str, list[SchedulerName]] = {"darwin": ["launchd"], "win32": []}
    return by_platform.get(sys.platform, ["systemd", "cron"])


def _this_machines_scheduler() -> SchedulerName | None:
    for name in _possible_schedulers():
        if name == "launchd" or (
            systemd.is_running() if name == "systemd" else shutil.which("crontab")
        ):
            return name
    return None


def _places(scheduler: SchedulerName, job: str) -> Lines:
    places = _SCHEDULERS[scheduler].paths(job) or [f"the block {job} in your crontab"]
    return [INDENT + printable(place) for place in places]


def _flags(app: AppContext, task: Task) -> dict[str, str]:
    return {task.flag: task.folder} if app.given_options & {"--home", task.flag} else {}


def _refuse_on_windows(task: Task, at: time) -> None:
    if sys.platform == "win32":
        # findstr fails on no output, so the window stays open only if there is something to read.
        command = command_line(task.words, {task.flag: task.folder})
        raise UsageError(
            "On Windows, netzero can neither schedule itself nor show a notification.",
            f"In Task Scheduler, make a daily task for {at:%H:%M} that starts cmd with:",
            f"{INDENT}/c {command} 2>&1 | findstr . && pause",
            'Under Conditions, untick "Start the task only if the computer is on AC power".',
            f"Or put `netzero {task.words}` in your PowerShell profile, for each new window.",
        )
