"""The options that choose a period, for every command about many days."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from itertools import islice

import click

from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext, Flags, Setting
from netzero_cli.cli.options import HOME, OUTPUT, into, shared_option
from netzero_cli.daily.options import complete_dates, date_option
from netzero_cli.daily.saves import SavedGame, SavedGames
from netzero_cli.dates import FIRST_YEAR, Period
from netzero_cli.errors import UsageError
from netzero_cli.render.screen import Lines
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import long_date


class PeriodOptions:
    """What --week, --month, --since and --last asked for."""

    def __init__(self) -> None:
        self.week = False
        self.month = False
        self.since = Setting("--since")
        self.last: int | None = None
        self.warned = False  # a command may ask for its period several times

    @property
    def any_given(self) -> bool:
        return self.week or self.month or self.since.given is not None or self.last is not None


def period_options(app: AppContext) -> PeriodOptions:
    return app.options(PeriodOptions)


def _store_week(app: AppContext, on: bool) -> None:
    period_options(app).week = on


def _store_month(app: AppContext, on: bool) -> None:
    period_options(app).month = on


def _store_last(app: AppContext, number: int) -> None:
    period_options(app).last = number


PERIOD = (
    shared_option("--week", "Only this week in Chicago, from Monday.", _store_week, is_flag=True),
    shared_option("--month", "Only this month in Chicago.", _store_month, is_flag=True),
    shared_option(
        "--since",
        "Only from this day on.",
        into(lambda app: period_options(app).since),
        "--from",
        metavar="DATE",
        shell_complete=complete_dates,
    ),
    shared_option(
        "--last",
        "Only the latest N dates that have a game or a result.",
        _store_last,
        type=click.IntRange(1, 10**7),
        metavar="N",
    ),
)
LAST_DAY = date_option("Only up to this day, and its week or month.")
MANY_DAYS = (*PERIOD, LAST_DAY, HOME, *OUTPUT)


def first_day_given(app: AppContext) -> date | None:
    """Return the day that --since names. Fail if more than one option gives a first day."""
    options = period_options(app)
    since = app.day_of(options.since)
    if options.week + options.month + bool(since) > 1:
        raise UsageError("Give only one of --week, --month and --since.")
    return since


def chosen_period(app: AppContext) -> Period:
    """Return the days that the options allow, before --last picks among them."""
    options = period_options(app)
    since = first_day_given(app)
    if since and app.named_day and app.named_day < since and not options.warned:
        options.warned = True
        terminal.warn(
            f"The period ends before it starts: --since is {long_date(since)},",
            f"but {app.date_option.source} is {long_date(app.named_day)}. Change one of them.",
        )
    if not (options.week or options.month):
        return Period(since, app.named_day)
    whole = Period.week_of(app.day) if options.week else Period.month_of(app.day)
    return Period(whole.first, app.named_day or whole.last)


def narrowed_to_last(app: AppContext, period: Period, newest_first: Iterable[date]) -> Period:
    """Apply --last, given the period's dates that have something to count."""
    last = period_options(app).last
    latest = list(islice(newest_first, last)) if last else []
    return Period(latest[-1], period.last) if latest else period


def chosen_games(
    app: AppContext, saved_games: SavedGames, last: int | None, counts: Callable[[SavedGame], bool]
) -> Iterable[SavedGame]:
    """Return the period's games that `counts` accepts, or the `last` few of them, oldest first."""
    days = saved_games.days(chosen_period(app), newest_first=last is not None)
    games = filter(counts, saved_games.read(days))
    return list(islice(games, last))[::-1] if last else games


def how_to_see_the_one_before(app: AppContext, words: str, flags: Flags) -> Lines:
    """Suggest the command `words` for the previous week or month, for when this one is empty."""
    options = period_options(app)
    if not (options.week or options.month):
        return []
    first = chosen_period(app).first
    assert first
    if first <= date(FIRST_YEAR, 1, 1):
        return []
    unit = "week" if options.week else "month"
    line = command_line(f"{words} --{unit}", {"--date": str(first - timedelta(days=1))} | flags)
    return app.screen({}).annotated({line: f"the {unit} before"})
