"""The standard streams, and what the terminal on them can show."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from netzero_cli.errors import OutputFailed
from netzero_cli.render.words import printable

_DEFAULT_WIDTH = 80
_NARROWEST = 20


def prepare_streams() -> None:
    """Make sure that neither a closed stream nor a character it cannot encode causes a crash."""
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
    """Write to standard output. Commands save first, so a failure here has undone nothing."""
    try:
        sys.stdout.write("".join(f"{line}\n" for line in lines))
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        abandon_output()
        raise OutputFailed(
            f"The output could not be written: {error.strerror or error}.",
            "If this command changed anything, the change is saved.",
        ) from None


def warn(*lines: str) -> None:
    """Write to standard error. The lines may quote a file, so control codes are escaped."""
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
    """The columns to fit. shutil could tell, but importing it would slow every move."""
    try:
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size(sys.stdout.fileno())[0])
    except (OSError, ValueError):
        columns = 0
    return max(_NARROWEST, min(columns, 100)) if columns > 0 else _DEFAULT_WIDTH
