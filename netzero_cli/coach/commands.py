"""The commands that coach a player: hint, review and practice."""

import click

from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import CSV, HOME, TEXT_OUTPUT
from netzero_cli.coach import habit_text, json_output, review_text, text
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.review import positions, review_with
from netzero_cli.coach.explanation import explain
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.options import GAME_FILES, ONE_GAME, date_option
from netzero_cli.daily.periods import PERIOD, how_to_see_the_one_before, period_options
from netzero_cli.errors import UsageError

SAMPLES = click.option(
    "--samples",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="Tables the coach tries.",
)

CACHE_FILES = {
    "CACHE/netzero/reviews/": "Reviews already worked out; safe to delete. CACHE is "
    "$XDG_CACHE_HOME, else ~/.cache, ~/Library/Caches on macOS or %LOCALAPPDATA% on Windows."
}
_PRACTICE_DATE = date_option(
    "The day to replay. Default: a random day before 2026. With --mistakes, the last day to use."
)


@command(
    ONE_GAME,
    {
        "netzero hint": "the odds of each move, and why",
        "netzero hint --samples 20000": "slower, with a smaller margin",
    },
)
@SAMPLES
def hint(app: AppContext, samples: int | None) -> None:
    """Show each move's chance of winning, and why.

    The coach knows only what you have seen, and tries each move on a thousand or more tables that
    fit. After each chance is its margin. Before round 3 the chances are a little low.
    """
    game = load_game(app)
    analysis = Analysis(game.require_in_progress("hint"), samples)
    app.show(json=lambda: json_output.hint(analysis), text=lambda: text.hint(game.screen, analysis))


@command(
    (*PERIOD, *ONE_GAME),
    {
        "netzero review": "after the showdown",
        "netzero review --last 30": "find your costliest habit",
        "netzero review --month --csv": "a row a game, to plot",
    },
    files=GAME_FILES | CACHE_FILES,
)
@CSV
@SAMPLES
def review(app: AppContext, as_csv: bool, samples: int | None) -> None:
    """Tell skill from luck, in one game or in many.

    It shows how your choices and the cards moved your chance of winning. With a period it finds
    the mistakes that you repeat in your finished games, up to --date.
    """
    if period_options(app).any_given:
        _review_many(app, samples, as_csv=as_csv)
        return
    if as_csv:
        raise UsageError("--csv is for many games: add --week, --month, --since or --last.")
    game = load_game(app)
    view = game.require_finished()
    analyses = [Analysis(position, samples) for position in positions(view)]
    verdict = review_with(view, (each.hint for each in analyses))
    reasons = [
        explain(analysis, decision.move).sentences if decision.is_mistake else []
        for analysis, decision in zip(analyses, verdict.decisions, strict=True)
    ]
    app.show(
        json=lambda: json_output.review(verdict, reasons),
        text=lambda: review_text.review(game.screen, verdict, reasons),
    )


def _review_many(app: AppContext, samples: int | None, *, as_csv: bool) -> None:
    from netzero_cli.coach.past_games import review_past_games

    if app.file:
        raise UsageError("A period covers the games in your home, and --file is one game.")
    if as_csv:
        app.refuse_json_with("--csv")  # before the slow part
    reviews, unread = review_past_games(app, last=period_options(app).last, samples=samples)
    if as_csv:
        app.show_csv(json_output.GAME_COLUMNS, map(json_output.reviewed_game, reviews))
        return
    before = how_to_see_the_one_before(app, "review", app.home_flags)
    app.show(
        json=lambda: json_output.many_reviews(reviews, unread),
        text=lambda: habit_text.many_reviews(app.screen(), reviews, before),
    )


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
    and, if not, why. Nothing is saved. You can replay today, or a later day, only once you have
    finished its game.
    """
    from netzero_cli.coach.interactive import practise_games, practise_mistakes

    if mistakes:
        practise_mistakes(app)
    else:
        practise_games(app)
