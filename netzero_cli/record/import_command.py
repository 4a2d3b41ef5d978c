"""The import command: what kind of source it was given, and the report of what it did."""

from __future__ import annotations

import os
import re
import sys
from typing import TYPE_CHECKING

import click

from netzero_cli.cli import completion
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext, parse_path
from netzero_cli.cli.options import AFTER_A_DRY_RUN, DRY_RUN, HOME, OUTPUT
from netzero_cli.cli.prompt import ask_to_paste
from netzero_cli.daily.options import GAME_FILES
from netzero_cli.daily.saves import GameFile, day_in_name
from netzero_cli.errors import BadFile, Failure
from netzero_cli.friends.rules.merging import Merged
from netzero_cli.friends.saves.leagues import DEFAULT_LEAGUE, LEAGUE_FILES, league_names
from netzero_cli.record import json_output
from netzero_cli.record.importer import Conflict, Importer
from netzero_cli.record.rules.website import Totals, WebsiteRecord, find_totals
from netzero_cli.record.saves import WEBSITE, WEBSITE_FILES, website_path
from netzero_cli.record.share_text import SITE
from netzero_cli.render.json_output import skipped_files, strings
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import count, listed, printable, without_colour
from netzero_cli.store.files import NOTHING_CHANGED, encoding_of, list_folder, translate_os_errors

if TYPE_CHECKING:
    from netzero_cli.record import json_types as types

_MAX_INPUT_BYTES = 2**20
_LEAGUE_KEYS = {"senders", "people"}
_BLACKJACK_KEYS = {"balance", "days", "naturals", "players"}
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
    files=GAME_FILES | WEBSITE_FILES | LEAGUE_FILES,
)
@click.argument("source", default="-", metavar="[SOURCE]", shell_complete=completion.files)
@DRY_RUN
def import_(app: AppContext, source: str, dry_run: bool) -> None:
    """Bring in your record from the website or another machine.

    SOURCE is another home (with its leagues), a games folder, one game file, a website.toml,
    or a file with the text that the website's Share Stats button copies. With no SOURCE, that text
    is read from standard input.

    Of two copies of a game, the one that has gone further is kept. If they differ, yours stays. The
    source is never changed, and importing twice is safe.
    """
    importer = Importer(app, dry_run=dry_run)
    try:
        _import(app, importer, source)
    except Failure as failure:
        if saved := importer.saved_so_far():
            failure.advice = [line for line in failure.advice if line != NOTHING_CHANGED]
            failure.advise(
                f"It had already saved {listed(saved)}. Importing again brings the rest."
            )
        raise
    app.warn_of_skipped(importer.skipped)
    app.show(
        json=lambda: _as_json(importer),
        text=lambda: _as_text(app, importer),
    )


def _import(app: AppContext, importer: Importer, source: str) -> None:
    path = parse_path(source, "SOURCE")
    if source == "-":
        name = "the pasted text"
        importer.set_website_totals(_totals_in(app, _text_of(_read_input(), name), name), name)
    elif not os.path.exists(path):
        raise BadFile(path, "there is no such file or folder", _WHAT_TO_NAME)
    elif os.path.isdir(path):
        _import_folder(app, importer, path)
    else:
        _import_file(app, importer, path)


def _import_folder(app: AppContext, importer: Importer, path: str) -> None:
    games, table = (os.path.join(path, name) for name in ("games", "blackjack"))
    files = _game_files(games if os.path.lexists(games) else path)
    is_another_home = os.path.realpath(path) != os.path.realpath(app.home)
    if is_another_home and os.path.isdir(table):
        importer.left_behind.append(os.path.abspath(table))
    if not (files or os.path.lexists(website_path(path)) or league_names(path)):
        advice = [
            _WHAT_TO_NAME,
            *(line for each in importer.left_behind for line in _table(app, each)),
        ]
        raise BadFile(path, "it holds no games (files named like 2026-12-25.toml)", *advice)
    importer.merge_games(files)
    importer.copy_website_record(path)
    if is_another_home:
        importer.merge_leagues(path)


def _import_file(app: AppContext, importer: Importer, path: str) -> None:
    """A file's keys tell its kind. A .toml file with none of them is taken for a damaged game."""
    with translate_os_errors(path), open(path, "rb") as file:
        text = _text_of(file.read(_MAX_INPUT_BYTES + 1), path)
    keys = set(re.findall(r"""(?m)^[ \t"'\[]*(\w+)[ \t"']*[=\]]""", text.lower()))
    name = os.path.basename(path)
    if ("best_streak" in keys or name == "website.toml") and (record := WEBSITE.read(path)):
        importer.set_website_record(record)
    elif "moves" not in keys and keys & _LEAGUE_KEYS:
        raise BadFile(path, "it is a league, not a game", "Name the home that it is in.")
    elif "moves" not in keys and keys & _BLACKJACK_KEYS:
        advice = (
            _table(app, os.path.dirname(os.path.abspath(path))) if "players" not in keys else []
        )
        raise BadFile(
            path, "it belongs to blackjack, which is not imported", *advice or [_WHAT_TO_NAME]
        )
    elif "moves" in keys or path.lower().endswith(".toml"):
        importer.merge_games([GameFile(path, day_in_name(name))])
    else:
        importer.set_website_totals(_totals_in(app, text, path), path)


def _table(app: AppContext, folder: str) -> Lines:
    return [
        "A blackjack table stays where it is. To play there, with your name for NAME:",
        INDENT + command_line("blackjack use NAME", {"--table": folder} | app.home_flags),
    ]


def _game_files(folder: str) -> list[GameFile]:
    """In date order, with each game's own file before any copies of it."""
    names = sorted(list_folder(folder), key=lambda name: (name[:10], name[10:] != ".toml", name))
    dated = ((name, day_in_name(name)) for name in names)
    return [GameFile(os.path.join(folder, name), day) for name, day in dated if day]


def _read_input() -> bytes:
    if sys.stdin.isatty():
        return ask_to_paste("the text from Share Stats on the website", last_line=SITE)
    return sys.stdin.buffer.read(_MAX_INPUT_BYTES + 1)


def _text_of(data: bytes, source: str) -> str:
    if len(data) > _MAX_INPUT_BYTES:
        raise BadFile(source, "it is over 1 MB, which no game or record is", _WHAT_TO_NAME)
    return without_colour(data.decode(encoding_of(data), errors="replace"))


def _totals_in(app: AppContext, text: str, source: str) -> Totals:
    try:
        found = find_totals(text)
    except OverflowError as error:
        raise BadFile(source, str(error), _HOW_TO_COPY) from None
    if not found and (one_day := re.search(r"Net Zero\s+(\d{4}-\d\d-\d\d)", text)):
        raise BadFile(
            source,
            "it is one day's result, which does not hold the moves",
            "To record that day, play the same moves with --date. The table is the same:",
            INDENT + command_line("play", {"--date": one_day[1]} | app.home_flags),
            "For your whole record, paste what Share Stats copies on the website.",
        )
    if not found:
        reason = 'it has no "Net Zero Stats" followed by Played, Won, Pure Net Zeros and Streak'
        raise BadFile(source, reason, _HOW_TO_COPY)
    if len(found) > 1:
        raise BadFile(source, "it holds several different records", "Paste only your latest one.")
    [totals] = found
    if totals.validation_error:
        raise BadFile(source, totals.validation_error, _HOW_TO_COPY)
    return totals


def _as_json(done: Importer) -> types.ImportReport:
    return {
        "added": done.added,
        "advanced": done.advanced,
        "unchanged": done.unchanged,
        "conflicts": [
            {"date": day.isoformat(), "kept": strings(kept), "other": strings(other)}
            for day, kept, other in done.conflicts
        ],
        "website": json_output.website(done.website),
        "replaced": json_output.website(done.replaced),
        "left_behind": done.left_behind,
        "leagues": [
            {"name": name, "added": added, "conflicts": conflicts, "decisions": decisions}
            for name, (added, conflicts, decisions) in done.leagues.items()
        ],
        "skipped": skipped_files(done.skipped),
    }


def _as_text(app: AppContext, done: Importer) -> Lines:
    screen = app.screen()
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
        _website(screen, done.website, done.replaced) if done.website else [],
        [line for league in done.leagues.items() for line in _league(screen, *league)],
    )
    return paragraphs(
        screen.heading("Net Zero", "import"),
        body or screen.wrap("There was nothing new."),
        [INDENT + line for folder in done.left_behind for line in _table(app, folder)],
        screen.wrap(AFTER_A_DRY_RUN) if done.dry_run else screen.commands({"stats": "your record"}),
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


def _website(screen: Screen, record: WebsiteRecord, old: WebsiteRecord | None) -> Lines:
    news = f"From the website: {_figures(record.totals)}. Games that you play here add to these."
    replaced = f"This replaces the record of {old.date}: {_figures(old.totals)}." if old else ""
    return screen.wrap(f"{news} {replaced}".strip())


def _figures(totals: Totals) -> str:
    return (
        f"{count(totals.played, 'game')}, {count(totals.wins, 'win')}, "
        f"{count(totals.pure_count, 'Pure Net Zero')} and a streak of {totals.current_streak} "
        f"(best {totals.best_streak})"
    )


def _league(screen: Screen, name: str, merged: Merged) -> Lines:
    which = "The friends' league" if name == DEFAULT_LEAGUE else f"The league {printable(name)}"
    news = f"{which}: {count(merged.added, 'new result')}."
    if merged.decisions:
        news += f" Renames and removals taken over: {merged.decisions:,}."
    if merged.conflicts:
        news += f" Yours stay in place of {count(merged.conflicts, 'different result')}."
    return screen.wrap(news)
