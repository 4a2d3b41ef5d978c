"""The coach's commands. They import the coach when they run, so that a move never does."""

import click

from netzero_cli.cli import options
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.current_game import CurrentGame
from netzero_cli.dates import parse_day
from netzero_cli.errors import UsageError

STRATEGIES = ("stand", "random", "greedy", "coach", "perfect")

_samples = click.option(
    "--samples",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="Tables that the coach tries each move on. Four times as many halve the margin.",
)


@command(
    options.GAME,
    {
        "netzero hint": "the odds of each move",
        "netzero hint --samples 20000": "slower, with a smaller margin",
        "netzero hint --json | jq -r .best": "just the move",
    },
)
@_samples
def hint(app: AppContext, samples: int | None) -> None:
    """Show each move's chance of winning.

    The coach knows only what you have seen, and the opponents' habits. The same view always gets
    the same hint.
    """
    from netzero_cli.coach import json_output as coach_json
    from netzero_cli.coach import text as coach
    from netzero_cli.coach.engine import odds

    game = CurrentGame(app)
    advice = odds.hint(game.playing("hint"), samples)
    app.show(json=lambda: coach_json.hint(advice), text=lambda: coach.hint(game.screen, advice))


@command(
    options.GAME,
    {"netzero review": "after the showdown", "netzero review --date yesterday": "any finished day"},
)
@_samples
def review(app: AppContext, samples: int | None) -> None:
    """Judge a finished game: skill or luck?

    Each decision is set beside the best one, on what you could know then. Last, in hindsight, it
    tells whether the day could be won and how.
    """
    from netzero_cli.coach import json_output as coach_json
    from netzero_cli.coach import text as coach
    from netzero_cli.coach.engine.review import review

    game = CurrentGame(app)
    verdict = review(game.finished(), samples)
    app.show(
        json=lambda: coach_json.review(verdict), text=lambda: coach.review(game.screen, verdict)
    )


@command(
    options.OUTPUT,
    {
        "netzero simulate --strategy greedy --days 3652": "ten years",
        "netzero simulate --bot 'python mybot.py'": "a program of your own",
    },
)
@click.option("--from", "start", default="today", metavar="DATE", help="First day. Default: today.")
@click.option(
    "--days", type=click.IntRange(1), default=365, metavar="N", help="How many. Default: 365."
)
@click.option(
    "--strategy",
    type=click.Choice(STRATEGIES, case_sensitive=False),
    metavar="NAME",
    help="stand, random, greedy, coach, or perfect (which sees every card and die).",
)
@click.option("--bot", metavar="COMMAND", help="A program that answers each line with a move.")
@click.option("--each", is_flag=True, help="Print a line a game in place of the summary.")
@click.option("--seed", default=0, metavar="N", help="For the random strategy. Default: 0.")
@_samples
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Processes to use for a strategy. Default: one a core.",
)
@click.option(
    "--timeout", default=10.0, metavar="SECONDS", help="How long a bot may think. Default: 10."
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
    from netzero_cli.coach.simulate_command import Simulation

    if not 0 < timeout <= 86_400:
        raise UsageError("--timeout takes more than 0 seconds, and at most 86400.")
    simulation = Simulation(app, parse_day(start, app.now.date()), days, each=each)
    if strategy and bot is None:
        simulation.of_strategy(strategy, seed=seed, samples=samples, jobs=jobs)
    elif bot is not None and not strategy:
        simulation.of_bot(bot, timeout)
    else:
        raise UsageError(f"Give either --strategy ({', '.join(STRATEGIES)}) or --bot COMMAND.")
