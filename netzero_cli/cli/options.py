"""Shared options, which work before or after the command. Their values go to the AppContext."""

from typing import Any

import click

from netzero_cli.cli import completion
from netzero_cli.cli.context import AppContext


def _store(context: click.Context, option: click.Parameter, value: object) -> None:
    app = context.ensure_object(AppContext)
    if value is True:
        app.switches.add(str(option.name))
    elif isinstance(value, str):
        app.values[str(option.name)] = value


def shared_option(flag: str, help: str, **settings: Any) -> click.Option:
    return click.Option([flag], help=help, expose_value=False, callback=_store, **settings)


JSON = shared_option("--json", "Print one line of JSON.", is_flag=True)
PLAIN = shared_option("--plain", "ASCII words only: no drawing, no emoji.", is_flag=True)
COLOR = shared_option(
    "--color",
    "When to use colour: auto (the default), always or never.",
    type=click.Choice(["auto", "always", "never"], case_sensitive=False),
    metavar="WHEN",
)
HOME = shared_option(
    "--home", "Where games are kept.", metavar="DIR", shell_complete=completion.folders
)

TEXT_OUTPUT = (PLAIN, COLOR)
OUTPUT = (JSON, *TEXT_OUTPUT)

# An alias or a wrapper may add these to any command, even one that has no use for them.
ALWAYS_ACCEPTED = (
    shared_option("--home", "", hidden=True),
    shared_option("--plain", "", hidden=True, is_flag=True),
    shared_option("--color", "", hidden=True, type=COLOR.type),
)
