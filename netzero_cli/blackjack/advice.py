"""What to tell the user when it is not clear who is playing, or at which table."""

import os

from netzero_cli.blackjack.current_table import (
    default_table,
    own_table,
    table_flags,
    table_screen,
    use_command,
)
from netzero_cli.blackjack.saves.defaults import DefaultsFile
from netzero_cli.blackjack.saves.tables import TableFolder, this_machines_zone
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import FileFailure, NameTaken, NotRegistered
from netzero_cli.render.screen import INDENT, Lines
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import printable
from netzero_cli.store.files import is_same_path


def not_registered(app: AppContext, table: TableFolder, name: str | None = None) -> NotRegistered:
    who = f"Nobody called {name} is" if name else "You are not"
    error = NotRegistered(f"{who} registered at this table.")
    screen = table_screen(app)
    error.advise(*other_table(app, table))
    error.advise(
        "To join this one, with your name for NAME:",
        INDENT + screen.command("blackjack register NAME"),
    )
    if table.player_ids():
        error.advise(
            "Or choose with --player NAME among:", INDENT + screen.command("blackjack players")
        )
    return error


def name_taken(app: AppContext, owner: str) -> NameTaken:
    flags = table_flags(app) | {"--player": owner}
    return NameTaken(
        f"The name {owner} is taken at this table.",
        "Choose another; or, if that is you:",
        INDENT + command_line("blackjack use", flags),
    )


def name_in_damaged_file(name: str, damaged: FileFailure) -> NameTaken:
    return NameTaken(
        f"The name {name} belongs to a player whose file cannot be read.",
        f"{damaged.path}: {damaged.reason}.",
        "Choose another name; or, if that is you, repair the file or move it away.",
    )


def two_of_that_name(name: str) -> NameTaken:
    return NameTaken(
        f"Two players at this table are called {name}.",
        "Each can play from their own home. One should change their name with `reregister NAME`.",
    )


def about_the_table(app: AppContext, table: TableFolder, *, is_new: bool) -> Lines:
    """Tell someone who is registering if the table is new, or is not their default."""
    screen = app.screen({})
    lines = []
    if is_new and is_same_path(table.path, own_table(app)):
        lines += screen.wrap("This made a new table, among your own netzero files.")
    elif is_new:
        lines += [*screen.wrap("This made a new table:"), INDENT + printable(table.path)]
    if is_new:
        lines += about_an_unknown_zone(app)
    if not is_same_path(table.path, default_table(app)):
        choose = screen.wrap("This is not your default table. To play there without --table:")
        lines += [*choose, use_command(app, table.path)]
    return lines


def about_an_unknown_zone(app: AppContext) -> Lines:
    """Say how to give a new table its zone, if this machine's is not known."""
    if this_machines_zone():
        return []
    screen = table_screen(app)
    how = "This machine's time zone is not known. To set the table's before the first hand:"
    return [*screen.wrap(how), 2 * INDENT + screen.command("blackjack table --timezone ZONE")]


def before_joining(app: AppContext, table: TableFolder) -> Lines:
    """Say which table a newcomer is about to join, before the prompt asks for their name."""
    which = "join this table" if os.path.exists(table.path) else "start a new table"
    return [f"Give a name to {which}:", INDENT + printable(table.path), *other_table(app, table)]


def other_table(app: AppContext, table: TableFolder) -> Lines:
    """Say how to return to the table where this home last registered, unless it is this one."""
    other = DefaultsFile(app.home).read().registered_at
    if other is None or is_same_path(other, table.path):
        return []
    return ["You last registered at another table. To play there:", use_command(app, other)]
