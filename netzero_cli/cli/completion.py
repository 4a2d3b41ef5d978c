"""What Tab offers. These only read, and import what they need when Tab is pressed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from click import Context, Parameter

from netzero_cli.cli.context import AppContext
from netzero_cli.daily.current_game import CurrentGame
from netzero_cli.daily.rules.moves import ACTIONS
from netzero_cli.daily.saves import SavedGames
from netzero_cli.daily.text import outcome_of
from netzero_cli.dates import RELATIVE_DAYS
from netzero_cli.errors import NetzeroError

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    Items = list[CompletionItem]


def moves(context: Context, parameter: Parameter, typed: str) -> "Items":
    before = [word.lower() for word in context.params.get("words") or ()]
    if not before:
        return matching(typed, dict.fromkeys(ACTIONS))
    if before == ["swap"] and (view := CurrentGame(context.ensure_object(AppContext)).view):
        swaps = {str(move.card): outcome_of(view, move) for move in view.legal_moves if move.card}
        return matching(typed, swaps)
    return []


def dates(context: Context, parameter: Parameter, typed: str) -> "Items":
    saved = []
    with suppress(NetzeroError):
        saved = list(SavedGames(context.ensure_object(AppContext).home).days(newest_first=True))
    return matching(typed, dict.fromkeys([*map(str, saved), *RELATIVE_DAYS]))


def players(context: Context, parameter: Parameter, typed: str) -> "Items":
    from netzero_cli.blackjack.saves.tables import TableFolder

    everyone = TableFolder(context.ensure_object(AppContext).table).players()
    return matching(typed, {saved.player.name: None for saved in everyone})


def folders(context: Context, parameter: Parameter, typed: str) -> "Items":
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="dir")]


def files(context: Context, parameter: Parameter, typed: str) -> "Items":
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="file")]


def matching(typed: str, notes: Mapping[str, str | None]) -> "Items":
    """The words that start as typed, in any letter case, each with its note."""
    from click.shell_completion import CompletionItem

    start = typed.casefold()
    return [
        CompletionItem(word, help=note)
        for word, note in notes.items()
        if word.casefold().startswith(start)
    ]
