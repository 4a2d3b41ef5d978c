"""Every way that a day's game can be played."""

from collections.abc import Iterator, Sequence

from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import Table
from netzero_cli.daily.rules.view import View


def endings(table: Table, favoured: Sequence[Move] = ()) -> Iterator[View]:
    """Each finished game that can follow (77 from the deal), trying `favoured` moves first."""
    view = table.view()
    if view.result:
        yield view
    moves = view.legal_moves
    if favoured:
        moves.sort(key=lambda move: move != favoured[0])
    for move in moves:
        yield from endings(table.play(move), favoured[1:])
