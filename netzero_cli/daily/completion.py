"""What Tab offers in the daily game: moves, the cards in your hand, and saved dates."""

from contextlib import suppress

from click import Context, Parameter

from netzero_cli.cli.completion import Items, matching
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.current_game import load_game
from netzero_cli.daily.rules.moves import ACTIONS
from netzero_cli.daily.saves import SavedGames
from netzero_cli.daily.text import outcome_of
from netzero_cli.dates import RELATIVE_DAYS
from netzero_cli.errors import NetzeroError


def moves(context: Context, parameter: Parameter, typed: str) -> Items:
    before = [word.lower() for word in context.params.get("words") or ()]
    if not before:
        return matching(typed, dict.fromkeys(ACTIONS))
    if before == ["swap"] and (view := load_game(context.ensure_object(AppContext)).view):
        swaps = {str(move.card): outcome_of(view, move) for move in view.legal_moves if move.card}
        return matching(typed, swaps)
    return []


def dates(context: Context, parameter: Parameter, typed: str) -> Items:
    saved = []
    with suppress(NetzeroError):
        saved = list(SavedGames(context.ensure_object(AppContext).home).days(newest_first=True))
    return matching(typed, dict.fromkeys([*map(str, saved), *RELATIVE_DAYS]))
