"""The blackjack commands that join a table, or change who you are there."""

import sys

import click

from netzero_cli.blackjack import json_output, membership, text
from netzero_cli.blackjack.current_player import CurrentPlayer, load_player
from netzero_cli.blackjack.current_table import seat_options, table_command
from netzero_cli.blackjack.options import ONE_PLAYER, WHOLE_TABLE, player_names
from netzero_cli.blackjack.rules.parsing import parse_name, parse_phone
from netzero_cli.blackjack.rules.player import Player, money
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.prompt import confirm
from netzero_cli.errors import UsageError
from netzero_cli.render.screen import INDENT
from netzero_cli.render.words import printable

_PHONE_IS_PUBLIC = "The other players at this table can see your phone number."
_YES = click.option(
    "--yes", is_flag=True, help="Do not ask first. Needed when there is no terminal."
)


@table_command(
    WHOLE_TABLE,
    {
        "netzero blackjack register Ada": "join, with 1,000 ZimDolla",
        "netzero blackjack register Ada --phone 555-0100": "with a number",
    },
)
@click.argument("name")
@click.option("--phone", metavar="NUMBER", help="A number that the other players can see.")
def register(app: AppContext, name: str, phone: str | None) -> None:
    """Join the table with 1,000 ZimDolla.

    A name has 1 to 32 characters in any script. From now on, this home's commands at this table
    act for this player, unless --player names another.
    """
    player = Player(parse_name(name), None if phone is None else parse_phone(phone))
    current, notes = membership.register(app, player)
    if app.json and notes and seat_options(app).table.value:
        terminal.warn(*(line.strip() for line in notes))
    welcome = text.welcome(player, current.settings, app.now)
    current.show(f"{welcome} {_PHONE_IS_PUBLIC}" if phone else welcome, notes)


@table_command(
    ONE_PLAYER,
    {
        "netzero blackjack use --table club": "play there from now on",
        "netzero blackjack use Ada": "play as Ada from now on",
    },
)
@click.argument("name", required=False, shell_complete=player_names)
def use(app: AppContext, name: str | None) -> None:
    """Make a table, and a player there, your default.

    Commands then need no --table or --player. To go back to the home's own table, use it by its
    folder, HOME/blackjack.
    """
    current = load_player(app, name)
    membership.make_default(current)
    # Suggested commands now need --table or --player only to override a variable.
    current.options_to_repeat = [
        option
        for option in current.options_to_repeat
        if option is app.home_option or option.from_variable
    ]
    news = f"Commands now act for {current.player.name}, at this table:"
    current.show(news, [INDENT + printable(current.table.path)])


@table_command(
    ONE_PLAYER,
    {
        "netzero blackjack reregister": "back to 1,000 ZimDolla",
        "netzero blackjack reregister Grace --yes": "under a new name, unasked",
    },
)
@click.argument("name", required=False)
@_YES
def reregister(app: AppContext, name: str | None, yes: bool) -> None:
    """Start over with 1,000 ZimDolla.

    You leave today's board until your next hand, and the boards count the restart. Days that you
    have already won stay won.
    """
    new_name = None if name is None else parse_name(name)
    current = load_player(app)
    if _agrees(current, "start over", yes):
        membership.start_over(current, new_name)
        current.show(f"A fresh start, {current.player.name}.")


@table_command(ONE_PLAYER, {"netzero blackjack unregister": "leave the table for good"})
@_YES
def unregister(app: AppContext, yes: bool) -> None:
    """Leave the table for good.

    You leave the boards and the list of players, your name becomes free and your phone number is
    erased. Days that you have already won stay won.
    """
    current = load_player(app)
    if _agrees(current, "leave the table for good", yes):
        membership.unregister(current)
        name = current.player.name
        app.show(
            json=lambda: json_output.departure(current.player),
            text=lambda: current.screen.wrap(f"{name} has left the table.", indent=""),
        )


def _agrees(current: CurrentPlayer, action: str, yes: bool) -> bool:
    """Ask before the player gives up their money. If they say no, show what they still have."""
    current.call_with_advice(Player.require_no_hand)
    loss = f"{current.player.name}'s {money(current.player.balance)} ZimDolla and any result today"
    if not yes and not sys.stdin.isatty():
        raise UsageError(f"This gives up {loss}. To {action}, add --yes.")
    if yes or confirm(f"Give up {loss}, and {action}?"):
        return True
    current.show("Nothing was changed.")
    return False


@table_command(
    ONE_PLAYER,
    {
        "netzero blackjack phone 555-0100": "set or change it",
        "netzero blackjack phone --remove": "take it off the table",
    },
)
@click.argument("number", required=False)
@click.option("--remove", is_flag=True, help="Keep no number.")
def phone(app: AppContext, number: str | None, remove: bool) -> None:
    """Change the phone number that other players see."""
    if remove == (number is not None):
        raise UsageError("Give either a NUMBER (in quotes if it has spaces) or --remove.")
    kept = None if number is None else parse_phone(number)
    current = load_player(app)
    membership.set_phone(current, kept)
    current.show(f"Saved {kept}. {_PHONE_IS_PUBLIC}" if kept else "Your phone number is removed.")
