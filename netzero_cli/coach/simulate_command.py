"""The simulate command: letting one or two players play many days."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple, TypeVar

import click

from netzero_cli.cli import terminal
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import HOME, OUTPUT
from netzero_cli.cli.progress import counted, progress
from netzero_cli.coach import json_output, match_text
from netzero_cli.coach.commands import CACHE_FILES, SAMPLES, TIMEOUT
from netzero_cli.coach.engine.simulation import (
    Comparison,
    Ending,
    Summary,
    dates_from,
    ending_of,
    tally,
    tally_pairs,
)
from netzero_cli.coach.engine.strategies import STRATEGIES, StrategyName
from netzero_cli.coach.players import (
    Player,
    Settings,
    checked_timeout,
    rival_named,
    tidy_when_terminated,
    whole_game,
)
from netzero_cli.daily import summary_text
from netzero_cli.daily.rules.view import View
from netzero_cli.daily.saves import SavedGames
from netzero_cli.errors import UsageError
from netzero_cli.render.screen import Lines
from netzero_cli.render.words import count, without_colour

R = TypeVar("R")
Endings = Counter[tuple[Ending, ...]]  # how many days ended each way, for every player


class Run(NamedTuple):
    """Who plays, on which days, and how."""

    players: list[Player]  # ours, and then any rival
    start: date
    days: int
    settings: Settings


@command(
    (HOME, *OUTPUT),
    {
        "netzero simulate --from 2016-01-01 --strategy greedy --days 3653": "ten years",
        "netzero simulate --from 2025-01-01 --bot ./mybot --against rule": "a match",
    },
    files=CACHE_FILES,
    details="A bot is started once, without a shell. For each decision it is sent what `status "
    "--json` would print, and answers with a move on one line. Each copy plays every Nth day. The "
    "strategy perfect sees every card and die. No saved game is changed. The text of --each hides "
    "today until you have finished it. Ctrl-C prints the tally so far, and how to go on.",
)
@click.option(
    "--from",
    "--since",
    "start",
    default="today",
    metavar="DATE",
    help="First day. Default: today in Chicago.",
)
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
@TIMEOUT
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes for a strategy.")
@click.option("--seed", default=0, metavar="N", help="For the random strategy. Default: 0.")
@SAMPLES
def simulate(
    app: AppContext,
    start: str,
    days: int,
    strategies: Sequence[StrategyName],
    bots: Sequence[str],
    rivals: Sequence[str],
    each: bool,
    timeout: float | None,
    copies: int,
    **others: Any,
) -> None:
    """Try a strategy or a bot on many days' deals. In Python, the API netzero_cli.api can play a
    function of yours.
    """
    first_day = app.parse_day(start)
    settings = Settings(checked_timeout(timeout), copies=min(copies, days), **others)
    run = Run(_players(strategies, bots, rivals), first_day, days, settings)
    endings = Endings()
    with tidy_when_terminated(), _reporting_ctrl_c(app, run, endings):
        if each:
            _show_each_day(app, run, endings)
            return
        # An ending is far cheaper than a whole game to send between processes.
        with _playing(app, run, ending_of) as played:
            for day in played:
                endings[day] += 1
    result = _tally(run, endings)
    app.show(
        json=lambda: json_output.simulation(run.players, run.start, result),
        text=lambda: match_text.simulation(app.screen({}), run.players, run.start, result),
    )


def _show_each_day(app: AppContext, run: Run, endings: Endings) -> None:
    with _playing(app, run, whole_game, hide_bar=sys.stdout.isatty()) as played:
        for games in played:
            app.show(
                json=partial(json_output.simulated_game, *games), text=partial(_one_day, app, games)
            )
            endings[tuple(map(ending_of, games))] += 1


def _one_day(app: AppContext, games: Sequence[View]) -> Lines:
    day = games[0].date
    if day == app.now.date() and not SavedGames(app.home).is_finished(day):
        return [f"{day}  hidden until you have finished today's game"]
    return summary_text.side_by_side(app.screen({}), games)


def _tally(run: Run, endings: Endings) -> Summary | Comparison:
    if len(run.players) == 1:
        return tally(ours for (ours,) in endings.elements())
    return tally_pairs((ours, theirs) for ours, theirs in endings.elements())


@contextmanager
def _reporting_ctrl_c(app: AppContext, run: Run, endings: Endings) -> Iterator[None]:
    """After Ctrl-C, print the tally of any finished days, and how to play the rest."""
    try:
        yield
    except KeyboardInterrupt:
        if done := endings.total():
            so_far = _tally(run, endings)
            lines = match_text.simulation(app.screen({}), run.players, run.start, so_far)
            terminal.warn("", *map(without_colour, lines))
        if 0 < done < run.days:
            terminal.warn(
                "",
                f"Stopped after {count(done, 'day')}. To play the rest, run it again with:",
                f"  --from {run.start + timedelta(done)} --days {run.days - done}",
            )
        raise


def _players(
    strategies: Sequence[StrategyName], bots: Sequence[str], rivals: Sequence[str]
) -> list[Player]:
    """Return our player, and then the rival if there is one."""
    if bool(strategies) == bool(bots):
        raise UsageError(
            f"Give either --strategy ({', '.join(STRATEGIES)}) or --bot COMMAND.",
            "To compare two players, name the second with --against.",
        )
    for flag, given in (("--strategy", strategies), ("--bot", bots), ("--against", rivals)):
        if len(given) > 1:
            advice = (
                "" if flag == "--against" else " To compare two players, name one with --against."
            )
            terminal.warn(f"Only the last {flag} is played.{advice}")
    ours = (
        Player("--bot", bots[-1], None)
        if bots
        else Player("--strategy", strategies[-1], strategies[-1])
    )
    return [ours, *map(rival_named, rivals[-1:])]


@contextmanager
def _playing(
    app: AppContext, run: Run, keep: Callable[[View], R], *, hide_bar: bool = False
) -> Iterator[Iterator[tuple[R, ...]]]:
    """Start the players. Yield the days, each with what `keep` makes of every player's game."""
    # Workers end first: they hold copies of a bot's pipes, so it would not see its input close.
    with ExitStack() as bots, ExitStack() as strategies:
        games = [
            run.settings.games(
                each, dates_from(run.start, run.days), keep, strategies if each.strategy else bots
            )
            for each in run.players
        ]
        with progress(app, "Playing", run.days, delay=0, hidden=hide_bar) as advance:
            yield counted(zip(*games, strict=True), advance)
