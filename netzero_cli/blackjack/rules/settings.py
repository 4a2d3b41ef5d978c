"""A table's settings, and the day that follows from them."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from netzero_cli.errors import UsageError, quoted

CLOSING_TIME = time(22)


class Settings(NamedTuple):
    timezone: str = "America/Chicago"
    naturals: str = "house"  # or "casino"

    def day_at(self, moment: datetime) -> date:
        """A table's day is named after the date on which it closes."""
        local = moment.astimezone(ZoneInfo(self.timezone))
        return local.date() + timedelta(days=1 if local.time() >= CLOSING_TIME else 0)

    def close_of(self, day: date) -> datetime:
        return datetime.combine(day, CLOSING_TIME, ZoneInfo(self.timezone))


def parse_naturals(text: str) -> str:
    if text.lower() not in ("house", "casino"):
        raise UsageError(f"{quoted(text)} is no rule for naturals: use house or casino.")
    return text.lower()


def parse_timezone(text: str) -> str:
    try:
        # `localtime` would be a different zone on each machine that shares the table.
        if text != "localtime" and len(text) < 64:
            return ZoneInfo(text).key
    except (KeyError, ValueError, OSError, ImportError, TypeError):
        pass
    raise UsageError(f"{quoted(text)} is not a time zone: use a name like Africa/Harare or UTC.")
