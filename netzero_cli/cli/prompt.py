"""Asking questions at a prompt."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from netzero_cli.cli import terminal
from netzero_cli.keyboards import narrowed
from netzero_cli.render.screen import Lines

YOUR_MOVE = "Your move (? for a hint, help, q to quit):"
HELP = "help"
HINT = ("?", "hint")
RULES = "rules"
YES = ("y", "yes")
_QUIT = ("q", "quit", "exit")
# The rows that `help` adds to a menu of moves.
OTHER_ANSWERS = [
    ("?", "hint", "the odds of each move"),
    (RULES, "", "how to play"),
    ("q", "quit", ""),
]


def ask(question: str) -> str:
    """Ask for a move, an amount or a choice. Raise EOFError on `quit` or end of input."""
    return narrowed(ask_as_typed(question))


def ask_as_typed(question: str) -> str:
    """Ask as `ask` does, but only strip the answer, which may be a name."""
    terminal.write([""])
    answer = _read_answer(question, sys.stdout)
    if answer is None or narrowed(answer).lower() in _QUIT:
        raise EOFError
    return answer


def ask_aside(question: str) -> str:
    """Ask on standard error, to keep standard output for the command's result."""
    return _read_answer(question, sys.stderr) or ""


def ask_to_paste(what: str, *, last_line: str | None = None) -> bytes:
    """Read from a terminal until the input ends, or until a line holds `last_line`."""
    end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
    terminal.warn(f"Paste {what}.", f"Then press Enter and, if it still waits, {end}.")
    lines = []
    while line := sys.stdin.readline():
        lines.append(line)
        if last_line and last_line in line:
            break
    return "".join(lines).encode()


def confirm(question: str) -> bool:
    return narrowed(ask_aside(f"{question} [y/N]")).lower() in YES


def _read_answer(question: str, stream: TextIO) -> str | None:
    """Read one line and strip it. Return None at the end of the input."""
    if _is_a_real_terminal():
        with suppress(ImportError):  # Windows has none, and its console edits lines itself
            import readline  # noqa: F401  (importing it makes the arrow keys work in `input`)
        try:
            return input(f"{question} ").strip()
        except EOFError:
            line = ""
    else:
        with terminal.translate_output_errors():
            print(question, end=" ", file=stream, flush=True)
        line = sys.stdin.readline()
    if not line.endswith("\n") or not sys.stdin.isatty():
        with terminal.translate_output_errors():
            print(file=stream, flush=True)  # no Enter was echoed
    return line.strip() if line else None


def _is_a_real_terminal() -> bool:
    try:
        return os.isatty(sys.stdin.fileno()) and os.isatty(sys.stdout.fileno())
    except OSError:
        return False


@contextmanager
def until_quit(farewell: Callable[[], Lines]) -> Iterator[None]:
    """Print the `farewell` if the player quits. Each step is saved already, so nothing is lost."""
    try:
        yield
    except EOFError:
        terminal.write(farewell())
    except KeyboardInterrupt:
        terminal.write(["", *farewell()])
        raise
