"""The warning that `deal` gives when this home's reminder has stopped running."""

from contextlib import suppress

from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import Failure
from netzero_cli.schedule import runs
from netzero_cli.schedule.task import REMINDER, Task
from netzero_cli.store.files import absolute


def warn_if_overdue(app: AppContext) -> None:
    with suppress(Failure):  # the game comes first; `remind --status` reports such a failure
        task = Task(REMINDER, absolute(app.home))
        days = runs.read(task).days_overdue(app.now)
        if days and _is_scheduled(task):
            terminal.warn(
                f"Your reminder has not run for {days} days. See: netzero remind --status"
            )


def _is_scheduled(task: Task) -> bool:
    """Return whether the job still runs daily. Its owner may have edited or deleted it."""
    from netzero_cli.schedule.schedulers import SCHEDULERS, usable_here

    entries = (entry for name in usable_here() for entry in SCHEDULERS[name].entries())
    return any(entry.is_daily and entry.task and entry.is_for(task) for entry in entries)
