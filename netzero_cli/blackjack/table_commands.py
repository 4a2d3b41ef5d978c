"""The blackjack commands that are about the whole table."""

import click

from netzero_cli.blackjack import advice, json_output, table_text
from netzero_cli.blackjack.current_table import (
    current_table,
    seat_options,
    table_command,
    table_screen,
)
from netzero_cli.blackjack.options import WHOLE_TABLE
from netzero_cli.blackjack.rules.leaders import boards, week
from netzero_cli.blackjack.rules.parsing import parse_max_bet
from netzero_cli.blackjack.rules.settings import NATURALS, Naturals, Settings, parse_timezone
from netzero_cli.blackjack.saves.tables import HOW_TO_WRITE, SETTINGS_FILE, Everyone, TableFolder
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import TableInUse
from netzero_cli.render.screen import paragraphs


def read_table(app: AppContext) -> tuple[TableFolder, Settings, Everyone]:
    folder = current_table(app)
    settings, everyone = folder.settings(), folder.everyone()
    app.warn_of_skipped(folder.skipped)
    default_table_is_empty = not (everyone.players or app.json or seat_options(app).table.value)
    if default_table_is_empty and (way_back := advice.other_table(app, folder)):
        terminal.warn(f"Nobody is at the table {folder.path}.", *way_back)
    return folder, settings, everyone


@table_command(
    WHOLE_TABLE,
    {
        "netzero blackjack leaders": "today and overall",
        "netzero blackjack leaders --week": "who won on each day",
    },
)
@click.option("--week", "by_day", is_flag=True, help="Show today and the six days before, by day.")
def leaders(app: AppContext, by_day: bool) -> None:
    """Show the last winner, today's leaders and the overall leaders."""
    folder, settings, (players, records) = read_table(app)
    today = settings.day_at(app.now)
    standings, closes = boards(players, records, today), settings.close_of(today)
    last_week = week(records, today) if by_day else None
    app.show(
        json=lambda: json_output.leaders(standings, last_week, closes, folder.skipped),
        text=lambda: table_text.leaders(table_screen(app), standings, last_week, closes, app.now),
    )


@table_command(WHOLE_TABLE, {"netzero blackjack players": "everyone at the table"})
def players(app: AppContext) -> None:
    """List the players and their phone numbers."""
    folder, _, everyone = read_table(app)
    app.show(
        json=lambda: json_output.players(everyone.players, folder.skipped),
        text=lambda: table_text.players(table_screen(app), everyone.players),
    )


@table_command(WHOLE_TABLE, {"netzero blackjack rules": "all of it on one screen"})
def rules(app: AppContext) -> None:
    """Explain the game, as it is played at this table."""
    settings, screen = current_table(app).settings(), table_screen(app)
    app.show(
        json=lambda: json_output.rules(table_text.rules_in_words(settings, app.now), settings),
        text=lambda: paragraphs(
            table_text.rules(screen, settings, app.now),
            screen.commands({"blackjack play": "play at a prompt"}),
        ),
    )


@table_command(
    WHOLE_TABLE,
    {
        "netzero blackjack table": "its folder and settings",
        "netzero blackjack table --max-bet 100": "before the first hand",
    },
)
@click.option(
    "--timezone", metavar="ZONE", help="Where the day closes. Default: this machine's zone."
)
@click.option(
    "--naturals",
    type=click.Choice(NATURALS, case_sensitive=False),
    help="house (the default): the dealer plays on, and any 21 ties. casino: paid at once.",
)
@click.option("--max-bet", metavar="N", help="The largest bet, or off (the default).")
def table(
    app: AppContext, timezone: str | None, naturals: Naturals | None, max_bet: str | None
) -> None:
    """Show the table's settings, or set them until its first hand is dealt."""
    zone = None if timezone is None else parse_timezone(timezone)
    limit = None if max_bet is None else parse_max_bet(max_bet)
    folder = current_table(app)
    is_new = False
    if zone or naturals or max_bet:
        with folder.update_settings() as stored:
            is_new = folder.is_new()
            old = stored.value or folder.default_settings()
            new = Settings(
                zone or old.timezone, naturals or old.naturals, limit if max_bet else old.max_bet
            )
            if is_new or new != old:
                _require_unplayed(folder)
                stored.value = new
    settings = folder.settings()
    if is_new and app.json and seat_options(app).table.value:
        terminal.warn(f"This made a new table: {folder.path}")
    no_zone = advice.about_an_unknown_zone(app) if is_new and not zone else []
    app.show(
        json=lambda: json_output.table(folder.path, settings),
        text=lambda: paragraphs(
            table_text.table(table_screen(app), folder.path, settings, app.now, is_new=is_new),
            no_zone,
        ),
    )


def _require_unplayed(folder: TableFolder) -> None:
    """Refuse to change the settings of a table that has been played at. Call it under the lock."""
    players, records = folder.everyone()
    if any(player.hand for player in players) or any(record.days for record in records):
        refusal = TableInUse(
            "A hand has been dealt here, so the table's settings are fixed.",
            "For other settings, start a table in a new folder with --table DIR.",
        )
        if any(player.own_settings for player in players) and not folder.has_settings():
            refusal.advise(f"Its {SETTINGS_FILE} is lost: write that file again. {HOW_TO_WRITE}")
        raise refusal
    if folder.has_unread_player():
        raise TableInUse(
            "A player's file cannot be read, and a hand may have been dealt to them.",
            "To see which file, run `netzero blackjack players`. Repair it, then try again.",
        )
