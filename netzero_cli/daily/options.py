"""The shared options that choose a game, and the files that commands with them use."""

from datetime import date

import click

from netzero_cli.cli import completion
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import HOME, OUTPUT, TEXT_OUTPUT, shared_option
from netzero_cli.daily.completion import dates
from netzero_cli.errors import UsageError

DATE = shared_option(
    "--date",
    "As 2026-12-25 or yesterday. Default: today in Chicago.",
    metavar="DATE",
    shell_complete=dates,
)
LAST_DATE = shared_option(
    "--date", "Leave out games after this day.", metavar="DATE", shell_complete=dates
)
FILE = shared_option(
    "--file",
    "One game file, outside the home and the stats.",
    metavar="PATH",
    shell_complete=completion.files,
)


def _parse_since(context: click.Context, option: click.Parameter, text: str | None) -> date | None:
    if text is None or context.resilient_parsing:
        return None
    try:
        return context.ensure_object(AppContext).parse_day(text)
    except UsageError as error:
        raise click.UsageError(f"--since: {error}") from None


SINCE = click.option(
    "--since",
    metavar="DATE",
    help="Leave out games before this day.",
    callback=_parse_since,
    shell_complete=dates,
)

ONE_GAME = (DATE, FILE, HOME, *OUTPUT)
ONE_GAME_AT_A_PROMPT = (DATE, FILE, HOME, *TEXT_OUTPUT)
MANY_GAMES = (LAST_DATE, HOME, *OUTPUT)

GAME_FILES = {"HOME/games/YYYY-MM-DD.toml": "One game of Net Zero. HOME is netzero's home folder."}
