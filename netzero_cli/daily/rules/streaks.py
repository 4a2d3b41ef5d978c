"""Wins in a row and days in a row, and how far back one must look to count them."""

from collections import defaultdict
from collections.abc import Container, Iterable
from datetime import date, datetime, timedelta
from math import inf
from typing import NamedTuple, Self

from netzero_cli.daily.rules.view import PLAYER, View
from netzero_cli.daily.rules.website import WebsiteRecord

# Long enough for a weekend off. With a week, days of losses on the website would end no streak.
_RECENT = timedelta(days=3)


class RecordedGame(NamedTuple):
    """The parts of a game that stats need. It is small, so that years of games fit in memory."""

    date: date
    played_at: datetime | None  # in Chicago
    opponents: tuple[str, ...]
    total: int
    places: tuple[int, ...]  # by seat; empty while the game is unfinished

    @classmethod
    def of(cls, view: View, played_at: datetime | None = None) -> Self:
        places = view.result.places if view.result else ()
        total = view.result.totals[PLAYER] if view.result else view.total
        return cls(view.date, played_at, tuple(view.names[1:]), total, places)

    @property
    def place(self) -> int | None:
        return self.places[PLAYER] if self.places else None


class Streaks(NamedTuple):
    """Wins in a row. Only a loss ends a streak; a skipped or unfinished day does not."""

    current: int
    best: int


def streak_order(game: RecordedGame, now: date) -> tuple[date, float, date]:
    """Return a game's sort key for streaks: when it was played, but no later than its own day.

    Sorted by date alone, a win on a mistyped year would stay at the end of the streak until then.
    """
    if game.played_at is None:
        return game.date, inf, game.date
    played = game.played_at.date()
    if played > game.date:
        return counts_from(game.date, now), inf, game.date
    return counts_from(played, now), game.played_at.timestamp(), game.date


def counts_from(saved_on: date, now: date) -> date:
    """Return the date to sort by. A future date sorts first, so it cannot hide later losses."""
    return date.min if saved_on > now else saved_on


def win_streaks(games: Iterable[RecordedGame], website: WebsiteRecord | None, now: date) -> Streaks:
    """Work out the current and the best win streak.

    Each import is replayed at the start of its day, where the longest streak that is still alive
    carries on. Two are never added, as the same days may have been won in both places.
    """
    finished = sorted((game for game in games if game.places), key=lambda g: streak_order(g, now))
    games_on, imports_on = defaultdict(list), defaultdict(list)
    for game in finished:
        games_on[streak_order(game, now)[0]].append(game)
    for record in reversed(website.replayed) if website else ():
        imports_on[counts_from(record.date, now)].append(record.totals)
    so_far = here_alone = Streaks(0, 0)
    last_played, known_losses = date.min, 0
    for day in sorted(games_on.keys() | imports_on.keys()):
        for totals in imports_on[day]:
            alive = [totals.current_streak]
            if totals.losses <= known_losses:
                alive.append(so_far.current)
            if day - last_played <= _RECENT:
                alive.append(here_alone.current)
            # The day's games may have come before the import, which must not take back their best.
            best = _extended(so_far, games_on[day]).best
            so_far = Streaks(max(alive), max(best, totals.best_streak))
            known_losses = totals.losses
        if games_on[day]:
            so_far = _extended(so_far, games_on[day])
            here_alone = _extended(here_alone, games_on[day])
            last_played = day
    return Streaks(so_far.current, max(so_far.best, here_alone.best))


def _extended(streaks: Streaks, games: Iterable[RecordedGame]) -> Streaks:
    current, best = streaks
    for game in games:
        current = current + 1 if game.place == 1 else 0
        best = max(best, current)
    return Streaks(current, best)


def days_in_a_row(finished: Container[date], today: date) -> int:
    """Count the finished days in a row up to today, or up to yesterday if today is not finished."""
    last = today if today in finished else today - timedelta(days=1)
    days = 0
    while last - timedelta(days=days) in finished:
        days += 1
    return days


def look_back(
    newest_first: Iterable[RecordedGame], last_day: date, now: date, *, past: date = date.max
) -> tuple[list[RecordedGame], int]:
    """Return the games that decide the current win streak, and the days in a row.

    It stops reading at the first game that can change neither. With `past`, it reads on to the
    start of the streak that was running on that day.
    """
    last_loss = (date.min, -inf, date.min)  # as `streak_order` gives it
    games, day_needed = [], last_day - timedelta(days=1)
    for game in newest_first:
        # No game is ordered after its own date, so all the older ones come before that loss too.
        if game.date < min(last_loss[0], day_needed):
            break
        games.append(game)
        if game.places and game.date == day_needed:
            day_needed -= timedelta(days=1)
        if game.place not in (1, None) and (loss := streak_order(game, now))[0] < past:
            last_loss = max(last_loss, loss)
    days = days_in_a_row({game.date for game in games if game.places}, last_day)
    return [game for game in games if streak_order(game, now) >= last_loss], days
