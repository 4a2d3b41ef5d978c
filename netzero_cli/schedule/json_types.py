"""The shapes of the JSON of --cron, --install and --uninstall."""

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
