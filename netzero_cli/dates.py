"""The ways a date may be written, and periods of days."""

import re
from datetime import date, timedelta
from typing import NamedTuple, Self

from netzero_cli.errors import UsageError, quoted

FIRST_YEAR = 1970
RELATIVE_DAYS = {"today": 0, "yesterday": -1, "tomorrow": 1}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_ADVICE = "Write the year first, as in 2026-12-25."
_OTHER_WAYS = "Or write yesterday, a weekday such as monday, 3 days ago or -3."
_TOO_EARLY = f"is too early: dates run from {FIRST_YEAR} to 9999."


def parse_day(text: str, today: date) -> date:
    """A date from the command line: written out, or as yesterday, monday, `3 days ago` or -3."""
    words = " ".join(text.lower().split())
    if words in RELATIVE_DAYS:
        return today + timedelta(days=RELATIVE_DAYS[words])
    for number, name in enumerate(WEEKDAYS):
        if len(words) >= 3 and name.startswith(words):
            return today - timedelta(days=(today.weekday() - number) % 7)
    if words[:1] == "-" or words.endswith("ago"):
        return _days_ago(words, today)
    try:
        return parse_date(text)
    except UsageError as error:
        if not words[:1].isdigit():
            error.advise(_OTHER_WAYS)
        raise


def _days_ago(words: str, today: date) -> date:
    match = re.fullmatch(r"-([0-9]{1,9})|([0-9]{1,9}) days? ago", words)
    if match is None:
        raise UsageError(f"{quoted(words)} is not a date.", _ADVICE, _OTHER_WAYS)
    days = int(match[1] or match[2])
    if days > (today - date(FIRST_YEAR, 1, 1)).days:
        raise UsageError(f"{quoted(words)} {_TOO_EARLY}")
    return today - timedelta(days=days)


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
        raise UsageError(f"{quoted(text)} {_TOO_EARLY}")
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

    def within(self, other: "Period") -> "Period":
        """The days that both hold."""
        first = max(self.first or date.min, other.first or date.min)
        return Period(first, min(self.last or date.max, other.last or date.max))

    def holds(self, day: date) -> bool:
        return (self.first or date.min) <= day <= (self.last or date.max)


ALL_DAYS = Period()
