"""The command that announces the day's winner, and can do so every evening."""

import sys
from datetime import datetime, time, timedelta

from netzero_cli import clock
from netzero_cli.blackjack import json_output, table_text
from netzero_cli.blackjack.current_table import (
    current_table,
    own_table,
    table_command,
)
from netzero_cli.blackjack.options import BLACKJACK_FILES, WHOLE_TABLE
from netzero_cli.blackjack.rules.leaders import boards, winner_of
from netzero_cli.blackjack.rules.settings import Settings
from netzero_cli.blackjack.table_commands import read_table
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.schedule.announce import News, announce
from netzero_cli.schedule.options import SCHEDULE_FILES, ScheduleOptions, schedule_options
from netzero_cli.schedule.task import WINNER, Task
from netzero_cli.store.files import is_same_path

_MINUTES_A_DAY = 24 * 60


@table_command(
    WHOLE_TABLE,
    {
        "netzero blackjack winner": "once the day has closed",
        "netzero blackjack winner --install": "a notification each evening",
    },
    files=BLACKJACK_FILES | SCHEDULE_FILES,
    details="If nobody played that day, it says so on a terminal, and is silent in a script or "
    "under a scheduler. --install and --cron work as they do for `netzero remind`, at a time on "
    "the system's clock that is after closing all year. `netzero remind --status` lists the job.",
)
@schedule_options(fixed_time="just after closing")
def winner(app: AppContext, schedule: ScheduleOptions) -> None:
    """Announce the winner of the table's day that closed last."""
    if schedule.sets_up:
        _set_up(app, schedule)
    else:
        announce(
            app,
            WINNER,
            schedule,
            folder=lambda: current_table(app).path,
            find_news=lambda: _news(app),
        )


def _set_up(app: AppContext, schedule: ScheduleOptions) -> None:
    from netzero_cli.schedule.setup import set_up

    table = current_table(app)
    set_up(
        app,
        Task(WINNER, table.path),
        schedule,
        lambda: _just_after_closing(table.settings(), app.now),
        is_own=is_same_path(table.path, own_table(app)),
    )


def _news(app: AppContext) -> News:
    table, settings, everyone = read_table(app)
    today = settings.day_at(app.now)
    closed = today - timedelta(days=1)
    first = winner_of(closed, everyone.records, today)
    if first is None and sys.stderr.isatty() and not app.json:  # silent under cron, which mails it
        lines = [f"Nobody played on the day that closed last. That was {closed:%A}: see `leaders`."]
        if last := boards(everyone.players, everyone.records, today).winner:
            lines += app.screen().wrap(table_text.announcement(last), indent="")
        terminal.warn(*lines)
    line = table_text.announcement(first, unread=len(table.skipped)) if first else None
    return News(line, lambda: json_output.announcement(first, table.skipped))


def _just_after_closing(settings: Settings, now: datetime) -> time:
    """Return the first minute on the system's clock that is after closing all year round.

    The table's zone and the system's may change their clocks on different days, or never.
    """
    days = (now.date() + timedelta(days=n) for n in range(366))
    zone = clock.system_zone()
    closings = [settings.close_of(day).astimezone(zone) for day in days]
    minutes = [closing.hour * 60 + closing.minute for closing in closings]
    # Count from half a day before the first, so that 00:00 is later than 23:00.
    latest = max(
        minutes, key=lambda each: (each - minutes[0] + _MINUTES_A_DAY // 2) % _MINUTES_A_DAY
    )
    return time(*divmod((latest + 1) % _MINUTES_A_DAY, 60))
