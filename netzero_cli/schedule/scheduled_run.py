"""A run that a scheduler has started. It leaves a record, and may wait for the desktop."""

import os
import time
from collections.abc import Callable
from datetime import timedelta

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.notify import CannotNotify, send
from netzero_cli.errors import NetzeroError
from netzero_cli.render.words import printable
from netzero_cli.schedule import desktop, runs
from netzero_cli.schedule.report import News, Report, print_report, report_of
from netzero_cli.schedule.task import Task

PATIENCE = timedelta(minutes=30)
_POLL_SECONDS = 10


def run_job(
    app: AppContext, task: Task, scheduler: str, find_news: Callable[[], News], *, notify: bool
) -> None:
    """Show the news, and record how that went."""
    started, greeting = app.now, runs.read(task).greeting
    # systemd makes up a missed run at login, before there is a desktop.
    may_wait = scheduler == "systemd" and not greeting
    while True:
        report = _report(task, find_news, greeting)
        notified, not_shown = False, None
        if notify and report.text:
            not_shown = _try_to_notify(report.title, report.text, scheduler)
            notified = not_shown is None
        problem = not_shown
        if isinstance(report.outcome, NetzeroError):
            problem = f"Its last run failed. {printable(report.outcome.cause)}"
        runs.save(task, ran_at=started, shown=notified, problem=problem, greeting=None)
        if not (not_shown and may_wait) or clock.between(started, clock.now()) >= PATIENCE:
            break
        time.sleep(_POLL_SECONDS)
        app.now = clock.now()  # meanwhile, the game may be played or the day may turn
    if not_shown:
        terminal.warn(not_shown)
    print_report(app, report, notified=notified)


def _report(task: Task, find_news: Callable[[], News], greeting: str | None) -> Report:
    report = report_of(task.announcer, find_news)
    if isinstance(report.outcome, NetzeroError):
        return report
    sentences = [greeting or report.text]
    if not os.path.exists(task.folder):
        sentences += [f"{printable(task.folder)} does not exist: see `netzero remind --status`."]
    return report._replace(text=" ".join(filter(None, sentences)))


def _try_to_notify(title: str, text: str, scheduler: str) -> str | None:
    """Show a notification, or return a sentence that says why none was shown."""
    try:
        if scheduler == "systemd" and not desktop.is_up():
            raise CannotNotify("no desktop was running")
        send(title, text)
    except CannotNotify as failure:
        return str(failure)
    return None
