"""A table's settings, and when its days start and end."""

from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Literal, NamedTuple, get_args
from zoneinfo import ZoneInfo, available_timezones

from netzero_cli.errors import UsageError, quoted

CLOSING_TIME = time(22)

# Against a natural, the house dealer plays on and may tie it. A casino pays it at once.
Naturals = Literal["house", "casino"]
NATURALS: tuple[Naturals, ...] = get_args(Naturals)


class Settings(NamedTuple):
    """Where a table's day closes, its rule for naturals, and any limit on a bet."""

    timezone: str = "America/Chicago"  # for a table that has no zone of its own
    naturals: Naturals = "house"
    max_bet: int | None = None

    def day_at(self, moment: datetime) -> date:
        """Return the table's day at a moment. A day has the date on which it closes."""
        local = moment.astimezone(ZoneInfo(self.timezone))
        return local.date() + timedelta(days=1 if local.time() >= CLOSING_TIME else 0)

    def close_of(self, day: date) -> datetime:
        return datetime.combine(day, CLOSING_TIME, ZoneInfo(self.timezone))


def parse_timezone(text: str) -> str:
    """Return a time zone's real name, from its name in any letter case."""
    # Ask the list, not the disk: a disk that ignores case would accept any spelling as it is.
    real_names = {name.lower(): name for name in _zone_names()}
    name = real_names.get(text.lower(), text)
    if not is_timezone(name):
        raise UsageError(
            f"{quoted(text)} is not a time zone: use a name like Africa/Harare or UTC."
        )
    return name


def is_timezone(name: str) -> bool:
    """Return whether this machine has a zone of this name. `parse_timezone` is far slower."""
    # `localtime` would be a different zone on each machine that shares the table.
    if name.lower() == "localtime" or len(name) >= 64:
        return False
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError, ImportError, TypeError):
        return False
    return True


_zone_names = cache(available_timezones)
