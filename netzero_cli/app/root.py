"""The `netzero` command, which lists all the others."""

import click

from netzero_cli import __version__
from netzero_cli.cli.command import Group
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import printing_option
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.options import GAME_FILES, ONE_GAME
from netzero_cli.daily.rules.moves import ACTIONS


@click.group(
    cls=Group,
    shared=ONE_GAME,
    examples={
        "netzero deal": "the card game of the day: finish nearest zero",
        "netzero move swap 7H": "or draw, or stand: you get three moves",
    },
    files=GAME_FILES,
    sections={
        "Every day": [
            "daily.commands:deal",
            "daily.commands:move",
            "daily.commands:status",
            "daily.commands:reveal",
            "record.commands:stats",
            "record.commands:share",
        ],
        "Also": [
            "daily.commands:play",
            "daily.commands:rules",
            "record.commands:history",
            "record.remind_command:remind",
            "record.import_command:import_",
        ],
        "Coach": [
            "coach.commands:hint",
            "coach.commands:review",
            "coach.commands:practice",
            "coach.simulate_command:simulate",
        ],
        "With others": ["friends.commands:friends", "blackjack.commands:blackjack"],
        "Shell": [
            "app.commands:help_",
            "app.commands:man",
            "app.commands:schema",
            "app.commands:completion",
        ],
    },
    misplaced=dict.fromkeys(ACTIONS, "move"),
    absent={
        word: f"There is no `{word}`. To start the day's game, run:\n  netzero deal"
        for word in ("start", "new")
    },
    params=[
        printing_option(
            ["--version"], "Show the version and exit.", lambda _: f"netzero {__version__}"
        )
    ],
)
@click.pass_context
def netzero(context: click.Context) -> None:
    """Play the daily card game Net Zero.

    Finish nearer zero than three opponents, in three moves. Black cards count plus and red cards
    minus. The table is the one that the DailyJamm website deals that day; this tool is
    unofficial. Each move is its own command, and each game a small TOML file.

    With no command, netzero shows the day's status.
    """
    if context.invoked_subcommand is None:
        game = load_game(context.ensure_object(AppContext))
        game.show(recap=True, footer=lambda: game.screen.wrap("All commands: netzero --help"))
