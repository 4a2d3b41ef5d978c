"""Running a simulation: the processes, the progress bar and the output."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from functools import partial
from typing import NoReturn, TypeVar

from netzero_cli.cli import terminal, workers
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.progress import counted, progress
from netzero_cli.coach import json_output, simulation_text
from netzero_cli.coach.engine.simulation import dates_from, finish_on, tally
from netzero_cli.coach.engine.strategies import DayPlayer, built_in, play_day
from netzero_cli.daily import json_output as game_json
from netzero_cli.daily import summary_text

R = TypeVar("R")


class Simulator:
    """Plays a range of dates with a strategy or a bot, and prints the results."""

    def __init__(self, app: AppContext, start: date, days: int, *, each: bool) -> None:
        self._app = app
        self._start = start
        self._days = days
        self._dates = dates_from(start, days)
        self._each = each

    def run_strategy(self, name: str, *, seed: int, samples: int | None, jobs: int | None) -> None:
        player, batch = built_in(seed=seed, samples=samples)[name]
        with _tidy_when_terminated():
            self._run(name, player, jobs or workers.core_count(), batch)

    def run_bot(self, command: str, timeout: float) -> None:
        from netzero_cli.coach.bot import Bot

        with _tidy_when_terminated(), Bot(command, timeout) as bot:
            self._run("bot", partial(play_day, bot), jobs=1, batch=1)

    def _run(self, name: str, player: DayPlayer, jobs: int, batch: int) -> None:
        app, screen = self._app, self._app.screen({})
        if self._each:
            with self._results(player, jobs, batch) as games:
                for view in games:
                    app.show(
                        json=partial(game_json.game, view.date, view, None),
                        text=partial(summary_text.history, screen, [view]),
                    )
            return
        # A finish is far cheaper than a whole game to send between processes.
        with self._results(partial(finish_on, player), jobs, batch) as finishes:
            summary = tally(finishes)
        app.show(
            json=lambda: json_output.simulation(name, self._start, summary),
            text=lambda: simulation_text.summary(screen, name, self._start, summary),
        )

    @contextmanager
    def _results(self, work: Callable[[date], R], jobs: int, batch: int) -> Iterator[Iterator[R]]:
        results = workers.in_order(work, self._dates, jobs=jobs, batch=batch)
        in_the_way = self._each and sys.stdout.isatty()
        bar = progress(self._app, "Playing", self._days, delay=0, hidden=in_the_way)
        with closing(results), bar as advance:
            yield counted(results, advance)


@contextmanager
def _tidy_when_terminated() -> Iterator[None]:
    r"""Turn `kill`, Ctrl-\ or a closed terminal into an exit, which ends our other processes."""

    def leave(number: int, frame: object) -> NoReturn:
        terminal.abandon_output()  # a full pipe must not hold up the exit
        sys.exit(128 + number)

    names = ("SIGTERM", "SIGHUP", "SIGQUIT")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
