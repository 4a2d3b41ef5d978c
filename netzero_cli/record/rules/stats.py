"""How games add up to a record: totals, streaks and rivals."""

from bisect import insort
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import chain
from typing import NamedTuple

from netzero_cli.daily.rules.opponents import OPPONENTS
from netzero_cli.daily.rules.streaks import RecordedGame, days_in_a_row, win_streaks
from netzero_cli.daily.rules.view import SEATS
from netzero_cli.daily.rules.website import Totals, WebsiteRecord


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
    best_days_in_a_row: int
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
    days = {game.date for game in finished if game.date <= last_day}
    runs = _runs_of_days(days)
    # Days that are still to come end no run: neither today's, nor one that was played early.
    played_early = [length for last, length in runs.items() if last > now]
    return Stats(
        totals=_totals(finished, website, now),
        website=website,
        places=tuple(places[place] for place in range(1, SEATS + 1)),
        closest=min((abs(game.total) for game in finished), default=None),
        days_in_a_row=max([days_in_a_row(days, min(last_day, now)), *played_early]),
        best_days_in_a_row=max(runs.values(), default=0),
        unfinished=len(games) - len(finished),
        head_to_head=_head_to_head(finished),
        calendar={game.date: game.place for game in games},
    )


def _runs_of_days(days: Iterable[date]) -> dict[date, int]:
    """Return the length of each run of dates, by its last date."""
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.pop(day - timedelta(days=1), 0) + 1
    return runs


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
    imports = website.imports if website else ()
    past = (record._replace(earlier=imports[n + 1 :]) for n, record in enumerate(imports))
    return any(_was_ours_with(record, totals, finished, now) for record in chain([None], past))


def _was_ours_with(
    record: WebsiteRecord | None, totals: Totals, finished: Sequence[RecordedGame], now: date
) -> bool:
    """Return whether this record and some of the games, as they were added, gave these totals."""
    played, wins, pure_count = record.totals[:3] if record else (0, 0, 0)
    size = totals.played - played
    counted: list[RecordedGame] = []  # the `size` earliest by date, of the games so far
    for game in finished if 0 < size <= len(finished) else ():
        if len(counted) < size or game.date < counted[-1].date:
            insort(counted, game, key=lambda each: each.date)
            wins += game.place == 1
            pure_count += game.total == 0
            if len(counted) > size:
                dropped = counted.pop()
                wins -= dropped.place == 1
                pure_count -= dropped.total == 0
            # Streaks are slow to work out, so the counts are compared first.
            counts_match = (played + len(counted), wins, pure_count) == totals[:3]
            if counts_match and _totals(counted, record, now) == totals:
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
