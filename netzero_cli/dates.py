"""The ways a date may be written, and periods of days."""

import re
from datetime import date, timedelta
from typing import NamedTuple, Self

from netzero_cli.errors import UsageError, quoted

FIRST_YEAR = 1970
RELATIVE_DAYS = {"today": 0, "yesterday": -1, "tomorrow": 1}

_ADVICE = "Write the year first, as in 2026-12-25."


def parse_day(text: str, today: date) -> date:
    """A date from the command line, where a word such as `yesterday` will do."""
    offset = RELATIVE_DAYS.get(text.strip().lower())
    return parse_date(text) if offset is None else today + timedelta(days=offset)


def parse_date(text: str) -> date:
    """A date written out: 2026-12-25, 2026-1-5, 2026/12/25 or 20261225."""
    text = text.strip()
    if re.fullmatch(r"[0-9]{4}([-/])[0-9]{1,2}\1[0-9]{1,2}", text):
        parts = text.split(text[4])
    elif re.fullmatch(r"[0-9]{8}", text):
        parts = [text[:4], text[4:6], text[6:]]
    elif year_last := re.fullmatch(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.][0-9]{2,4}", text):
        if max(map(int, year_last.groups())) > 12:
            raise UsageError(f"{quoted(text)} does not start with the year.", _ADVICE)
        raise UsageError(f"{quoted(text)} is ambiguous: day or month could come first.", _ADVICE)
    else:
        raise UsageError(f"{quoted(text)} is not a date.", _ADVICE)
    try:
        day = date(*map(int, parts))
    except ValueError:
        raise UsageError(f"The calendar has no {quoted(text)}.", _ADVICE) from None
    if day.year < FIRST_YEAR:
        raise UsageError(f"{quoted(text)} is too early: dates run from {FIRST_YEAR} to 9999.")
    return day


class Period(NamedTuple):
    """The days from `first` to `last`, both included. None leaves that end open."""

    first: date | None = None
    last: date | None = None

    @classmethod
    def week_of(cls, day: date) -> Self:
        monday = day - timedelta(days=day.weekday())
        return cls(monday, monday + min(timedelta(days=6), date.max - monday))

    @classmethod
    def month_of(cls, day: date) -> Self:
        last = 31 if day.month == 12 else (date(day.year, day.month + 1, 1) - timedelta(days=1)).day
        return cls(day.replace(day=1), day.replace(day=last))

    def holds(self, day: date) -> bool:
        return (self.first or date.min) <= day <= (self.last or date.max)


ALL_DAYS = Period()
