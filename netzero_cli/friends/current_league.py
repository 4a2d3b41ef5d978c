"""The results that a command looks at: your friends', and your own saved games."""

import os
from datetime import date
from typing import NamedTuple

from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.periods import chosen_period, narrowed_to_last
from netzero_cli.daily.rules.view import View
from netzero_cli.daily.saves import SavedGames
from netzero_cli.dates import ALL_DAYS, Period
from netzero_cli.errors import FileFailure
from netzero_cli.friends.advice import how_to_rename_a_copy
from netzero_cli.friends.options import league_file
from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.people import YOU
from netzero_cli.friends.rules.results import Finish
from netzero_cli.friends.rules.standings import (
    Results,
    Standing,
    days_with_a_result,
    standings,
    with_your_games,
)
from netzero_cli.friends.saves.copies import copies_in
from netzero_cli.render.screen import INDENT
from netzero_cli.render.shell import command_for_path


class LeagueStandings(NamedTuple):
    """The standings of the chosen league and period."""

    league: League
    rows: list[Standing]
    period: Period  # with no last day, unless --date names one
    last_result: date | None  # the latest day for which the league has a result
    waiting: int  # your games of the period that lack only a result for their day
    not_on_time: int  # those that you played on another day, and have not posted
    skipped: list[FileFailure]


class YourGames(NamedTuple):
    """Your finished games of a period."""

    views: dict[date, View]
    on_time: dict[date, Finish]  # those that you played on their own day
    skipped: list[FileFailure]  # the files that could not be read


def load_standings(app: AppContext) -> LeagueStandings:
    league = league_file(app).read()
    _warn_of_copies(app)
    period, posted = chosen_period(app), posted_results(league)
    days = days_with_a_result(posted)
    games = YourGames({}, {}, [])
    if days:  # games from before the league began are of no interest
        games = your_games(app, period.within(Period(min(days))))
    period = narrowed_to_last(app, period, filter(period.holds, sorted(days, reverse=True)))
    results = _within(period, with_your_games(posted, games.on_time))
    not_counted = set(filter(period.holds, games.views)) - results[YOU].keys()
    return LeagueStandings(
        league,
        standings(results),
        Period(period.first, app.named_day),
        last_result=max(days, default=None),
        waiting=len(not_counted & games.on_time.keys()),
        not_on_time=len(not_counted - games.on_time.keys()),
        skipped=games.skipped,
    )


def _warn_of_copies(app: AppContext) -> None:
    league = league_file(app)
    for copy in copies_in(app.home, league.name):
        if copy.original != os.path.basename(league.path):
            continue
        how_to_merge = [
            f"If it is a copy of {copy.original}, merge it:",
            INDENT + command_for_path("import", copy.path, app.home_flags),
        ]
        terminal.warn(
            f"Passed over {copy.path}: it may be a copy, with results that the league lacks.",
            *(how_to_rename_a_copy(copy) if copy.new_name else how_to_merge),
            "If it is no such copy, move it out of that folder.",
        )


def your_games(app: AppContext, period: Period) -> YourGames:
    saved_games = SavedGames(app.home)
    games = YourGames({}, {}, saved_games.skipped)
    for game in saved_games.read(saved_games.days(period)):
        view = game.table.view()
        if view.result:
            games.views[view.date] = view
            if game.on_time:
                games.on_time[view.date] = Finish.of(view)
    app.warn_of_skipped(games.skipped)
    return games


def posted_results(league: League) -> Results:
    """Return the results that count for each person, without the games that you played here."""
    return {person.name: person.results for person in [*league.friends, league.you]}


def _within(period: Period, results: Results) -> Results:
    if period == ALL_DAYS:
        return results
    return {
        name: {day: finish for day, finish in own.items() if period.holds(day)}
        for name, own in results.items()
    }
