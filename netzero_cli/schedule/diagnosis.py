"""What is wrong with a daily job, and the commands that put it right."""

import os
from datetime import datetime, timedelta
from typing import NamedTuple

from netzero_cli import clock
from netzero_cli.schedule import cron, runs
from netzero_cli.schedule.job import Entry
from netzero_cli.schedule.runs import RunRecord
from netzero_cli.schedule.schedulers import SCHEDULERS, SERVICE_MANAGERS
from netzero_cli.schedule.task import REMINDER, Task


class Problem(NamedTuple):
    """A fault, in a sentence; what to do about it; and the lines to paste for that."""

    cause: str
    remedy: str
    lines: list[str]


def problem_of(entry: Entry, record: RunRecord, now: datetime) -> Problem | None:
    """Return the job's most basic problem, if it has any."""
    task, manager = entry.task, SERVICE_MANAGERS.get(entry.scheduler)
    if task is None:
        paths = SCHEDULERS[entry.scheduler].paths(str(entry.name))
        return Problem("Its files do not say what to run.", "To remove it, delete:", paths)
    if problem := missing_folder(entry):
        return problem
    if entry.program and os.path.isabs(entry.program) and not _can_start(entry.program):
        return _reinstall(entry, task, f"The program that it runs is gone: {entry.program}")
    if manager is None and (problem := stopped_cron(record, now)):
        return problem
    if manager and not manager.is_active(str(entry.name)):
        return _reinstall(entry, task, f"It is not switched on in {entry.scheduler}.")
    if entry.is_daily and (days := record.days_overdue(now)):
        return _reinstall(entry, task, f"It has not run for {days} days.")
    return _reinstall(entry, task, record.problem) if record.problem else None


def missing_folder(entry: Entry) -> Problem | None:
    if entry.task is None or os.path.exists(entry.task.folder):
        return None
    if entry.name is None and not runs.read(entry.task).expects_folder:
        return None
    cause = f"The folder {entry.task.folder} does not exist."
    if entry.name is None:
        return Problem(cause, "To remove the job, delete its line:", ["crontab -e"])
    return Problem(cause, "To remove the job:", [entry.task.command_line("--uninstall")])


def stopped_cron(record: RunRecord, now: datetime) -> Problem | None:
    has_just_run = record.ran_at and clock.between(record.ran_at, now) < timedelta(hours=25)
    if has_just_run or not cron.is_daemon_stopped():
        return None
    cause = "No cron daemon is running, so nothing starts the job."
    return Problem(cause, "To start one, on most systems:", ["sudo service cron start"])


def _can_start(program: str) -> bool:
    """Return whether a program is there, and so is the Python that its first line names."""
    try:
        with open(program, "rb") as file:
            first_line = file.readline(4096)
    except OSError:
        return False
    return not first_line.startswith(b"#!/") or os.path.exists(first_line[2:].split()[0])


def _reinstall(entry: Entry, task: Task, cause: str) -> Problem:
    at = f"{entry.at:%H:%M}" if entry.at else "19:30"
    install = task.command_line("--install", *([at] if task.announcer == REMINDER else []))
    if entry.name is None:
        return Problem(
            cause, "To replace it, delete its line and install:", ["crontab -e", install]
        )
    return Problem(cause, "To install it again, and try it at once:", [install])
