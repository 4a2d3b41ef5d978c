"""Many days in a row, counted as they come so that memory stays flat."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from netzero_cli.coach.engine.odds import margin
from netzero_cli.coach.engine.strategies import DayPlayer
from netzero_cli.daily.rules.view import SEATS, View
from netzero_cli.errors import UsageError

Finish = tuple[int, bool]  # the place, and whether it was a Pure Net Zero


class Summary(NamedTuple):
    """How often a strategy came in each place, and how often it reached exactly 0."""

    places: tuple[int, ...]
    pure_count: int

    @property
    def days(self) -> int:
        return sum(self.places)

    @property
    def wins(self) -> int:
        return self.places[0]

    @property
    def win_rate(self) -> float:
        return self.wins / self.days

    @property
    def margin(self) -> float:
        return margin(self.win_rate * (1 - self.win_rate), self.days)


def dates_from(start: date, days: int) -> Iterator[date]:
    most = (date.max - start).days + 1
    if not 1 <= days <= most:
        raise UsageError(f"From {start} there are 1 to {most:,} days to play: dates end in 9999.")
    return map(date.fromordinal, range(start.toordinal(), start.toordinal() + days))


def finish_of(game: View) -> Finish:
    result = game.require_result()
    return result.place, result.pure


def finish_on(player: DayPlayer, day: date) -> Finish:
    return finish_of(player(day))


def tally(finishes: Iterable[Finish]) -> Summary:
    places, pure_count = [0] * SEATS, 0
    for place, pure in finishes:
        places[place - 1] += 1
        pure_count += pure
    return Summary(tuple(places), pure_count)
