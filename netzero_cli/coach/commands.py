"""The commands that coach a game: hint and review."""

from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.coach import json_output, text
from netzero_cli.coach.engine import odds
from netzero_cli.coach.engine.review import review as review_game
from netzero_cli.coach.options import SAMPLES
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.options import ONE_GAME


@command(
    ONE_GAME,
    {
        "netzero hint": "the odds of each move",
        "netzero hint --samples 20000": "slower, with a smaller margin",
        "netzero hint --json | jq -r .best": "just the move",
    },
)
@SAMPLES
def hint(app: AppContext, samples: int | None) -> None:
    """Show each move's chance of winning.

    The coach knows only what you have seen, and the opponents' habits. The same view always gets
    the same hint.
    """
    game = load_game(app)
    advice = odds.hint(game.require_in_progress("hint"), samples)
    app.show(json=lambda: json_output.hint(advice), text=lambda: text.hint(game.screen, advice))


@command(
    ONE_GAME,
    {"netzero review": "after the showdown", "netzero review --date yesterday": "any finished day"},
)
@SAMPLES
def review(app: AppContext, samples: int | None) -> None:
    """Judge a finished game: skill or luck?

    Each decision is set beside the best one, on what you could know then. Last, in hindsight, it
    tells whether the day could be won and how.
    """
    game = load_game(app)
    verdict = review_game(game.require_finished(), samples)
    app.show(
        json=lambda: json_output.review(verdict), text=lambda: text.review(game.screen, verdict)
    )
