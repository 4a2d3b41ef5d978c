"""Writing numbers, lists, dates and times for people to read."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from math import ceil, floor

from netzero_cli import clock

# C0 and C1 codes, line separators, changes of writing direction, and undecodable bytes.
_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def signed(total: int) -> str:
    return f"{total:+}" if total else "0"


def ordinal(place: int) -> str:
    suffix = "th" if place % 100 in (11, 12, 13) else _SUFFIXES.get(place % 10, "th")
    return f"{place}{suffix}"


def percent(part: int, whole: int) -> str:
    """Format a whole percentage. It is rounded as on the website, where 23 in 40 is 57%."""
    return f"{floor(part / whole * 100 + 0.5)}%"


def chance(share: float) -> str:
    """Format an estimated chance in whole percents. It is never certain, so never 0% or 100%."""
    if share < 0.01:
        return "<1%"
    return ">99%" if share > 0.99 else f"{share:.0%}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(items: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def long_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def duration(span: timedelta) -> str:
    return " ".join(_hours_and_minutes(span))


def rough_duration(span: timedelta) -> str:
    """Write only the hours of a span, or the minutes of one that is under an hour: 4h or 59m."""
    return _hours_and_minutes(span)[0].replace(" min", "m").replace(" h", "h")


def _hours_and_minutes(span: timedelta) -> list[str]:
    hours, minutes = divmod(ceil(span / timedelta(minutes=1)), 60)  # rounded up, so never empty
    return [f"{n} {unit}" for n, unit in ((hours, "h"), (minutes, "min")) if n]


def upcoming(moment: datetime, now: datetime) -> str:
    """Say when a moment comes, in the reader's own time zone, and how long it is until then."""
    wait = duration(clock.between(now, moment))
    return f"{clock.on_local_clock(moment):%a %H:%M %Z}, in {wait}"


def printable(text: str) -> str:
    """Escape the control codes in text, so that a terminal shows them and does not obey them."""
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, lambda match: ascii(match[0])[1:-1], text)


def without_colour(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text
