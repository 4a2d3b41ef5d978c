"""The record of how a daily job last ran.

It is kept for this user on this machine. A home may be synced or gone, and a table is shared.
"""

import os
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.errors import Failure, quoted
from netzero_cli.schedule.task import Task
from netzero_cli.store import files
from netzero_cli.store.documents import Fields, FileKind, as_flag, as_text
from netzero_cli.store.home import state_folder
from netzero_cli.store.lock import locked

OVERDUE_DAYS = 3


class RunRecord(NamedTuple):
    """What is known of one job."""

    installed_at: datetime | None = None
    ran_at: datetime | None = None
    shown: bool | None = None  # whether that run showed a notification
    problem: str | None = None  # a sentence, if it went wrong
    greeting: str | None = None  # what the next run is to show, while --install waits for it
    had_folder: bool | None = None  # whether its home or table has been seen

    @property
    def expects_folder(self) -> bool:
        """Whether a missing folder must have gone. With a pasted line, it may be yet to come."""
        return bool(self.had_folder or self.installed_at)

    def days_overdue(self, now: datetime) -> int | None:
        """Return the days for which the job has not run, if that is too long."""
        moments = [moment for moment in (self.installed_at, self.ran_at) if moment]
        days = clock.between(max(moments), now).days if moments else 0
        return days if days >= OVERDUE_DAYS else None


def path(task: Task) -> str:
    return os.path.join(state_folder(), f"{task.name}.toml")


def read(task: Task) -> RunRecord:
    """Return the job's record. One that cannot be read comes back with that as its problem."""
    try:
        return _RECORD.read(path(task)) or RunRecord()
    except Failure as failure:
        return RunRecord(problem=failure.cause)


def save(task: Task, **changes: Any) -> bool:
    """Change the job's record. If that fails, only warn and return False: the job must go on."""
    try:
        with locked(state_folder()):
            old = read(task)
            if (new := old._replace(**changes)) != old:
                _RECORD.create(path(task), new)
    except Failure as failure:
        terminal.warn(f"The job's runs cannot be recorded. {failure.cause}")
        return False
    return True


def forget(task: Task) -> None:
    with suppress(Failure):  # a record means nothing without its job
        files.remove(path(task))


def _parse(fields: Fields) -> RunRecord:
    return RunRecord(
        fields.optional("installed_at", _as_moment),
        fields.optional("ran_at", _as_moment),
        fields.optional("shown", as_flag),
        fields.optional("problem", as_text),
        fields.optional("greeting", as_text),
        fields.optional("had_folder", as_flag),
    )


def _as_moment(value: object) -> datetime:
    if not isinstance(value, datetime) or not 1 < value.year < 9999:
        raise files.InvalidContent(f"{quoted(value)} should be a date and a time")
    return clock.in_game_zone(value)


_RECORD = FileKind(_parse, RunRecord._asdict, "The job's next run replaces it.", format=1)
