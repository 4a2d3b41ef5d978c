"""Asking at a prompt."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from netzero_cli.cli import terminal
from netzero_cli.render.screen import Lines

YOUR_MOVE = "Your move (? for a hint, help, q to quit):"
HELP = "help"
HINT = ("?", "hint")
_QUIT = ("q", "quit", "exit")


def ask(question: str) -> str:
    """The answer, stripped. Raises EOFError when the player quits or the input ends."""
    terminal.write([""])
    answer = _read_answer(question, sys.stdout)
    if answer is None or answer.lower() in _QUIT:
        raise EOFError
    return answer


def ask_aside(question: str) -> str:
    """Ask on standard error, to keep standard output for the command's result."""
    return _read_answer(question, sys.stderr) or ""


def confirm(question: str) -> bool:
    return ask_aside(f"{question} [y/N]").lower() in ("y", "yes")


def _read_answer(question: str, stream: TextIO) -> str | None:
    """One line, stripped; None at the end of the input."""
    if _is_a_real_terminal():
        with suppress(ImportError):  # Windows has none, and its console edits lines itself
            import readline  # noqa: F401  (importing it makes the arrow keys work in `input`)
        try:
            return input(f"{question} ").strip()
        except EOFError:
            line = ""
    else:
        print(question, end=" ", file=stream, flush=True)
        line = sys.stdin.readline()
    if not line.endswith("\n") or not sys.stdin.isatty():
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
