"""The commands that look back: stats, share and history."""

from collections.abc import Iterator
from datetime import date

import click

from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily import completion, summary_text
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.options import MANY_GAMES, ONE_GAME
from netzero_cli.daily.saves import SavedGame, SavedGames
from netzero_cli.errors import UsageError
from netzero_cli.record import json_output, share_text, text
from netzero_cli.record.rules.stats import Stats, summarise
from netzero_cli.render.json_output import skipped

_since = click.option(
    "--since",
    metavar="DATE",
    help="Leave out games before this day.",
    shell_complete=completion.dates,
)
_on_time = click.option("--on-time", is_flag=True, help="Only games last played on their own day.")


@command(
    MANY_GAMES,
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
    saved_games = SavedGames(app.home)
    summary = _summary(app, _games(app, saved_games, since, on_time))
    app.show(
        json=lambda: json_output.stats(summary) | skipped(saved_games.skipped),
        text=lambda: text.stats(app.screen(), summary, app.named_day, len(saved_games.skipped)),
    )


@command(
    ONE_GAME,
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
    if whole_record:
        if with_skill or "file" in app.typed:
            raise UsageError("--stats covers all your games; --review and --file are about one.")
        lines = share_text.record(_summary(app, _games(app, SavedGames(app.home))))
    else:
        view = load_game(app).require_finished()
        skill = None
        if with_skill:
            from netzero_cli.coach.engine.review import review

            skill = review(view).skill
        lines = share_text.result(view, emoji=app.screen().emoji, skill=skill)
    app.show(json=lambda: {"text": "\n".join(lines)}, text=lambda: lines)


@command(
    MANY_GAMES,
    {
        "netzero history": "date, place, total and moves",
        "netzero history --since 2026-12-01 --json": "December, for a script",
    },
)
@_since
@_on_time
def history(app: AppContext, since: str | None, on_time: bool) -> None:
    """List your games, one a line, oldest first."""
    saved_games = SavedGames(app.home)
    games = _games(app, saved_games, since, on_time)
    app.show(
        json=lambda: {
            "games": [json_output.history_entry(game.table.view(), game.on_time) for game in games],
            **skipped(saved_games.skipped),
        },
        text=lambda: summary_text.history(app.screen(), (game.table.view() for game in games)),
    )


def _games(
    app: AppContext, saved_games: SavedGames, since: str | None = None, on_time: bool = False
) -> Iterator[SavedGame]:
    first = date.min if since is None else app.parse_day(since)
    last = app.named_day or date.max
    days = (day for day in saved_games.days() if first <= day <= last)
    yield from (game for game in saved_games.read(days) if game.on_time or not on_time)
    app.warn_of_skipped(saved_games.skipped)


def _summary(app: AppContext, games: Iterator[SavedGame]) -> Stats:
    return summarise((game.table.view() for game in games), app.day)
