"""The ways a date may be written, and periods of days."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple, Self

from netzero_cli.errors import UsageError, quoted
from netzero_cli.keyboards import narrowed

FIRST_YEAR = 1970
RELATIVE_DAYS = {"today": 0, "yesterday": -1, "tomorrow": 1}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)

_ADVICE = "Write the year first, as in 2026-12-25."
_OTHER_WAYS = "Or write 20 Dec, yesterday, monday, 3 days ago, 2 weeks ago or -3."
_TOO_EARLY = f"is too early: dates run from {FIRST_YEAR} to 9999."

_WEEKDAY = r"(?:(?P<weekday>[a-z]+) )?"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]+)\.?"
_YEAR = r"(?: (?P<year>[0-9]{4}))?"
_TIME_AFTER_A_DATE = r"[0-9][Tt][0-9]{2}| [0-9]{1,2}:[0-9]{2}"  # 2026-12-25T10:00, 25 Dec 9:30


def parse_day(text: str, today: date, latest: date | None = None) -> date:
    """Read a date from the command line: in figures, with a month's name, or relative to today.

    A weekday, or a date with no year, is counted back from `latest`. That is after `today` for a
    player whose calendar is ahead of the game's.
    """
    latest = latest or today
    words = " ".join(narrowed(text).lower().replace(",", " ").split())
    if words in RELATIVE_DAYS:
        return today + timedelta(days=RELATIVE_DAYS[words])
    if (weekday := _position(words.removeprefix("last "), WEEKDAYS)) is not None:
        latest -= timedelta(days=1 if words.startswith("last ") else 0)
        return latest - timedelta(days=(latest.weekday() - weekday) % 7)
    if words[:1] == "-" or words.endswith("ago"):
        return _time_ago(words, today)
    if any(map(str.isalpha, words)):
        return _with_month_name(text, words, latest)
    return parse_date(text)


def needs_today(text: str) -> bool:
    """Return whether a date that `parse_day` reads, such as 21 Nov, would one day mean another."""
    try:
        return parse_day(text, date(2400, 1, 1)) != parse_day(text, date(2800, 1, 1))
    except UsageError:  # its weekday fits only some years
        return True


def parse_month(text: str, latest: date) -> date | None:
    """Return the first day of a month: 2026-11, 11/2026, 11, nov or November 2026. Else None.

    A month with no year is counted back from `latest`.
    """
    words = re.split(r"[-/,. ]+", narrowed(text).lower().strip(". "))
    years = [word for word in words if re.fullmatch(r"[0-9]{4}", word)]
    months = [word for word in words if word not in years]
    if len(months) != 1 or len(years) > 1:
        return None
    if re.fullmatch(r"0?[1-9]|1[0-2]", months[0]):
        month = int(months[0])
    elif (position := _position(months[0], MONTHS)) is not None:
        month = position + 1
    else:
        return None
    latest_year = latest.year if month <= latest.month else latest.year - 1
    year = int(years[0]) if years else latest_year
    return date(year, month, 1) if year >= FIRST_YEAR else None


def words_in_date(words: Sequence[str]) -> int:
    """Count how many of the first words belong to one date that was typed without quotes."""
    lowered = [narrowed(word).lower().rstrip(",.") for word in words]
    for count, word in enumerate(lowered):
        if not (
            (word[:-2] if word.endswith(("st", "nd", "rd", "th")) else word).isdecimal()
            or word in ("last", "next", "the", "of", "a", "ago", "week")
            or _position(word, (*WEEKDAYS, *MONTHS)) is not None
            or lowered[count + 1 : count + 2] == ["ago"]  # by itself, `day` is a command
        ):
            return count
    return len(words)


def _position(word: str, names: Sequence[str]) -> int | None:
    """Find a name in a list, given the name or at least its first three letters."""
    found = (at for at, name in enumerate(names) if name.startswith(word))
    return next(found, None) if len(word) >= 3 else None


def _not_a_date(text: str, *other_ways: str) -> UsageError:
    if re.search(_TIME_AFTER_A_DATE, text):
        advice = "Leave out the time, as in 2026-12-25."
        return UsageError(f"{quoted(text)} has a time of day.", advice)
    return UsageError(f"{quoted(text)} is not a date.", _ADVICE, *other_ways)


def _time_ago(words: str, today: date) -> date:
    match = re.fullmatch(r"-([0-9]{1,9})|(?:([0-9]{1,9})|a) (day|week)s? ago", words)
    if match is None:
        raise _not_a_date(words, _OTHER_WAYS)
    days = int(match[1] or match[2] or 1) * (7 if match[3] == "week" else 1)
    if days > (today - date(FIRST_YEAR, 1, 1)).days:
        raise UsageError(f"{quoted(words)} {_TOO_EARLY}")
    return today - timedelta(days=days)


def _with_month_name(text: str, words: str, latest: date) -> date:
    """Read a date such as `Sun 20 Dec 2026` or `dec 20`. The weekday and the year are optional."""
    words = " ".join(word for word in words.split() if word not in ("the", "of"))
    match = re.fullmatch(f"{_WEEKDAY}{_DAY} {_MONTH}{_YEAR}", words)
    match = match or re.fullmatch(f"{_WEEKDAY}{_MONTH} {_DAY}{_YEAR}", words)
    if match is None or (month := _position(match["month"], MONTHS)) is None:
        raise _not_a_date(text, _OTHER_WAYS)
    weekday = _position(match["weekday"] or "", WEEKDAYS)
    if match["weekday"] and weekday is None:
        raise _not_a_date(text, _OTHER_WAYS)
    month_and_day = (month + 1, int(match["day"]))
    if match["year"]:
        year = int(match["year"])
    else:
        year = latest.year if month_and_day <= (latest.month, latest.day) else latest.year - 1
        while month_and_day == (2, 29) and (date(year, 3, 1) - timedelta(days=1)).day != 29:
            year -= 1
    day = _calendar_day(text, year, *month_and_day)
    if weekday is not None and weekday != day.weekday():
        # With no year, the weekday may be all that shows that another year was meant.
        other_way = "leave out the weekday" if match["year"] else "add the year that you mean"
        raise UsageError(
            f"{day.day} {day:%b %Y} is a {day:%A}, not a {WEEKDAYS[weekday].title()}.",
            f"Correct the date, or {other_way}.",
        )
    return day


def parse_date(text: str) -> date:
    """Read a date in figures: 2026-12-25, 2026-1-5, 2026/12/25, 2026.12.25 or 20261225."""
    text = narrowed(text).strip()
    if re.fullmatch(r"[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}", text):
        parts = text.split(text[4])
    elif re.fullmatch(r"[0-9]{8}", text):
        parts = [text[:4], text[4:6], text[6:]]
    elif re.fullmatch(r"[0-9]{4}[-/.][0-9]{1,2}", text):
        raise UsageError(f"{quoted(text)} has no day.", "Write a whole date, as in 2026-12-25.")
    elif year_last := re.fullmatch(r"([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.][0-9]{2,4})?", text):
        if max(map(int, year_last.groups())) > 12:
            raise UsageError(f"{quoted(text)} does not start with the year.", _ADVICE)
        raise UsageError(f"{quoted(text)} is ambiguous: day or month could come first.", _ADVICE)
    else:
        raise _not_a_date(text)
    return _calendar_day(text, *map(int, parts))


def _calendar_day(text: str, *year_month_day: int) -> date:
    try:
        day = date(*year_month_day)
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
        """Return the days that are in both periods."""
        first = max(self.first or date.min, other.first or date.min)
        return Period(first, min(self.last or date.max, other.last or date.max))

    def holds(self, day: date) -> bool:
        return (self.first or date.min) <= day <= (self.last or date.max)


ALL_DAYS = Period()
