"""Reading the source of an import, and working out what kind of source it is."""

import os
import re
import sys

from netzero_cli.cli.context import AppContext, parse_path
from netzero_cli.cli.prompt import ask_to_paste
from netzero_cli.daily.rules.website import Totals
from netzero_cli.daily.saves import GAMES, GameFile, day_in_name
from netzero_cli.daily.website_saves import WEBSITE
from netzero_cli.errors import BadFile
from netzero_cli.friends.saves.leagues import FRIENDS, LeagueFile, league_in_name
from netzero_cli.record.import_folders import contents_of, has_table
from netzero_cli.record.importer import Importer
from netzero_cli.record.rules.website import find_totals
from netzero_cli.record.share_text import SITE
from netzero_cli.render.screen import INDENT
from netzero_cli.render.shell import command_for_path, command_line
from netzero_cli.render.words import without_colour
from netzero_cli.store.files import absolute, encoding_of, is_same_path, translate_os_errors

_MAX_INPUT_BYTES = 2**20
# How a zip, gzip, bzip2 or xz file starts. A tar has its sign after the name of its first file.
_ARCHIVE = re.compile(rb"PK\x03\x04|\x1f\x8b|BZh\d|\xfd7zXZ|.{256}\0ustar", re.DOTALL)
# How the CSV and the JSON of `history` start, even after a spreadsheet or jq has saved them.
_EXPORT = re.compile(r'"?date\W{1,3}phase\b|\{\s*(?:"schema":\s*\d+,\s*)?"games":')
_LEAGUE_KEYS = {"senders", "people"}
_BLACKJACK_KEYS = {"balance", "days", "naturals", "players"}
_HOW_TO_COPY = "On the website, open your stats, press Share Stats, and paste all that it copies."
_WHAT_TO_NAME = "Name another netzero home, its games folder, one game file or the website's stats."
_FOR_A_CHAT = "For a chat, use `netzero friends add`."
# These names have a mark, so that the rename cannot replace a league that lies beside the file.
_HOW_TO_RENAME = (
    'To merge it into the usual league, rename it to "league (copy).toml" and import it again.',
    'For another league, such as the one in league-work.toml, use "league-work (copy).toml".',
)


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
    is_our_home = is_same_path(path, app.home)
    contents = contents_of(path, is_our_home=is_our_home)
    if contents.is_empty:
        raise _nothing_in(app, path, contents.inner_folders, dry_run=importer.dry_run)
    importer.merge_games(contents.games)
    importer.look_for_games_counted_twice(_home_of(path))
    importer.leave_out_games(contents.other_games)
    importer.leave_out_files(contents.other_files, contents.to_rename)
    importer.leave_out_folders(contents.inner_folders)
    importer.copy_website_record(path)
    if not is_our_home:
        importer.merge_leagues(path)
        if has_table(path):
            importer.copy_blackjack_table(path)
        importer.copy_blackjack_choices(path)


def _home_of(folder: str) -> str:
    """Return the folder above one that is called games, and any other folder itself."""
    above, name = os.path.split(absolute(folder))
    return above if name == GAMES else folder


def _nothing_in(app: AppContext, path: str, inner_folders: list[str], *, dry_run: bool) -> BadFile:
    """Return the error for a folder with nothing to import, with a line for each one inside it."""
    reason = "it holds no games (files named like 2026-12-25.toml), and folders inside are not read"
    if not inner_folders:
        return BadFile(path, reason, _WHAT_TO_NAME, _FOR_A_CHAT)
    lines = (
        INDENT + command_for_path("import", each, app.home_flags, dry_run=dry_run)
        for each in inner_folders
    )
    return BadFile(path, reason, "To import a folder inside it:", *lines)


def _import_file(app: AppContext, importer: Importer, path: str) -> None:
    """Import one file, telling its kind from its keys. Any other .toml file is read as a game."""
    with translate_os_errors(path), open(path, "rb") as file:
        data = file.read(_MAX_INPUT_BYTES + 1)
    start = _text_of(data[:_MAX_INPUT_BYTES], path)
    keys = set(re.findall(r"""(?m)^[ \t"'\[]*(\w+)[ \t"']*[=\]]""", start.lower()))
    name = os.path.basename(path)
    may_be_a_league = keys & _LEAGUE_KEYS or league_in_name(name)  # a damaged one may lack the keys
    if may_be_a_league and keys.isdisjoint({"moves", "best_streak"}):
        _import_league(app, importer, path)
        return
    text = _text_of(data, path)  # only a league may be larger than this allows
    if ("best_streak" in keys or name == "website.toml") and (record := WEBSITE.read(path)):
        importer.set_website_record(record, path)
    elif "moves" not in keys and keys & _BLACKJACK_KEYS:
        raise BadFile(path, "it belongs to blackjack", "Name the home that it is in.")
    elif "moves" in keys or path.lower().endswith(".toml"):
        importer.merge_games([GameFile(path, day_in_name(name))])
        importer.look_for_games_counted_twice(_home_of(os.path.dirname(path)))
    else:
        importer.set_website_totals(_totals_in(app, text, path), path)


def _import_league(app: AppContext, importer: Importer, path: str) -> None:
    """Merge a league's file into the league that its name gives. A merge has no undo."""
    folder, file = os.path.split(path)
    name = league_in_name(file)
    if name is None:
        raise BadFile(path, "it is a league, but its name does not say which", *_HOW_TO_RENAME)
    if is_same_path(path, LeagueFile(app.home, name).path):
        return
    importer.merge_league(name, path)
    # A copy that lies anywhere else may still be needed by the home that it is in.
    if is_same_path(folder, os.path.join(app.home, FRIENDS)) and not importer.dry_run:
        importer.spare_copy = path


def _read_input() -> bytes:
    if sys.stdin.isatty():
        return ask_to_paste("the text from Share Stats on the website", last_line=SITE)
    return sys.stdin.buffer.read(_MAX_INPUT_BYTES + 1)


def _text_of(data: bytes, source: str) -> str:
    if _ARCHIVE.match(data):
        error = BadFile(source, "it is an archive", "Unzip it, and name the home that is in it.")
        raise error.advise(_FOR_A_CHAT) if data.startswith(b"PK") else error
    text = without_colour(data.decode(encoding_of(data), errors="replace"))
    if _EXPORT.match(text):
        reason = "it is an export of games, which cannot be imported"
        raise BadFile(source, reason, "Name the home that it was made from, or a copy of that.")
    if len(data) > _MAX_INPUT_BYTES:
        reason = "it is over 1 MB, which no game or record is"
        raise BadFile(source, reason, _WHAT_TO_NAME, _FOR_A_CHAT)
    return text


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
            _FOR_A_CHAT,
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
