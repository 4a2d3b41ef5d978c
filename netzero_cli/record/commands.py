"""The commands that look back: stats, share and history."""

from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

import click

from netzero_cli.cli import completion as tab
from netzero_cli.cli import options
from netzero_cli.cli.command import command
from netzero_cli.cli.context import Session
from netzero_cli.daily import json_output as game_json
from netzero_cli.daily.current_game import Sitting
from netzero_cli.daily.saves import Archive, SavedGame
from netzero_cli.dates import parse_day
from netzero_cli.errors import UsageError

if TYPE_CHECKING:
    from netzero_cli.record.rules.stats import Stats

_RECORD_OPTIONS = (options.UNTIL, options.HOME, *options.OUTPUT)
_since = click.option(
    "--since", metavar="DATE", help="Leave out games before this day.", shell_complete=tab.dates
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
def stats(session: Session, since: str | None, on_time: bool) -> None:
    """Show your record: wins, streaks, places and rivals.

    Games count in date order, whenever they were played. Only a loss ends a win streak. A file
    that cannot be read is named and skipped.
    """
    from netzero_cli.record import text as record

    archive = Archive(session.home)
    summary = _summary(session, _games(session, archive, since, on_time))
    session.show(
        json=lambda: game_json.stats(summary) | game_json.skipped(archive.skipped),
        text=lambda: record.stats(session.screen(), summary, session.date),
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
def share(session: Session, whole_record: bool, with_skill: bool) -> None:
    """Print a spoiler-free result to paste into a chat.

    It reads the same as one copied from the website.
    """
    from netzero_cli.record import share_text as text

    if whole_record:
        if with_skill or "file" in session.given:
            raise UsageError("--stats covers all your games; --review and --file are about one.")
        lines = text.record(_summary(session, _games(session, Archive(session.home))))
    else:
        view = Sitting(session).finished()
        skill = None
        if with_skill:
            from netzero_cli.coach.engine.review import review

            skill = review(view).skill
        lines = text.result(view, emoji=session.screen().emoji, skill=skill)
    session.show(json=lambda: {"text": "\n".join(lines)}, text=lambda: lines)


@command(
    _RECORD_OPTIONS,
    {
        "netzero history": "date, place, total and moves",
        "netzero history --since 2026-12-01 --json": "December, for a script",
    },
)
@_since
@_on_time
def history(session: Session, since: str | None, on_time: bool) -> None:
    """List your games, one a line, oldest first."""
    from netzero_cli.record import text as record

    archive = Archive(session.home)
    games = _games(session, archive, since, on_time)
    session.show(
        json=lambda: {
            "games": [game_json.history_entry(game.table.view(), game.on_time) for game in games],
            **game_json.skipped(archive.skipped),
        },
        text=lambda: record.history(session.screen(), (game.table.view() for game in games)),
    )


def _games(
    session: Session, archive: Archive, since: str | None = None, on_time: bool = False
) -> Iterator[SavedGame]:
    first = date.min if since is None else parse_day(since, session.now.date())
    last = session.date or date.max
    days = (day for day in archive.days() if first <= day <= last)
    yield from (game for game in archive.read(days) if game.on_time or not on_time)
    session.name_skipped(archive.skipped)


def _summary(session: Session, games: Iterator[SavedGame]) -> "Stats":
    from netzero_cli.record.rules.stats import summarise

    return summarise((game.table.view() for game in games), session.date or session.now.date())
