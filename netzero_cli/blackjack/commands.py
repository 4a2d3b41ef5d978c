"""The blackjack commands. Each imports the rules when it runs, so that Net Zero never does."""

import sys
from typing import TYPE_CHECKING

import click

from netzero_cli.blackjack import table_commands as boards
from netzero_cli.cli import options
from netzero_cli.cli.command import Command, Group, command
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import NotRegistered, UsageError

if TYPE_CHECKING:
    from netzero_cli.blackjack.current_player import CurrentPlayer

_OPTIONS = (options.TABLE, options.PLAYER, options.HOME, *options.OUTPUT)
_PHONE_IS_PUBLIC = "The other players at this table can see your phone number."


def _current(app: AppContext) -> "CurrentPlayer":
    from netzero_cli.blackjack.current_player import CurrentPlayer

    return CurrentPlayer(app)


def _play(app: AppContext, move: str, bet: int | None = None) -> None:
    current = _current(app)
    current.play(move, bet)
    current.show()


@command(
    options.BLACKJACK_TABLE,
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
    from netzero_cli.blackjack.rules.parsing import parse_name, parse_phone
    from netzero_cli.blackjack.rules.player import Player

    player = Player(parse_name(name), None if phone is None else parse_phone(phone))
    current = _current(app)
    current.register(player)
    zone = current.settings.timezone
    current.show(
        f"Welcome, {player.name}. Commands now act for you, unless --player names someone else. "
        f"The table's day closes at 22:00 in {zone}." + (f" {_PHONE_IS_PUBLIC}" if phone else "")
    )


@command(
    _OPTIONS,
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
    from netzero_cli.blackjack.rules.parsing import parse_name
    from netzero_cli.blackjack.rules.player import Player, money
    from netzero_cli.cli.prompt import confirm

    new_name = None if name is None else parse_name(name)
    current = _current(app)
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
    _OPTIONS,
    {
        "netzero blackjack phone 555-0100": "set or change it",
        "netzero blackjack phone --remove": "take it off the table",
    },
)
@click.argument("number", required=False)
@click.option("--remove", is_flag=True, help="Keep no number.")
def phone(app: AppContext, number: str | None, remove: bool) -> None:
    """Change the phone number that other players see."""
    from netzero_cli.blackjack.rules.parsing import parse_phone

    if remove == (number is not None):
        raise UsageError("Give either a NUMBER (in quotes if it has spaces) or --remove.")
    kept = None if number is None else parse_phone(number)
    current = _current(app)
    current.change(lambda player: player._replace(phone=kept))
    current.show(f"Saved {kept}. {_PHONE_IS_PUBLIC}" if kept else "Your phone number is removed.")


# A negative amount is to be refused as a bet, not as an unknown option.
@command(
    _OPTIONS,
    {"netzero blackjack bet 25": "stake 25 on each hand"},
    context_settings={"ignore_unknown_options": True},
)
@click.argument("amount")
def bet(app: AppContext, amount: str) -> None:
    """Set your stake for the next hands.

    A bet is whole ZimDolla, from 1 up to your balance.
    """
    from netzero_cli.blackjack.rules.parsing import parse_amount

    stake = parse_amount(amount)
    current = _current(app)
    current.change(lambda player: player.with_bet(stake))
    current.show(f"Your stake is {stake:,} a hand.")


@command(
    _OPTIONS,
    {
        "netzero blackjack deal --bet 25": "set the stake and deal",
        "netzero blackjack deal": "again, at the same stake",
    },
)
@click.option("--bet", "amount", metavar="AMOUNT", help="Set your stake first.")
def deal(app: AppContext, amount: str | None) -> None:
    """Deal a hand: get nearer 21 than the dealer.

    Six decks are shuffled for each hand. The dealer stands on every 17, and a natural (21 in two
    cards) pays 3 to 2. There is no split or surrender.
    """
    from netzero_cli.blackjack.rules.parsing import parse_amount

    _play(app, "deal", None if amount is None else parse_amount(amount))


@command(_OPTIONS, {"netzero blackjack insurance no": "when the dealer shows an ace"})
@click.argument("answer", type=click.Choice(["yes", "no"], case_sensitive=False), metavar="yes|no")
def insurance(app: AppContext, answer: str) -> None:
    """Take or refuse insurance against a dealer's natural.

    It costs half your bet, and pays 2 to 1.
    """
    _play(app, f"insurance {answer}")


def _plain_move(name: str, note: str, help: str) -> Command:
    build = command(_OPTIONS, {f"netzero blackjack {name}": note}, name=name, help=help)
    return build(lambda app: _play(app, name))


hit = _plain_move("hit", "21 stands by itself; more is bust", "Take another card.")
stand = _plain_move("stand", "the dealer draws to 16", "Keep your cards and let the dealer play.")
double = _plain_move("double", "on your first two cards", "Double your bet for one last card.")


@command(_OPTIONS, {"netzero blackjack leave": "your money is kept"})
def leave(app: AppContext) -> None:
    """Take your stake off the table and see the day's net."""
    current = _current(app)
    current.change(lambda player: player.without_bet())
    current.show("You have left the table. Your money will be here when you come back.")


@command(_OPTIONS, {"netzero blackjack status": "where was I?"})
def status(app: AppContext) -> None:
    """Show the hand in play, or the last one."""
    _current(app).show()


@command(_OPTIONS, {"netzero blackjack hint": "during a hand"})
def hint(app: AppContext) -> None:
    """Show the exact expected return of each move.

    Returns are per unit of the first bet, for the very cards on the table.
    """
    from netzero_cli.blackjack import json_output as blackjack_json
    from netzero_cli.blackjack import text as blackjack
    from netzero_cli.blackjack.rules.odds import returns

    current = _current(app)
    advice = current.call_with_advice(returns)
    app.show(
        json=lambda: blackjack_json.hint(advice),
        text=lambda: blackjack.hint(current.screen, current.player, advice),
    )


@command(
    (options.TABLE, options.PLAYER, options.HOME, *options.LOOK),
    {"netzero blackjack play": "hand after hand, until you quit"},
)
def play(app: AppContext) -> None:
    """Play blackjack at a prompt.

    Between hands, type an amount to deal for it, or press Enter for the same stake. In a hand,
    answer h, s or d (y or n to insurance), ? for a hint, or q to quit. Each step is saved.
    """
    from netzero_cli.blackjack.interactive import play

    play(_current(app))


@click.group(
    cls=Group,
    shared=_OPTIONS,
    examples={
        "netzero blackjack register Ada": "join, with 1,000 ZimDolla",
        "netzero blackjack deal --bet 25": "then hit, stand or double",
    },
    sections={
        "A hand": [deal, hit, stand, double, insurance, status],
        "Also": [play, hint, bet, leave],
        "Players": [register, reregister, phone, boards.players],
        "Table": [boards.leaders, boards.winner, boards.table],
    },
)
@click.pass_context
def blackjack(context: click.Context) -> None:
    """Play blackjack for ZimDolla, with leaderboards.

    ZimDolla are play money. Several players, and several accounts, can share one table; its day
    closes at 22:00. With no command, this shows your status.
    """
    if context.invoked_subcommand is None:
        app = context.ensure_object(AppContext)
        try:
            _current(app).show()
        except NotRegistered:
            if app.json or app.setting("player"):
                raise
            click.echo(context.get_help())
