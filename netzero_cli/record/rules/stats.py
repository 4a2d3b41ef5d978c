"""How games add up to a record: totals, streaks and rivals."""

from bisect import insort
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from datetime import date, datetime, timedelta
from math import inf
from typing import NamedTuple, Self

from netzero_cli.daily.rules.opponents import OPPONENTS
from netzero_cli.daily.rules.view import PLAYER, SEATS, View
from netzero_cli.record.rules.website import Totals, WebsiteRecord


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

    At the start of the day of its import, the website's streak replaces the one running here.
    """
    finished = sorted((game for game in games if game.places), key=lambda g: streak_order(g, now))
    if website is None:
        return _extended(Streaks(0, 0), finished)
    imported_on = counts_from(website.date, now)
    earlier = [game for game in finished if streak_order(game, now)[0] < imported_on]
    best = max(_extended(Streaks(0, 0), earlier).best, website.totals.best_streak)
    return _extended(Streaks(website.totals.current_streak, best), finished[len(earlier) :])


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


class HeadToHead(NamedTuple):
    """How often the player finished ahead of, level with and behind one opponent."""

    name: str
    ahead: int
    level: int
    behind: int

    @property
    def played(self) -> int:
        return self.ahead + self.level + self.behind


class Stats(NamedTuple):
    """What a player's games add up to. Only `totals` includes the website's record."""

    totals: Totals
    website: WebsiteRecord | None
    places: tuple[int, ...]  # how often they came 1st, 2nd, 3rd and 4th
    closest: int | None
    days_in_a_row: int
    unfinished: int
    head_to_head: tuple[HeadToHead, ...]
    calendar: dict[date, int | None]  # each game's place; None if it is unfinished

    @property
    def win_rate(self) -> float | None:
        return self.totals.wins / self.totals.played if self.totals.played else None


def summarise(
    games: Sequence[RecordedGame],
    last_day: date,
    website: WebsiteRecord | None = None,
    now: date = date.max,
) -> Stats:
    finished = [game for game in games if game.places]
    places = Counter(game.place for game in finished)
    return Stats(
        totals=_totals(finished, website, now),
        website=website,
        places=tuple(places[place] for place in range(1, SEATS + 1)),
        closest=min((abs(game.total) for game in finished), default=None),
        days_in_a_row=days_in_a_row({game.date for game in finished}, last_day),
        unfinished=len(games) - len(finished),
        head_to_head=_head_to_head(finished),
        calendar={game.date: game.place for game in games},
    )


def _totals(finished: Sequence[RecordedGame], website: WebsiteRecord | None, now: date) -> Totals:
    imported = website.totals if website else Totals(0, 0, 0, 0, 0)
    return Totals(
        len(finished) + imported.played,
        sum(game.place == 1 for game in finished) + imported.wins,
        sum(game.total == 0 for game in finished) + imported.pure_count,
        *win_streaks(finished, website, now),
    )


def was_once_ours(
    totals: Totals, finished: Sequence[RecordedGame], website: WebsiteRecord | None, now: date
) -> bool:
    """Return whether `share --stats` could ever have printed these totals, with any --date.

    `finished` must be in the order in which the games were added to the home.
    """
    for imported in (None, website, *website.earlier) if website else (None,):
        size = totals.played - (imported.totals.played if imported else 0)
        counted: list[RecordedGame] = []  # the `size` earliest by date, of the games so far
        for game in finished if 0 < size <= len(finished) else ():
            if len(counted) < size or game.date < counted[-1].date:
                insort(counted, game, key=lambda each: each.date)
                del counted[size:]
                if len(counted) == size and _totals(counted, imported, now) == totals:
                    return True
    return False


def _head_to_head(finished: Sequence[RecordedGame]) -> tuple[HeadToHead, ...]:
    ahead, level, behind = Counter[str](), Counter[str](), Counter[str]()
    for game in finished:
        mine, *theirs = game.places
        for name, place in zip(game.opponents, theirs, strict=True):
            (ahead if mine < place else level if mine == place else behind)[name] += 1
    names = (opponent.name for opponent in OPPONENTS)
    rows = (HeadToHead(name, ahead[name], level[name], behind[name]) for name in names)
    return tuple(row for row in rows if row.played)
