"""Trying a job that has just been installed, so that its owner learns now if it cannot work."""

import time
from datetime import datetime
from typing import NamedTuple

from netzero_cli.cli.notify import CannotNotify, send
from netzero_cli.schedule import runs, systemd
from netzero_cli.schedule.job import Job
from netzero_cli.schedule.json_types import SchedulerName
from netzero_cli.schedule.programs import ProgramFailed
from netzero_cli.schedule.schedulers import SERVICE_MANAGERS, ServiceManager
from netzero_cli.schedule.task import Task
from netzero_cli.store.home import user_folder

_POLL_SECONDS = 0.1
_POLLS = 80


class FirstRun(NamedTuple):
    """Whether a first notification was shown, and a sentence on anything that went wrong."""

    shown: bool
    problem: str | None


def try_job(task: Task, job: Job, scheduler: SchedulerName, now: datetime) -> FirstRun:
    """Have the scheduler run the job once. If it does not, send the first notification here."""
    greeting = f"Notifications like this one will come at {job.at:%H:%M}."
    manager, problems = SERVICE_MANAGERS.get(scheduler), []
    is_recorded = runs.save(task, installed_at=now, problem=None, greeting=None)
    if manager and is_recorded:
        if not (not_started := _start(task, job, manager, greeting)):
            record = runs.read(task)
            return FirstRun(bool(record.shown), record.problem)
        problems.append(f"{scheduler} did not run the job when asked. {not_started}")
    environment = {"HOME": user_folder(), "PATH": "/usr/bin:/bin"}  # as bare as the scheduler's
    if scheduler == "systemd":
        environment |= systemd.environment()
    shown = True
    try:
        send(task.announcer.title, greeting, environment | job.variables)
    except CannotNotify as failure:
        shown = False
        problems.append(str(failure))
    problem = " ".join(problems) or None
    if is_recorded:
        runs.save(task, problem=problem)
    return FirstRun(shown, problem)


def _start(task: Task, job: Job, manager: ServiceManager, greeting: str) -> str | None:
    """Start the job and wait for its record. If none comes, return the likely cause."""
    runs.save(task, greeting=greeting)
    try:
        manager.start(job.name)
        for _ in range(_POLLS):
            if runs.read(task).greeting is None:  # the run has taken it
                return None
            time.sleep(_POLL_SECONDS)
    except ProgramFailed as failure:
        if runs.read(task).greeting is None:  # it ran and failed, and its record says why
            return None
        return f"{failure.cause} {manager.likely_cause(job)}"
    finally:
        runs.save(task, greeting=None)
    return manager.likely_cause(job)
