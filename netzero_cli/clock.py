"""The only place that asks what time it is."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

GAME_ZONE = "America/Chicago"


def now() -> datetime:
    """This second in Chicago, where the game's day turns."""
    return datetime.now(ZoneInfo(GAME_ZONE)).replace(microsecond=0)


def today() -> date:
    return now().date()


def in_game_zone(moment: datetime) -> datetime:
    """The same moment in Chicago. One that names no zone is taken to be there already."""
    zone = ZoneInfo(GAME_ZONE)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def next_deal(after: datetime) -> datetime:
    """The first Chicago midnight after a moment."""
    tomorrow = in_game_zone(after).date() + timedelta(days=1)
    return in_game_zone(datetime.combine(tomorrow, time()))


def between(start: datetime, end: datetime) -> timedelta:
    """Time that really passes. Plain subtraction would ignore a daylight-saving change."""
    return end.astimezone(UTC) - start.astimezone(UTC)
