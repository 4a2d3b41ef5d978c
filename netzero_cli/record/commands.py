"""The commands that look back: stats, share and history."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

import click

from netzero_cli.cli import completion, options
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily import json_output
from netzero_cli.daily.current_game import CurrentGame
from netzero_cli.daily.saves import SavedGame, SavedGames
from netzero_cli.dates import parse_day
from netzero_cli.errors import UsageError

if TYPE_CHECKING:
    from netzero_cli.record.rules.stats import Stats

_RECORD_OPTIONS = (options.UNTIL, options.HOME, *options.OUTPUT)
_since = click.option(
    "--since",
    metavar="DATE",
    help="Leave out games before this day.",
    shell_complete=completion.dates,
)
_on_time = click.option("--on-time", is_flag=True, help="Only games last played on their own day.")


@command(
    _RECORD_OPTIONS,
    {
        "netzero stats": "every game",
        "netzero stats --since 2026-12-01 --on-time": "December, no catching up",
    },
)
@_since
@_on_time
def stats(app: AppContext, since: str | None, on_time: bool) -> None:
    """Show your record: wins, streaks, places and rivals.

    Games count in date order, whenever they were played. Only a loss ends a win streak. A file
    that cannot be read is named and skipped.
    """
    from netzero_cli.record import text as record

    archive = SavedGames(app.home)
    summary = _summary(app, _games(app, archive, since, on_time))
    app.show(
        json=lambda: json_output.stats(summary) | json_output.skipped(archive.skipped),
        text=lambda: record.stats(app.screen(), summary, app.date),
    )


@command(
    options.GAME,
    {
        "netzero share": "four lines for the group chat",
        "netzero share --review": "and how well you chose",
        "netzero share --stats": "your record instead",
    },
)
@click.option("--stats", "whole_record", is_flag=True, help="Share your record instead.")
@click.option("--review", "with_skill", is_flag=True, help="Add a line with the skill figure.")
def share(app: AppContext, whole_record: bool, with_skill: bool) -> None:
    """Print a spoiler-free result to paste into a chat.

    It reads the same as one copied from the website.
    """
    from netzero_cli.record import share_text as text

    if whole_record:
        if with_skill or "file" in app.given:
            raise UsageError("--stats covers all your games; --review and --file are about one.")
        lines = text.record(_summary(app, _games(app, SavedGames(app.home))))
    else:
        view = CurrentGame(app).finished()
        skill = None
        if with_skill:
            from netzero_cli.coach.engine.review import review

            skill = review(view).skill
        lines = text.result(view, emoji=app.screen().emoji, skill=skill)
    app.show(json=lambda: {"text": "\n".join(lines)}, text=lambda: lines)


@command(
    _RECORD_OPTIONS,
    {
        "netzero history": "date, place, total and moves",
        "netzero history --since 2026-12-01 --json": "December, for a script",
    },
)
@_since
@_on_time
def history(app: AppContext, since: str | None, on_time: bool) -> None:
    """List your games, one a line, oldest first."""
    from netzero_cli.record import text as record

    archive = SavedGames(app.home)
    games = _games(app, archive, since, on_time)
    app.show(
        json=lambda: {
            "games": [json_output.history_entry(game.table.view(), game.on_time) for game in games],
            **json_output.skipped(archive.skipped),
        },
        text=lambda: record.history(app.screen(), (game.table.view() for game in games)),
    )


def _games(
    app: AppContext, archive: SavedGames, since: str | None = None, on_time: bool = False
) -> Iterator[SavedGame]:
    first = date.min if since is None else parse_day(since, app.now.date())
    last = app.date or date.max
    days = (day for day in archive.days() if first <= day <= last)
    yield from (game for game in archive.read(days) if game.on_time or not on_time)
    app.warn_of_skipped(archive.skipped)


def _summary(app: AppContext, games: Iterator[SavedGame]) -> "Stats":
    from netzero_cli.record.rules.stats import summarise

    return summarise((game.table.view() for game in games), app.date or app.now.date())
