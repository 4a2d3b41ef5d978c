"""The options of every command that can run daily."""

import re
from collections.abc import Callable
from datetime import time
from functools import wraps
from typing import Any, NamedTuple

import click

from netzero_cli.cli.context import AppContext
from netzero_cli.errors import UsageError, quoted
from netzero_cli.keyboards import narrowed

Function = Callable[..., None]

SCHEDULE_FILES = {
    "~/Library/LaunchAgents/netzero-*.plist": "What --install writes on macOS.",
    "~/.config/systemd/user/netzero-*": "What it writes for systemd, usually. With neither, it "
    "writes a marked block in your crontab.",
    "$XDG_STATE_HOME/netzero/netzero-*.toml": "How each daily job last ran; by default under "
    "~/.local/state.",
}


class ScheduleOptions(NamedTuple):
    """What those options ask for. `install` and `cron` hold a time, if the command takes one."""

    install: str | bool | None
    cron: str | bool | None
    uninstall: bool
    dry_run: bool
    notify: bool
    started_by: str | None

    @property
    def installs(self) -> bool:
        return self.install not in (None, False)

    @property
    def prints_cron_line(self) -> bool:
        return self.cron not in (None, False)

    @property
    def sets_up(self) -> bool:
        """Whether the command is to deal with its schedule, and announce nothing."""
        return self.installs or self.prints_cron_line or self.uninstall or self.dry_run


def schedule_options(*, fixed_time: str | None = None) -> Callable[[Function], Function]:
    """Add the options to a command, which gets them as one `ScheduleOptions` after its `app`.

    `fixed_time` describes the time, for a command whose user does not choose one.
    """
    value: dict[str, Any] = {"is_flag": True} if fixed_time else {"metavar": "TIME"}
    when = fixed_time or "at TIME: 19:30 or 7:30pm"
    options = [
        click.option("--install", help=f"Notify you each day {when}.", **value),
        click.option("--uninstall", is_flag=True, help="Remove what --install set up."),
        click.option("--dry-run", is_flag=True, help="Only show what those two would change."),
        click.option(
            "--notify", is_flag=True, help="Show a desktop notification in place of the line."
        ),
        click.option("--cron", help="Print a crontab line to add yourself.", **value),
        click.option(
            "--started-by", type=click.Choice(["systemd", "launchd", "cron"]), hidden=True
        ),
    ]

    def add_options(function: Function) -> Function:
        @wraps(function)
        def run(app: AppContext, **parameters: Any) -> None:
            schedule = ScheduleOptions(*map(parameters.pop, ScheduleOptions._fields))
            function(app, schedule, **parameters)

        for option in reversed(options):
            option(run)
        return run

    return add_options


def parse_time_of_day(text: str) -> time:
    """Return the time that is written as 19:30, 7pm or 7:30pm."""
    words = narrowed(text).strip().lower()
    if match := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", words):
        return time(int(match[1]), int(match[2]))
    if match := re.fullmatch(r"(0?[1-9]|1[0-2])(?:[:.]([0-5][0-9]))?\s*([ap])\.?m\.?", words):
        hour = int(match[1]) % 12 + (12 if match[3] == "p" else 0)
        return time(hour, int(match[2] or 0))
    raise UsageError(f"{quoted(text)} is not a time of day: write it as 19:30, 7pm or 7:30pm.")
