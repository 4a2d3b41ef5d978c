"""What could have been done by someone who saw every card and die."""

from collections.abc import Sequence
from datetime import date

from netzero_cli.daily.rules.endings import endings
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import deal
from netzero_cli.daily.rules.view import View


def best_game(day: date, favoured: Sequence[Move] = ()) -> View:
    """The day's best finish, keeping to the `favoured` moves for as long as that allows."""
    losses = []
    for ending in endings(deal(day), favoured):
        if ending.require_result().won:
            return ending
        losses.append(ending)
    return min(losses, key=lambda ending: ending.require_result().place)
