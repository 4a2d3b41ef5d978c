"""Reviewing many of the player's games, from the cache where possible."""

from contextlib import closing
from datetime import date
from functools import partial
from itertools import islice

from netzero_cli.cli import workers
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.progress import counted, progress
from netzero_cli.coach.engine.review import Review, review
from netzero_cli.coach.saves import cache_review, cached_review
from netzero_cli.daily.saves import SavedGames
from netzero_cli.dates import Period
from netzero_cli.errors import FileFailure


def review_past_games(
    app: AppContext, *, last: int | None, since: date | None = None, samples: int | None = None
) -> tuple[list[Review], list[FileFailure]]:
    """Return the finished games' reviews, oldest first, and the files that could not be read."""
    saved_games = SavedGames(app.home)
    days = saved_games.days(Period(since, app.named_day), newest_first=True)
    views = (game.table.view() for game in saved_games.read(days))
    finished = list(islice((view for view in views if view.result), last))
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
