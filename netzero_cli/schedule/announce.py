"""One run of a daily command. If a scheduler started it, it leaves a record, and may wait.

A plain `remind` may run in every new shell, so what only the others need is imported when used.
"""

import os
import time
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import NetzeroError
from netzero_cli.render.json_output import Json
from netzero_cli.render.words import printable
from netzero_cli.schedule.options import ScheduleOptions
from netzero_cli.schedule.task import Announcer, Task

PATIENCE = timedelta(minutes=30)
_POLL_SECONDS = 10


class News(NamedTuple):
    """What a daily command has to say. `more` ends a printed line, but not a notification."""

    line: str | None
    json: Callable[[], Json]
    more: str = ""


def announce(
    app: AppContext,
    announcer: Announcer,
    options: ScheduleOptions,
    *,
    folder: Callable[[], str],
    find_news: Callable[[], News],
) -> None:
    """Show the command's news, on the terminal or on the desktop."""
    if scheduler := _starting_scheduler(options):
        task = Task(announcer, folder())
        news, not_shown = _run_job(app, task, scheduler, find_news, notify=options.notify)
    else:
        news = _news_or_error(find_news)
        not_shown = _notify(announcer, news) if options.notify else None
    if not_shown:
        terminal.warn(not_shown)
    if isinstance(news, NetzeroError):
        raise news
    lines = [news.line + news.more] if news.line and (not_shown or not options.notify) else []
    app.show(json=news.json, text=lambda: lines)


def _starting_scheduler(options: ScheduleOptions) -> str | None:
    """Return the scheduler that started this run, or None if it was typed."""
    if options.started_by or not options.notify:
        return options.started_by
    # Jobs that 1.2.0 installed have no --started-by, but two schedulers say so themselves.
    if os.environ.get("SYSTEMD_EXEC_PID") == str(os.getpid()):
        return "systemd"
    return "launchd" if os.environ.get("XPC_SERVICE_NAME", "").startswith("netzero-") else None


def _run_job(
    app: AppContext, task: Task, scheduler: str, find_news: Callable[[], News], *, notify: bool
) -> tuple[News | NetzeroError, str | None]:
    """Send any notification, and record how that went. Return the news, and why none was shown."""
    from netzero_cli.schedule import runs

    started, record = app.now, runs.read(task)
    # systemd makes up a missed run at login, before there is a desktop.
    may_wait = scheduler == "systemd" and not record.greeting
    while True:
        news = _news_or_error(find_news)
        if isinstance(news, NetzeroError):
            text, problem = None, f"Its last run failed. {printable(news.cause)}"
        else:
            sentences = record.greeting or news.line, _about_folder(task, record.expects_folder)
            text, problem = " ".join(filter(None, sentences)), None
        not_shown = _notify(task.announcer, news, text, scheduler) if notify else None
        runs.save(
            task,
            ran_at=started,
            shown=notify and bool(text or problem) and not not_shown,
            problem=problem or not_shown,
            greeting=None,
            had_folder=record.had_folder or os.path.exists(task.folder),
        )
        if not (not_shown and may_wait) or clock.between(started, clock.now()) >= PATIENCE:
            return news, not_shown
        time.sleep(_POLL_SECONDS)
        app.now = clock.now()  # meanwhile, the game may be played or the day may turn


def _news_or_error(find_news: Callable[[], News]) -> News | NetzeroError:
    try:
        return find_news()
    except NetzeroError as error:
        return error


def _about_folder(task: Task, is_expected: bool) -> str | None:
    if os.path.exists(task.folder):
        return None
    gone = f"{printable(task.folder)} does not exist: see `netzero remind --status`."
    return gone if is_expected else task.how_to_start()


def _notify(
    announcer: Announcer, news: News | NetzeroError, text: str | None = None, scheduler: str = ""
) -> str | None:
    """Show the news, or `text` in its place. If that fails, return a sentence that says why."""
    from netzero_cli.cli.notify import CannotNotify, send
    from netzero_cli.schedule import desktop

    title = announcer.title
    if isinstance(news, NetzeroError):  # it is shown too, as nobody reads a scheduler's log
        title, text = f"{title} failed", printable(news.cause)
    elif not (text := text or news.line):
        return None
    try:
        if scheduler == "systemd" and not desktop.is_up():
            raise CannotNotify("no desktop was running")
        send(title, text)
    except CannotNotify as failure:
        return str(failure)
    return None
