"""The standard streams, and what the thing at their other end can do."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from netzero_cli.render.words import printable

_DEFAULT_WIDTH = 80
_NARROWEST = 20


def prepare_streams() -> None:
    """No character, and no stream that was closed before we started, may crash a command."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def abandon_output() -> None:
    """Drop what could not be written, or Python would try again at exit, and complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def write(lines: Iterable[str]) -> None:
    sys.stdout.write("".join(f"{line}\n" for line in lines))
    sys.stdout.flush()


def warn(*lines: str) -> None:
    """Write to standard error. Such lines quote paths and files, so control codes are defused."""
    try:
        print(*map(printable, lines), sep="\n", file=sys.stderr, flush=True)
    except OSError:
        sys.stderr = io.StringIO()  # nobody is listening; the exit code must still be ours


def can_show(characters: str) -> bool:
    try:
        characters.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True


def is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


def wants_color(choice: str, *, plain: bool) -> bool:
    if choice != "auto":
        return choice == "always"
    if plain or os.environ.get("NO_COLOR"):
        return False
    return switched_on("FORCE_COLOR") or (sys.stdout.isatty() and not is_dumb())


def switched_on(variable: str) -> bool:
    return os.environ.get(variable, "").lower() not in ("", "0", "false", "no", "off")


def width() -> int:
    """As shutil.get_terminal_size, which costs a move several milliseconds to import."""
    try:
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size(sys.stdout.fileno())[0])
    except (OSError, ValueError):
        columns = 0
    return max(_NARROWEST, min(columns, 100)) if columns > 0 else _DEFAULT_WIDTH
