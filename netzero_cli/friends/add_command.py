"""The command that adds chats to the league."""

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
from netzero_cli.friends import add_output
from netzero_cli.friends.reading import FileResults, read_sources
from netzero_cli.friends.rules.adding import add_results, days_to_check
from netzero_cli.friends.rules.league import LONGEST_NAME
from netzero_cli.friends.rules.results import Claim, Finish, Sender, possible_finishes
from netzero_cli.friends.saves import LeagueFile
from netzero_cli.names import parse_name

_DAYS_A_BATCH = 20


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
        json=lambda: add_output.as_json(report),
        text=lambda: add_output.as_text(app.screen(app.flags("home")), report, league),
    )


def _named(name: str) -> Sender:
    return Sender(parse_name(name, LONGEST_NAME), named_by_you=True)


def _with_senders(file: FileResults, named: Sender | None) -> list[Claim]:
    """--name is for text with no app's headers, where it beats a label typed by hand."""
    if not file.typed or (named is None and any(claim.sender for claim in file.claims)):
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
    finishes = workers.in_order(possible_finishes, iter(days), jobs=jobs, batch=_DAYS_A_BATCH)
    with closing(finishes), progress(app, "Checking", len(days)) as advance:
        return dict(zip(days, counted(finishes, advance), strict=True))
