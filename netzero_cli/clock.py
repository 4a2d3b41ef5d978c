"""The only place that asks what time it is, or which zone the player is in."""

import os
import sys
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

GAME_ZONE = "America/Chicago"
SYSTEM_ZONE_FILE = "/etc/localtime"


def now() -> datetime:
    """Return the time in Chicago, where the game's day starts and ends, in whole seconds."""
    return datetime.now(ZoneInfo(GAME_ZONE)).replace(microsecond=0)


def today() -> date:
    return now().date()


def in_game_zone(moment: datetime) -> datetime:
    """Convert a moment to Chicago time. A moment with no zone is taken to be Chicago time."""
    zone = ZoneInfo(GAME_ZONE)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def on_local_clock(moment: datetime) -> datetime:
    """Convert a moment to the time that the player's own clock and calendar show."""
    return moment.astimezone()


def system_zone() -> tzinfo | None:
    """Return the zone that schedulers go by, or None if no TZ can have moved the player from it."""
    if "TZ" not in os.environ or sys.platform == "win32":
        return None
    try:
        with open(SYSTEM_ZONE_FILE, "rb") as file:
            return ZoneInfo.from_file(file)
    except (OSError, ValueError):  # the system then keeps UTC
        return UTC


def local_zone_name() -> str | None:
    """Return the name of this machine's time zone, such as Asia/Tokyo, or None if it has none."""
    import logging  # imported here, as only a new blackjack table needs these

    import tzlocal

    logging.getLogger("tzlocal").disabled = True  # its advice is for whoever runs the machine
    try:
        name = tzlocal.get_localzone_name()
        return name if name and _agrees_with_local_clock(ZoneInfo(name)) else None
    except (LookupError, OSError, ValueError):  # the machine's settings are missing or disagree
        return None


def _agrees_with_local_clock(zone: ZoneInfo) -> bool:
    """Check summer and winter, since tzlocal ignores a TZ that it has no name for, as JST-9."""
    moments = (now(), now() + timedelta(days=182))
    return all(
        each.astimezone(zone).utcoffset() == on_local_clock(each).utcoffset() for each in moments
    )


def latest_date(moment: datetime) -> date:
    """Return the player's date or Chicago's, whichever is later."""
    return max(on_local_clock(moment).date(), in_game_zone(moment).date())


def next_deal(after: datetime) -> datetime:
    """Return the first midnight in Chicago after a moment."""
    tomorrow = in_game_zone(after).date() + timedelta(days=1)
    return in_game_zone(datetime.combine(tomorrow, time()))


def between(start: datetime, end: datetime) -> timedelta:
    """Return the time that really passes, which subtraction gets wrong when the clocks change."""
    return end.astimezone(UTC) - start.astimezone(UTC)
