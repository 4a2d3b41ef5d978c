"""What a game's screen says beside the cards: about dates, what counts, and the streak."""

from datetime import datetime

from netzero_cli.cli.context import AppContext
from netzero_cli.daily import text
from netzero_cli.daily.rules.view import View
from netzero_cli.daily.saves import SavedGames


def not_dealt(app: AppContext, now: datetime) -> list[str]:
    """Return the notes on a day that is not dealt."""
    if app.file:
        return [text.other_date(now)]
    from netzero_cli.daily.streak import streak_lines

    _, streak = streak_lines(app)
    return [text.other_date(now), streak]


def playing(app: AppContext, view: View, now: datetime, *, just_dealt: bool) -> list[str]:
    """Return the notes on a game in play. There are none after its first move."""
    if view.moves:
        return []
    if view.date == now.date():
        return [text.other_date(now)] if just_dealt else []
    return [] if app.file else [text.COUNTS]


def finished(
    app: AppContext, view: View, now: datetime, *, just_dealt: bool, just_moved: bool
) -> list[str]:
    """Return the notes on a showdown."""
    if app.file:
        return [text.next_deal(now, is_waiting=False)]
    from netzero_cli.daily.streak import streak_lines  # the first two moves do not pay for it

    if view.date == now.date():
        _, streak = streak_lines(app)
        return [streak, text.next_deal(now, is_waiting=False)]
    just_lost = just_moved and not view.require_result().won
    lowered, streak = streak_lines(app, view.date if just_lost else None)
    counts = text.COUNTS if just_dealt else ""
    is_waiting = not SavedGames(app.home).is_finished(now.date())
    return [lowered or counts, streak, text.next_deal(now, is_waiting=is_waiting)]
