"""A day's result, and checking one that somebody has posted."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple, Self

from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import deal, endings
from netzero_cli.daily.rules.view import SEATS, View
from netzero_cli.dates import FIRST_YEAR

Line = tuple[Move, ...]  # a game's three moves


class Finish(NamedTuple):
    """All that the share text tells of how a game ended."""

    total: int
    place: int

    @classmethod
    def of(cls, game: View) -> Self:
        return cls(game.total, game.require_result().place)

    @property
    def points(self) -> int:
        """Score 4 for a win down to 1 for last place, so that a posted loss beats silence."""
        return SEATS + 1 - self.place

    @property
    def order(self) -> tuple[int, int, bool]:
        """Sort the best first: by place, then by distance from zero, then plus before minus."""
        return self.place, abs(self.total), self.total < 0


Result = tuple[date, Finish]


class Author(NamedTuple):
    """Who a message says that it is from. `account` is "app:id", where the format has ids."""

    name: str
    account: str | None = None
    typed: bool = False  # by hand or with --name, so it means the person now called that


class Claim(NamedTuple):
    """A result as it was posted, not yet checked."""

    author: Author | None  # None where it is not certain
    date_text: str  # empty if it has no date
    opponents: tuple[str, ...]  # in lower case; empty if it names none
    finish: Finish | None  # None where the words leave it in doubt
    forwarded: bool = False
    edited: bool = False
    text: str = ""  # its line, to quote if it does not count
    words_before: tuple[str, ...] = ()  # on its message's first line, in lower case
    needs_today: bool = False  # its date, such as 21 Nov, depends on when it is read
    hand_written: bool = False  # it comes from text with no app's headers
    bare: bool = False  # nothing stands before it there, so --name can say whose it is
    has_a_score: bool = True  # False for a typed name and date with no score, perhaps a remark
    poster: Author | None = None  # whose message held it, even if it is someone else's
    before_the_chat: bool = False  # it stands above the first header, so it may have been typed
    repeats: tuple[Author, Result] | None = None  # an earlier post, which it may be passing on

    @property
    def day(self) -> date | None:
        """Parse the date, or return None if the calendar has no such day."""
        try:
            return date.fromisoformat(self.date_text)
        except ValueError:
            return None


def lines_by_finish(day: date) -> dict[Finish, list[Line]]:
    """Group every way to play the day by the result that it gives."""
    lines = defaultdict(list)
    for ending in endings(deal(day)):
        lines[Finish.of(ending)].append(ending.moves)
    return dict(lines)


def ways_to_win(lines: Mapping[Finish, list[Line]]) -> tuple[int, int]:
    """Count the lines of a day that win, and all of its lines."""
    winning = (each for finish, each in lines.items() if finish.place == 1)
    return sum(map(len, winning)), sum(map(len, lines.values()))


def possible_finishes(day: date) -> frozenset[Finish]:
    return frozenset(map(Finish.of, endings(deal(day))))


def last_day_that_counts(today: date) -> date:
    """Allow results up to tomorrow, in case this machine's clock is behind."""
    return today + timedelta(days=1)


def days_it_could_be(claim: Claim) -> list[date]:
    """List the claim's date and the day before, if they had the opponents that it names.

    The website stamps a result with the day on which it is shared, which may be after midnight.
    """
    day = claim.day
    if day is None or day.year < FIRST_YEAR:
        return []
    if not claim.opponents:
        return [day]
    days = (day, day - timedelta(days=1))
    return [
        each for each in days if each.year >= FIRST_YEAR and _opponents(each) == claim.opponents
    ]


@lru_cache
def _opponents(day: date) -> tuple[str, ...]:
    return tuple(opponent.name.lower() for opponent in deal(day).opponents)
