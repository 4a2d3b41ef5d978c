"""The remind command."""

import os
from datetime import date
from itertools import islice

import click

from netzero_cli import clock
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.options import ONE_GAME
from netzero_cli.daily.saves import SavedGames
from netzero_cli.errors import Refusal, UsageError
from netzero_cli.record import json_output, text
from netzero_cli.record.rules.stats import summarise
from netzero_cli.render.words import count

# A reminder may run at every shell prompt, so it follows a streak back no further than this.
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

    The reminder tells how long is left, and your streaks. It writes nothing and gives no spoiler.
    If --notify cannot reach the desktop, it prints the line and says why. --cron prints a line for
    you to add with `crontab -e`; it never edits a crontab.
    """
    if check and notify:
        raise UsageError("--check shows nothing: leave out either it or --notify.")
    if cron is not None:
        if check or app.typed & {"date", "file"}:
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
        streaks = [] if app.path("file") else _streaks(SavedGames(app.home), game.day)
        message = text.reminder(game.screen, game.day, view, app.now, streaks)
    app.announce(
        "Net Zero",
        message,
        notify=notify,
        json=lambda: json_output.reminder(game.day, view, message, clock.next_deal(app.now)),
    )


def _streaks(saved_games: SavedGames, day: date) -> list[str]:
    earlier = (saved for saved in saved_games.days(newest_first=True) if saved < day)
    recent = [game.table.view() for game in islice(saved_games.read(earlier), LOOK_BACK)]
    record = summarise(reversed(recent), day)
    unbeaten = len(recent) == LOOK_BACK and record.wins == record.played
    days = "at least " * (record.days_in_a_row == LOOK_BACK) + count(record.days_in_a_row, "day")
    wins = "at least " * unbeaten + count(record.current_streak, "win")
    # Skipping a day ends the run of days, but never the run of wins.
    return [
        *([f"At stake: {days} in a row."] if record.days_in_a_row else []),
        *([f"You are on {wins} in a row."] if record.current_streak else []),
    ]
