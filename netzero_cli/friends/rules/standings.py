"""The league's standings, and one day's ranking."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from netzero_cli.friends.rules.people import YOU
from netzero_cli.friends.rules.results import Finish
from netzero_cli.names import name_key
from netzero_cli.ranks import shared_ranks

Results = Mapping[str, Mapping[date, Finish]]  # by name


class Versus(NamedTuple):
    """The days that you and a friend both played, by whether you did better, the same or worse."""

    ahead: int
    level: int
    behind: int


class Standing(NamedTuple):
    """One row of the standings."""

    rank: int
    name: str
    points: int
    finishes: list[Finish]  # oldest first
    versus: Versus | None  # None in your own row

    @property
    def wins(self) -> int:
        return sum(finish.place == 1 for finish in self.finishes)

    @property
    def pure_count(self) -> int:
        return sum(finish.total == 0 for finish in self.finishes)

    @property
    def average_place(self) -> float:
        return sum(finish.place for finish in self.finishes) / len(self.finishes)


class DayResult(NamedTuple):
    """One row of a day's ranking."""

    rank: int
    name: str
    finish: Finish


def days_with_a_result(posted: Results) -> set[date]:
    """Return the days for which anyone, you included, has a result in the league."""
    return {day for results in posted.values() for day in results}


def with_your_games(posted: Results, on_time: Mapping[date, Finish]) -> Results:
    """Add the games that you played on their own day, for the days that have a result.

    Friends cannot play a day late, and the league does not know how they did on any other day. So
    any other game of yours would be free points. One that counts replaces what you posted.
    """
    days = days_with_a_result(posted)
    counted = {day: finish for day, finish in on_time.items() if day in days}
    return {**posted, YOU: {**posted[YOU], **counted}}


def standings(results: Results) -> list[Standing]:
    """Rank people by points, leaving out those with no result."""
    points = {name: sum(f.points for f in own.values()) for name, own in results.items() if own}
    wins = {name: sum(f.place == 1 for f in own.values()) for name, own in results.items()}
    names = sorted(points, key=lambda name: (-points[name], -wins[name], name_key(name)))
    return [
        Standing(
            rank,
            name,
            points[name],
            [results[name][day] for day in sorted(results[name])],
            None if name == YOU else _versus(results.get(YOU, {}), results[name]),
        )
        for rank, name in zip(shared_ranks(map(points.get, names)), names, strict=True)
    ]


def ranking_on(day: date, results: Results) -> list[DayResult]:
    finishes = {name: own[day] for name, own in results.items() if day in own}
    names = sorted(finishes, key=lambda name: (finishes[name].order, name_key(name)))
    ranks = shared_ranks(map(finishes.get, names))
    return [DayResult(rank, name, finishes[name]) for rank, name in zip(ranks, names, strict=True)]


def _versus(yours: Mapping[date, Finish], theirs: Mapping[date, Finish]) -> Versus:
    pairs = [(yours[day].order, theirs[day].order) for day in yours.keys() & theirs.keys()]
    ahead, level = sum(a < b for a, b in pairs), sum(a == b for a, b in pairs)
    return Versus(ahead, level, len(pairs) - ahead - level)
