"""Reading the source of an import, and working out what kind of source it is."""

import os
import re
import sys

from netzero_cli.blackjack.saves.defaults import OWN_TABLE, DefaultsFile
from netzero_cli.cli.context import AppContext, parse_path
from netzero_cli.cli.prompt import ask_to_paste
from netzero_cli.daily.rules.website import Totals
from netzero_cli.daily.saves import GAMES, GameFile, day_in_name
from netzero_cli.daily.website_saves import WEBSITE, website_path
from netzero_cli.errors import BadFile, FileFailure
from netzero_cli.friends.saves.leagues import league_names
from netzero_cli.record.importer import Importer
from netzero_cli.record.rules.website import find_totals
from netzero_cli.record.share_text import SITE
from netzero_cli.render.screen import INDENT
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import without_colour
from netzero_cli.store.files import encoding_of, list_folder, translate_os_errors

_MAX_INPUT_BYTES = 2**20
_ZIP_OR_GZIP = (b"PK\x03\x04", b"\x1f\x8b")
_LEAGUE_KEYS = {"senders", "people"}
_BLACKJACK_KEYS = {"balance", "days", "naturals", "players"}
_HOW_TO_COPY = "On the website, open your stats, press Share Stats, and paste all that it copies."
_WHAT_TO_NAME = "Name another netzero home, its games folder, one game file or the website's stats."


def import_source(app: AppContext, importer: Importer, source: str) -> None:
    """Import a folder, a file or, if `source` is "-", the text on standard input."""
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
    table = os.path.join(path, OWN_TABLE)
    has_table = os.path.isdir(table) or os.path.islink(table)  # a broken link is reported
    has_more = has_table or league_names(path) or any(map(os.path.lexists, _other_files(path)))
    taken, left_out = _games_to_take(path, is_a_home=bool(has_more))
    if not (has_more or any(file.day or _is_a_game(file) for file in [*taken, *left_out])):
        raise BadFile(path, "it holds no games (files named like 2026-12-25.toml)", _WHAT_TO_NAME)
    importer.merge_games(taken)
    importer.leave_out(left_out)
    importer.copy_website_record(path)
    if os.path.realpath(path) != os.path.realpath(app.home):
        importer.merge_leagues(path)
        if has_table:
            importer.copy_blackjack_table(path)
        importer.copy_blackjack_choices(path)


def _games_to_take(folder: str, *, is_a_home: bool) -> tuple[list[GameFile], list[GameFile]]:
    """Return a folder's game files to import, and those that are no part of its home's record."""
    files, outside = _game_files(folder), []
    if os.path.lexists(games := os.path.join(folder, GAMES)):
        files, outside = _game_files(games), files
    elif not (is_a_home or os.path.basename(os.path.abspath(folder)) == GAMES):
        return files, []
    undated = [file for file in files if not file.day]
    return [file for file in files if file.day], undated + outside


def _import_file(app: AppContext, importer: Importer, path: str) -> None:
    """Import one file, telling its kind from its keys. Any other .toml file is read as a game."""
    with translate_os_errors(path), open(path, "rb") as file:
        text = _text_of(file.read(_MAX_INPUT_BYTES + 1), path)
    keys = set(re.findall(r"""(?m)^[ \t"'\[]*(\w+)[ \t"']*[=\]]""", text.lower()))
    name = os.path.basename(path)
    if ("best_streak" in keys or name == "website.toml") and (record := WEBSITE.read(path)):
        importer.set_website_record(record, path)
    elif "moves" not in keys and keys & _LEAGUE_KEYS:
        raise BadFile(path, "it is a league, not a game", "Name the home that it is in.")
    elif "moves" not in keys and keys & _BLACKJACK_KEYS:
        raise BadFile(path, "it belongs to blackjack", "Name the home that it is in.")
    elif "moves" in keys or path.lower().endswith(".toml"):
        importer.merge_games([GameFile(path, day_in_name(name))])
    else:
        importer.set_website_totals(_totals_in(app, text, path), path)


def _game_files(folder: str) -> list[GameFile]:
    """List a folder's game files: the dated ones first, with each day's own before its copies.

    --file allows any name. So this takes every .toml file, and any other that reads as a game.
    """
    names = sorted(list_folder(folder), key=lambda name: (name[:10], name[10:] != ".toml", name))
    shown = (name for name in names if not name.startswith("."))  # a hidden one may be a draft
    files = (GameFile(os.path.join(folder, name), day_in_name(name)) for name in shown)
    games = [
        file
        for file in files
        if file.path not in _other_files(folder)
        and (file.path.lower().endswith(".toml") or _is_a_game(file))
    ]
    return sorted(games, key=lambda file: file.day is None)


def _other_files(home: str) -> list[str]:
    """List the paths at the top of a home that are .toml files, but not games."""
    return [website_path(home), DefaultsFile(home).path]


def _is_a_game(file: GameFile) -> bool:
    try:
        return file.read() is not None
    except FileFailure:
        return False


def _read_input() -> bytes:
    if sys.stdin.isatty():
        return ask_to_paste("the text from Share Stats on the website", last_line=SITE)
    return sys.stdin.buffer.read(_MAX_INPUT_BYTES + 1)


def _text_of(data: bytes, source: str) -> str:
    if data.startswith(_ZIP_OR_GZIP):
        raise BadFile(source, "it is an archive", "Unzip it, and name the home that is in it.")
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
