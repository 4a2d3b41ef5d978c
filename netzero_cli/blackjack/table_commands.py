"""The blackjack commands that are about the whole table."""

import os
import sys
from datetime import datetime, time, timedelta

import click

from netzero_cli.blackjack import advice, json_output, table_text
from netzero_cli.blackjack.current_table import (
    current_table,
    seat_options,
    table_command,
    table_screen,
)
from netzero_cli.blackjack.options import WHOLE_TABLE
from netzero_cli.blackjack.rules.leaders import boards, week, winner_of
from netzero_cli.blackjack.rules.parsing import parse_max_bet
from netzero_cli.blackjack.rules.settings import NATURALS, Naturals, Settings, parse_timezone
from netzero_cli.blackjack.saves.tables import HOW_TO_WRITE, SETTINGS_FILE, Everyone, TableFolder
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import TableInUse
from netzero_cli.render.screen import paragraphs
from netzero_cli.schedule.options import NOTIFY, SCHEDULE_DRY_RUN, UNINSTALL

_TITLE = "Blackjack"
_MINUTES_A_DAY = 24 * 60


def _read_table(app: AppContext) -> tuple[TableFolder, Settings, Everyone]:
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
    folder, settings, (players, records) = _read_table(app)
    today = settings.day_at(app.now)
    standings, closes = boards(players, records, today), settings.close_of(today)
    last_week = week(records, today) if by_day else None
    app.show(
        json=lambda: json_output.leaders(standings, last_week, closes, folder.skipped),
        text=lambda: table_text.leaders(table_screen(app), standings, last_week, closes, app.now),
    )


@table_command(
    WHOLE_TABLE,
    {
        "netzero blackjack winner": "just after 22:00",
        "netzero blackjack winner --install": "a notification each evening",
    },
    details="If nobody played that day it prints nothing. --install and --cron work as they do for "
    "`netzero remind`, at a time on this machine's clock that is after closing all year.",
)
@click.option("--install", is_flag=True, help="Set up a daily notification for this table.")
@UNINSTALL
@SCHEDULE_DRY_RUN
@NOTIFY
@click.option("--cron", is_flag=True, help="Print a crontab line for just after closing.")
def winner(
    app: AppContext, install: bool, uninstall: bool, dry_run: bool, notify: bool, cron: bool
) -> None:
    """Announce the winner of the day that closed at the last 22:00."""
    if cron or install or uninstall or dry_run:
        from netzero_cli.schedule.job import Task
        from netzero_cli.schedule.setup import schedule

        folder = current_table(app)
        schedule(
            app,
            Task(_TITLE, "blackjack winner", "--table", folder.path),
            lambda: _just_after_closing(folder.settings(), app.now),
            crontab_line=cron,
            install=install,
            uninstall=uninstall,
            dry_run=dry_run,
            notify=notify,
        )
        return
    with app.announcing_failure(_TITLE, notify=notify):
        folder, settings, everyone = _read_table(app)
    today = settings.day_at(app.now)
    first = winner_of(today - timedelta(days=1), everyone.records, today)
    if first is None and sys.stderr.isatty() and not app.json:  # silent under cron, which mails it
        terminal.warn("Nobody played on the day that closed last. For today, see `leaders`.")
    app.announce(
        _TITLE,
        table_text.announcement(first, unread=len(folder.skipped)) if first else None,
        notify=notify,
        json=lambda: json_output.announcement(first, folder.skipped),
    )


def _just_after_closing(settings: Settings, now: datetime) -> time:
    """The table's zone and this machine's may change their clocks on different days, or never."""
    closings = [settings.close_of(now.date() + timedelta(days=n)).astimezone() for n in range(366)]
    minutes = [closing.hour * 60 + closing.minute for closing in closings]
    # Count from half a day before the first, so that 00:00 is later than 23:00.
    latest = max(
        minutes, key=lambda each: (each - minutes[0] + _MINUTES_A_DAY // 2) % _MINUTES_A_DAY
    )
    return time(*divmod((latest + 1) % _MINUTES_A_DAY, 60))


@table_command(WHOLE_TABLE, {"netzero blackjack players": "everyone at the table"})
def players(app: AppContext) -> None:
    """List the players and their phone numbers."""
    folder, _, everyone = _read_table(app)
    app.show(
        json=lambda: json_output.players(everyone.players, folder.skipped),
        text=lambda: table_text.players(table_screen(app), everyone.players),
    )


@table_command(WHOLE_TABLE, {"netzero blackjack rules": "all of it on one screen"})
def rules(app: AppContext) -> None:
    """Explain the game, as it is played at this table."""
    settings, screen = current_table(app).settings(), table_screen(app)
    app.show(
        json=lambda: json_output.rules(table_text.rules_in_words(settings), settings),
        text=lambda: paragraphs(
            table_text.rules(screen, settings),
            screen.commands({"blackjack play": "play at a prompt"}),
        ),
    )


@table_command(
    WHOLE_TABLE,
    {
        "netzero blackjack table": "its folder and settings",
        "netzero blackjack table --max-bet 100": "before anyone registers",
    },
)
@click.option("--timezone", metavar="ZONE", help="Where the day closes. Default: America/Chicago.")
@click.option(
    "--naturals",
    type=click.Choice(NATURALS, case_sensitive=False),
    help="house (the default): the dealer plays on, and any 21 ties. casino: paid at once.",
)
@click.option("--max-bet", metavar="N", help="The largest bet, or off (the default).")
def table(
    app: AppContext, timezone: str | None, naturals: Naturals | None, max_bet: str | None
) -> None:
    """Show the table's settings, or set them until someone registers."""
    zone = None if timezone is None else parse_timezone(timezone)
    limit = None if max_bet is None else parse_max_bet(max_bet)
    folder = current_table(app)
    is_new = bool(zone or naturals or max_bet) and not os.path.exists(folder.path)
    if zone or naturals or max_bet:
        with folder.update_settings() as stored:
            old = stored.value
            new = stored.value = Settings(
                zone or old.timezone, naturals or old.naturals, limit if max_bet else old.max_bet
            )
            if new != old and folder.in_use():
                raise TableInUse(
                    "Players have registered here, so the table's settings are fixed.",
                    "For other settings, start a table in a new folder with --table DIR.",
                    f"If its {SETTINGS_FILE} was lost, write that file again. {HOW_TO_WRITE}",
                )
    settings = folder.settings()
    if is_new and app.json and seat_options(app).table.value:
        terminal.warn(f"This made a new table: {folder.path}")
    app.show(
        json=lambda: json_output.table(folder.path, settings),
        text=lambda: table_text.table(table_screen(app), folder.path, settings, is_new=is_new),
    )
