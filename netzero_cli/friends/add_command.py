"""The command that adds chats to the league, and the report of what it did."""

import sys
from contextlib import closing
from datetime import date

import click

from netzero_cli.cli import completion, workers
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import HOME, OUTPUT
from netzero_cli.cli.progress import counted, progress
from netzero_cli.cli.prompt import ask_aside
from netzero_cli.errors import UsageError
from netzero_cli.friends.reading import FileResults, read_sources
from netzero_cli.friends.rules.adding import Ignored, Report, WhyIgnored, add_results, days_to_check
from netzero_cli.friends.rules.league import MAX_NAME_LENGTH, League
from netzero_cli.friends.rules.results import Claim, Finish, Sender, possible_finishes
from netzero_cli.friends.saves import LeagueFile
from netzero_cli.names import parse_name
from netzero_cli.render.json_output import Json
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs
from netzero_cli.render.words import count, listed

_DAYS_PER_BATCH = 20
_MAX_NAMES = 8
_MAX_EXAMPLES = 2
_WHY: dict[WhyIgnored, str] = {
    "no_sender": "The sender is not certain.",
    "removed": "You removed the person, or that result.",
    "future": "The date is in the future.",
    "impossible": "No moves give that result. It may be a typo, or another version of the website.",
    "second_result": "Their first result for a day is the one that counts.",
}


@command(
    (HOME, *OUTPUT),
    {
        'netzero friends add "WhatsApp Chat.zip"': "an exported chat",
        "netzero friends add": "paste some messages",
        "netzero friends add --name Ola": "paste one bare result",
    },
)
@click.argument("sources", nargs=-1, metavar="[SOURCE]...", shell_complete=completion.files)
@click.option("--name", metavar="NAME", help="Who sent text that has no chat headers.")
def add(app: AppContext, sources: tuple[str, ...], name: str | None) -> None:
    """Find the results in a chat, and add them to the league.

    A SOURCE is an export's file, zip or folder: from WhatsApp (Export chat), Telegram Desktop
    (Export chat history), Slack, Messenger or Instagram (their data exports), Signal (with
    signal-export) or Discord (DiscordChatExporter's JSON). With no SOURCE, it reads copied
    messages. Only names and results are kept, and adding a chat again is safe.
    """
    sender = None if name is None else _named(name)
    files = read_sources(app, sources or ("-",))
    claims = [claim for file in files for claim in _with_senders(file, sender)]
    today = app.now.date()
    possible = _possible_finishes(app, days_to_check(claims, today))  # slow, so before the lock
    with LeagueFile(app.home).update() as league:
        report = add_results(league, claims, possible, today)
    app.show(
        json=lambda: _as_json(report),
        text=lambda: _as_text(app.screen(app.home_flags), report, league),
    )


def _named(name: str) -> Sender:
    return Sender(parse_name(name, MAX_NAME_LENGTH), named_by_you=True)


def _with_senders(file: FileResults, named: Sender | None) -> list[Claim]:
    """--name is for text with no app's headers, where it beats a label typed by hand."""
    if not file.hand_written or (named is None and any(claim.sender for claim in file.claims)):
        return file.claims
    sender = named or _ask_for_sender(file.name)
    return [claim._replace(sender=sender) for claim in file.claims]


def _ask_for_sender(source: str) -> Sender:
    if sys.stdin.isatty() and (answer := ask_aside("Whose result is it?")):
        return _named(answer)
    raise UsageError(
        f"There is no sender in {source}.",
        "Say whose result it is with --name NAME, or --name You if it is your own.",
    )


def _possible_finishes(app: AppContext, days: list[date]) -> dict[date, frozenset[Finish]]:
    jobs = workers.core_count()
    finishes = workers.in_order(possible_finishes, iter(days), jobs=jobs, batch=_DAYS_PER_BATCH)
    with closing(finishes), progress(app, "Checking", len(days)) as advance:
        return dict(zip(days, counted(finishes, advance), strict=True))


def _as_json(report: Report) -> Json:
    return {
        "added": report.added,
        "known": report.known,
        "people": sorted(report.people),
        "ignored": [
            {"name": name, "date": day, "reason": reason} for name, day, reason in report.ignored
        ],
    }


def _as_text(screen: Screen, report: Report, league: League) -> Lines:
    summary = f"Added {count(report.added, 'result')}."
    if report.known:
        summary += f" {report.known:,} {'was' if report.known == 1 else 'were'} here already."
    if report.people:
        summary += f" From {_some(sorted(report.people, key=str.casefold), _MAX_NAMES)}."
    return paragraphs(
        screen.heading("Net Zero", "friends"),
        screen.wrap(summary),
        [line for reason in _WHY for line in _ignored(screen, report.ignored, reason)],
        _about_you(screen, report, league),
        screen.commands({"friends": "the league table", "friends day": "the results of today"}),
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
    if league.you.chat_names or not report.people - {league.you.name}:
        return []
    rename = screen.command("friends rename NAME You")
    return [
        *screen.wrap("If one of these is you, put that name in place of NAME:"),
        INDENT + rename,
    ]
