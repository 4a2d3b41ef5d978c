import multiprocessing
import os
import signal
from itertools import count, islice
from unittest.mock import Mock

import pytest

from netzero_cli.cli import workers
from netzero_cli.cli.workers import in_order
from netzero_cli.errors import Failure
from tests.harness import finish, posix_only, start, windows_only

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")


def test_workers_take_only_a_few_batches_ahead():
    numbers = count()
    results = in_order(abs, numbers, jobs=2, batch=10)
    assert list(islice(results, 25)) == list(range(25))
    results.close()
    assert next(numbers) <= 70


def test_a_killed_worker_is_not_waited_for():
    with pytest.raises(Failure, match="worker process was killed"):
        list(in_order(os._exit, iter([1] * 4), jobs=2, batch=1))


def test_with_no_process_to_be_had_the_work_is_done_here(monkeypatch):
    monkeypatch.setattr(multiprocessing.Process, "start", Mock(side_effect=BlockingIOError))
    assert list(in_order(abs, iter(range(50)), jobs=4, batch=3)) == list(range(50))


@windows_only
def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    start_workers = Mock(return_value=[])
    monkeypatch.setattr(workers, "_start_workers", start_workers)
    assert list(in_order(abs, iter(range(300)), jobs=256, batch=1)) == list(range(300))
    assert start_workers.call_args.args[1] == 61


@posix_only
@pytest.mark.parametrize(("name", "whole_group"), [("SIGTERM", True), ("SIGKILL", False)])
def test_a_run_that_is_stuck_on_a_full_pipe_can_be_ended(name, whole_group):
    line = "simulate --strategy greedy --days 36500 --each --json --jobs 3"
    run = start(line, start_new_session=True)
    run.stdout.readline()
    (os.killpg if whole_group else os.kill)(run.pid, getattr(signal, name))
    assert run.wait(30) in (143, -9)
    assert finish(run).err == ""  # the workers hold this pipe too, so they have gone


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("bad", "kind"), [("missing", FileNotFoundError), (None, TypeError)])
def test_an_error_in_the_work_comes_back_as_itself_after_the_earlier_results(jobs, bad, kind):
    results = in_order(
        os.path.getsize, iter([*[os.devnull] * 7, bad, os.devnull]), jobs=jobs, batch=2
    )
    assert list(islice(results, 7)) == [0] * 7
    with pytest.raises(kind):
        next(results)
