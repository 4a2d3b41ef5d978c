"""One run of a daily command, whether it was typed or a scheduler started it."""

import os
from collections.abc import Callable

from netzero_cli.cli.context import AppContext
from netzero_cli.schedule.options import DailyOptions
from netzero_cli.schedule.report import News, print_report, report_of
from netzero_cli.schedule.task import Announcer, Task


def announce(
    app: AppContext,
    announcer: Announcer,
    options: DailyOptions,
    *,
    folder: Callable[[], str],
    find_news: Callable[[], News],
) -> None:
    """Show the command's news, on the terminal or on the desktop."""
    if scheduler := _starting_scheduler(options):
        from netzero_cli.schedule.scheduled_run import run_job

        run_job(app, Task(announcer, folder()), scheduler, find_news, notify=options.notify)
        return
    report, notified = report_of(announcer, find_news), False
    if options.notify and report.text:
        from netzero_cli.cli.notify import notify

        notified = notify(report.title, report.text)
    print_report(app, report, notified=notified)


def _starting_scheduler(options: DailyOptions) -> str | None:
    """Return the scheduler that started this run, or None if it was typed."""
    if options.started_by or not options.notify:
        return options.started_by
    # Jobs that 1.2.0 installed have no --started-by, but two schedulers say so themselves.
    if os.environ.get("SYSTEMD_EXEC_PID") == str(os.getpid()):
        return "systemd"
    return "launchd" if os.environ.get("XPC_SERVICE_NAME", "").startswith("netzero-") else None
