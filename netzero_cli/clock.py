"""The only place that asks what time it is."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

GAME_ZONE = "America/Chicago"


def now() -> datetime:
    """Return the time in Chicago, where the game's day starts and ends, in whole seconds."""
    return datetime.now(ZoneInfo(GAME_ZONE)).replace(microsecond=0)


def today() -> date:
    return now().date()


def in_game_zone(moment: datetime) -> datetime:
    """Convert a moment to Chicago time. A moment with no zone is taken to be Chicago time."""
    zone = ZoneInfo(GAME_ZONE)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def next_deal(after: datetime) -> datetime:
    """Return the first midnight in Chicago after a moment."""
    tomorrow = in_game_zone(after).date() + timedelta(days=1)
    return in_game_zone(datetime.combine(tomorrow, time()))


def between(start: datetime, end: datetime) -> timedelta:
    """Return the time that really passes, which subtraction gets wrong when the clocks change."""
    return end.astimezone(UTC) - start.astimezone(UTC)
