"""A marked block in the user's crontab. cron skips a run while the machine sleeps."""

import os
import re
import shlex
import shutil

from netzero_cli.errors import Failure
from netzero_cli.schedule.job import Job, ProgramFailed, run


def line(job: Job) -> str:
    variables = (f"{name}={_cron_word(value)}" for name, value in job.variables.items())
    when = f"{job.at.minute} {job.at.hour} * * *"
    return " ".join([when, *variables, *map(_cron_word, job.command)])


def paths(name: str) -> list[str]:
    return []  # only cron knows where it keeps a crontab


def texts(job: Job) -> list[str]:
    return [f"# BEGIN {job.name}\n{line(job)}\n# END {job.name}\n"]


def is_installed(name: str) -> bool:
    return bool(shutil.which("crontab")) and os.fsencode(f"# BEGIN {name}") in _read()


def install(job: Job) -> None:
    _replace_block(job.name, os.fsencode(texts(job)[0]))


def uninstall(name: str) -> None:
    _replace_block(name, b"")


def _read() -> bytes:
    try:
        return run("crontab", "-l")
    except ProgramFailed as failure:
        if "no crontab" in failure.cause:
            return b""
        raise


def _replace_block(name: str, block: bytes) -> None:
    """Every line outside the block stays byte for byte."""
    begin, end = (os.fsencode(f"# {mark} {name}") for mark in ("BEGIN", "END"))
    # A block is exactly three lines, so a line that the user has added in it is never lost.
    before, *later = re.split(rb"(?m)^%b\r?\n.*\n%b\r?$\n?" % (begin, end), _read())
    after = b"".join(later)
    if begin in before + after:
        raise Failure(
            f"The block of {name} in your crontab has been edited, so it was left alone.",
            "Delete it with `crontab -e`, then try again.",
        )
    if before and not before.endswith(b"\n"):
        before += b"\n"
    run("crontab", "-", send=before + block + after)


def _cron_word(word: str) -> str:
    r"""Quote for the shell, then for cron, which ends a command at a bare %.

    Each \% stands outside the quotes, so the line also works pasted into a shell. No two
    backslashes touch, as some crons would read them as one.
    """
    pieces = filter(None, re.split(r"([%\\])", word))
    return "".join(r"\%" if piece == "%" else shlex.quote(piece) for piece in pieces)
