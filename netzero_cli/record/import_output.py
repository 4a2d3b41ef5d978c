"""What an import did, as text and as JSON."""

from netzero_cli.record import json_output
from netzero_cli.record.importer import Conflict, Importer
from netzero_cli.record.rules.website import WebsiteRecord
from netzero_cli.render.json_output import Json, skipped, strings
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs
from netzero_cli.render.words import count, printable


def as_json(done: Importer) -> Json:
    return {
        "added": done.added,
        "advanced": done.advanced,
        "unchanged": done.unchanged,
        "conflicts": [
            {"date": day.isoformat(), "kept": strings(kept), "other": strings(other)}
            for day, kept, other in done.conflicts
        ],
        "website": json_output.website(done.website),
        **skipped(done.skipped),
    }


def as_text(screen: Screen, done: Importer) -> Lines:
    counts = {
        "Games added": done.added,
        "Games that gained moves": done.advanced,
        "Games already here": done.unchanged,
        "Files skipped": len(done.skipped),
    }
    rows = [(label, f"{number:,}") for label, number in counts.items() if number]
    body = paragraphs(
        screen.columns(rows, "<>"),
        _conflicts(screen, done.conflicts, done.folder) if done.conflicts else [],
        _website(screen, done.website) if done.website else [],
    )
    return paragraphs(
        screen.heading("Net Zero", "import"),
        body or screen.wrap("There was nothing new."),
        screen.wrap("Nothing was changed. Run it without --dry-run to go ahead.")
        if done.dry_run
        else screen.commands({"stats": "your record"}),
    )


def _conflicts(screen: Screen, conflicts: list[Conflict], folder: str) -> Lines:
    rows = [
        (str(day), ", ".join(strings(kept)), ", ".join(strings(other)))
        for day, kept, other in conflicts
    ]
    advice = (
        "To take the other game instead, delete that day's file and import again. Yours are in:"
    )
    return [
        *screen.wrap("These days were played differently, so yours stay as they are:"),
        *screen.columns([screen.header("Date", "Kept", "Other"), *rows], "<<<"),
        *screen.wrap(advice),
        INDENT + printable(folder),
    ]


def _website(screen: Screen, record: WebsiteRecord) -> Lines:
    totals = record.totals
    return screen.wrap(
        f"From the website: {count(totals.played, 'game')}, {count(totals.wins, 'win')}, "
        f"{count(totals.pure_count, 'Pure Net Zero')} and a streak of {totals.current_streak} "
        f"(best {totals.best_streak}). Games that you play here add to these."
    )
