"""The simulate command: running the players, and reporting how they did."""

import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import date
from functools import partial
from typing import Any, NamedTuple, NoReturn, TypeVar

import click

from netzero_cli.cli import terminal, workers
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import OUTPUT
from netzero_cli.cli.progress import counted, progress
from netzero_cli.coach import json_output
from netzero_cli.coach.commands import SAMPLES
from netzero_cli.coach.engine.simulation import (
    Comparison,
    Summary,
    dates_from,
    ending_of,
    tally,
    tally_pairs,
)
from netzero_cli.coach.engine.strategies import (
    STRATEGIES,
    DayPlayer,
    StrategyName,
    built_in,
    strategy_named,
)
from netzero_cli.daily import summary_text
from netzero_cli.daily.rules.view import View
from netzero_cli.dates import parse_day
from netzero_cli.errors import UsageError
from netzero_cli.render.screen import Lines, Screen, paragraphs, shortened
from netzero_cli.render.words import count, printable

R = TypeVar("R")

_NAME_COLUMNS = 40


class Contestant(NamedTuple):
    """A built-in strategy, or else a bot's command, and the option that named it."""

    option: str
    text: str
    strategy: StrategyName | None

    @property
    def name(self) -> str:
        if self.strategy == "perfect":
            return "perfect (sees every card and die)"
        return self.strategy or printable(" ".join(self.text.split()))


class Run(NamedTuple):
    """The days to play, and how to play them."""

    start: date
    days: int
    seed: int
    samples: int | None
    jobs: int | None
    copies: int
    timeout: float
    results: bool

    def games(self, player: Contestant, keep: Callable[[View], R], stack: ExitStack) -> Iterator[R]:
        """What `keep` makes of each finished game. Closing the stack ends every process."""
        dates = dates_from(self.start, self.days)
        if player.strategy:
            play, batch = built_in(seed=self.seed, samples=self.samples)[player.strategy]
            jobs = self.jobs or workers.core_count()
            results = workers.in_order(partial(_play, play, keep), dates, jobs=jobs, batch=batch)
            return stack.enter_context(closing(results))
        from netzero_cli.coach.bot import Bot

        copies = min(self.copies, self.days)
        bot = Bot(
            player.text,
            player.option,
            copies=copies,
            timeout=self.timeout,
            send_results=self.results,
        )
        return map(keep, stack.enter_context(bot).play(dates))


@command(
    OUTPUT,
    {
        "netzero simulate --strategy greedy --days 3652": "ten years",
        'netzero simulate --bot "python mybot.py" --against rule': "which is better",
    },
    files={},
    details="A bot is started once, without a shell. For each decision it is sent what `status "
    "--json` would print, and answers with a move on one line. Each copy plays every Nth day. The "
    "strategy perfect sees every card and die. No saved game is touched.",
)
@click.option("--from", "start", default="today", metavar="DATE", help="First day. Default: today.")
@click.option("--days", type=click.IntRange(1), default=365, metavar="N", help="Default: 365.")
@click.option(
    "--strategy",
    "strategies",
    multiple=True,
    type=click.Choice(STRATEGIES, case_sensitive=False),
    metavar="NAME",
    help=f"{', '.join(STRATEGIES)}.",
)
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="COMMAND",
    help="A program that answers each line with a move.",
)
@click.option(
    "--against",
    "rivals",
    multiple=True,
    metavar="RIVAL",
    help="A strategy or a bot, to play the same days.",
)
@click.option("--each", is_flag=True, help="Print a line a game in place of the summary.")
@click.option("--results", is_flag=True, help="Also send a bot each finished game.")
@click.option(
    "--copies",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help="Copies of each bot to run.",
)
@click.option(
    "--timeout",
    default=10.0,
    metavar="SECONDS",
    help="For a bot to answer, or to exit. Default: 10.",
)
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes for a strategy.")
@click.option("--seed", default=0, metavar="N", help="For the random strategy. Default: 0.")
@SAMPLES
def simulate(
    app: AppContext,
    start: str,
    strategies: Sequence[StrategyName],
    bots: Sequence[str],
    rivals: Sequence[str],
    each: bool,
    **settings: Any,
) -> None:
    """Try a strategy or a bot on many days' deals. In Python, the API netzero_cli.api can play a
    function of yours.
    """
    run = Run(parse_day(start, app.now.date()), **settings)
    if not 0 < run.timeout <= 86_400:
        raise UsageError("--timeout takes more than 0 seconds, and at most 86400.")
    players = _contestants(strategies, bots, rivals)
    if each:
        with _playing(app, run, players, _whole, hide_bar=sys.stdout.isatty()) as days:
            for games in days:
                app.show(
                    json=partial(json_output.simulated_game, *games),
                    text=partial(summary_text.side_by_side, app.screen({}), games),
                )
        return
    # An ending is far cheaper than a whole game to send between processes.
    with _playing(app, run, players, ending_of) as endings:
        comparison = tally_pairs((ours, theirs) for ours, theirs in endings) if rivals else None
        summary = comparison.ours if comparison else tally(ours for (ours,) in endings)
    names = [player.strategy for player in players]
    app.show(
        json=lambda: json_output.simulation(names, run.start, summary, comparison),
        text=lambda: (
            _comparison(app.screen({}), players, run.start, comparison)
            if comparison
            else _summary(app.screen({}), players[0], run.start, summary)
        ),
    )


def _contestants(
    strategies: Sequence[StrategyName], bots: Sequence[str], rivals: Sequence[str]
) -> list[Contestant]:
    """Our player, and then the rival if there is one."""
    if bool(strategies) == bool(bots):
        raise UsageError(
            f"Give either --strategy ({', '.join(STRATEGIES)}) or --bot COMMAND.",
            "To compare two players, name the second with --against.",
        )
    for flag, given in (("--strategy", strategies), ("--bot", bots), ("--against", rivals)):
        if len(given) > 1:
            advice = " To compare two players, name one with --against." * (flag != "--against")
            terminal.warn(f"Only the last {flag} is played.{advice}")
    ours = (
        Contestant("--bot", bots[-1], None)
        if bots
        else Contestant("--strategy", strategies[-1], strategies[-1])
    )
    return [ours, *(Contestant("--against", text, strategy_named(text)) for text in rivals[-1:])]


@contextmanager
def _playing(
    app: AppContext,
    run: Run,
    players: Sequence[Contestant],
    keep: Callable[[View], R],
    *,
    hide_bar: bool = False,
) -> Iterator[Iterator[tuple[R, ...]]]:
    """Yield the days, each with what `keep` makes of every player's game."""
    with _tidy_when_terminated(), ExitStack() as bots, ExitStack() as strategies:
        # Workers end first: they hold copies of a bot's pipes, so it would not see its input close.
        games = [run.games(each, keep, strategies if each.strategy else bots) for each in players]
        with progress(app, "Playing", run.days, delay=0, hidden=hide_bar) as advance:
            yield counted(zip(*games, strict=True), advance)


def _play(play: DayPlayer, keep: Callable[[View], R], day: date) -> R:
    return keep(play(day))


def _whole(game: View) -> View:
    return game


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


def _summary(screen: Screen, player: Contestant, start: date, result: Summary) -> Lines:
    figures = [
        ("Won", f"{result.wins:,} ({_win_rate(screen, result)}, at 95% confidence)"),
        ("Pure Net Zeros", f"{result.pure_count:,}"),
    ]
    name = player.name if player.strategy else "bot"
    return paragraphs(
        screen.heading("Net Zero", name, f"{count(result.days, 'day')} from {start}"),
        screen.columns(figures, "<<"),
        summary_text.places_chart(screen, result.places),
    )


def _comparison(
    screen: Screen, players: Sequence[Contestant], start: date, result: Comparison
) -> Lines:
    names = [shortened(player.name, _NAME_COLUMNS) for player in players]
    if names[0] == names[1]:
        names = [f"{name} ({player.option})" for name, player in zip(names, players, strict=True)]
    figures = ((result.ours, result.only_ours), (result.theirs, result.only_theirs))
    rows = [
        (name, f"{summary.wins:,}", _win_rate(screen, summary), f"{alone:,}")
        for name, (summary, alone) in zip(names, figures, strict=True)
    ]
    return paragraphs(
        screen.heading("Net Zero", f"the same {count(result.ours.days, 'day')} from {start}"),
        screen.columns([screen.header("", "Won", "Win rate", "Won alone"), *rows], "<>>>"),
        screen.wrap(_verdict(screen, names[result.lead < 0], result)),
    )


def _verdict(screen: Screen, leader: str, result: Comparison) -> str:
    lead = f"{abs(result.lead) * 100:.1f}"
    if result.is_clear:
        margin = screen.glyphs(f"±{result.lead_margin * 100:.1f}")
        return f"Better: {leader}, by {lead} {margin} points of win rate, at 95% confidence."
    if days := result.days_to_tell:
        step = 10 ** max(len(str(days)) - 2, 0)  # rounded up to two figures
        return (
            f"Too close to call: {leader} leads by {lead} points, which could be luck. If that "
            f"lead is real, about {-(-days // step) * step:,} days would tell."
        )
    if result.only_ours:
        return "Too close to call: they are level, so there is no saying how many days would tell."
    return "Too close to call: they won exactly the same days."


def _win_rate(screen: Screen, result: Summary) -> str:
    return screen.glyphs(f"{result.win_rate:.1%} ±{result.margin * 100:.1f}")
