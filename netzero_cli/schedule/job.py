"""A task as a scheduler holds it: the job that we write, and the entry that we read back."""

import os
import re
import sys
from collections.abc import Mapping
from datetime import time
from itertools import pairwise
from typing import NamedTuple

from netzero_cli.cli.notify import is_variable_for_scheduler, variables_for_scheduler
from netzero_cli.errors import UsageError, quoted
from netzero_cli.schedule.json_types import SchedulerName
from netzero_cli.schedule.task import REMINDER, WINNER, Task
from netzero_cli.store.home import default_home, user_folder

JOB_NAME = r"netzero-(?:remind|winner)-[0-9a-f]{8}"
ENV = "/usr/bin/env"
_AS_MODULE = ["-P", "-m", "netzero_cli"]


class Job(NamedTuple):
    """A task, ready to run with nothing from the scheduler's bare environment."""

    name: str
    at: time  # by the system's clock, whatever TZ says
    command: list[str]
    variables: dict[str, str]


class Entry(NamedTuple):
    """A job as it was found in a scheduler, where its owner may have edited it."""

    scheduler: SchedulerName
    name: str | None  # None for a line that the user has put in the crontab
    at: time | None  # None if it does not run at one time of day
    words: list[str]  # the command, with any variables that are set before it
    is_daily: bool = False
    edited_files: Mapping[str, str] = {}  # the text of each that is not as a release wrote it
    doubtful_line: str | None = None  # its line in the crontab, if that may be the user's own copy

    @property
    def program(self) -> str | None:
        """The path of netzero, or of the Python that runs it."""
        return next(iter(self._from_program()), None)

    @property
    def arguments(self) -> list[str]:
        words = self._from_program()
        return words[words.index("netzero_cli") + 1 :] if _runs_module(words) else words[1:]

    @property
    def task(self) -> Task | None:
        """What it runs, or None if that is neither `remind` nor `blackjack winner`."""
        arguments = self.arguments
        split = [part for word in arguments for part in _split_option(word)]
        values = dict(pairwise(split))
        variables = dict(word.split("=", 1) for word in self.words if "=" in word)
        for announcer, inside_home in ((REMINDER, []), (WINNER, ["blackjack"])):
            words = announcer.words.split()
            if arguments[: len(words)] == words:
                home = values.get("--home") or variables.get("NETZERO_HOME") or default_home()
                folder = values.get(announcer.flag) or os.path.join(home, *inside_home)
                if not os.path.isabs(folder):  # written by hand, as ~/games or $HOME/games
                    folder = os.path.expanduser(os.path.expandvars(folder))
                return Task(announcer, os.path.join(user_folder(), folder))
        return None

    def as_written(self) -> Job | None:
        """Return the job that --install wrote, or None if no release writes such a command."""
        task, command = self.task, self._from_program()
        if not (task and self.at and self.name and os.path.isabs(command[0])):
            return None
        ours = arguments_for(task, notify=True)
        settings = (word.partition("=") for word in self.words[: -len(command)] if word != ENV)
        variables = {name: value for name, _, value in settings}
        others = variables.keys() - {"XDG_STATE_HOME"}
        # 1.2.0 wrote no --started-by.
        is_ours = self.arguments in (ours, [*ours, "--started-by", self.scheduler])
        if is_ours and all(is_variable_for_scheduler(name, variables[name]) for name in others):
            return Job(self.name, self.at, command, variables)
        return None

    def is_for(self, task: Task) -> bool:
        return task.name in (self.name, self.task and self.task.name)

    def _from_program(self) -> list[str]:
        for position, word in enumerate(self.words):
            rest = self.words[position:]
            is_script = os.path.basename(word) == "netzero" and not re.match(r"\w+=", word)
            if is_script or _runs_module(rest):
                return rest
        return []


def job_for(task: Task, at: time, scheduler: SchedulerName, *, notify: bool = True) -> Job:
    command = [*_this_program(), *arguments_for(task, notify=notify), "--started-by", scheduler]
    variables = variables_for_scheduler() if notify else {}
    if state := os.environ.get("XDG_STATE_HOME"):  # the run's record must go where we look for it
        variables["XDG_STATE_HOME"] = state
    for word in (*command, *variables.values()):
        if re.search(r"[\x00-\x1f\x7f-\x9f]", word):
            raise UsageError(f"A schedule cannot hold the control code in {quoted(word, 200)}.")
    return Job(task.name, at, command, variables)


def arguments_for(task: Task, *, notify: bool) -> list[str]:
    options = ["--notify"] if notify else []
    return [*task.announcer.words.split(), *options, task.announcer.flag, task.folder]


def time_of(hour: object, minute: object) -> time | None:
    """Return the time that a scheduler's two fields give, if they give just one."""
    try:
        return time(int(str(hour)), int(str(minute)))
    except (ValueError, OverflowError):
        return None


def _this_program() -> list[str]:
    script = os.path.abspath(sys.argv[0])
    if os.path.basename(script) == "netzero" and os.access(script, os.X_OK):
        return [script]
    return [sys.executable, *_AS_MODULE]


def _runs_module(words: list[str]) -> bool:
    return words[1:4] == _AS_MODULE or words[1:3] == _AS_MODULE[1:]


def _split_option(word: str) -> list[str]:
    return word.split("=", 1) if word.startswith("--") else [word]
