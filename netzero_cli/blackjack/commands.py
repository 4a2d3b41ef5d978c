"""The `blackjack` group, and its commands that bet on and play a hand."""

import click

from netzero_cli.blackjack import advice, json_output, text
from netzero_cli.blackjack.current_player import load_player
from netzero_cli.blackjack.current_table import (
    current_table,
    naming_the_table,
    seat_options,
    table_command,
)
from netzero_cli.blackjack.options import BLACKJACK_FILES, ONE_PLAYER, ONE_PLAYER_AT_A_PROMPT
from netzero_cli.blackjack.rules.parsing import parse_stake
from netzero_cli.blackjack.rules.player import Move, Stake
from netzero_cli.cli import terminal
from netzero_cli.cli.command import Group
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import NotRegistered
from netzero_cli.keyboards import narrowed


def _play(app: AppContext, move: Move, stake: Stake | None = None) -> None:
    current = load_player(app)
    current.play(move, stake)
    current.show()


# Unknown options are let through, so that -5 is refused as a bet and not as an option.
@table_command(
    ONE_PLAYER,
    {"netzero blackjack bet 25": "stake 25 on each hand", "netzero blackjack bet all": "or half"},
    context_settings={"ignore_unknown_options": True},
)
@click.argument("amount")
def bet(app: AppContext, amount: str) -> None:
    """Set your stake for the next hands.

    A bet is whole ZimDolla, from 1 up to your balance. `all` and `half` are that much of your
    balance now, rounded down. None goes above the table's limit, if it has one.
    """
    stake = parse_stake(amount)
    current = load_player(app)
    current.change(lambda player: player.with_bet(stake, current.settings.max_bet))
    current.show(f"Your stake is {current.player.bet:,} a hand.")


@table_command(
    ONE_PLAYER,
    {
        "netzero blackjack deal --bet 25": "set the stake and deal",
        "netzero blackjack deal": "again, at the same stake",
    },
)
@click.option(
    "--bet", "amount", metavar="AMOUNT", help="Set your stake first: a number, all or half."
)
def deal(app: AppContext, amount: str | None) -> None:
    """Deal a hand: get nearer 21 than the dealer.

    Six decks are shuffled for each hand. The dealer stands on every 17, and a natural (21 in two
    cards) pays 3 to 2. There is no split or surrender.
    """
    _play(app, "deal", None if amount is None else parse_stake(amount))


@table_command(
    ONE_PLAYER,
    {"netzero blackjack insurance no": "when the dealer shows an ace"},
    context_settings={"token_normalize_func": narrowed},
)
@click.argument("answer", type=click.Choice(["yes", "no"], case_sensitive=False), metavar="yes|no")
def insurance(app: AppContext, answer: str) -> None:
    """Take or refuse insurance against a dealer's natural.

    It costs half your bet, and pays 2 to 1.
    """
    _play(app, "insurance yes" if answer == "yes" else "insurance no")


@table_command(ONE_PLAYER, {"netzero blackjack hit": "21 stands by itself, and more is bust"})
def hit(app: AppContext) -> None:
    """Take another card."""
    _play(app, "hit")


@table_command(ONE_PLAYER, {"netzero blackjack stand": "the dealer draws to 16"})
def stand(app: AppContext) -> None:
    """Keep your cards and let the dealer play."""
    _play(app, "stand")


@table_command(ONE_PLAYER, {"netzero blackjack double": "on your first two cards"})
def double(app: AppContext) -> None:
    """Double your bet for one last card."""
    _play(app, "double")


@table_command(ONE_PLAYER, {"netzero blackjack leave": "your money is kept"})
def leave(app: AppContext) -> None:
    """Take your stake off the table and see the day's net."""
    current = load_player(app)
    current.change(lambda player: player.without_bet())
    current.show("Your stake is off the table. Your money will be here when you come back.")


@table_command(ONE_PLAYER, {"netzero blackjack status": "your hand and your balance"})
def status(app: AppContext) -> None:
    """Show the hand in play, or the last one."""
    load_player(app).show()


@table_command(ONE_PLAYER, {"netzero blackjack hint": "during a hand"})
def hint(app: AppContext) -> None:
    """Show the exact expected return of each move.

    Returns are per unit of the first bet, for the very cards on the table.
    """
    from netzero_cli.blackjack.rules.odds import returns

    current = load_player(app)
    odds = current.call_with_advice(returns)
    app.show(
        json=lambda: json_output.hint(odds),
        text=lambda: text.hint(current.screen, current.player, odds),
    )


@table_command(
    ONE_PLAYER_AT_A_PROMPT, {"netzero blackjack play": "hand after hand, until you quit"}
)
def play(app: AppContext) -> None:
    """Play blackjack at a prompt.

    A newcomer is asked for a name. Between hands, type an amount to deal for it, or press Enter for
    the same stake. In a hand, answer h, s or d (y or n to insurance), or ? for a hint. At any time,
    answer help, rules, leaders, or q to quit. Each step is saved.
    """
    from netzero_cli.blackjack.interactive import play

    play(app)


@click.group(
    cls=Group,
    shared=ONE_PLAYER,
    examples={
        "netzero blackjack register Ada": "join, with 1,000 ZimDolla",
        "netzero blackjack deal --bet 25": "then hit, stand or double",
    },
    files=BLACKJACK_FILES,
    absent=text.NOT_IN_THIS_GAME,
    sections={
        "A hand": [
            "blackjack.commands:deal",
            "blackjack.commands:hit",
            "blackjack.commands:stand",
            "blackjack.commands:double",
            "blackjack.commands:insurance",
            "blackjack.commands:status",
        ],
        "Also": [
            "blackjack.commands:play",
            "blackjack.commands:hint",
            "blackjack.commands:bet",
            "blackjack.commands:leave",
            "blackjack.table_commands:rules",
        ],
        "Players": [
            "blackjack.player_commands:register",
            "blackjack.player_commands:use",
            "blackjack.player_commands:reregister",
            "blackjack.player_commands:unregister",
            "blackjack.player_commands:phone",
            "blackjack.table_commands:players",
        ],
        "Table": [
            "blackjack.table_commands:leaders",
            "blackjack.winner_command:winner",
            "blackjack.table_commands:table",
        ],
    },
)
@click.pass_context
def blackjack(context: click.Context) -> None:
    """Play blackjack for ZimDolla, with leaderboards.

    ZimDolla are play money. Several players, and several accounts, can share one table; its day
    closes at 22:00 in its own time zone. With no command, this shows your status.
    """
    if context.invoked_subcommand is None:
        app = context.ensure_object(AppContext)
        with naming_the_table(app):
            try:
                load_player(app).show()
            except NotRegistered:
                if app.json or seat_options(app).player.value:
                    raise
                terminal.write([context.get_help()])
                if way_back := advice.other_table(app, current_table(app)):
                    terminal.warn(*way_back)
