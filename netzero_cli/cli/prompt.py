"""Asking at a prompt."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from netzero_cli.cli import terminal
from netzero_cli.render.screen import Lines

YOUR_MOVE = "Your move (? for a hint, q to quit):"
HINT = ("?", "hint")
_QUIT = ("q", "quit", "exit")


def ask(question: str) -> str:
    """The answer, stripped. Raises EOFError when the player quits or the input ends."""
    sys.stdout.write(f"\n{question} ")
    sys.stdout.flush()
    line = sys.stdin.readline()
    if not line.endswith("\n") or not sys.stdin.isatty():
        terminal.write([""])  # no Enter was echoed
    if not line or line.strip().lower() in _QUIT:
        raise EOFError
    return line.strip()


def confirm(question: str) -> bool:
    """Asked on standard error, to keep standard output for the command's result."""
    print(f"{question} [y/N]", end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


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
