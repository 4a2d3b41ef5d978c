"""`remind --status`: every daily job of this user, and whether it works."""

import os
from datetime import datetime
from typing import NamedTuple

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs
from netzero_cli.render.words import long_date, printable
from netzero_cli.schedule import json_types as types
from netzero_cli.schedule import runs, schedulers
from netzero_cli.schedule.diagnosis import Problem, problem_of
from netzero_cli.schedule.job import Entry
from netzero_cli.schedule.setup_text import other_clock


class _Status(NamedTuple):
    entry: Entry
    last_run: datetime | None
    problem: Problem | None
    other_clock: str  # its time on the player's own clock, in words, if that differs


def show_status(app: AppContext) -> None:
    names = schedulers.usable_here()
    if names == ["launchd"]:
        names = [*names, "cron"]  # --install never uses it there, but a pasted line may
    # In a crontab, marks with no line between them are no job.
    entries = schedulers.find_entries(names, needed=None)
    jobs = [_status(entry, app.now) for entry in entries if entry.task or entry.scheduler != "cron"]
    if app.json and (notes := [job.other_clock for job in jobs if job.other_clock]):
        terminal.warn(*notes)
    screen = app.screen({})
    app.show(
        json=lambda: types.Jobs(jobs=list(map(_as_json, jobs))),
        text=lambda: paragraphs(*(_as_text(screen, job) for job in jobs)) or _no_jobs(app, names),
    )


def _status(entry: Entry, now: datetime) -> _Status:
    record = runs.read(entry.task) if entry.task else runs.RunRecord()
    last_run = clock.on_local_clock(record.ran_at) if record.ran_at else None
    own_time = other_clock(entry.at, now) if entry.at else ""
    return _Status(entry, last_run, problem_of(entry, record, now), own_time)


def _as_json(job: _Status) -> types.DailyJob:
    task, at = job.entry.task, job.entry.at
    return {
        "command": task.announcer.words if task else None,
        "folder": task.folder if task else None,
        "at": f"{at:%H:%M}" if at else None,
        "scheduler": job.entry.scheduler,
        "last_run": job.last_run.isoformat() if job.last_run else None,
        "last_run_unix": int(job.last_run.timestamp()) if job.last_run else None,
        "problem": job.problem.cause if job.problem else None,
    }


def _as_text(screen: Screen, job: _Status) -> Lines:
    entry, task = job.entry, job.entry.task
    what = f"netzero {task.announcer.words}" if task else entry.name
    when = f" at {entry.at:%H:%M}" if entry.at else ""
    when += " on some days" if entry.at and not entry.is_daily else ""
    through = entry.scheduler if entry.name else "a line of your own in the crontab"
    lines = screen.wrap(f"{what}{when}, through {through}", indent="")
    if task:
        lines.append(f"{INDENT}For {printable(task.folder)}")
    if job.other_clock:
        lines += screen.wrap(job.other_clock)
    if job.last_run:
        lines += screen.wrap(f"It last ran on {long_date(job.last_run)} at {job.last_run:%H:%M}.")
    elif entry.scheduler == "cron" and "--started-by" not in entry.arguments:
        lines += screen.wrap("This line does not record its runs. One from --install would.")
    else:
        lines += screen.wrap("No run has been recorded yet.")
    if task and not (job.problem or os.path.exists(task.folder)) and (start := task.how_to_start()):
        lines.append(INDENT + start)
    if job.problem:
        lines += screen.wrap(f"Problem: {printable(job.problem.cause)}")
        lines += screen.wrap(job.problem.remedy)
        lines += [2 * INDENT + printable(line) for line in job.problem.lines]
    return lines


def _no_jobs(app: AppContext, searched: list[types.SchedulerName]) -> Lines:
    if not searched:
        return ["netzero installs no jobs on Windows. Look in Task Scheduler for your own."]
    install = app.screen(app.home_flags).command("remind --install 19:30")
    return ["No daily job was found. To get a reminder each evening:", INDENT + install]
