"""The remind command, and what it says."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from netzero_cli import clock
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily import streak
from netzero_cli.daily.current_game import CurrentGame, load_game
from netzero_cli.daily.options import GAME_FILES, ONE_GAME
from netzero_cli.daily.rules.view import ROUNDS, phase_of
from netzero_cli.errors import Refusal, UsageError
from netzero_cli.render.words import duration, rough_duration
from netzero_cli.schedule.announce import News, announce
from netzero_cli.schedule.options import (
    SCHEDULE_FILES,
    ScheduleOptions,
    parse_time_of_day,
    schedule_options,
)
from netzero_cli.schedule.task import REMINDER, Task
from netzero_cli.store.files import absolute

if TYPE_CHECKING:
    from netzero_cli.record import json_types as types


@command(
    ONE_GAME,
    {
        "netzero remind": "one line, or nothing",
        "netzero remind --install 19:30": "a notification each evening",
        "netzero remind --status": "is it working",
    },
    files=GAME_FILES | SCHEDULE_FILES,
    details="It tells how long is left, and gives no spoiler. If --notify fails, it prints the "
    "line and says why. --install uses launchd, systemd or else cron, and replaces this home's "
    "earlier reminder. Add the line from --cron yourself, with `crontab -e`. Both add "
    "--started-by to the job's command, which makes it record each run for --status.",
)
@schedule_options()
@click.option("--status", is_flag=True, help="List your daily jobs, and what is wrong with any.")
@click.option("--check", is_flag=True, help="Print nothing; exit 0 if the game is due, else 3.")
def remind(app: AppContext, schedule: ScheduleOptions, status: bool, check: bool) -> None:
    """Say so if the day's game is not finished."""
    if check and schedule.notify:
        raise UsageError("--check shows nothing: leave out either it or --notify.")
    if (status or schedule.sets_up) and (check or app.file or app.date_option.given is not None):
        raise UsageError("A reminder is for each new day: leave out --check, --date and --file.")
    if status:
        _show_status(app, schedule)
    elif schedule.sets_up:
        _set_up(app, schedule)
    elif check:
        raise click.exceptions.Exit(0 if _is_due(load_game(app)) else Refusal.exit_code)
    else:
        announce(
            app,
            REMINDER,
            schedule,
            folder=lambda: absolute(app.home),
            find_news=lambda: _news(load_game(app)),
        )


def _show_status(app: AppContext, schedule: ScheduleOptions) -> None:
    from netzero_cli.schedule.status import show_status

    if schedule.sets_up or schedule.notify:
        raise UsageError("--status only lists the jobs: give it alone.")
    show_status(app)


def _set_up(app: AppContext, schedule: ScheduleOptions) -> None:
    from netzero_cli.schedule.setup import set_up

    task = Task(REMINDER, absolute(app.home))
    at = str(schedule.install if schedule.installs else schedule.cron)
    set_up(app, task, schedule, lambda: parse_time_of_day(at), is_own=True)


def _is_due(game: CurrentGame) -> bool:
    return game.view is None or game.view.result is None


def _news(game: CurrentGame) -> News:
    line = _line(game) if _is_due(game) else None
    command = game.screen.command("status" if game.view else "deal")
    more = f" Run: {command}" if game.screen.can_suggest else ""
    return News(line, lambda: _as_json(game, line and line + more), more)


def _line(game: CurrentGame) -> str:
    """Return the reminder's line, which gives no card away."""
    app, view = game.app, game.view
    left = clock.between(app.now, clock.next_deal(app.now))
    streaks = "" if app.file else _streaks(app)
    is_today = game.day == app.now.date()
    if is_today and streaks:  # they take the room of the date and the minutes, to fit 80 columns
        return f"Net Zero: {rough_duration(left)} left. {streaks}"
    state = f"is in round {view.round} of {ROUNDS}" if view else "is waiting"
    time_left = f"{duration(left)} left" if is_today else f"next deal in {duration(left)}"
    return f"Net Zero {game.day} {state}, {time_left}. {streaks}".rstrip()


def _as_json(game: CurrentGame, line: str | None) -> types.Reminder:
    next_deal = clock.next_deal(game.app.now)
    return {
        "date": game.day.isoformat(),
        "due": line is not None,
        "phase": phase_of(game.view),
        "message": line,
        "next_deal_at": next_deal.isoformat(),
        "next_deal_unix": int(next_deal.timestamp()),
    }


def _streaks(app: AppContext) -> str:
    reader = streak.StreakReader(app.home, app.now.date())
    words = streak.in_words(*reader.wins_and_days())
    app.warn_of_skipped(reader.skipped)
    return words
