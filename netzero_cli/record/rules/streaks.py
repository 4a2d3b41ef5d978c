"""Wins in a row, and days in a row."""

from collections.abc import Container, Iterable
from datetime import date, timedelta
from math import inf
from typing import NamedTuple

from netzero_cli.record.rules.games import RecordedGame
from netzero_cli.record.rules.website import WebsiteRecord


class Streaks(NamedTuple):
    """Wins in a row. Only a loss ends a streak; a skipped or unfinished day does not."""

    current: int
    best: int


def streak_order(game: RecordedGame) -> tuple[date, float, date]:
    """When a game counts in a streak: when it was played, but no later than the end of its day.

    Otherwise a win on a mistyped year would stay at the end of the streak until that year came.
    """
    if game.played_at is None or game.played_at.date() > game.date:
        return game.date, inf, game.date
    return game.played_at.date(), game.played_at.timestamp(), game.date


def win_streaks(games: Iterable[RecordedGame], website: WebsiteRecord | None) -> Streaks:
    """At the start of the day of its import, the website's streak replaces the one running here."""
    finished = sorted((game for game in games if game.places), key=streak_order)
    if website is None:
        return _extended(Streaks(0, 0), finished)
    earlier = [game for game in finished if streak_order(game)[0] < website.date]
    best = max(_extended(Streaks(0, 0), earlier).best, website.totals.best_streak)
    return _extended(Streaks(website.totals.current_streak, best), finished[len(earlier) :])


def _extended(streaks: Streaks, games: Iterable[RecordedGame]) -> Streaks:
    current, best = streaks
    for game in games:
        current = current + 1 if game.place == 1 else 0
        best = max(best, current)
    return Streaks(current, best)


def days_in_a_row(finished: Container[date], today: date) -> int:
    """Today's game may yet be played, so a run that reaches yesterday still counts."""
    last = today if today in finished else today - timedelta(days=1)
    days = 0
    while last - timedelta(days=days) in finished:
        days += 1
    return days
