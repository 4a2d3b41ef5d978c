"""What `remind` says."""

from contextlib import suppress
from datetime import date

from netzero_cli import clock
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.current_game import CurrentGame
from netzero_cli.daily.rules.view import ROUNDS, phase_of
from netzero_cli.daily.saves import SavedGames
from netzero_cli.errors import FileFailure
from netzero_cli.record.rules.games import RecordedGame
from netzero_cli.record.rules.streaks import days_in_a_row, streak_order, win_streaks
from netzero_cli.record.saves import WebsiteFile
from netzero_cli.render.json_output import Json
from netzero_cli.render.words import count, duration

# A reminder may run in every new shell, so it follows a streak back no further than this.
LOOK_BACK = 30


def message(game: CurrentGame) -> str:
    """One line that gives no card away."""
    app, view = game.app, game.view
    state = f"is in round {view.round} of {ROUNDS}" if view else "is waiting"
    left = duration(clock.between(app.now, clock.next_deal(app.now)))
    time_left = f"{left} left" if game.day == app.now.date() else f"next deal in {left}"
    streaks = [] if app.path("file") else _streaks(app)
    command = game.screen.command("status" if view else "deal")
    return " ".join([f"Net Zero {game.day} {state}, {time_left}.", *streaks, f"Run: {command}"])


def as_json(game: CurrentGame, line: str | None) -> Json:
    return {
        "date": game.day.isoformat(),
        "due": line is not None,
        "phase": phase_of(game.view),
        "message": line,
        "next_deal_at": clock.next_deal(game.app.now).isoformat(),
    }


def _streaks(app: AppContext) -> list[str]:
    """The streaks that `stats` would give, or "at least" that many if they go back too far."""
    saved_games = SavedGames(app.home)
    days, wanted, earlier = saved_games.days(until=app.named_day, newest_first=True), [], 0
    while earlier < LOOK_BACK and (day := next(days, None)):
        wanted.append(day)
        earlier += day < app.day
    first_unread = next(days, None)
    games = [RecordedGame.of(g.table.view(), g.played_at) for g in saved_games.read(wanted)]
    run_of_days = days_in_a_row({game.date for game in games if game.places}, app.day)

    website = None
    with suppress(FileFailure):  # `stats` reports it
        website = WebsiteFile(app.home).read()
    if website and not (first_unread or date.min) < website.date <= (app.named_day or date.max):
        website = None
    if first_unread:  # an unread game may come after these in the streak
        games = [game for game in games if streak_order(game)[0] > first_unread]
    run_of_wins = win_streaks(games, website).current
    may_be_more = first_unread and not website and all(game.place in (1, None) for game in games)

    # Skipping a day ends the run of days, but never the run of wins.
    sentences = []
    if run_of_days:
        bound = "at least " if first_unread and run_of_days == LOOK_BACK else ""
        sentences.append(f"At stake: {bound}{count(run_of_days, 'day')} in a row.")
    if run_of_wins:
        bound = "at least " if may_be_more else ""
        sentences.append(f"You are on {bound}{count(run_of_wins, 'win')} in a row.")
    return sentences
