"""What the screens before and after a game say about dates, what counts, and the streak."""

from datetime import date, datetime, timedelta

from netzero_cli.cli.context import AppContext
from netzero_cli.daily import advice, streak, text
from netzero_cli.daily.rules.view import View
from netzero_cli.daily.saves import SavedGames
from netzero_cli.daily.streak import StreakReader
from netzero_cli.daily.text import Notes
from netzero_cli.errors import FileFailure
from netzero_cli.render.words import short_date


def not_dealt(app: AppContext, now: datetime) -> Notes:
    """Return the notes on a day that is not dealt."""
    notes = Notes(text.other_date(now))
    if app.file:
        return notes
    reader = StreakReader(app.home, now.date())
    notes.add(streak.in_words(*reader.wins_and_days()))
    if app.day == now.date():
        _offer_yesterday(app, reader, now.date(), notes)
    app.warn_of_skipped(reader.skipped)
    return notes


def another_day(app: AppContext, day: date, now: datetime) -> Notes:
    """Return the notes on a game that is not today's, before its first move."""
    reader = StreakReader(app.home, now.date())
    app.warn_of_skipped(reader.skipped)
    return Notes(reader.how_it_counts(day))


def finished(
    app: AppContext, view: View, now: datetime, *, just_dealt: bool, just_moved: bool
) -> Notes:
    """Return the notes on a showdown."""
    if app.file:
        return Notes(text.next_deal(now, is_waiting=False))
    reader = StreakReader(app.home, now.date())
    loss = ""
    if just_moved and not view.require_result().won:
        loss = streak.loss_in_words(*reader.before_and_after(view.date))
    current = streak.in_words(*reader.wins_and_days())
    if view.date == now.date():
        # One line for both, as today's showdown may need room for the offer.
        notes = Notes(f"{loss} {current}".strip(), text.next_deal(now, is_waiting=False))
        _offer_yesterday(app, reader, now.date(), notes)
    else:
        counts = reader.how_it_counts(view.date) if just_dealt else ""
        is_waiting = not SavedGames(app.home).is_finished(now.date())
        notes = Notes(loss or counts, current, text.next_deal(now, is_waiting=is_waiting))
    app.warn_of_skipped(reader.skipped)
    return notes


def _offer_yesterday(app: AppContext, reader: StreakReader, today: date, notes: Notes) -> None:
    """Offer yesterday's game in the notes, if that day alone breaks a run of days."""
    yesterday = today - timedelta(days=1)
    try:
        saved = SavedGames(app.home).file(yesterday).read()
    except FileFailure:  # it cannot be played, and is named among the skipped files
        return
    if saved and saved.table.view().result:
        return
    days = reader.days_up_to(yesterday)
    if days < streak.SHORTEST:
        return
    run = f"You played {streak.days_in_words(days)}"
    day = f"{yesterday:%a} {short_date(yesterday)}"
    if saved:
        notes.add(f"{run}. Finish the game of {day} to keep the run.")
        resume = advice.command_for(app, yesterday, "status")
        notes.offers[resume] = "resume it: the game counts, win or lose"
    else:
        notes.add(f"{run}, then missed {day}. Play it to keep the run.")
        deal = advice.command_for(app, yesterday, "deal")
        notes.offers[deal] = "it counts in your record, win or lose"
