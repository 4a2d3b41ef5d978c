"""What could have been done by someone who saw every card and die."""

from collections.abc import Iterator, Sequence
from datetime import date

from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import Table, deal
from netzero_cli.daily.rules.view import View


def best_game(day: date, favoured: Sequence[Move] = ()) -> View:
    """The day's best finish, keeping to the `favoured` moves for as long as that allows."""
    endings = []
    for ending in _endings(deal(day), favoured):
        if ending.require_result().won:
            return ending
        endings.append(ending)
    return min(endings, key=lambda ending: ending.require_result().place)


def _endings(table: Table, favoured: Sequence[Move]) -> Iterator[View]:
    view = table.view()
    if view.result:
        yield view
    for move in sorted(view.legal_moves, key=lambda move: move not in favoured[:1]):
        yield from _endings(table.play(move), favoured[1:])
