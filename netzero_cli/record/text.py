"""The record as text: stats, history and the reminder."""

from collections.abc import Sequence
from datetime import date, datetime

from netzero_cli import clock
from netzero_cli.daily.rules.view import ROUNDS, View
from netzero_cli.daily.summary_text import places_chart
from netzero_cli.record.rules.stats import Stats
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import count, duration, listed


def stats(screen: Screen, record: Stats, until: date | None, unread: int) -> Lines:
    heading = screen.heading("Net Zero", f"your record up to {until}" if until else "your record")
    left_out = [count(record.unfinished, "unfinished game")] if record.unfinished else []
    left_out += [f"{count(unread, 'file')} that could not be read"] if unread else []
    notes = screen.wrap(f"Not counted: {listed(left_out)}.") if left_out else []
    if record.win_rate is None:
        empty = screen.wrap("No games to count." if unread else "No finished games yet.") + notes
        return paragraphs(heading, empty, screen.commands({"deal": "play one"}))
    figures = [
        ("Played", f"{record.played:,}"),
        ("Won", f"{record.wins:,} ({record.win_rate:.0%})"),
        ("Win streak", f"{record.current_streak} (best {record.best_streak})"),
        ("Days in a row", f"{record.days_in_a_row:,}"),
        ("Pure Net Zeros", f"{record.pure_count:,}"),
        ("Closest finish", f"{record.closest} from zero"),
    ]
    duels = [
        (duel.name, *(f"{n:,}" for n in (duel.played, duel.ahead, duel.level, duel.behind)))
        for duel in record.head_to_head
    ]
    return paragraphs(
        heading,
        screen.columns(figures, "<<"),
        places_chart(screen, record.places),
        screen.columns(
            [screen.header("Against", "Played", "Ahead", "Level", "Behind"), *duels], "<>>>>"
        ),
        notes,
    )


def reminder(
    screen: Screen, day: date, view: View | None, now: datetime, streaks: Sequence[str]
) -> str:
    """One line that gives nothing of the table away."""
    state = f"is in round {view.round} of {ROUNDS}" if view else "is waiting"
    left = duration(clock.between(now, clock.next_deal(now)))
    time_left = f"{left} left" if day == now.date() else f"next deal in {left}"
    command = screen.command("status" if view else "deal")
    return " ".join([f"Net Zero {day} {state}, {time_left}.", *streaks, f"Run: {command}"])
