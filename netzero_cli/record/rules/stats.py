"""The record over many games."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from netzero_cli.daily.rules.opponents import OPPONENTS
from netzero_cli.daily.rules.view import SEATS
from netzero_cli.record.rules.games import RecordedGame
from netzero_cli.record.rules.streaks import days_in_a_row, win_streaks
from netzero_cli.record.rules.website import Totals, WebsiteRecord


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
    games: Sequence[RecordedGame], today: date, website: WebsiteRecord | None = None
) -> Stats:
    finished = [game for game in games if game.places]
    places = Counter(game.place for game in finished)
    distances = [abs(game.total) for game in finished]
    imported = website.totals if website else Totals(0, 0, 0, 0, 0)
    return Stats(
        totals=Totals(
            len(finished) + imported.played,
            places[1] + imported.wins,
            distances.count(0) + imported.pure_count,
            *win_streaks(finished, website),
        ),
        website=website,
        places=tuple(places[place] for place in range(1, SEATS + 1)),
        closest=min(distances, default=None),
        days_in_a_row=days_in_a_row({game.date for game in finished}, today),
        unfinished=len(games) - len(finished),
        head_to_head=_head_to_head(finished),
        calendar={game.date: game.place for game in games},
    )


def _head_to_head(finished: Sequence[RecordedGame]) -> tuple[HeadToHead, ...]:
    ahead, level, behind = Counter[str](), Counter[str](), Counter[str]()
    for game in finished:
        mine, *theirs = game.places
        for name, place in zip(game.opponents, theirs, strict=True):
            (ahead if mine < place else level if mine == place else behind)[name] += 1
    names = (opponent.name for opponent in OPPONENTS)
    rows = (HeadToHead(name, ahead[name], level[name], behind[name]) for name in names)
    return tuple(row for row in rows if row.played)
