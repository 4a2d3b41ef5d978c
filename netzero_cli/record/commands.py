"""The commands that look back: stats, share and history."""

from datetime import date
from itertools import islice

import click

from netzero_cli.cli import terminal
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily import summary_text
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.options import GAME_FILES, MANY_GAMES, ONE_GAME, SINCE
from netzero_cli.daily.saves import SavedGames
from netzero_cli.dates import Period
from netzero_cli.errors import UsageError
from netzero_cli.record import json_output, share_text, text
from netzero_cli.record.current_record import load_record, warn_of_further_copies
from netzero_cli.record.saves import WEBSITE_FILES
from netzero_cli.render.csv_output import csv_lines
from netzero_cli.render.json_output import skipped

_ON_TIME = click.option("--on-time", is_flag=True, help="Only games last played on their own day.")


@command(
    MANY_GAMES,
    {
        "netzero stats": "every game",
        "netzero stats --since 2026-12-01 --on-time": "December, no catching up",
    },
    files=GAME_FILES | WEBSITE_FILES,
)
@SINCE
@_ON_TIME
def stats(app: AppContext, since: date | None, on_time: bool) -> None:
    """Show your record: wins, streaks, places and rivals.

    Only a loss ends a win streak. A record imported from the website counts too, unless you give
    --since or --on-time. A file that cannot be read is named and skipped.
    """
    record = load_record(app, since=since, until=app.named_day, on_time=on_time)
    app.warn_of_skipped(record.skipped)
    warn_of_further_copies(app)
    period = Period(since, app.named_day)
    app.show(
        json=lambda: json_output.stats(record.stats) | skipped(record.skipped),
        text=lambda: text.stats(app.screen(), record.stats, period, app.day, len(record.skipped)),
    )


@command(
    ONE_GAME,
    {
        "netzero share": "four lines for the group chat",
        "netzero share --review": "and how well you chose",
        "netzero share --stats": "your record instead",
    },
    files=GAME_FILES | WEBSITE_FILES,
)
@click.option("--stats", "whole_record", is_flag=True, help="Share your record instead.")
@click.option("--review", "with_skill", is_flag=True, help="Add a line with the skill figure.")
def share(app: AppContext, whole_record: bool, with_skill: bool) -> None:
    """Print a spoiler-free result to paste into a chat.

    It reads the same as one copied from the website.
    """
    emoji = app.screen().emoji
    if whole_record:
        if with_skill or app.file:
            raise UsageError("--stats covers all your games; --review and --file are about one.")
        record = load_record(app, until=app.named_day)
        app.warn_of_skipped(record.skipped)
        lines = share_text.record(record.stats.totals, emoji=emoji)
    else:
        view = load_game(app).require_finished()
        skill = None
        if with_skill:
            from netzero_cli.coach.engine.review import review

            skill = review(view).skill
        lines = share_text.result(view, emoji=emoji, skill=skill)
    app.show(json=lambda: {"text": "\n".join(lines)}, text=lambda: lines)


@command(
    MANY_GAMES,
    {
        "netzero history --last 7": "date, place, total and moves",
        "netzero history --since 2026-12-01 --csv": "December, for a spreadsheet",
    },
)
@SINCE
@_ON_TIME
@click.option("--last", type=click.IntRange(1, 10**7), metavar="N", help="Only the latest N games.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a header.")
def history(
    app: AppContext, since: date | None, on_time: bool, last: int | None, as_csv: bool
) -> None:
    """List your games, one a line, oldest first."""
    if as_csv:
        app.refuse_json_with("--csv")
    saved_games = SavedGames(app.home)
    days = saved_games.days(Period(since, app.named_day), newest_first=last is not None)
    games = (game for game in saved_games.read(days) if game.on_time or not on_time)
    chosen = reversed(list(islice(games, last))) if last else games
    if as_csv:
        entries = map(json_output.history_entry, chosen)
        terminal.write(csv_lines(json_output.HISTORY_COLUMNS, entries))
    else:
        app.show(
            json=lambda: {
                "games": list(map(json_output.history_entry, chosen)),
                **skipped(saved_games.skipped),
            },
            text=lambda: summary_text.history(app.screen(), (g.table.view() for g in chosen)),
        )
    app.warn_of_skipped(saved_games.skipped)
