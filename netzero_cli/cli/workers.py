"""Sharing work among the processor's cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from itertools import chain, islice
from typing import TypeVar

from netzero_cli.errors import Failure

T = TypeVar("T")
R = TypeVar("R")


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[T], R], items: Iterator[T], *, jobs: int, batch: int
) -> Generator[R, None, None]:
    """Like `map`, in `jobs` processes. It works only a few batches ahead, so memory stays flat."""
    batches = iter(lambda: list(islice(items, batch)), [])
    first = list(islice(batches, 2 * jobs))
    if jobs == 1 or len(first) <= 2:  # not worth starting a process
        yield from map(work, chain(*first, items))
        return
    import multiprocessing

    with multiprocessing.Pool(min(jobs, len(first)), _leave_signals_to_the_parent) as pool:
        pending = deque(pool.map_async(work, each, batch) for each in first)
        started = multiprocessing.active_children()
        while pending:
            while not pending[0].ready():
                pending[0].wait(timeout=1)
                # The pool would replace a killed worker, but wait for its batch for ever.
                if not all(worker.is_alive() for worker in started):
                    raise Failure("A worker process was killed.", "Try again, or with --jobs 1.")
            results = pending.popleft().get()
            pending.extend(pool.map_async(work, each, batch) for each in islice(batches, 1))
            yield from results


def _leave_signals_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # how the pool ends its workers
