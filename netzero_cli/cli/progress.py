"""A progress bar on standard error, for work that takes a while."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.render.screen import Screen, width_of

T = TypeVar("T")

_SECONDS_BETWEEN_UPDATES = 0.1

Advance = Callable[[int], None]  # call it with how much more of the work is done


@contextmanager
def progress(
    app: AppContext, label: str, total: int, *, delay: float = 0.5, hidden: bool = False
) -> Iterator[Advance]:
    """Show a bar once `delay` seconds have passed, and erase it at the end.

    It appears only on a terminal, and never with --plain: a screen reader would read each update.
    """
    if hidden or app.plain or not sys.stderr.isatty() or terminal.is_dumb():
        yield lambda amount: None
        return
    screen = Screen(symbols=app.screen({}).symbols, width=terminal.width())
    done, shown, due = 0, "", time.monotonic() + delay

    def advance(amount: int) -> None:
        nonlocal done, shown, due
        done += amount
        if time.monotonic() >= due:
            share = min(done / max(total, 1), 1)
            shown = f"{label}  {screen.bar(share, beside=len(label) + 9)}  {share:4.0%}"
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)
            due = time.monotonic() + _SECONDS_BETWEEN_UPDATES

    try:
        advance(0)
        yield advance
    finally:
        if shown:  # two more columns for the ^C that a terminal echoes
            print(f"\r{' ' * (width_of(shown) + 2)}\r", end="", file=sys.stderr, flush=True)


def counted(items: Iterable[T], advance: Advance) -> Iterator[T]:
    """Pass the items on, counting each as one step of the work."""
    for item in items:
        yield item
        advance(1)
