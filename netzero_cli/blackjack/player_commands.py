"""The blackjack commands that join a table, or change who you are there."""

import sys

import click

from netzero_cli.blackjack.current_player import CurrentPlayer
from netzero_cli.blackjack.options import ONE_PLAYER, WHOLE_TABLE
from netzero_cli.blackjack.rules.parsing import parse_name, parse_phone
from netzero_cli.blackjack.rules.player import Player, money
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.prompt import confirm
from netzero_cli.errors import UsageError

_PHONE_IS_PUBLIC = "The other players at this table can see your phone number."


@command(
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

    A name has 1 to 32 characters in any script. From now on, commands from this home act for this
    player unless --player names another.
    """
    player = Player(parse_name(name), None if phone is None else parse_phone(phone))
    current = CurrentPlayer(app)
    current.register(player)
    zone = current.settings.timezone
    current.show(
        f"Welcome, {player.name}. Commands now act for you, unless --player names someone else. "
        f"The table's day closes at 22:00 in {zone}." + (f" {_PHONE_IS_PUBLIC}" if phone else "")
    )


@command(
    ONE_PLAYER,
    {
        "netzero blackjack reregister": "back to 1,000 ZimDolla",
        "netzero blackjack reregister Grace --yes": "under a new name, unasked",
    },
)
@click.argument("name", required=False)
@click.option("--yes", is_flag=True, help="Do not ask first. Needed when there is no terminal.")
def reregister(app: AppContext, name: str | None, yes: bool) -> None:
    """Start over with 1,000 ZimDolla.

    You leave today's board until your next hand. Days that you have already won stay won.
    """
    new_name = None if name is None else parse_name(name)
    current = CurrentPlayer(app)
    current.call_with_advice(Player.require_no_hand)
    if not yes:
        loss = (
            f"{current.player.name}'s {money(current.player.balance)} ZimDolla and today's result"
        )
        if not sys.stdin.isatty():
            raise UsageError(f"Starting over gives up {loss}. Add --yes to go ahead.")
        if not confirm(f"Give up {loss}, and start over?"):
            current.show("Nothing was changed.")
            return
    current.start_over(new_name)
    current.show(f"A fresh start, {current.player.name}.")


@command(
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
    current = CurrentPlayer(app)
    current.change(lambda player: player._replace(phone=kept))
    current.show(f"Saved {kept}. {_PHONE_IS_PUBLIC}" if kept else "Your phone number is removed.")
