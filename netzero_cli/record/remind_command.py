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
from netzero_cli.daily.options import ONE_GAME
from netzero_cli.daily.rules.view import ROUNDS, phase_of
from netzero_cli.daily.saves import SavedGames
from netzero_cli.dates import Period
from netzero_cli.errors import FileFailure, Refusal, UsageError
from netzero_cli.record.rules.stats import RecordedGame, days_in_a_row, streak_order, win_streaks
from netzero_cli.record.rules.website import WebsiteRecord
from netzero_cli.record.saves import WEBSITE, website_path
from netzero_cli.render.words import count, duration

if TYPE_CHECKING:
    from netzero_cli.record import json_types as types

# A reminder may run in every new shell, so it follows a streak back no further than this.
LOOK_BACK = 30


@command(
    ONE_GAME,
    {
        "netzero remind": "one line, or nothing",
        "netzero remind --check": "just an exit code, for scripts",
        "netzero remind --cron 19:30 --notify": "a line for your crontab",
    },
)
@click.option("--check", is_flag=True, help="Print nothing; exit 0 if the game is due, else 3.")
@click.option("--notify", is_flag=True, help="Show a desktop notification in place of the line.")
@click.option("--cron", metavar="HH:MM", help="Print a crontab line for this time of day.")
def remind(app: AppContext, check: bool, notify: bool, cron: str | None) -> None:
    """Say so if the day's game is not finished.

    It tells how long is left, and gives no spoiler. If --notify fails, it prints the line and says
    why. Add the line from --cron with `crontab -e`.
    """
    if check and notify:
        raise UsageError("--check shows nothing: leave out either it or --notify.")
    if cron is not None:
        if check or app.file or app.date_option.given is not None:
            raise UsageError("--cron is for each new day: leave out --check, --date and --file.")
        from netzero_cli.cli.cron import parse_time_of_day, print_crontab_line

        home = {"--home": os.path.abspath(app.home)}
        print_crontab_line(app, parse_time_of_day(cron), "remind", home, notify=notify)
        return
    game = load_game(app)
    view = game.view
    due = view is None or view.result is None
    if check:
        raise click.exceptions.Exit(0 if due else Refusal.exit_code)
    message = None
    if due:
        message = _message(game)
    app.announce(
        "Net Zero",
        message,
        notify=notify,
        json=lambda: _as_json(game, message),
    )


def _message(game: CurrentGame) -> str:
    """One line that gives no card away."""
    app, view = game.app, game.view
    state = f"is in round {view.round} of {ROUNDS}" if view else "is waiting"
    left = duration(clock.between(app.now, clock.next_deal(app.now)))
    time_left = f"{left} left" if game.day == app.now.date() else f"next deal in {left}"
    streaks = [] if app.file else _streaks(app)
    command = game.screen.command("status" if view else "deal")
    return " ".join([f"Net Zero {game.day} {state}, {time_left}.", *streaks, f"Run: {command}"])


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
    days = days_in_a_row({game.date for game in games if game.places}, app.day)
    website = _website_record(app, after=latest_unread)
    if latest_unread:  # a game played early may come before it in the streak
        games = [game for game in games if streak_order(game)[0] > latest_unread]
    wins = win_streaks(games, website).current
    unbeaten = not website and all(game.place in (1, None) for game in games)

    # Skipping a day ends the run of days, but never the run of wins.
    sentences = []
    if days:
        bound = "at least " if latest_unread and days == LOOK_BACK else ""
        sentences.append(f"At stake: {bound}{count(days, 'day')} in a row.")
    if wins:
        bound = "at least " if latest_unread and unbeaten else ""
        sentences.append(f"You are on {bound}{count(wins, 'win')} in a row.")
    return sentences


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
        if record and (after or date.min) < record.date <= (app.named_day or date.max):
            return record
    return None
