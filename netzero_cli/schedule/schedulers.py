"""The schedulers that this machine may have, and the jobs in them."""

import sys
from collections.abc import Iterable
from typing import Protocol

from netzero_cli.cli import terminal
from netzero_cli.errors import Failure
from netzero_cli.render.screen import INDENT, Lines
from netzero_cli.render.words import printable
from netzero_cli.schedule import cron, launchd, systemd
from netzero_cli.schedule.job import Entry, Job
from netzero_cli.schedule.json_types import SchedulerName


class Scheduler(Protocol):
    """What each scheduler's module offers. A failed `install` leaves things as they were."""

    def is_available(self) -> bool: ...
    def paths(self, name: str) -> list[str]: ...
    def texts(self, job: Job) -> list[str]: ...
    def entries(self) -> list[Entry]: ...
    def install(self, job: Job) -> None: ...
    def uninstall(self, name: str) -> None: ...


class ServiceManager(Protocol):
    """What systemd and launchd offer, and cron does not."""

    def start(self, name: str) -> None: ...
    def is_active(self, name: str) -> bool: ...
    def likely_cause(self, job: Job) -> str: ...


SCHEDULERS: dict[SchedulerName, Scheduler] = {"systemd": systemd, "launchd": launchd, "cron": cron}
SERVICE_MANAGERS: dict[SchedulerName, ServiceManager] = {"systemd": systemd, "launchd": launchd}


def usable_here() -> list[SchedulerName]:
    """Return the schedulers that --install may use on this system, best first."""
    # On macOS, running crontab can raise a permission prompt.
    by_platform: dict[str, list[SchedulerName]] = {"darwin": ["launchd"], "win32": []}
    return by_platform.get(sys.platform, ["systemd", "cron"])


def best_available() -> SchedulerName | None:
    return next((name for name in usable_here() if SCHEDULERS[name].is_available()), None)


def find_entries(names: Iterable[SchedulerName], *, needed: SchedulerName | None) -> list[Entry]:
    """Return the jobs in these schedulers. If one cannot be read, fail only if it is `needed`."""
    found = []
    for name in names:
        try:
            found += SCHEDULERS[name].entries()
        except Failure as failure:
            if name == needed:
                raise
            terminal.warn(f"Any jobs in {name} were passed over: {failure.cause}")
    return found


def places(scheduler: SchedulerName, name: str) -> Lines:
    """Return a line for each place where a job is kept."""
    found = SCHEDULERS[scheduler].paths(name) or [f"the block {name} in your crontab"]
    return [INDENT + printable(place) for place in found]
