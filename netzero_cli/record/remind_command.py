"""The remind command."""

import os

import click

from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.options import ONE_GAME
from netzero_cli.errors import Refusal, UsageError
from netzero_cli.record import reminder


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
        message = reminder.message(game)
    app.announce(
        "Net Zero",
        message,
        notify=notify,
        json=lambda: reminder.as_json(game, message),
    )
