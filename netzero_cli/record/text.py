"""A player's record as text. It fits 23 lines of 80 columns."""

from datetime import date, timedelta

from netzero_cli.daily.streak import days_in_words
from netzero_cli.daily.summary_text import places_chart
from netzero_cli.dates import Period
from netzero_cli.record.rules.stats import Stats
from netzero_cli.render.screen import INDENT, Lines, Screen, aligned, paragraphs
from netzero_cli.render.words import count, listed, ordinal, percent, short_date

_CALENDAR_WEEKS = 5
_DAYS_IN_WORDS = 10


def stats(
    screen: Screen,
    record: Stats,
    period: Period,
    last_day: date,
    unread_files: int,
    period_before: Lines,
) -> Lines:
    """Lay out the record, with a calendar that ends on `last_day`.

    `period_before` is the command to suggest for an empty week or month.
    """
    title = "your record" + (f" from {period.first}" if period.first else "")
    heading = screen.heading("Net Zero", title + (f" up to {period.last}" if period.last else ""))
    notes = _notes(screen, record, unread_files)
    if not record.totals.played:
        # Neither a new game nor an import is sure to count in a period, or to mend a file.
        if unread_files or period.first or period.last:
            return paragraphs(heading, screen.wrap("No games to count.") + notes, period_before)
        is_dealt = last_day in record.calendar
        words, note = ("status", "finish your game") if is_dealt else ("deal", "play one")
        commands = screen.commands({words: note, "import": "bring your record from the website"})
        return paragraphs(heading, screen.wrap("No finished games yet.") + notes, commands)
    if not any(record.places):
        return paragraphs(heading, _figures(screen, record), notes)
    has_days = period.holds(last_day)  # a period may start in the future
    if has_days and screen.plain:
        notes = _recent_days(screen, record, period, last_day) + notes
    calendar = _calendar(screen, record, period, last_day) if has_days and not screen.plain else []
    return paragraphs(
        heading,
        _figures(screen, record),
        places_chart(screen, record.places),
        screen.two_columns(_rivals(screen, record), calendar),
        notes,
    )


def _figures(screen: Screen, record: Stats) -> Lines:
    totals = record.totals
    counts = [
        ("Played", f"{totals.played:,}"),
        ("Won", f"{totals.wins:,} ({percent(totals.wins, totals.played)})"),
        ("Pure Net Zeros", f"{totals.pure_count:,}"),
    ]
    # These are phrases and not columns, so that the second "Played" is not read as a label.
    runs = [
        f"Win streak {totals.current_streak} (best {totals.best_streak})",
        f"Played {days_in_words(record.days_in_a_row)} (best {record.best_days_in_a_row:,})",
    ]
    if record.closest is not None:
        runs.append(f"Closest finish {record.closest} from zero")
    right = [line for phrase in runs for line in screen.wrap(phrase)]
    return screen.two_columns(screen.columns(counts, "<<"), right)


def _rivals(screen: Screen, record: Stats) -> Lines:
    header = screen.header("Against", "Played", "Ahead", "Level", "Behind")
    rows = [
        (rival.name, *(f"{n:,}" for n in (rival.played, rival.ahead, rival.level, rival.behind)))
        for rival in record.head_to_head
    ]
    return screen.columns([header, *rows], "<>>>>")


def _calendar(screen: Screen, record: Stats, period: Period, last: date) -> Lines:
    def cell(day: date) -> str:
        if not period.holds(day):
            return ""
        if day not in record.calendar:
            return screen.paint(screen.glyphs("·"), "dim")
        place = record.calendar[day]
        return screen.paint("1", "good") if place == 1 else str(place or "?")

    rows = [screen.header("", "Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")]
    for weeks_back in reversed(range(_CALENDAR_WEEKS)):
        monday = last - timedelta(days=last.weekday(), weeks=weeks_back)
        week = [monday + timedelta(days=n) for n in range(min(7, (last - monday).days + 1))]
        cells = [*map(cell, week), *[""] * (7 - len(week))]
        if any(cells):
            rows.append([screen.paint(short_date(monday), "dim"), *cells])
    key = ["1 to 4: your place", screen.glyphs("?: unfinished  ·: no game")]
    return aligned(rows, ">" * 8, gap=" ") + [INDENT + screen.paint(line, "dim") for line in key]


def _recent_days(screen: Screen, record: Stats, period: Period, last: date) -> Lines:
    """Describe the calendar's last days in words, for a screen reader."""

    def outcome(day: date) -> str:
        place = record.calendar.get(day)
        return ordinal(place) if place else "unfinished" if day in record.calendar else "no game"

    days = [last - timedelta(days=back) for back in reversed(range(_DAYS_IN_WORDS))]
    outcomes = [outcome(day) for day in days if period.holds(day)]
    return screen.wrap(f"Last {count(len(outcomes), 'day')}, oldest first: {', '.join(outcomes)}.")


def _notes(screen: Screen, record: Stats, unread_files: int) -> Lines:
    notes = []
    if record.website:
        notes.append(
            f"This includes {count(record.website.totals.played, 'game')} from the website. "
            "Places, rivals, days in a row and the closest finish count only games played here."
        )
    left_out = [count(record.unfinished, "unfinished game")] if record.unfinished else []
    left_out += [f"{count(unread_files, 'file')} that could not be read"] if unread_files else []
    if left_out:
        notes.append(f"Not counted: {listed(left_out)}.")
    return screen.wrap(" ".join(notes)) if notes else []
