"""Calling a scheduler's programs, and writing its files so that a failure can be taken back."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from netzero_cli.errors import Failure, quoted
from netzero_cli.store import files

_TIMEOUT_SECONDS = 30


class ProgramFailed(Failure):
    """A scheduler's program did not do as it was asked. `said` is its own message."""

    def __init__(self, command: tuple[str, ...], said: str) -> None:
        super().__init__(
            f"`{' '.join(command)}` failed with {quoted(said, 200)}.",
            "The schedule is as it was. Mend that, then try again.",
        )
        self.said = said


def run(*command: str, send: bytes = b"") -> bytes:
    """Run a program that is found on PATH, and return its output."""
    try:
        english = os.environ | {"LC_ALL": "C"}  # so that "no crontab" can be recognised
        done = subprocess.run(
            command, input=send, env=english, capture_output=True, timeout=_TIMEOUT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise ProgramFailed(command, str(error)) from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise ProgramFailed(command, said or f"exit code {done.returncode}")
    return done.stdout


def attempt(*command: str) -> bytes | None:
    """Run a program and return its output, or None if it fails."""
    with suppress(ProgramFailed):
        return run(*command)
    return None


def note_stopped_job(error: BaseException) -> None:
    """Correct the advice of a failed install that could not start the earlier job again."""
    if isinstance(error, Failure):
        error.advice = [
            "The earlier job could not be started again, so none runs until you next log in.",
            "Mend that, then try again.",
        ]


def read_file(path: str) -> bytes:
    """Return the contents of a scheduler's file, or nothing if it is missing."""
    with files.translate_os_errors(path), suppress(FileNotFoundError):
        return Path(path).read_bytes()
    return b""


def of_each_process(name: str) -> Iterator[list[bytes]]:
    """Yield the words of the `cmdline` or `environ` of each process that lets us read it."""
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            yield (path / name).read_bytes().split(b"\0")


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
            with files.translate_os_errors(path):  # launchd refuses a file that others may write
                os.chmod(path, os.stat(path).st_mode & ~0o022)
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
