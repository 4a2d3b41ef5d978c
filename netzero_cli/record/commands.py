"""The commands about past games: stats, share and history."""

from functools import partial

import click

from netzero_cli.cli import terminal
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import COPY, CSV
from netzero_cli.daily import advice, summary_text
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.options import GAME_FILES, ONE_GAME
from netzero_cli.daily.periods import (
    MANY_DAYS,
    chosen_games,
    how_to_see_the_one_before,
    period_options,
)
from netzero_cli.daily.saves import SavedGames
from netzero_cli.daily.website_saves import WEBSITE_FILES
from netzero_cli.dates import Period
from netzero_cli.errors import UsageError
from netzero_cli.record import json_output, share_text, text
from netzero_cli.record.current_record import load_record, warn_of_further_copies
from netzero_cli.render.json_output import shared_text
from netzero_cli.render.screen import Lines, paragraphs
from netzero_cli.render.words import without_colour

_ON_TIME = click.option("--on-time", is_flag=True, help="Only games last played on their own day.")


@command(
    MANY_DAYS,
    {
        "netzero stats": "every game",
        "netzero stats --week": "how this week went",
        "netzero stats --month --on-time": "without catching up",
    },
    files=GAME_FILES | WEBSITE_FILES,
)
@_ON_TIME
def stats(app: AppContext, on_time: bool) -> None:
    """Show your record: wins, streaks, places and rivals.

    Only a loss ends a win streak. A record imported from the website counts too, unless you choose
    a period or --on-time. A file that cannot be read is named and skipped.
    """
    record = load_record(app, on_time=on_time)
    app.warn_of_skipped(record.skipped)
    warn_of_further_copies(app)
    if (website := record.stats.website) and website.date > app.now.date():
        terminal.warn(
            f"The website's record was imported on {website.date}, so a clock was wrong.",
            "It counts before all your games, until you import the website's text again.",
        )
    shown = Period(record.period.first, app.named_day)
    words = "stats --on-time" if on_time else "stats"
    before = how_to_see_the_one_before(app, words, app.home_flags)

    def lines() -> Lines:
        figures = text.stats(
            app.screen(), record.stats, shown, app.day, len(record.skipped), before
        )
        return paragraphs(figures, advice.about_other_home(app, "stats"))

    app.show(json=lambda: json_output.stats(record.stats, record.skipped), text=lines)


@command(
    ONE_GAME,
    {
        "netzero share": "four lines for the group chat",
        "netzero share --copy": "and put them on the clipboard",
        "netzero share --review": "and how well you chose",
        "netzero share --stats": "your record instead",
    },
    files=GAME_FILES | WEBSITE_FILES,
)
@click.option("--stats", "whole_record", is_flag=True, help="Share your record instead.")
@click.option("--review", "with_skill", is_flag=True, help="Add a line with the skill figure.")
@click.option("--on-time", is_flag=True, help="With --stats: only games played on their own day.")
@COPY
def share(app: AppContext, whole_record: bool, with_skill: bool, on_time: bool, copy: bool) -> None:
    """Print a spoiler-free result to paste into a chat.

    It reads the same as one copied from the website.
    """
    if on_time and not whole_record:
        raise UsageError("--on-time chooses among all your games: add --stats.")
    if whole_record:
        if with_skill or app.file:
            raise UsageError("--stats covers all your games; --review and --file are about one.")
        record = load_record(app, on_time=on_time)
        app.warn_of_skipped(record.skipped)
        text_of = partial(share_text.record, record.stats.totals)
    else:
        view = load_game(app).require_finished("share")
        skill = None
        if with_skill:
            from netzero_cli.coach.engine.review import review

            skill = review(view).skill
        text_of = partial(share_text.result, view, skill=skill)
    lines = text_of(emoji=app.screen().emoji)
    if copy:  # a clipboard takes emoji that a console cannot
        app.copy(text_of(emoji=not app.plain), as_shown=lines)
    app.show(json=lambda: shared_text(lines), text=lambda: lines)


@command(
    MANY_DAYS,
    {
        "netzero history --last 7": "date, place, total and moves",
        "netzero history --month --csv": "for a spreadsheet",
    },
)
@_ON_TIME
@CSV
def history(app: AppContext, on_time: bool, as_csv: bool) -> None:
    """List your games, one a line, oldest first."""
    saved_games = SavedGames(app.home)
    games = chosen_games(
        app, saved_games, period_options(app).last, lambda game: game.on_time or not on_time
    )
    if as_csv:
        app.show_csv(json_output.HISTORY_COLUMNS, map(json_output.history_entry, games))
    elif app.json:
        app.show(json=lambda: json_output.history(games, saved_games.skipped), text=list)
    elif lines := summary_text.history(app.screen(), (game.table.view() for game in games)):
        terminal.write(lines)
    elif period_options(app).any_given:
        words = "history --on-time" if on_time else "history"
        before = how_to_see_the_one_before(app, words, app.home_flags)
        terminal.warn("There are no games in this period.", *map(without_colour, before))
    app.warn_of_skipped(saved_games.skipped)
