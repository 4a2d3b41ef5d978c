"""Reviewing many of the player's games, from the cache where possible."""

from contextlib import closing
from functools import partial

from netzero_cli.cli import workers
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.progress import counted, progress
from netzero_cli.coach.engine.review import Review, review
from netzero_cli.coach.saves import cache_review, cached_review
from netzero_cli.daily.periods import chosen_games
from netzero_cli.daily.rules.view import ROUNDS
from netzero_cli.daily.saves import SavedGames
from netzero_cli.errors import FileFailure


def review_past_games(
    app: AppContext, *, last: int | None, samples: int | None = None
) -> tuple[list[Review], list[FileFailure]]:
    """Review the period's finished games, oldest first. Also return the files that were skipped."""
    saved_games = SavedGames(app.home)
    games = chosen_games(app, saved_games, last, lambda game: len(game.table.moves) == ROUNDS)
    finished = [game.table.view() for game in games]
    reviews = {view.date: found for view in finished if (found := cached_review(view, samples))}
    if missing := [view for view in finished if view.date not in reviews]:
        work = partial(review, samples=samples)
        results = workers.in_order(work, iter(missing), jobs=workers.core_count(), batch=1)
        with closing(results), progress(app, "Reviewing", len(missing), delay=0) as advance:
            for each in counted(results, advance):
                cache_review(each, samples)  # at once, so that Ctrl-C loses little
                reviews[each.view.date] = each
    app.warn_of_skipped(saved_games.skipped)
    return [reviews[day] for day in sorted(reviews)], saved_games.skipped
