"""The results of many days, for one player or two. Only counts are kept, so memory stays flat."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from math import ceil, sqrt
from typing import NamedTuple

from netzero_cli.coach.engine.significance import Z_95, margin, sign_test
from netzero_cli.daily.rules.view import SEATS, View
from netzero_cli.errors import UsageError

Ending = tuple[int, bool]  # the place, and whether it was a Pure Net Zero

_Z_80 = 0.8416  # the standard errors that 80% of a normal distribution lies below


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

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the win rate. Its middle is nearer 50% than the rate is."""
        middle = (self.wins + Z_95**2 / 2) / (self.days + Z_95**2)
        low = middle - self.margin if self.wins else 0.0
        return low, middle + self.margin if self.wins < self.days else 1.0


class Comparison(NamedTuple):
    """Two players on the same days. Only the days that just one of them won tell them apart."""

    ours: Summary
    theirs: Summary
    only_ours: int
    only_theirs: int

    @property
    def lead(self) -> float:
        """Our win rate less theirs."""
        return (self.only_ours - self.only_theirs) / self.ours.days

    @property
    def lead_margin(self) -> float:
        """Half the 95% interval of the day-by-day difference."""
        return margin(self._share_of_days_split - self.lead**2, self.ours.days)

    @property
    def clear(self) -> bool:
        """Whether the lead is too large to be luck, by McNemar's exact two-sided test at 5%."""
        return sign_test(self.only_ours, self.only_theirs) < 0.05

    @property
    def days_to_tell(self) -> int | None:
        """How many days have an 80% chance of making such a lead clear. None for no lead."""
        lead, split = abs(self.lead), self._share_of_days_split
        if not lead:
            return None
        # Solve days * lead - 1 = spread * sqrt(days). The 1 allows for the test being exact.
        spread = Z_95 * sqrt(split) + _Z_80 * sqrt(split - lead**2)
        return ceil(((spread + sqrt(spread**2 + 4 * lead)) / (2 * lead)) ** 2)

    @property
    def _share_of_days_split(self) -> float:
        return (self.only_ours + self.only_theirs) / self.ours.days


def dates_from(start: date, days: int) -> Iterator[date]:
    most = (date.max - start).days + 1
    if not 1 <= days <= most:
        raise UsageError(f"From {start} there are 1 to {most:,} days to play: dates end in 9999.")
    return map(date.fromordinal, range(start.toordinal(), start.toordinal() + days))


def ending_of(game: View) -> Ending:
    result = game.require_result()
    return result.place, result.pure


def tally(endings: Iterable[Ending]) -> Summary:
    return _summary(Counter(endings).items())


def tally_pairs(days: Iterable[tuple[Ending, Ending]]) -> Comparison:
    """Compare two players, from our ending and theirs on each day."""
    pairs = Counter(days).items()
    return Comparison(
        _summary([(ours, times) for (ours, _), times in pairs]),
        _summary([(theirs, times) for (_, theirs), times in pairs]),
        only_ours=sum(times for (ours, theirs), times in pairs if ours[0] == 1 != theirs[0]),
        only_theirs=sum(times for (ours, theirs), times in pairs if theirs[0] == 1 != ours[0]),
    )


def _summary(counted: Iterable[tuple[Ending, int]]) -> Summary:
    places, pure_count = [0] * SEATS, 0
    for (place, pure), times in counted:
        places[place - 1] += times
        pure_count += pure * times
    return Summary(tuple(places), pure_count)
