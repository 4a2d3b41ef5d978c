"""The results that a command looks at: your friends', and your own saved games."""

from calendar import monthrange
from datetime import date, timedelta
from typing import NamedTuple, Self

from netzero_cli.cli.context import AppContext
from netzero_cli.daily.saves import SavedGames
from netzero_cli.errors import FileFailure
from netzero_cli.friends.rules.league import YOU
from netzero_cli.friends.rules.results import Finish, Line
from netzero_cli.friends.rules.standings import Results
from netzero_cli.friends.saves import LeagueFile


class Period(NamedTuple):
    """The first and last days to count. None leaves that end open."""

    first: date | None
    last: date | None

    @classmethod
    def week_of(cls, day: date) -> Self:
        monday = day - timedelta(days=day.weekday())
        return cls(monday, monday + min(timedelta(days=6), date.max - monday))

    @classmethod
    def month_of(cls, day: date) -> Self:
        return cls(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))


class CurrentLeague(NamedTuple):
    """Everyone's results in a period."""

    results: Results
    has_friends: bool  # in any period
    own_moves: dict[date, Line]  # of your finished games
    skipped: list[FileFailure]


def load_league(app: AppContext, period: Period) -> CurrentLeague:
    """Your finished games count in place of anything that you posted for the same day."""
    league = LeagueFile(app.home).read()
    first, last = period.first or date.min, period.last or date.max
    results = {
        person.name: {day: finish for day, finish in person.results.items() if first <= day <= last}
        for person in league.people
    }
    saved_games, own_moves = SavedGames(app.home), {}
    for game in saved_games.read(saved_games.days(since=first, until=last)):
        if (view := game.table.view()).result:
            results[YOU][view.date], own_moves[view.date] = Finish.of(view), view.moves
    app.warn_of_skipped(saved_games.skipped)
    return CurrentLeague(results, bool(league.friends), own_moves, saved_games.skipped)
