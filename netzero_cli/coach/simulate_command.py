"""The simulate command: running the players, and reporting how they did."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import date
from functools import partial
from typing import NoReturn, TypeVar

import click

from netzero_cli.cli import terminal, workers
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import OUTPUT
from netzero_cli.cli.progress import counted, progress
from netzero_cli.coach import json_output
from netzero_cli.coach.commands import SAMPLES
from netzero_cli.coach.engine.simulation import Summary, dates_from, finish_on, tally
from netzero_cli.coach.engine.strategies import DayPlayer, built_in, play_day
from netzero_cli.daily import json_output as game_json
from netzero_cli.daily import summary_text
from netzero_cli.daily.summary_text import places_chart
from netzero_cli.errors import UsageError
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import count

R = TypeVar("R")

STRATEGIES = list(built_in())


@command(
    OUTPUT,
    {
        "netzero simulate --strategy greedy --days 3652": "ten years",
        'netzero simulate --bot "python mybot.py"': "a program of your own",
    },
    files={},
)
@click.option("--from", "start", default="today", metavar="DATE", help="First day. Default: today.")
@click.option(
    "--days", type=click.IntRange(1), default=365, metavar="N", help="How many. Default: 365."
)
@click.option(
    "--strategy",
    type=click.Choice(STRATEGIES, case_sensitive=False),
    metavar="NAME",
    help=f"{', '.join(STRATEGIES[:-1])}, or perfect (which sees every card and die).",
)
@click.option("--bot", metavar="COMMAND", help="A program that answers each line with a move.")
@click.option("--each", is_flag=True, help="Print a line a game in place of the summary.")
@click.option("--seed", default=0, metavar="N", help="For the random strategy. Default: 0.")
@SAMPLES
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Processes to use for a strategy. Default: one a core.",
)
@click.option(
    "--timeout",
    default=10.0,
    metavar="SECONDS",
    help="How long a bot may think, and take to exit. Default: 10.",
)
def simulate(
    app: AppContext,
    start: str,
    days: int,
    strategy: str | None,
    bot: str | None,
    each: bool,
    seed: int,
    samples: int | None,
    jobs: int | None,
    timeout: float,
) -> None:
    """Try a strategy or a bot on many days' deals.

    A bot is started once, without a shell. For each decision it is sent what `status --json`
    would print, and answers with a move on one line. No saved game is touched.
    """
    if not 0 < timeout <= 86_400:
        raise UsageError("--timeout takes more than 0 seconds, and at most 86400.")
    simulator = Simulator(app, app.parse_day(start), days, each=each)
    if strategy and bot is None:
        simulator.run_strategy(strategy, seed=seed, samples=samples, jobs=jobs)
    elif bot is not None and not strategy:
        simulator.run_bot(bot, timeout)
    else:
        raise UsageError(f"Give either --strategy ({', '.join(STRATEGIES)}) or --bot COMMAND.")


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
            text=lambda: _summary(screen, name, self._start, summary),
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


def _summary(screen: Screen, name: str, start: date, result: Summary) -> Lines:
    player = "perfect (sees every card and die)" if name == "perfect" else name
    margin = screen.glyphs(f"±{result.margin * 100:.1f}")
    figures = [
        ("Won", f"{result.wins:,} ({result.win_rate:.1%} {margin}, at 95% confidence)"),
        ("Pure Net Zeros", f"{result.pure_count:,}"),
    ]
    return paragraphs(
        screen.heading("Net Zero", player, f"{count(result.days, 'day')} from {start}"),
        screen.columns(figures, "<<"),
        places_chart(screen, result.places),
    )
