"""The options that work before or after a subcommand. Each notes itself in the AppContext."""

from typing import Any

import click

from netzero_cli.cli import completion
from netzero_cli.cli.context import AppContext


def _note(context: click.Context, option: click.Parameter, value: object) -> None:
    app = context.ensure_object(AppContext)
    if isinstance(value, str) or value is True:
        app.given[str(option.name)] = str(value)


def _shared(flag: str, help: str, **settings: Any) -> click.Option:
    return click.Option([flag], help=help, expose_value=False, callback=_note, **settings)


JSON = _shared("--json", "Print one line of JSON.", is_flag=True)
PLAIN = _shared("--plain", "ASCII words only: no drawing, no emoji.", is_flag=True)
COLOR = _shared(
    "--color",
    "When to use colour: auto (the default), always or never.",
    type=click.Choice(["auto", "always", "never"], case_sensitive=False),
    metavar="WHEN",
)
HOME = _shared("--home", "Where games are kept.", metavar="DIR", shell_complete=completion.folders)
FILE = _shared(
    "--file",
    "One game file, outside the home and the stats.",
    metavar="PATH",
    shell_complete=completion.files,
)
DATE = _shared(
    "--date",
    "The day to act on, as 2026-12-25 or yesterday. Default: today in Chicago.",
    metavar="DATE",
    shell_complete=completion.dates,
)
UNTIL = _shared(
    "--date", "Leave out games after this day.", metavar="DATE", shell_complete=completion.dates
)
TABLE = _shared(
    "--table",
    "The table's folder. Default: blackjack, in the home.",
    metavar="DIR",
    shell_complete=completion.folders,
)
PLAYER = _shared(
    "--player",
    "Who is playing. Default: whoever last registered from this home.",
    metavar="NAME",
    shell_complete=completion.players,
)

LOOK = (PLAIN, COLOR)
OUTPUT = (JSON, *LOOK)
GAME = (DATE, FILE, HOME, *OUTPUT)
# Commands about the whole table take --player only so that an alias may always add it.
BLACKJACK_TABLE = (TABLE, _shared("--player", "", hidden=True), HOME, *OUTPUT)

# An alias or a wrapper may add these to any command, even one that has no use for them.
ALWAYS_ACCEPTED = (
    _shared("--home", "", hidden=True),
    _shared("--plain", "", hidden=True, is_flag=True),
    _shared("--color", "", hidden=True, type=COLOR.type),
)
