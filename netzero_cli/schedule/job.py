"""A daily job, and what the schedulers' modules need to set one up."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import time
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from netzero_cli.cli.notify import variables_for_scheduler
from netzero_cli.errors import Failure, UsageError, quoted
from netzero_cli.store import files

_TIMEOUT_SECONDS = 30


class Task(NamedTuple):
    """What to run: `netzero WORDS FLAG FOLDER`. A folder has one job for each command."""

    title: str  # of its notifications
    words: str
    flag: str
    folder: str

    @property
    def name(self) -> str:
        digest = sha256(os.fsencode(os.path.realpath(self.folder))).hexdigest()
        return f"netzero-{self.words.split()[-1]}-{digest[:8]}"

    def job(self, at: time, *, notify: bool = True) -> "Job":
        command = [*_program(), *self.words.split(), *["--notify"] * notify, self.flag, self.folder]
        variables = variables_for_scheduler() if notify else {}
        for word in (*command, *variables.values()):
            if re.search(r"[\x00-\x1f\x7f-\x9f]", word):
                raise UsageError(f"A schedule cannot hold the control code in {quoted(word, 200)}.")
        return Job(self.name, at, command, variables)


class Job(NamedTuple):
    """A task, ready to run with nothing from the scheduler's bare environment."""

    name: str
    at: time  # by this machine's clock
    command: list[str]
    variables: dict[str, str]


def _program() -> list[str]:
    script = os.path.abspath(sys.argv[0])
    if os.path.basename(script) == "netzero" and os.access(script, os.X_OK):
        return [script]
    return [sys.executable, "-P", "-m", "netzero_cli"]


class ProgramFailed(Failure):
    """A scheduler's program did not do as it was asked. The cause quotes what it said."""


def run(*command: str, send: bytes = b"") -> bytes:
    """Run a program that is found on PATH, and return its output."""
    try:
        english = os.environ | {"LC_ALL": "C"}  # so that "no crontab" can be recognised
        done = subprocess.run(
            command, input=send, env=english, capture_output=True, timeout=_TIMEOUT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        said = str(error)
    else:
        if done.returncode == 0:
            return done.stdout
        said = done.stderr.decode(errors="replace").strip() or f"exit code {done.returncode}"
    raise ProgramFailed(
        f"`{' '.join(command)}` failed with {quoted(said, 200)}.",
        "The schedule is as it was. Mend that, then try again.",
    )


def attempt(*command: str) -> bytes | None:
    """As `run`, but return None if the program fails."""
    with suppress(ProgramFailed):
        return run(*command)
    return None


@contextmanager
def written(texts: Mapping[str, str]) -> Iterator[None]:
    """Write files, by path. If that or the block fails, put back what was there."""
    paths = list(map(Path, texts))
    new_folders = [folder for folder in paths[0].parents if not os.path.exists(folder)]
    with files.translate_os_errors(str(paths[0])):
        before = {str(path): path.read_bytes() for path in paths if path.exists()}
    try:
        files.make_folder(str(paths[0].parent))
        for path, text in texts.items():
            files.replace(path, text.encode(), access_like=path)
        yield
    except BaseException:
        with suppress(Failure, OSError):  # the first failure is the one to report
            for path in texts:
                if path in before:
                    files.replace(path, before[path], access_like=path)
                else:
                    files.remove(path)
            for folder in new_folders:
                folder.rmdir()
        raise
