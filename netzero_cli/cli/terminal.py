"""The standard streams, and what the terminal on them can show."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from netzero_cli.errors import Failure
from netzero_cli.render.words import printable

_DEFAULT_WIDTH = 80
_MIN_WIDTH = 20

# Windows' own names and numbers.
_STD_OUTPUT_HANDLE = -11
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4


class ClosedPipe(Exception):
    """The program that was reading the output has stopped."""


def prepare_streams() -> None:
    """Make sure that neither a closed stream nor a character it cannot encode causes a crash."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def abandon_output() -> None:
    """Discard unwritten output, or Python would retry it at exit and print an error."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def write(lines: Iterable[str]) -> None:
    """Write lines to standard output. Commands save first, so a failure here loses nothing."""
    with translate_output_errors():
        sys.stdout.write("".join(f"{line}\n" for line in lines))
        sys.stdout.flush()


def write_bytes(data: bytes) -> None:
    """Write for another program to read, with no change of encoding or of line ends."""
    with translate_output_errors():
        sys.stdout.buffer.write(data)
        sys.stdout.flush()


@contextmanager
def translate_output_errors() -> Iterator[None]:
    """Turn an OSError from writing the output into ClosedPipe or a Failure."""
    try:
        yield
    except OSError as error:
        abandon_output()
        # Windows gives EINVAL for a closed pipe, but also for any error that Python does not list.
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if on_windows or isinstance(error, BrokenPipeError):
            raise ClosedPipe from None
        raise Failure(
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
    if choice == "never" or (choice == "auto" and (plain or os.environ.get("NO_COLOR"))):
        return False
    understood = sys.stdout.isatty() and not is_dumb() and _enable_escape_codes()
    return understood or choice == "always" or switched_on("FORCE_COLOR")


def _enable_escape_codes() -> bool:
    """Switch on escape codes, as the classic Windows console requires. Return whether they work."""
    if sys.platform != "win32":
        return True
    import ctypes

    kernel = ctypes.WinDLL("kernel32")
    kernel.GetStdHandle.restype = ctypes.c_void_p
    console, mode = ctypes.c_void_p(kernel.GetStdHandle(_STD_OUTPUT_HANDLE)), ctypes.c_ulong()
    return bool(
        kernel.GetConsoleMode(console, ctypes.byref(mode))
        and kernel.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
    )


def switched_on(variable: str) -> bool:
    return os.environ.get(variable, "").lower() not in ("", "0", "false", "no", "off")


def width() -> int:
    """Return the number of columns that the output should fit in."""
    try:  # shutil can do this, but importing it would slow down every move
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size(sys.stdout.fileno())[0])
    except (OSError, ValueError):
        columns = 0
    return max(_MIN_WIDTH, min(columns, 100)) if columns > 0 else _DEFAULT_WIDTH
