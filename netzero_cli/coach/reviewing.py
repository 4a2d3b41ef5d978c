"""What the review command does, for one game or many, and with or without a rival."""

from functools import partial

from netzero_cli.cli.context import AppContext
from netzero_cli.coach import habit_text, json_output, match_text, review_text
from netzero_cli.coach.engine.review import review
from netzero_cli.coach.past_games import finished_games, review_games, rivals_games
from netzero_cli.coach.players import Player, Settings, checked_timeout, rival_named
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.periods import how_to_see_the_one_before, period_options
from netzero_cli.errors import UsageError
from netzero_cli.render.screen import Lines


def show_review(
    app: AppContext,
    *,
    against: str | None,
    timeout: float | None,
    samples: int | None,
    as_csv: bool,
) -> None:
    if timeout is not None and against is None:
        raise UsageError("--timeout is for a bot: add --against COMMAND.")
    rival = None if against is None else rival_named(against)
    settings = Settings(checked_timeout(timeout), samples)
    if period_options(app).any_given:
        _review_many(app, rival, settings, as_csv=as_csv)
    elif as_csv:
        raise UsageError("--csv is for many games: add --week, --month, --since or --last.")
    else:
        _review_one(app, rival, settings)


def _review_one(app: AppContext, rival: Player | None, settings: Settings) -> None:
    game = load_game(app)
    view = game.require_finished("review")
    theirs, beside = None, None
    if rival:
        [theirs] = rivals_games(app, rival, settings, [view])
        beside = match_text.short_name(rival), theirs
    verdict = review(view, settings.samples)
    app.show(
        json=lambda: json_output.review(verdict, theirs),
        text=lambda: review_text.review(game.screen, verdict, beside),
    )


def _review_many(
    app: AppContext, rival: Player | None, settings: Settings, *, as_csv: bool
) -> None:
    if app.file:
        raise UsageError("A period covers the games in your home, and --file is one game.")
    if as_csv:
        app.refuse_json_with("--csv")  # before the slow part
    games, unread = finished_games(app, period_options(app).last)
    theirs = rivals_games(app, rival, settings, games) if rival and games else []
    reviews = partial(review_games, app, games, settings.samples)  # slow, and not always needed

    def lines() -> Lines:
        if rival and games:
            return match_text.you_against(app.screen(), rival, games, theirs)
        against = {rival.option: rival.text} if rival else {}
        before = how_to_see_the_one_before(app, "review", against | app.home_flags)
        return habit_text.many_reviews(app.screen(), reviews(), before)

    if as_csv:
        columns = (*json_output.GAME_COLUMNS, "rival_won") if rival else json_output.GAME_COLUMNS
        app.show_csv(columns, json_output.reviewed_games(reviews(), theirs))
    else:
        app.show(
            json=lambda: json_output.many_reviews(reviews(), unread, rival, theirs), text=lines
        )
