"""Shared options, which work before or after the command. Their values go to the AppContext."""

from collections.abc import Callable
from typing import Any

import click

from netzero_cli.cli import completion, terminal
from netzero_cli.cli.context import AppContext, Setting

Store = Callable[[AppContext, Any], None]


def shared_option(
    flag: str, help: str, store: Store, *aliases: str, **settings: Any
) -> click.Option:
    """Make an option that, if it is given, calls `store` to put its value in the AppContext."""

    def callback(context: click.Context, option: click.Parameter, value: object) -> None:
        if value is not None and value is not False:
            app = context.ensure_object(AppContext)
            app.given_options.add(flag)
            store(app, value)

    return click.Option(
        [flag, *aliases], help=help, expose_value=False, callback=callback, **settings
    )


def printing_option(
    flags: list[str], help: str, text: Callable[[click.Context], str]
) -> click.Option:
    """Make a flag that prints some text and exits.

    Click's own --help and --version look for translations, which would slow down every move.
    """

    def callback(context: click.Context, option: click.Parameter, given: bool) -> None:
        if given and not context.resilient_parsing:
            terminal.write([text(context)])
            context.exit()

    return click.Option(
        flags, help=help, is_flag=True, is_eager=True, expose_value=False, callback=callback
    )


def into(setting: Callable[[AppContext], Setting]) -> Store:
    """Make a `store` function that puts an option's text in a Setting."""

    def store(app: AppContext, text: str) -> None:
        setting(app).given = text

    return store


def _store_json(app: AppContext, on: bool) -> None:
    app.json = on


def _store_plain(app: AppContext, on: bool) -> None:
    app.plain = on


def _store_color(app: AppContext, when: str) -> None:
    app.color = when


_store_home = into(lambda app: app.home_option)

HELP = printing_option(["-h", "--help"], "Show the help and exit.", click.Context.get_help)
JSON = shared_option("--json", "Print one line of JSON.", _store_json, is_flag=True)
PLAIN = shared_option(
    "--plain", "ASCII words only: no drawing, no emoji.", _store_plain, is_flag=True
)
COLOR = shared_option(
    "--color",
    "Colour: auto (the default), always or never.",
    _store_color,
    type=click.Choice(["auto", "always", "never"], case_sensitive=False),
    metavar="WHEN",
)
HOME = shared_option(
    "--home", "Where games are kept.", _store_home, metavar="DIR", shell_complete=completion.folders
)

CSV = click.option("--csv", "as_csv", is_flag=True, help="Print CSV in UTF-8, with a header.")
COPY = click.option("--copy", is_flag=True, help="Also put the text on the clipboard.")
DRY_RUN = click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
AFTER_A_DRY_RUN = "Nothing was changed. Run it without --dry-run to go ahead."

TEXT_OUTPUT = (PLAIN, COLOR)
OUTPUT = (JSON, *TEXT_OUTPUT)

# An alias or a wrapper may add these to any command, even one that has no use for them.
ALWAYS_ACCEPTED = (
    shared_option("--home", "", _store_home, hidden=True),
    shared_option("--plain", "", _store_plain, hidden=True, is_flag=True),
    shared_option("--color", "", _store_color, hidden=True, type=COLOR.type),
)
