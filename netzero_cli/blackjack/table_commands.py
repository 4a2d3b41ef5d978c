"""The blackjack commands that are about the whole table."""

from datetime import timedelta

import click

from netzero_cli.blackjack import json_output, table_text
from netzero_cli.blackjack.current_player import current_table
from netzero_cli.blackjack.options import WHOLE_TABLE
from netzero_cli.blackjack.rules.leaders import boards, winner_of
from netzero_cli.blackjack.rules.player import Player
from netzero_cli.blackjack.rules.settings import NATURALS, Naturals, Settings, parse_timezone
from netzero_cli.blackjack.saves.tables import TableFolder
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import TableInUse
from netzero_cli.render.json_output import skipped
from netzero_cli.render.screen import Screen


def _screen(app: AppContext) -> Screen:
    return app.screen(app.flags("table", "home"))


def _read_table(app: AppContext) -> tuple[TableFolder, Settings, list[Player]]:
    folder = current_table(app)
    settings = folder.settings()
    players = [saved.player for saved in folder.players()]
    app.warn_of_skipped(folder.skipped)
    return folder, settings, players


@command(WHOLE_TABLE, {"netzero blackjack leaders": "today and overall"})
def leaders(app: AppContext) -> None:
    """Show the last winner, today's leaders and the overall leaders."""
    folder, settings, players = _read_table(app)
    today = settings.day_at(app.now)
    standings, closes = boards(players, today), settings.close_of(today)
    app.show(
        json=lambda: json_output.leaders(standings, closes) | skipped(folder.skipped),
        text=lambda: table_text.leaders(_screen(app), standings, closes, app.now),
    )


@command(WHOLE_TABLE, {"netzero blackjack winner": "from cron, just after 22:00"})
def winner(app: AppContext) -> None:
    """Announce the winner of the day that closed at the last 22:00.

    If nobody played that day it prints nothing.
    """
    _, settings, players = _read_table(app)
    first = winner_of(settings.day_at(app.now) - timedelta(days=1), players)
    app.show(
        json=lambda: json_output.winner(first),
        text=lambda: [table_text.announcement(first)] if first else [],
    )


@command(WHOLE_TABLE, {"netzero blackjack players": "everyone at the table"})
def players(app: AppContext) -> None:
    """List the players and their phone numbers."""
    folder, _, everyone = _read_table(app)
    app.show(
        json=lambda: json_output.players(everyone) | skipped(folder.skipped),
        text=lambda: table_text.players(_screen(app), everyone),
    )


@command(
    WHOLE_TABLE,
    {
        "netzero blackjack table": "folder, time zone and rule",
        "netzero blackjack table --naturals casino": "before anyone registers",
    },
)
@click.option("--timezone", metavar="ZONE", help="Where the day closes. Default: America/Chicago.")
@click.option(
    "--naturals",
    type=click.Choice(NATURALS, case_sensitive=False),
    help="house (the default): the dealer plays on, and any 21 ties. casino: paid at once.",
)
def table(app: AppContext, timezone: str | None, naturals: Naturals | None) -> None:
    """Show the table's settings, or set them until someone registers."""
    zone = None if timezone is None else parse_timezone(timezone)
    folder = current_table(app)
    if zone or naturals:
        with folder.locked():
            old = folder.settings()
            new = Settings(zone or old.timezone, naturals or old.naturals)
            if new != old and folder.in_use():
                raise TableInUse(
                    "Players have registered here, so the table's settings are fixed.",
                    "For other settings, start a table in a new folder with --table DIR.",
                )
            if new != old:
                folder.write_settings(new)
    settings = folder.settings()
    app.show(
        json=lambda: json_output.table(folder.path, settings),
        text=lambda: table_text.table(_screen(app), folder.path, settings),
    )
