"""The player's finished games: finding them, reviewing them, and having a rival play them too."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial

from netzero_cli.cli import workers
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.progress import counted, progress
from netzero_cli.coach.engine.review import Review, review
from netzero_cli.coach.players import Player, Settings, tidy_when_terminated, whole_game
from netzero_cli.coach.saves import cache_review, cached_review
from netzero_cli.daily.periods import chosen_games
from netzero_cli.daily.rules.view import ROUNDS, View
from netzero_cli.daily.saves import SavedGames
from netzero_cli.errors import FileFailure


def finished_games(app: AppContext, last: int | None) -> tuple[list[View], list[FileFailure]]:
    """Return the period's finished games, oldest first, and the files that were skipped."""
    saved_games = SavedGames(app.home)
    games = chosen_games(app, saved_games, last, lambda game: len(game.table.moves) == ROUNDS)
    finished = [game.table.view() for game in games]
    app.warn_of_skipped(saved_games.skipped)
    return finished, saved_games.skipped


def review_games(
    app: AppContext, games: Sequence[View], samples: int | None = None
) -> list[Review]:
    """Review each game, from the cache where possible."""
    reviews = {view.date: found for view in games if (found := cached_review(view, samples))}
    if missing := [view for view in games if view.date not in reviews]:
        work = partial(review, samples=samples)
        results = workers.in_order(work, iter(missing), jobs=workers.core_count(), batch=1)
        with closing(results), progress(app, "Reviewing", len(missing), delay=0) as advance:
            for each in counted(results, advance):
                cache_review(each, samples)  # at once, so that Ctrl-C loses little
                reviews[each.view.date] = each
    return [reviews[view.date] for view in games]


def rivals_games(
    app: AppContext, rival: Player, settings: Settings, games: Sequence[View]
) -> list[View]:
    """Let the rival play the date of each game."""
    with tidy_when_terminated(), ExitStack() as stack:
        played = settings.games(rival, (game.date for game in games), whole_game, stack)
        with progress(app, "Playing", len(games)) as advance:
            return list(counted(played, advance))
