"""The root of the command tree."""

import click

from netzero_cli import __version__
from netzero_cli.app import commands as shell
from netzero_cli.blackjack.commands import blackjack
from netzero_cli.cli import options
from netzero_cli.cli.command import Group
from netzero_cli.cli.context import AppContext
from netzero_cli.coach import commands as coach
from netzero_cli.daily import commands as daily
from netzero_cli.daily.current_game import CurrentGame
from netzero_cli.daily.rules.moves import ACTIONS
from netzero_cli.record import commands as record
from netzero_cli.record import remind_command as remind


@click.group(
    cls=Group,
    shared=options.GAME,
    examples={
        "netzero deal": "today's card game: finish nearest zero",
        "netzero move swap 7H": "or draw, or stand; you get three moves",
    },
    sections={
        "Every day": [
            daily.deal,
            daily.move,
            daily.status,
            daily.reveal,
            record.stats,
            record.share,
        ],
        "Also": [daily.play, daily.rules, record.history, remind.remind],
        "Coach": [coach.hint, coach.review, coach.simulate],
        "Second game": [blackjack],
        "Shell": [shell.completion, shell.man],
    },
    misplaced=dict.fromkeys(blackjack.commands, "blackjack") | dict.fromkeys(ACTIONS, "move"),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="netzero %(version)s")
@click.pass_context
def netzero(context: click.Context) -> None:
    """Play the daily card game Net Zero.

    Finish nearer zero than three opponents, in three moves. Black cards count plus and red cards
    minus. The table is the one that the DailyJamm website deals that day; this tool is
    unofficial. Each move is its own command, and each game a small TOML file.

    With no command, netzero shows the day's status.
    """
    if context.invoked_subcommand is None:
        game = CurrentGame(context.ensure_object(AppContext))
        pointer = ["", *game.screen.wrap("All commands: netzero --help")]
        game.show(recap=True, footer=lambda: game.unfinished_yesterday() + pointer)
