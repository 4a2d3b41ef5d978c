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
from netzero_cli.friends.rules.results import Finish
from netzero_cli.friends.rules.standings import Results, Standing, days_of_your_games, standings


class LeagueStandings(NamedTuple):
    """The standings of the chosen league and period."""

    league: League
    rows: list[Standing]
    period: Period  # with no last day, unless --date names one
    skipped: list[FileFailure]


def load_standings(app: AppContext) -> LeagueStandings:
    league, period = league_file(app).read(), chosen_period(app)
    counted = days_of_your_games({p.name: p.results for p in league.friends}, app.now.date())
    games, skipped = your_games(app, period.within(counted)) if counted else ({}, [])
    results = _within(period, all_results(league, games))
    if period_options(app).last:
        days = sorted({day for own in results.values() for day in own}, reverse=True)
        period = narrowed_to_last(app, period, days)
        results = _within(period, results)
    return LeagueStandings(league, standings(results), Period(period.first, app.named_day), skipped)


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
