"""The results that a command looks at: your friends', and your own saved games."""

from datetime import date
from typing import NamedTuple

from netzero_cli.cli.context import AppContext
from netzero_cli.daily.saves import SavedGames
from netzero_cli.dates import Period
from netzero_cli.errors import FileFailure
from netzero_cli.friends.rules.league import YOU
from netzero_cli.friends.rules.results import Finish, Line
from netzero_cli.friends.rules.standings import Results
from netzero_cli.friends.saves import LeagueFile


class CurrentLeague(NamedTuple):
    """Everyone's results in a period."""

    results: Results
    has_friends: bool  # in any period
    own_moves: dict[date, Line]  # of your finished games
    skipped: list[FileFailure]


def load_league(app: AppContext, period: Period) -> CurrentLeague:
    """Your finished games count in place of anything that you posted for the same day."""
    league = LeagueFile(app.home).read()
    results = {
        person.name: {day: finish for day, finish in person.results.items() if period.holds(day)}
        for person in league.people
    }
    saved_games, own_moves = SavedGames(app.home), {}
    for game in saved_games.read(saved_games.days(period)):
        if (view := game.table.view()).result:
            results[YOU][view.date], own_moves[view.date] = Finish.of(view), view.moves
    app.warn_of_skipped(saved_games.skipped)
    return CurrentLeague(results, bool(league.friends), own_moves, saved_games.skipped)
