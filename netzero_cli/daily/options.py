"""The shared options that choose a game, and what Tab offers for them and for a move."""

from contextlib import suppress

import click

from netzero_cli.cli import completion
from netzero_cli.cli.completion import Items, matching
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import HOME, OUTPUT, into, shared_option
from netzero_cli.daily.current_game import load_game_to_play
from netzero_cli.daily.rules.moves import ACTIONS
from netzero_cli.daily.saves import SavedGames
from netzero_cli.daily.text import outcome_of
from netzero_cli.dates import RELATIVE_DAYS, WEEKDAYS
from netzero_cli.errors import NetzeroError


def complete_moves(context: click.Context, parameter: click.Parameter, typed: str) -> Items:
    before = [word.lower() for word in context.params.get("words") or ()]
    if not before:
        return matching(typed, dict.fromkeys(ACTIONS))
    if before == ["swap"] and (view := load_game_to_play(context.ensure_object(AppContext)).view):
        swaps = {str(move.card): outcome_of(view, move) for move in view.legal_moves if move.card}
        return matching(typed, swaps)
    return []


def complete_dates(context: click.Context, parameter: click.Parameter, typed: str) -> Items:
    saved = []
    with suppress(NetzeroError):
        saved = list(SavedGames(context.ensure_object(AppContext).home).days(newest_first=True))
    return matching(
        typed, dict.fromkeys([*map(str, saved), *RELATIVE_DAYS, *(WEEKDAYS if typed else ())])
    )


def date_option(help: str) -> click.Option:
    """Make a --date option, with help that says what it means for one kind of command."""
    store = into(lambda app: app.date_option)
    return shared_option("--date", help, store, metavar="DATE", shell_complete=complete_dates)


DATE = date_option("As 2026-12-25, 20 Dec, monday or -3. Default: today in Chicago.")
FILE = shared_option(
    "--file",
    "One game file, outside the home and the stats.",
    into(lambda app: app.file_option),
    metavar="PATH",
    shell_complete=completion.files,
)


ONE_GAME = (DATE, FILE, HOME, *OUTPUT)

GAME_FILES = {"HOME/games/YYYY-MM-DD.toml": "One game of Net Zero. HOME is netzero's home folder."}
