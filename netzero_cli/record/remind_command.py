"""The remind command."""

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
        "netzero remind --check && echo due": "for scripts and prompts",
        "netzero remind --cron 19:30": "a line for your crontab",
    },
)
@click.option("--check", is_flag=True, help="Print nothing; exit 0 if the game is due, else 3.")
@click.option("--cron", metavar="HH:MM", help="Print a crontab line for this time of day.")
def remind(app: AppContext, check: bool, cron: str | None) -> None:
    """Say so if the day's game is not finished.

    The reminder tells how long is left and what streak is at stake. It writes nothing and gives
    no spoiler. With --cron it prints a line for you to add; it never edits a crontab.
    """
    if cron is not None:
        if check or app.typed & {"date", "file"}:
            raise UsageError("--cron is for each new day: leave out --check, --date and --file.")
        from netzero_cli.cli.cron import print_crontab_line

        print_crontab_line(app, cron)
        return
    game = load_game(app)
    view = game.view
    due = view is None or view.result is None
    if check:
        raise click.exceptions.Exit(0 if due else Refusal.exit_code)
    message = None
    if due:
        stakes = [] if app.path("file") else _stakes(SavedGames(app.home), game.day)
        message = text.reminder(game.screen, game.day, view, app.now, stakes)
    app.show(
        json=lambda: json_output.reminder(game.day, view, message, clock.next_deal(app.now)),
        text=lambda: [message] if message else [],
    )


def _stakes(saved_games: SavedGames, day: date) -> list[str]:
    earlier = (saved for saved in saved_games.days(newest_first=True) if saved < day)
    recent = [game.table.view() for game in islice(saved_games.read(earlier), LOOK_BACK)]
    record = summarise(reversed(recent), day)
    unbeaten = len(recent) == LOOK_BACK and record.wins == record.played
    streaks = [
        (record.days_in_a_row, "day", "at least " if record.days_in_a_row == LOOK_BACK else ""),
        (record.current_streak, "win", "at least " if unbeaten else ""),
    ]
    return [f"{bound}{count(length, noun)} in a row" for length, noun, bound in streaks if length]
