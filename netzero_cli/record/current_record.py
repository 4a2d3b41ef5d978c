"""Reading the games that a command counts, and the website's record if it counts too."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple

from netzero_cli.cli import terminal, workers
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.periods import chosen_games, chosen_period, narrowed_to_last, period_options
from netzero_cli.daily.rules.streaks import RecordedGame
from netzero_cli.daily.saves import SavedGames
from netzero_cli.daily.website_saves import WEBSITE, website_path
from netzero_cli.dates import Period
from netzero_cli.errors import FileFailure
from netzero_cli.record.rules.stats import Stats, summarise
from netzero_cli.render.screen import INDENT
from netzero_cli.render.shell import command_for_path

_GAMES_PER_BATCH = 400  # so that worker processes start only for years of games


class Record(NamedTuple):
    """A player's stats, and the files that could not be counted in them."""

    stats: Stats
    period: Period
    skipped: list[FileFailure]


def load_record(app: AppContext, *, on_time: bool = False) -> Record:
    """Work out the stats of the games that the options choose."""
    saved_games, period = SavedGames(app.home), chosen_period(app)
    if last := period_options(app).last:
        latest = chosen_games(app, saved_games, last, lambda game: game.on_time or not on_time)
        games = [RecordedGame.of(game.table.view(), game.played_at) for game in latest]
        skipped = saved_games.skipped[::-1]  # they were read newest first
        period = narrowed_to_last(app, period, (game.date for game in reversed(games)))
    else:
        games, skipped = read_games(app, period, on_time=on_time)
    website = None
    # The website's record has no dates, so it is left out when games are chosen by date.
    if not (period_options(app).any_given or on_time):
        try:
            website = WEBSITE.read(website_path(app.home))
        except FileFailure as error:
            skipped.append(error)
    if website and not period.holds(website.date):
        website = None
    return Record(summarise(games, app.day, website, app.now.date()), period, skipped)


def read_games(
    app: AppContext, period: Period, *, on_time: bool = False
) -> tuple[list[RecordedGame], list[FileFailure]]:
    """Read a period's games in date order. Also return the files that could not be read."""
    saved_games = SavedGames(app.home)
    read = partial(_read_game, saved_games, on_time)
    days = saved_games.days(period)
    found = list(workers.in_order(read, days, jobs=workers.core_count(), batch=_GAMES_PER_BATCH))
    games = [each for each in found if isinstance(each, RecordedGame)]
    return games, [each for each in found if isinstance(each, FileFailure)]


def _read_game(
    saved_games: SavedGames, on_time: bool, day: date
) -> RecordedGame | FileFailure | None:
    try:
        game = saved_games.file(day).read()
    except FileFailure as error:
        return error
    if game is None or (on_time and not game.on_time):
        return None
    return RecordedGame.of(game.table.view(), game.played_at)


def warn_of_further_copies(app: AppContext) -> None:
    """Warn of any copy, left by a sync tool, that holds more moves than the game itself."""
    paths = list(_further_copies(SavedGames(app.home)))
    if paths:
        terminal.warn(
            *(f"Passed over {path}: this copy holds more moves than the game." for path in paths),
            "To merge the copies:",
            INDENT + command_for_path("import", app.home, app.home_flags),
        )


def _further_copies(saved_games: SavedGames) -> Iterator[str]:
    for file in saved_games.copies():
        with suppress(FileFailure):  # no moves can be merged from an unreadable file
            if copy := file.read():
                game = saved_games.file(copy.table.date).read()
                if len(copy.table.moves) > (len(game.table.moves) if game else 0):
                    yield file.path
