"""Helpers for the functions that say what Tab offers."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

from click import Context, Parameter

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

Items: TypeAlias = "list[CompletionItem]"

# A shell's completion script sets this to ask netzero what Tab should offer.
VARIABLE = "_NETZERO_COMPLETE"


def folders(context: Context, parameter: Parameter, typed: str) -> Items:
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="dir")]


def files(context: Context, parameter: Parameter, typed: str) -> Items:
    from click.shell_completion import CompletionItem

    return [CompletionItem(typed, type="file")]


def matching(typed: str, notes: Mapping[str, str | None]) -> Items:
    """Offer the words that start with what was typed, in any letter case, each with its note."""
    from click.shell_completion import CompletionItem

    start = typed.casefold()
    return [
        CompletionItem(word, help=note)
        for word, note in notes.items()
        if word.casefold().startswith(start)
    ]
