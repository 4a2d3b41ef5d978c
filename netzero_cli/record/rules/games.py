"""A game as the record sees it."""

from datetime import date, datetime
from typing import NamedTuple, Self

from netzero_cli.daily.rules.view import PLAYER, View


class RecordedGame(NamedTuple):
    """The little of a game that the record needs. Years of them fit in memory."""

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
