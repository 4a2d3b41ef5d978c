"""The remind command, and what it says."""

from __future__ import annotations

import os
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

import click

from netzero_cli import clock
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.current_game import CurrentGame, load_game
from netzero_cli.daily.options import GAME_FILES, ONE_GAME
from netzero_cli.daily.rules.view import ROUNDS, phase_of
from netzero_cli.daily.saves import SavedGames
from netzero_cli.dates import Period, parse_time_of_day
from netzero_cli.errors import FileFailure, Refusal, UsageError
from netzero_cli.record.rules.stats import (
    RecordedGame,
    counts_from,
    days_in_a_row,
    streak_order,
    win_streaks,
)
from netzero_cli.record.rules.website import WebsiteRecord
from netzero_cli.record.saves import WEBSITE, website_path
from netzero_cli.render.words import count, duration
from netzero_cli.schedule.options import NOTIFY, SCHEDULE_DRY_RUN, SCHEDULE_FILES, UNINSTALL

if TYPE_CHECKING:
    from netzero_cli.record import json_types as types

# A reminder may run in every new shell, so it follows a streak back no further than this.
LOOK_BACK = 30
_TITLE = "Net Zero"
_SHORTEST_STREAK = 2


@command(
    ONE_GAME,
    {
        "netzero remind": "one line, or nothing",
        "netzero remind --install 19:30": "a notification each evening",
        "netzero remind --check": "just an exit code, for scripts",
    },
    files=GAME_FILES | SCHEDULE_FILES,
    details="It tells how long is left, and gives no spoiler. If --notify fails, it prints the "
    "line and says why. --install uses launchd, systemd or else cron, and replaces this home's "
    "earlier reminder. Add the line from --cron yourself, with `crontab -e`.",
)
@click.option("--install", metavar="HH:MM", help="Set up a daily notification at this time.")
@UNINSTALL
@SCHEDULE_DRY_RUN
@click.option("--check", is_flag=True, help="Print nothing; exit 0 if the game is due, else 3.")
@NOTIFY
@click.option("--cron", metavar="HH:MM", help="Print a crontab line for this time of day.")
def remind(
    app: AppContext,
    install: str | None,
    uninstall: bool,
    dry_run: bool,
    check: bool,
    notify: bool,
    cron: str | None,
) -> None:
    """Say so if the day's game is not finished."""
    if check and notify:
        raise UsageError("--check shows nothing: leave out either it or --notify.")
    if cron is not None or install is not None or uninstall or dry_run:
        if check or app.file or app.date_option.given is not None:
            raise UsageError(
                "A reminder is for each new day: leave out --check, --date and --file."
            )
        from netzero_cli.schedule.job import Task
        from netzero_cli.schedule.setup import schedule

        schedule(
            app,
            Task(_TITLE, "remind", "--home", os.path.abspath(app.home)),
            lambda: parse_time_of_day(install or cron or ""),
            crontab_line=cron is not None,
            install=install is not None,
            uninstall=uninstall,
            dry_run=dry_run,
            notify=notify,
        )
        return
    with app.announcing_failure(_TITLE, notify=notify):
        game = load_game(app)
        due = game.view is None or game.view.result is None
        if check:
            raise click.exceptions.Exit(0 if due else Refusal.exit_code)
        line = _line(game) if due else None
    run = f" Run: {game.screen.command('status' if game.view else 'deal')}"
    app.announce(
        _TITLE, line, more=run, notify=notify, json=lambda: _as_json(game, line and line + run)
    )


def _line(game: CurrentGame) -> str:
    """What there is to say, with no card given away."""
    app, view = game.app, game.view
    state = f"is in round {view.round} of {ROUNDS}" if view else "is waiting"
    left = duration(clock.between(app.now, clock.next_deal(app.now)))
    time_left = f"{left} left" if game.day == app.now.date() else f"next deal in {left}"
    streaks = "" if app.file else " and ".join(_streaks(app))
    return f"Net Zero {game.day} {state}, {time_left}." + (
        streaks and f" So far, {streaks} in a row."
    )


def _as_json(game: CurrentGame, line: str | None) -> types.Reminder:
    return {
        "date": game.day.isoformat(),
        "due": line is not None,
        "phase": phase_of(game.view),
        "message": line,
        "next_deal_at": clock.next_deal(game.app.now).isoformat(),
    }


def _streaks(app: AppContext) -> list[str]:
    """The streaks that `stats` would give, or "at least" that many if they go back too far."""
    games, latest_unread = _recent_games(app)
    now = app.now.date()
    days = days_in_a_row({game.date for game in games if game.places}, app.day)
    website = _website_record(app, after=latest_unread)
    if latest_unread:  # a game played early may come before it in the streak
        games = [game for game in games if streak_order(game, now)[0] > latest_unread]
    wins = win_streaks(games, website, now).current
    unbeaten = not website and all(game.place in (1, None) for game in games)
    runs = (("day", days, days == LOOK_BACK), ("win", wins, unbeaten))
    return [
        ("at least " if latest_unread and may_go_on else "") + count(length, noun)
        for noun, length, may_go_on in runs
        if length >= _SHORTEST_STREAK
    ]


def _recent_games(app: AppContext) -> tuple[list[RecordedGame], date | None]:
    """The last LOOK_BACK games and any played early, and the date of the latest one left unread."""
    saved_games = SavedGames(app.home)
    days = saved_games.days(Period(last=app.named_day), newest_first=True)
    wanted, earlier = [], 0
    while earlier < LOOK_BACK and (day := next(days, None)):
        wanted.append(day)
        earlier += day < app.day
    games = [RecordedGame.of(g.table.view(), g.played_at) for g in saved_games.read(wanted)]
    return games, next(days, None)


def _website_record(app: AppContext, *, after: date | None) -> WebsiteRecord | None:
    """The website's record, if it was imported within the days that are looked at."""
    with suppress(FileFailure):  # `stats` reports it
        record = WEBSITE.read(website_path(app.home))
        if record and record.date <= (app.named_day or date.max):
            is_recent = after is None or after < counts_from(record.date, app.now.date())
            return record if is_recent else None
    return None
