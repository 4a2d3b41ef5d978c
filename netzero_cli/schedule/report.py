"""What a daily command has to say: one line, nothing, or an error."""

from collections.abc import Callable
from typing import NamedTuple

from netzero_cli.cli.context import AppContext
from netzero_cli.errors import NetzeroError
from netzero_cli.render.json_output import Json
from netzero_cli.render.words import printable
from netzero_cli.schedule.task import Announcer


class News(NamedTuple):
    """What a daily command has to say. `more` ends a printed line, but not a notification."""

    line: str | None
    json: Callable[[], Json]
    more: str = ""


class Report(NamedTuple):
    """The news, or the error that came in its place, and the notification that tells of it."""

    outcome: News | NetzeroError
    title: str
    text: str | None


def report_of(announcer: Announcer, find_news: Callable[[], News]) -> Report:
    """Look for news. An error gets a notification too, as nobody reads a scheduler's log."""
    try:
        news = find_news()
    except NetzeroError as error:
        return Report(error, f"{announcer.title} failed", printable(error.cause))
    return Report(news, announcer.title, news.line)


def print_report(app: AppContext, report: Report, *, notified: bool) -> None:
    """Print the news, unless the desktop has shown it, or raise the error."""
    news = report.outcome
    if isinstance(news, NetzeroError):
        raise news
    lines = [news.line + news.more] if news.line and not notified else []
    app.show(json=news.json, text=lambda: lines)
