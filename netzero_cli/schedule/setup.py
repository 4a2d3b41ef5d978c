"""--cron, --install and --uninstall, for any command that is run daily."""

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import time

from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.notify import uses_another_bus
from netzero_cli.errors import Failure, UsageError, quoted
from netzero_cli.render.json_output import encode
from netzero_cli.render.screen import INDENT
from netzero_cli.render.words import printable
from netzero_cli.schedule import cron, diagnosis, runs, schedulers, setup_text, systemd
from netzero_cli.schedule.first_run import try_job
from netzero_cli.schedule.job import Entry, job_for
from netzero_cli.schedule.json_types import CronLine, Schedule, SchedulerName
from netzero_cli.schedule.options import ScheduleOptions
from netzero_cli.schedule.schedulers import SCHEDULERS
from netzero_cli.schedule.task import Task
from netzero_cli.store import files
from netzero_cli.store.home import state_folder, user_folder
from netzero_cli.store.lock import locked


def set_up(
    app: AppContext, task: Task, options: ScheduleOptions, at: Callable[[], time], *, is_own: bool
) -> None:
    """Do what the options ask. `at` is not called for --uninstall, which must always work.

    `is_own` says that the folder is this home's, so --install may make it.
    """
    if [options.prints_cron_line, options.installs, options.uninstall].count(True) > 1:
        raise UsageError("Give only one of --install, --uninstall and --cron.")
    if options.uninstall:
        _uninstall(app, task, dry_run=options.dry_run)
        return
    if options.dry_run and not options.installs:
        raise UsageError("--dry-run goes with --install or --uninstall.")
    start = at()
    if options.installs:
        _install(app, task, start, dry_run=options.dry_run, is_own=is_own)
    else:
        _print_crontab_line(app, task, start, notify=options.notify)
    if other_clock := setup_text.other_clock(start, app.now):
        setup_text.warn(app, other_clock)


def _print_crontab_line(app: AppContext, task: Task, at: time, *, notify: bool) -> None:
    _refuse_on_windows(task, at)
    result: CronLine = {"cron": cron.line(job_for(task, at, "cron", notify=notify))}
    if os.path.exists(task.folder):
        runs.save(task, had_folder=True)
    if app.json:
        terminal.write([encode(result)])
    else:
        terminal.write_bytes(os.fsencode(result["cron"] + "\n"))  # paths go byte for byte
    if not notify:
        terminal.warn(
            "cron sends this by local mail, which most laptops lack: add --notify to see it.",
            "cron skips it if the machine is asleep at that time.",
        )
    elif uses_another_bus():
        terminal.warn(
            "This line will not find the session bus that this shell uses, so you may see nothing.",
            "--install tries a notification at once, as the scheduler would send it.",
        )


def _install(app: AppContext, task: Task, at: time, *, dry_run: bool, is_own: bool) -> None:
    _refuse_on_windows(task, at)
    name = schedulers.best_available()
    if name is None:
        raise Failure(
            "There is no scheduler: `systemctl --user` does not answer, and there is no crontab.",
            "Install cron and try again, or put this in ~/.zshrc to see it in each new window:",
            INDENT + task.command_line(),
        )
    job, scheduler = job_for(task, at, name), SCHEDULERS[name]
    if name == "systemd" and "XDG_STATE_HOME" in systemd.environment():  # but perhaps not here
        job.variables["XDG_STATE_HOME"] = os.path.dirname(state_folder())
    if odd := [word for word in (*job.command, *job.variables.values()) if printable(word) != word]:
        raise UsageError(f"A schedule cannot hold {quoted(odd[0], 200)}, which is not plain text.")
    with _one_change_at_a_time(dry_run):
        entries = schedulers.find_entries(schedulers.usable_here(), needed=name)
        earlier = _installed_for(task, entries)
        if not dry_run:
            scheduler.install(job)
        setup_text.quote_edits(earlier, "would replace" if dry_run else "replaces")
        if not dry_run:
            _remove([old for old in earlier if (old.scheduler, old.name) != (name, job.name)], name)
    replaced = next((f"{old.at:%H:%M}" for old in earlier if old.at), None)
    result: Schedule = {
        "scheduler": name,
        "paths": scheduler.paths(job.name),
        "written": scheduler.texts(job),
        "removed": False,
        "replaced": replaced,
    }
    if dry_run:
        app.show(json=lambda: result, text=lambda: setup_text.planned(result))
        return
    if is_own:
        _make_folder(task)
    first_run = try_job(task, job, name, app.now)
    stopped = diagnosis.stopped_cron(runs.read(task), app.now) if name == "cron" else None
    works = not (first_run.problem or stopped)
    app.show(
        json=lambda: result,
        text=lambda: setup_text.installed(app, task, job, result, first_run.shown, works=works),
    )
    if first_run.problem:
        setup_text.warn(app, first_run.problem)
    if stopped:
        setup_text.warn(app, f"{stopped.cause} {stopped.remedy}", stopped.lines)
    _mention_pasted_lines(app, task, entries)


def _uninstall(app: AppContext, task: Task, *, dry_run: bool) -> None:
    own = schedulers.best_available()
    with _one_change_at_a_time(dry_run):
        entries = schedulers.find_entries(schedulers.usable_here(), needed=own)
        found = _installed_for(task, entries)
        if found and not dry_run:
            found = _remove(found, own)
            runs.forget(task)
        setup_text.quote_edits(found, "would remove" if dry_run else "removes")
    result: Schedule = {
        "scheduler": found[0].scheduler if found else own,
        "paths": [path for old in found for path in SCHEDULERS[old.scheduler].paths(str(old.name))],
        "written": [],
        "removed": bool(found),
        "replaced": None,
    }
    app.show(json=lambda: result, text=lambda: setup_text.removed(task, found, dry_run=dry_run))
    _mention_pasted_lines(app, task, entries)
    for entry in entries:
        if not entry.is_for(task) and (problem := diagnosis.missing_folder(entry)):
            setup_text.warn(
                app, f"Another job remains. {problem.cause} {problem.remedy}", problem.lines
            )


def _one_change_at_a_time(dry_run: bool) -> AbstractContextManager[None]:
    """Return a lock on this user's jobs. Two changes to a crontab at once would lose one."""
    return nullcontext() if dry_run or not schedulers.usable_here() else locked(user_folder())


def _installed_for(task: Task, entries: list[Entry]) -> list[Entry]:
    """Return what --install has set up for the task, in any scheduler and under any name."""
    ours = (entry for entry in entries if entry.name and entry.is_for(task))
    return list({(entry.scheduler, entry.name): entry for entry in ours}.values())


def _remove(entries: list[Entry], own: SchedulerName | None) -> list[Entry]:
    """Remove jobs, and return those that went. Only a failure in our `own` scheduler is fatal."""
    removed = []
    for entry in entries:
        try:
            SCHEDULERS[entry.scheduler].uninstall(str(entry.name))
            removed.append(entry)
        except Failure as failure:
            if entry.scheduler == own:
                raise
            terminal.warn(f"The job in {entry.scheduler} is still there: {failure.cause}")
    return removed


def _make_folder(task: Task) -> None:
    """Make a new player's folder now, so that a folder which is missing later must have gone."""
    try:
        files.make_folder(task.folder)
    except Failure as failure:
        terminal.warn(failure.cause)  # the job is installed by now


def _mention_pasted_lines(app: AppContext, task: Task, entries: list[Entry]) -> None:
    if any(entry.name is None and entry.is_for(task) for entry in entries):
        text = "A line of your own in the crontab still runs this command. To delete it:"
        setup_text.warn(app, text, ["crontab -e"])


def _refuse_on_windows(task: Task, at: time) -> None:
    if sys.platform == "win32":
        # findstr fails on no output, so the window stays open only if there is something to read.
        raise UsageError(
            "On Windows, netzero can neither schedule itself nor show a notification.",
            f"In Task Scheduler, make a daily task for {at:%H:%M} that starts cmd with:",
            f"{INDENT}/c {task.command_line()} 2>&1 | findstr . && pause",
            'In Conditions, untick "Start the task only if the computer is on AC power".',
            'In Settings, tick "Run task as soon as possible after a scheduled start is missed".',
            f"Or put `netzero {task.announcer.words}` in your PowerShell profile.",
        )
