"""The commands that coach a player: hint, review and practice."""

import click

from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import CSV, HOME, TEXT_OUTPUT
from netzero_cli.coach import json_output, text
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.options import GAME_FILES, ONE_GAME, date_option
from netzero_cli.daily.periods import PERIOD

SAMPLES = click.option(
    "--samples", type=click.IntRange(1, 1_000_000), metavar="N", help="Tables the coach tries."
)
TIMEOUT = click.option(
    "--timeout", type=float, metavar="SECONDS", help="For a bot to answer, or to exit. Default: 10."
)

CACHE_FILES = {
    "CACHE/netzero/reviews/": "Reviews and the coach's games, already worked out. It is safe to "
    "delete. CACHE is $XDG_CACHE_HOME, else ~/.cache, ~/Library/Caches on macOS or "
    "%LOCALAPPDATA% on Windows."
}
_PRACTICE_DATE = date_option(
    "The day to replay. Default: a random day before 2026. With --mistakes, the last day to use."
)


@command(
    ONE_GAME,
    {
        "netzero hint": "the odds of each move",
        "netzero hint --samples 20000": "slower, and more exact",
    },
)
@SAMPLES
def hint(app: AppContext, samples: int | None) -> None:
    """Show each move's chance of winning.

    The coach knows only what you have seen, and tries each move on a thousand or more tables that
    fit. A chance may be about 2 points out, and before round 3 it is a little low.
    """
    game = load_game(app)
    analysis = Analysis(game.require_in_progress("hint"), samples)
    app.show(json=lambda: json_output.hint(analysis), text=lambda: text.hint(game.screen, analysis))


@command(
    (*PERIOD, *ONE_GAME),
    {
        "netzero review": "after the showdown",
        "netzero review --last 30": "find your costliest habit",
        "netzero review --month --against rule": "you against the rule of thumb",
        "netzero review --month --csv": "a row a game, to plot",
    },
    files=GAME_FILES | CACHE_FILES,
    details="A rival is a strategy or a bot, as in `netzero simulate`. It plays only the days that "
    "you have finished. With a period, the text then compares your wins with the rival's, in place "
    "of your habits, and --csv gains the column rival_won.",
)
@click.option("--against", metavar="RIVAL", help="A strategy or a bot, to play the same days.")
@TIMEOUT
@CSV
@SAMPLES
def review(
    app: AppContext, against: str | None, timeout: float | None, as_csv: bool, samples: int | None
) -> None:
    """Tell skill from luck, in one game or in many.

    It shows how your choices and the cards moved your chance of winning. With a period (--week,
    --month, --since DATE or --last N) it finds the mistakes that you repeat, up to --date.
    """
    from netzero_cli.coach.reviewing import show_review

    show_review(app, against=against, timeout=timeout, samples=samples, as_csv=as_csv)


@command(
    (_PRACTICE_DATE, HOME, *TEXT_OUTPUT),
    {
        "netzero practice": "a game that does not count",
        "netzero practice --date yesterday": "try a day again",
        "netzero practice --mistakes": "your ten costliest decisions",
    },
    files=GAME_FILES | CACHE_FILES,
)
@click.option("--mistakes", is_flag=True, help="Retry the worst decisions of your last 30 games.")
def practice(app: AppContext, mistakes: bool) -> None:
    """Play with the coach, without touching your record.

    The keys are those of `netzero play`. After each move the coach says whether it was the best
    and, if not, shows the odds. Nothing is saved. You can replay today, or a later day, only once
    you have finished its game.
    """
    from netzero_cli.coach.interactive import practise_games, practise_mistakes

    if mistakes:
        practise_mistakes(app)
    else:
        practise_games(app)
