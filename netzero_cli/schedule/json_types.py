"""The shapes of the JSON of --cron, --install, --uninstall and --status."""

from typing import Annotated, Literal, TypedDict

SchedulerName = Literal["systemd", "launchd", "cron"]


class CronLine(TypedDict):
    """What --cron prints."""

    cron: Annotated[str, "A line for a crontab"]


class Schedule(TypedDict):
    """What --install or --uninstall did or, with --dry-run, would do."""

    scheduler: Annotated[SchedulerName | None, "Null if there is none, and nothing to remove"]
    paths: Annotated[list[str], "The files written or removed; cron has none"]
    written: Annotated[list[str], "The text of each file written, or the block for the crontab"]
    removed: Annotated[bool, "Whether --uninstall found anything to remove"]
    replaced: Annotated[str | None, "The time of the job that --install replaced, as 19:30"]


class DailyJob(TypedDict):
    """A daily job in one of this user's schedulers."""

    command: Annotated[str | None, "remind or blackjack winner; null if its files are damaged"]
    folder: Annotated[str | None, "Its home or table; null if its files are damaged"]
    at: Annotated[str | None, "As 19:30, on the system's clock; null if it has no one time"]
    scheduler: Annotated[SchedulerName, "What starts it"]
    last_run: Annotated[str | None, "When it last ran, in ISO 8601; null if no run is recorded"]
    last_run_unix: Annotated[int | None, "The same moment, in seconds since 1970"]
    problem: Annotated[str | None, "What is wrong with it, in words; null if nothing is"]


class Jobs(TypedDict):
    """What remind --status prints."""

    jobs: Annotated[list[DailyJob], "Every job of this user, for any home or table"]
