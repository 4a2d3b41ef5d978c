"""The results that a command looks at: your friends', and your own saved games."""

from datetime import date
from typing import NamedTuple

from netzero_cli.cli.context import AppContext
from netzero_cli.daily.periods import chosen_period, narrowed_to_last, period_options
from netzero_cli.daily.rules.view import View
from netzero_cli.daily.saves import SavedGames
from netzero_cli.dates import ALL_DAYS, Period
from netzero_cli.errors import FileFailure
from netzero_cli.friends.options import league_file
from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.people import YOU
from netzero_cli.friends.rules.results import Finish, last_day_that_counts
from netzero_cli.friends.rules.standings import (
    Results,
    Standing,
    days_of_your_games,
    last_result_day,
    standings,
)


class LeagueStandings(NamedTuple):
    """The standings of the chosen league and period."""

    league: League
    rows: list[Standing]
    period: Period  # with no last day, unless --date names one
    last_result: date | None  # the latest day for which the league has a result
    waiting: int  # your games of the period that are later than that
    skipped: list[FileFailure]


def load_standings(app: AppContext) -> LeagueStandings:
    league = league_file(app).read()
    period = chosen_period(app)
    posted = all_results(league, {})
    games: dict[date, View] = {}
    waiting = 0
    skipped: list[FileFailure] = []
    if counted := days_of_your_games(posted):
        assert counted.last
        # A game that is dated far ahead is not waiting: no export would bring it in.
        last_to_read = max(counted.last, last_day_that_counts(app.now.date()))
        played, skipped = your_games(app, period.within(Period(counted.first, last_to_read)))
        games = {day: game for day, game in played.items() if counted.holds(day)}
        waiting = len(played) - len(games)
    results = _within(period, all_results(league, games))
    if period_options(app).last:
        days = sorted({day for own in results.values() for day in own}, reverse=True)
        period = narrowed_to_last(app, period, days)
        results = _within(period, results)
    shown = Period(period.first, app.named_day)
    return LeagueStandings(
        league, standings(results), shown, last_result_day(posted), waiting, skipped
    )


def your_games(app: AppContext, period: Period) -> tuple[dict[date, View], list[FileFailure]]:
    """Return your finished games of a period, and the files that could not be read."""
    saved_games = SavedGames(app.home)
    views = [game.table.view() for game in saved_games.read(saved_games.days(period))]
    app.warn_of_skipped(saved_games.skipped)
    return {view.date: view for view in views if view.result}, saved_games.skipped


def all_results(league: League, games: dict[date, View]) -> Results:
    """Collect everyone's results. Your own game counts in place of one posted for its day."""
    yours = league.you.results | {day: Finish.of(view) for day, view in games.items()}
    return {person.name: person.results for person in league.friends} | {YOU: yours}


def _within(period: Period, results: Results) -> Results:
    if period == ALL_DAYS:
        return results
    return {
        name: {day: finish for day, finish in own.items() if period.holds(day)}
        for name, own in results.items()
    }
