"""The simulate command."""

import click

from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import OUTPUT
from netzero_cli.coach.engine.strategies import built_in
from netzero_cli.coach.options import SAMPLES
from netzero_cli.coach.simulator import Simulator
from netzero_cli.errors import UsageError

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
