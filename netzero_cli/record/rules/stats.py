"""The record over many games."""

from collections.abc import Container, Iterable
from datetime import date, timedelta
from typing import NamedTuple

from netzero_cli.daily.rules.opponents import OPPONENTS
from netzero_cli.daily.rules.view import SEATS, View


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
    """What a player's games add up to."""

    places: tuple[int, ...]
    pure_count: int
    closest: int | None
    current_streak: int
    best_streak: int
    days_in_a_row: int
    unfinished: int
    head_to_head: tuple[HeadToHead, ...]

    @property
    def played(self) -> int:
        return sum(self.places)

    @property
    def wins(self) -> int:
        return self.places[0]

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.played if self.played else None


def summarise(games: Iterable[View], today: date) -> Stats:
    """Sum up games given in date order. A loss ends a streak; a day not finished does not."""
    places = [0] * SEATS
    duels = {opponent.name: {"ahead": 0, "level": 0, "behind": 0} for opponent in OPPONENTS}
    distances: dict[date, int] = {}
    streak = best_streak = unfinished = 0
    for game in games:
        result = game.result
        if result is None:
            unfinished += 1
            continue
        mine, *theirs = result.places
        places[mine - 1] += 1
        distances[game.date] = abs(result.totals[0])
        streak = streak + 1 if result.won else 0
        best_streak = max(best_streak, streak)
        for opponent, place in zip(game.opponents, theirs, strict=True):
            outcome = "ahead" if mine < place else "level" if mine == place else "behind"
            duels[opponent.name][outcome] += 1
    records = (HeadToHead(name, **counts) for name, counts in duels.items())
    return Stats(
        places=tuple(places),
        pure_count=list(distances.values()).count(0),
        closest=min(distances.values(), default=None),
        current_streak=streak,
        best_streak=best_streak,
        days_in_a_row=_days_in_a_row(distances, today),
        unfinished=unfinished,
        head_to_head=tuple(record for record in records if record.played),
    )


def _days_in_a_row(finished: Container[date], today: date) -> int:
    """Today's game may yet be played, so a run that reaches yesterday still counts."""
    last = today if today in finished else today - timedelta(days=1)
    days = 0
    while last - timedelta(days=days) in finished:
        days += 1
    return days
