"""The import command, and how it tells what kind of source it was given."""

import os
import sys

import click

from netzero_cli.cli import completion
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import HOME, OUTPUT
from netzero_cli.cli.prompt import ask_to_paste
from netzero_cli.daily.options import GAME_FILES
from netzero_cli.daily.saves import GameFile, day_in_name
from netzero_cli.errors import BadFile, UsageError
from netzero_cli.record import import_output
from netzero_cli.record.importer import Importer
from netzero_cli.record.rules.website import Totals, find_totals
from netzero_cli.record.saves import WEBSITE_FILES, WebsiteFile
from netzero_cli.record.share_text import SITE
from netzero_cli.render.words import without_colour
from netzero_cli.store.encodings import encoding_of
from netzero_cli.store.files import list_folder, translate_os_errors

_MOST_TEXT = 2**20
_HOW_TO_COPY = "On the website, open your stats, press Share Stats, and paste all that it copies."
_WHAT_TO_NAME = "Name another netzero home, its games folder, one game file or the website's stats."


@command(
    (HOME, *OUTPUT),
    {
        "netzero import": "paste your stats from the website",
        "netzero import old-laptop/netzero": "merge another home into this one",
        "netzero import stats.txt --dry-run": "see what it would do",
    },
    name="import",
    files=GAME_FILES | WEBSITE_FILES,
)
@click.argument("source", default="-", metavar="[SOURCE]", shell_complete=completion.files)
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
def import_(app: AppContext, source: str, dry_run: bool) -> None:
    """Bring in your record from the website or another machine.

    SOURCE is another home, a games folder, one game file, or a file with the text that the
    website's Share Stats button copies. With no SOURCE, that text is read from standard input.

    Of two copies of a game, the one that has gone further is kept. If they differ, yours stays. The
    source is never changed, and importing twice is safe.
    """
    if not source or "\0" in source:
        raise UsageError("SOURCE needs a path.", _WHAT_TO_NAME)
    path = os.path.expanduser(source)
    importer = Importer(app, dry_run=dry_run)
    if source == "-":
        name = "the pasted text"
        importer.set_website_totals(_totals_in(_read_input(), name), name)
    elif not os.path.exists(path):
        raise BadFile(path, "there is no such file or folder", _WHAT_TO_NAME)
    elif os.path.isdir(path):
        _import_folder(importer, path)
    elif _is_game_file(path):
        importer.merge_games([GameFile(path, day_in_name(os.path.basename(path)))])
    else:
        with translate_os_errors(path), open(path, "rb") as file:
            data = file.read(_MOST_TEXT + 1)
        importer.set_website_totals(_totals_in(data, path), path)
    app.warn_of_skipped(importer.skipped)
    app.show(
        json=lambda: import_output.as_json(importer),
        text=lambda: import_output.as_text(app.screen(), importer),
    )


def _import_folder(importer: Importer, path: str) -> None:
    games = os.path.join(path, "games")
    files = _game_files(games if os.path.lexists(games) else path)
    if not files and not os.path.lexists(WebsiteFile(path).path):
        raise BadFile(path, "it holds no games (files named like 2026-12-25.toml)", _WHAT_TO_NAME)
    importer.merge_games(files)
    importer.copy_website_record(path)


def _game_files(folder: str) -> list[GameFile]:
    """In date order, with each game's own file before any copies of it."""
    names = sorted(list_folder(folder), key=lambda name: (name[:10], name[10:] != ".toml", name))
    dated = ((name, day_in_name(name)) for name in names)
    return [GameFile(os.path.join(folder, name), day) for name, day in dated if day]


def _is_game_file(path: str) -> bool:
    """A .toml file is meant as a game even if it is damaged. Any other must read as one."""
    if path.lower().endswith(".toml"):
        return True
    try:
        return os.path.isfile(path) and GameFile(path).read() is not None
    except BadFile:
        return False


def _read_input() -> bytes:
    if sys.stdin.isatty():
        return ask_to_paste("the text from Share Stats on the website", last_line=SITE)
    return sys.stdin.buffer.read(_MOST_TEXT + 1)


def _totals_in(data: bytes, source: str) -> Totals:
    if len(data) > _MOST_TEXT:
        raise BadFile(
            source, "it is over 1 MB, and the website's stats are six lines", _HOW_TO_COPY
        )
    found = find_totals(without_colour(data.decode(encoding_of(data), errors="replace")))
    if not found:
        reason = 'it has no "Net Zero Stats" followed by Played, Won, Pure Net Zeros and Streak'
        raise BadFile(source, reason, _HOW_TO_COPY)
    if len(found) > 1:
        raise BadFile(source, "it holds several different records", "Paste only your latest one.")
    [totals] = found
    if totals.fault:
        raise BadFile(source, totals.fault, _HOW_TO_COPY)
    return totals
