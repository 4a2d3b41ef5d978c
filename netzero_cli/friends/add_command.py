"""The command that adds chats to the league, and the report of what it did."""

from __future__ import annotations

import sys
from contextlib import closing
from datetime import date
from typing import TYPE_CHECKING

import click

from netzero_cli.cli import completion, workers
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import AFTER_A_DRY_RUN, DRY_RUN
from netzero_cli.cli.progress import counted, progress
from netzero_cli.cli.prompt import ask_aside
from netzero_cli.errors import FileFailure, UsageError
from netzero_cli.friends import text
from netzero_cli.friends.options import ONE_LEAGUE, league_file, league_flags
from netzero_cli.friends.reading import FileResults, read_sources
from netzero_cli.friends.rules.adding import (
    Ignored,
    Report,
    WhyIgnored,
    add_results,
    date_with_different_results,
    days_to_check,
)
from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.people import MAX_NAME_LENGTH
from netzero_cli.friends.rules.results import Author, Claim, Finish, possible_finishes
from netzero_cli.names import parse_name
from netzero_cli.render.json_output import skipped_files
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs
from netzero_cli.render.words import count, listed

if TYPE_CHECKING:
    from netzero_cli.friends import json_types as types

_DAYS_PER_BATCH = 20
_MAX_NAMES = 8
_MAX_EXAMPLES = 2
# What you removed yourself is no news, so only the JSON lists it.
_WHY: dict[WhyIgnored, str] = {
    "forwarded": "A forward is someone else's result.",
    "no_sender": "The sender is not certain.",
    "unclear": "It is not written as a result is. Type it again like this: Mum: 2026-12-06 +4 2nd",
    "future": "The date is in the future.",
    "impossible": "No game of that date has that result. It may be a typo, or another version "
    "of the website.",
    "second_result": "Their first result for a day is the one that counts.",
}


@command(
    ONE_LEAGUE,
    {
        'netzero friends add "WhatsApp Chat.zip"': "an exported chat",
        "netzero friends add": "paste some messages",
    },
    details="These formats are the only ones that it reads. A file in a folder or a zip that "
    "cannot be read is named and skipped, as it may be an attachment.",
)
@click.argument("sources", nargs=-1, metavar="[SOURCE]...", shell_complete=completion.files)
@click.option("--name", metavar="NAME", help="Who sent text that has no chat headers.")
@DRY_RUN
def add(app: AppContext, sources: tuple[str, ...], name: str | None, dry_run: bool) -> None:
    """Find the results in a chat, and add them to the league.

    A SOURCE is an export's file, zip or folder: from WhatsApp (Export chat), Telegram Desktop
    (Export chat history), Slack, Messenger or Instagram (their data exports, as JSON), Signal
    (signal-export), iMessage (imessage-exporter's txt) or Discord (DiscordChatExporter's JSON).

    With no SOURCE, it reads copied messages, or typed lines like "Mum: 2026-12-06 +4 2nd". Only
    names and results are kept, and adding a chat again is safe.
    """
    file = league_file(app)
    author = None if name is None else _named(name)
    files, skipped = read_sources(app, sources or ("-",))
    claims = [claim for each in files for claim in _with_authors(each, author)]
    today = app.now.date()
    possible = _possible_finishes(app, days_to_check(claims, today))  # slow, so before the lock
    with file.update(dry_run=dry_run) as league:
        report = add_results(league, claims, possible, today)
    app.warn_of_skipped(skipped)
    screen = app.screen(league_flags(app))
    app.show(
        json=lambda: _as_json(report, skipped),
        text=lambda: paragraphs(
            text.heading(screen, file.name), _as_text(screen, report, league, dry_run)
        ),
    )


def _named(name: str) -> Author:
    return Author(parse_name(name, MAX_NAME_LENGTH), typed=True)


def _with_authors(found: FileResults, named: Author | None) -> list[Claim]:
    """--name is for text with no app's headers, where it beats a label typed by hand."""
    file, claims, hand_written = found
    lacks_names = not any(claim.author or claim.forwarded for claim in claims)
    if not hand_written or not (named or (lacks_names and not file.found_in)):
        return claims
    if len({claim.author.name for claim in claims if claim.author}) > 1:
        raise UsageError(f"Several people are named in {file.name}.", "Leave out --name.")
    if day := date_with_different_results(claims):
        raise UsageError(
            f"There are different results for {day} in {file.name}, so they are not one person's.",
            'It is not in a format that netzero reads. Put a name before each, as in "Ola: ".'
            if lacks_names
            else "Leave out --name.",
        )
    author = named or _ask_for_author(file.name)
    return [claim._replace(author=author) for claim in claims]


def _ask_for_author(source: str) -> Author:
    if sys.stdin.isatty() and (answer := ask_aside("Whose result is it?")):
        return _named(answer)
    raise UsageError(
        f"There is no sender in {source}, or it is not in a format that netzero reads.",
        "If it is all one person's, say whose with --name NAME, or --name You if it is your own.",
    )


def _possible_finishes(app: AppContext, days: list[date]) -> dict[date, frozenset[Finish]]:
    jobs = workers.core_count()
    finishes = workers.in_order(possible_finishes, iter(days), jobs=jobs, batch=_DAYS_PER_BATCH)
    with closing(finishes), progress(app, "Checking", len(days)) as advance:
        return dict(zip(days, counted(finishes, advance), strict=True))


def _as_json(report: Report, skipped: list[FileFailure]) -> types.AddReport:
    return {
        "added": report.added,
        "known": report.known,
        "people": sorted(report.people),
        "new": sorted(report.new),
        "ignored": [
            {"name": name, "date": day, "reason": reason} for name, day, reason in report.ignored
        ],
        "skipped": skipped_files(skipped),
    }


def _as_text(screen: Screen, report: Report, league: League, dry_run: bool) -> Lines:
    summary = f"{'Would add' if dry_run else 'Added'} {count(report.added, 'result')}."
    if report.known:
        summary += f" {report.known:,} {'was' if report.known == 1 else 'were'} here already."
    if known_people := report.people - report.new:
        summary += f" From {_some(sorted(known_people, key=str.casefold), _MAX_NAMES)}."
    if report.new:
        summary += f" New in the league: {listed(sorted(report.new, key=str.casefold))}."
    ignored = [line for reason in _WHY for line in _ignored(screen, report.ignored, reason)]
    if dry_run:
        return paragraphs(screen.wrap(summary), ignored, screen.wrap(AFTER_A_DRY_RUN))
    return paragraphs(
        screen.wrap(summary),
        ignored,
        _about_you(screen, report, league),
        screen.commands({"friends": "the league table", "friends share": "standings for the chat"}),
    )


def _ignored(screen: Screen, ignored: list[Ignored], reason: WhyIgnored) -> Lines:
    cases = [
        f"{name} on {day}" if name else f"a result of {day}"
        for name, day, why in ignored
        if why == reason
    ]
    if not cases:
        return []
    return screen.wrap(f"Not counted: {_some(cases, _MAX_EXAMPLES)}. {_WHY[reason]}")


def _some(items: list[str], most: int) -> str:
    more = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listed([*items[:most], *more])


def _about_you(screen: Screen, report: Report, league: League) -> Lines:
    if report.counted_me_as_you:
        return screen.wrap("The results posted as Me were counted as yours.")
    if league.your_name or not report.people - {league.you.name}:
        return []
    rename = screen.command("friends rename NAME You")
    return [
        *screen.wrap("If one of these is you, put that name in place of NAME:"),
        INDENT + rename,
    ]
