"""Sharing work among the processor's cores.

Each worker has a pipe of its own. The standard pools share one queue and its lock, and hang when
a signal to the whole process group kills the worker that holds it.
"""

import os
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from typing import Any, TypeVar, cast

from netzero_cli.errors import Failure

T = TypeVar("T")
R = TypeVar("R")
Pipe = Any  # multiprocessing's Connection, which is a different class on Windows
Answer = tuple[list[Any], Exception | None]  # a batch's results, and the error that cut it short

_MAX_WINDOWS_WORKERS = 61  # it cannot wait on more pipes at once


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(
    work: Callable[[T], R], items: Iterator[T], *, jobs: int, batch: int
) -> Generator[R, None, None]:
    """Map `work` over the items in `jobs` processes, and yield the results in order.

    It works only a few batches ahead, so memory stays flat. Where no process can be started, it
    does the work itself.
    """
    if os.name == "nt":
        jobs = min(jobs, _MAX_WINDOWS_WORKERS)
    batches = iter(lambda: list(islice(items, batch)), [])
    first = list(islice(batches, max(jobs, 3)))
    with ExitStack() as stack:
        worth_it = jobs > 1 and len(first) > 2
        pipes = _start_workers(work, min(jobs, len(first)), stack) if worth_it else []
        if not pipes:
            yield from map(work, chain(*first, items))
            return
        for results, error in _share_out(chain(first, batches), pipes):
            yield from results
            if error:
                raise error


def _start_workers(work: Callable[[T], R], count: int, stack: ExitStack) -> list[Pipe]:
    """Start up to `count` workers, as the system allows. Closing the stack ends them."""
    pipes: list[Pipe] = []
    with suppress(OSError, ImportError, EOFError):
        import multiprocessing

        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            stack.callback(ours.close)
            with theirs:
                worker = multiprocessing.Process(target=_serve, args=(work, theirs, ours))
                worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
            pipes.append(ours)
    return pipes


def _share_out(batches: Iterator[list[T]], pipes: Sequence[Pipe]) -> Iterator[Answer]:
    """Give each idle worker the next batch, and yield the batches' results in order."""
    from multiprocessing.connection import wait

    idle = list(pipes)
    busy: dict[Pipe, int] = {}  # the number of the batch that each is working on
    done: dict[int, Answer] = {}
    sent = yielded = 0
    while True:
        while idle and sent - yielded < 2 * len(pipes) and (batch := next(batches, None)):
            with _report_killed_worker():
                idle[-1].send(batch)
            busy[idle.pop()] = sent
            sent += 1
        if yielded in done:
            yield done.pop(yielded)
            yielded += 1
        elif busy:
            for pipe in cast(list[Pipe], wait(list(busy))):
                with _report_killed_worker():
                    done[busy.pop(pipe)] = pipe.recv()
                idle.append(pipe)
        else:
            return


def _serve(work: Callable[[T], R], pipe: Pipe, parents_end: Pipe) -> None:
    """Answer each batch in a worker process, until the parent has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    parents_end.close()  # or this worker would never see the pipe close
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(work, pipe.recv()))


def _answer(work: Callable[[T], R], batch: list[T]) -> Answer:
    results = []
    try:
        for item in batch:
            results.append(work(item))
    except Exception as error:
        return results, error
    return results, None


@contextmanager
def _report_killed_worker() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise Failure("A worker process was killed.", "Try again.") from None
