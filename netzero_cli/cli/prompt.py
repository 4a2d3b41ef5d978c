"""Asking at a prompt, for both games' `play`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from netzero_cli.cli import terminal
from netzero_cli.render.screen import Lines

QUIT = ("q", "quit", "exit")


def ask(question: str) -> str:
    """The answer, stripped. Raises EOFError when the player quits or the input ends."""
    sys.stdout.write(f"\n{question} ")
    sys.stdout.flush()
    line = sys.stdin.readline()
    if not line.endswith("\n") or not sys.stdin.isatty():
        terminal.write([""])  # no Enter was echoed
    if not line or line.strip().lower() in QUIT:
        raise EOFError
    return line.strip()


@contextmanager
def until_quit(farewell: Callable[[], Lines]) -> Iterator[None]:
    """Every step is saved as it is made, so leaving at any point only needs a word."""
    try:
        yield
    except EOFError:
        terminal.write(farewell())
    except KeyboardInterrupt:
        terminal.write(["", *farewell()])
        raise
