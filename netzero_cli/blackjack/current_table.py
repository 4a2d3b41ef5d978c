"""Choosing the table that a command acts on, and telling the player which one it is."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any

import click

from netzero_cli.blackjack.saves.defaults import OWN_TABLE, DefaultsFile
from netzero_cli.blackjack.saves.tables import TableFolder
from netzero_cli.cli import terminal
from netzero_cli.cli.command import Command, Examples, command
from netzero_cli.cli.context import AppContext, Flags, PathSetting, Setting
from netzero_cli.errors import NOTHING_CHANGED, AccessDenied, Refusal
from netzero_cli.render.screen import INDENT, Screen
from netzero_cli.render.shell import command_line
from netzero_cli.store.files import is_same_path

_HOW_TO_GET_IN = (
    "A table's players must all be able to write to its folder.",
    "Ask its owner to let a group write to it, and to add you to that group.",
    "If you have just joined the folder's group, log in again.",
)


class SeatOptions:
    """The shared options that choose a table, and a player there."""

    def __init__(self) -> None:
        self.table = PathSetting("--table", "NETZERO_TABLE")
        self.player = Setting("--player", "NETZERO_PLAYER")


def seat_options(app: AppContext) -> SeatOptions:
    return app.options(SeatOptions)


def table_flags(app: AppContext) -> Flags:
    return seat_options(app).table.repeated | app.home_flags


def current_table(app: AppContext) -> TableFolder:
    """Return the table that --table or its variable names, or else the default table."""
    return TableFolder(seat_options(app).table.value or default_table(app))


def default_table(app: AppContext) -> str:
    """Return the path of the table chosen with `use`, or else of the home's own table."""
    return DefaultsFile(app.home).read().table or own_table(app)


def own_table(app: AppContext) -> str:
    return os.path.join(app.home, OWN_TABLE)


def table_screen(app: AppContext) -> Screen:
    """Return a screen whose suggested commands act on this same table."""
    return app.screen(table_flags(app))


def use_command(app: AppContext, path: str) -> str:
    return INDENT + command_line("blackjack use", {"--table": path} | app.home_flags)


@contextmanager
def naming_the_table(app: AppContext) -> Iterator[None]:
    """Add the table's path to any refusal, and say if the table is closed to you or is missing."""
    try:
        yield
    except Refusal as refusal:
        path = current_table(app).path
        raise refusal.advise(_missing(app, path) or f"The table: {path}") from None
    except AccessDenied as error:
        path = current_table(app).path
        if not _is_denied_by(path, error):
            raise
        raise AccessDenied(path, error.reason, NOTHING_CHANGED, *_HOW_TO_GET_IN) from None
    if warning := _missing(app, current_table(app).path):
        terminal.warn(warning)


def _is_denied_by(folder: str, error: AccessDenied) -> bool:
    """Return whether access was denied to a folder, or to a file because it is in that folder."""
    is_inside = os.path.dirname(error.path) == folder
    return error.path == folder or (is_inside and not os.access(folder, os.X_OK))


def _missing(app: AppContext, path: str) -> str | None:
    if os.path.exists(path) or is_same_path(path, own_table(app)):
        return None
    return f"The table {path} does not exist. Check the path: registering would make a new one."


def table_command(
    shared: Sequence[click.Option], examples: Examples, **settings: Any
) -> Callable[[Callable[..., None]], Command]:
    """Make a command as `command` does, and run it inside `naming_the_table`."""

    def build(function: Callable[..., None]) -> Command:
        @wraps(function)
        def run(app: AppContext, **parameters: Any) -> None:
            with naming_the_table(app):
                function(app, **parameters)

        return command(shared, examples, **settings)(run)

    return build
