"""The blackjack commands that are about the whole table."""

from datetime import timedelta
from typing import TYPE_CHECKING

import click

from netzero_cli.cli import options
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.json_output import skipped
from netzero_cli.errors import TableInUse
from netzero_cli.render.screen import Screen

if TYPE_CHECKING:
    from netzero_cli.blackjack.rules.player import Player
    from netzero_cli.blackjack.rules.settings import Settings
    from netzero_cli.blackjack.saves.tables import TableFolder


def _screen(app: AppContext) -> Screen:
    return app.screen(app.flags("table", "home"))


def _read_table(app: AppContext) -> "tuple[TableFolder, Settings, list[Player]]":
    from netzero_cli.blackjack.saves.tables import TableFolder

    folder = TableFolder(app.table)
    settings = folder.settings()
    players = [saved.player for saved in folder.players()]
    app.warn_of_skipped(folder.skipped)
    return folder, settings, players


@command(options.BLACKJACK_TABLE, {"netzero blackjack leaders": "who is ahead?"})
def leaders(app: AppContext) -> None:
    """Show the last winner, today's leaders and the overall leaders."""
    from netzero_cli.blackjack import json_output as blackjack_json
    from netzero_cli.blackjack import table_text as text
    from netzero_cli.blackjack.rules.leaders import boards

    folder, settings, players = _read_table(app)
    today = settings.day_at(app.now)
    standings, closes = boards(players, today), settings.close_of(today)
    app.show(
        json=lambda: blackjack_json.leaders(standings, closes) | skipped(folder.skipped),
        text=lambda: text.leaders(_screen(app), standings, closes, app.now),
    )


@command(options.BLACKJACK_TABLE, {"netzero blackjack winner": "from cron, just after 22:00"})
def winner(app: AppContext) -> None:
    """Announce the winner of the day that closed at the last 22:00.

    If nobody played that day it prints nothing.
    """
    from netzero_cli.blackjack import json_output as blackjack_json
    from netzero_cli.blackjack.rules.leaders import winner_of
    from netzero_cli.blackjack.table_text import announcement

    _, settings, players = _read_table(app)
    first = winner_of(settings.day_at(app.now) - timedelta(days=1), players)
    app.show(
        json=lambda: blackjack_json.winner(first),
        text=lambda: [announcement(first)] if first else [],
    )


@command(options.BLACKJACK_TABLE, {"netzero blackjack players": "who is here?"})
def players(app: AppContext) -> None:
    """List the players and their phone numbers."""
    from netzero_cli.blackjack import json_output as blackjack_json
    from netzero_cli.blackjack import table_text as text

    folder, _, everyone = _read_table(app)
    app.show(
        json=lambda: blackjack_json.players(everyone) | skipped(folder.skipped),
        text=lambda: text.players(_screen(app), everyone),
    )


@command(
    options.BLACKJACK_TABLE,
    {
        "netzero blackjack table": "folder, time zone and rule",
        "netzero blackjack table --naturals casino": "before anyone registers",
    },
)
@click.option("--timezone", metavar="ZONE", help="Where the day closes. Default: America/Chicago.")
@click.option(
    "--naturals",
    type=click.Choice(["house", "casino"], case_sensitive=False),
    help="house (the default): the dealer plays on, and any 21 ties. casino: paid at once.",
)
def table(app: AppContext, timezone: str | None, naturals: str | None) -> None:
    """Show the table's settings, or set them until someone registers."""
    from netzero_cli.blackjack import table_text as text
    from netzero_cli.blackjack.rules.settings import Settings, parse_timezone
    from netzero_cli.blackjack.saves.tables import TableFolder

    zone = None if timezone is None else parse_timezone(timezone)
    folder = TableFolder(app.table)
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
        json=lambda: {"path": folder.path, **settings._asdict()},
        text=lambda: text.table(_screen(app), folder.path, settings),
    )
