"""The command that adds chats to the league, or takes the latest add back."""

import os
import sys
from contextlib import closing
from datetime import date
from functools import partial
from itertools import chain, groupby

import click

from netzero_cli.cli import completion, terminal, workers
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import DRY_RUN
from netzero_cli.cli.progress import counted, progress
from netzero_cli.cli.prompt import ask_aside
from netzero_cli.dates import Period
from netzero_cli.errors import CannotUndo, NetzeroError, UsageError
from netzero_cli.friends import add_text, changes_text, json_output, text
from netzero_cli.friends.chats.finder import dates_with_different_results
from netzero_cli.friends.current_league import your_games
from netzero_cli.friends.options import ONE_LEAGUE, league_file, league_flags
from netzero_cli.friends.reading import FileResults, merged_chats, read_sources
from netzero_cli.friends.rules.adding import add_results, days_to_check
from netzero_cli.friends.rules.changes import results_gained
from netzero_cli.friends.rules.league import is_me, key_of
from netzero_cli.friends.rules.people import MAX_NAME_LENGTH
from netzero_cli.friends.rules.results import Author, Claim, Finish, possible_finishes
from netzero_cli.friends.saves.last_add import LastAddFile, is_same
from netzero_cli.friends.sources import about_unread_zips
from netzero_cli.names import parse_name
from netzero_cli.render.screen import paragraphs
from netzero_cli.render.shell import command_for_path

_DAYS_PER_BATCH = 20
_NOTHING_TO_UNDO = "There is no add to undo. Only the latest one can be taken back, and only once."


@command(
    ONE_LEAGUE,
    {
        'netzero friends add "WhatsApp Chat.zip"': "an exported chat",
        "netzero friends add": "paste some messages",
        "netzero friends add --undo": "take back the latest add",
    },
    details="These formats are the only ones that it reads. A file in a folder or a zip that "
    "cannot be read is named and skipped, as it may be an attachment.",
)
@click.argument("sources", nargs=-1, metavar="[SOURCE]...", shell_complete=completion.files)
@click.option("--name", metavar="NAME", help="Who sent a bare result, or who Me is in an export.")
@click.option("--undo", is_flag=True, help="Take back the latest add that changed the league.")
@DRY_RUN
def add(
    app: AppContext, sources: tuple[str, ...], name: str | None, undo: bool, dry_run: bool
) -> None:
    """Find the results in a chat, and add them to the league.

    A SOURCE is an export's file, zip or folder: from WhatsApp (Export chat), Telegram Desktop
    (Export chat history), Slack, Messenger or Instagram (their data exports, as JSON), Signal
    (signal-export's sigexport), iMessage (imessage-exporter's txt) or Discord
    (DiscordChatExporter's JSON).

    With no SOURCE, it reads copied messages, or typed lines like "Mum: 2026-12-06 +4 2nd". Only
    names and results are kept, and adding a chat again is safe.
    """
    if undo and (sources or name is not None):
        raise UsageError("--undo takes back the latest add: give no SOURCE and no --name.")
    if undo:
        _undo(app, dry_run=dry_run)
        return
    about_zips = list(about_unread_zips(sources))
    try:
        _add(app, sources, name, dry_run=dry_run)
    except NetzeroError as error:
        raise error.advise(*about_zips) from None
    for line in about_zips:
        terminal.warn(line)


def _add(app: AppContext, sources: tuple[str, ...], name: str | None, *, dry_run: bool) -> None:
    file = league_file(app)
    author = None if name is None else _named(name)
    flags = ({} if name is None else {"--name": name}) | league_flags(app)
    line_to_add = partial(command_for_path, "friends add", flags=flags, dry_run=dry_run)
    files, skipped = read_sources(app, sources or ("-",), line_to_add)
    files = [each._replace(claims=_with_authors(each, author)) for each in files]
    exports = [
        [claim for each in export for claim in each.claims]
        for _, export in groupby(files, key=lambda each: each.export)
    ]
    today = app.now.date()
    days = days_to_check(chain(*exports), today)
    possible = _possible_finishes(app, days)  # slow, so before the lock
    record = LastAddFile(file)
    # Both count for privacy: a file in a zip has no permissions, and a folder may guard its files.
    chats = [path for each in files for path in (each.file.name, each.file.found_in) if path]
    with file.update(dry_run=True) if dry_run else record.recording(chats) as league:
        report = add_results(league, exports, possible, today)
    as_me = report.posted.get(league.me) if league.me_is_you else None
    games = your_games(app, Period(min(as_me), max(as_me))).views if as_me else {}
    screen = app.screen(league_flags(app))
    doubts = list(add_text.doubts(screen, report, league, games, can_undo=record.recorded))
    merged = add_text.merged_chats(screen, merged_chats(files), can_undo=record.recorded)
    sentences = [sentence for sentence, _ in doubts]
    changes_text.warn_beside_json(app, report.changes, *map(str.strip, merged), *sentences)
    app.show(
        json=lambda: json_output.added(report, skipped),
        text=lambda: paragraphs(
            text.heading(screen, file.name),
            add_text.added(screen, report, league, merged, doubts, dry_run),
        ),
    )
    app.warn_of_skipped(skipped)  # last, since another add would put --undo out of reach


def _undo(app: AppContext, *, dry_run: bool) -> None:
    file, screen = league_file(app), app.screen(league_flags(app))
    record = LastAddFile(file)
    if not os.path.lexists(file.path):  # the lock would make the folder
        raise CannotUndo(_NOTHING_TO_UNDO)
    with file.replace() as stored:
        league = stored.value
        if not (found := record.read(league)):
            raise CannotUndo(_NOTHING_TO_UNDO)
        before, after = found
        if not is_same(league, after):
            cause = "The league has changed since the latest add, so nothing was taken back."
            raise CannotUndo(cause, *add_text.what_to_undo_first(screen, league, after))
        before.imported = league.imported
        stored.value = league if dry_run else before
    if not dry_run:
        record.forget()
    results = results_gained(before, after)
    gone = sorted({each.name for each in after.friends} - {each.name for each in before.friends})
    app.show(
        json=lambda: json_output.undone_add(results, gone),
        text=lambda: add_text.undone(screen, results, gone, dry_run),
    )


def _named(name: str) -> Author:
    return Author(parse_name(name, MAX_NAME_LENGTH), typed=True)


def _with_authors(found: FileResults, named: Author | None) -> list[Claim]:
    """Apply --name: to Me in an app's export, and to the bare results of typed text."""
    file, claims, hand_written, _ = found
    if not hand_written:
        return _with_me_named(found, named) if named else claims
    written = [claim.author.name for claim in claims if claim.author and claim.has_a_score]
    needs_a_name = any(claim.bare and claim.finish and not claim.forwarded for claim in claims)
    if named:
        _refuse_other_names(file.name, written, named.name)
    elif written or file.found_in or not needs_a_name:
        return claims
    if days := dates_with_different_results([each for each in claims if each.bare or each.author]):
        raise UsageError(
            f"There are different results for {days[0]} in {file.name}, so they are not one "
            "person's.",
            'Put its own name before each, as in "Ola: ".',
        )
    author = named or _ask_for_author(file.name)
    return [claim._replace(author=author) if claim.bare else claim for claim in claims]


def _refuse_other_names(source: str, written: list[str], named: str) -> None:
    for name in written:
        if key_of(name) != key_of(named):
            raise UsageError(
                f"A result in {source} is under the name {name}, but --name says {named}.",
                'Leave out --name, and put a name before each result, as in "Ola: ".',
            )


def _with_me_named(found: FileResults, named: Author) -> list[Claim]:
    authors = {claim.author for claim in found.claims if claim.author}
    is_taken = any(key_of(each.name) == key_of(named.name) for each in authors if not _is_me(each))
    if is_taken and any(map(_is_me, authors)):
        raise UsageError(
            f"{found.file.name} has results from Me and from {named.name}, so they are two people.",
            "Give Me another name with --name.",
        )

    def renamed(author: Author | None) -> Author | None:
        return named if author and _is_me(author) else author

    return [
        claim._replace(author=renamed(claim.author), poster=renamed(claim.poster))
        for claim in found.claims
    ]


def _is_me(author: Author) -> bool:
    return is_me(author.name) and not author.account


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
