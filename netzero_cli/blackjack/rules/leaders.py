"""The boards. They follow from the players' records, so nothing need run at closing time."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from netzero_cli.blackjack.rules.player import Player
from netzero_cli.names import name_key
from netzero_cli.ranks import shared_ranks


class Standing(NamedTuple):
    """One row of a leaderboard."""

    rank: int
    name: str
    net: float
    balance: float


class Winner(NamedTuple):
    """The winner of a day, or all of them if several were level."""

    date: date
    names: tuple[str, ...]
    net: float


class Boards(NamedTuple):
    """All that `leaders` shows."""

    winner: Winner | None  # the latest there was
    today: list[Standing]
    overall: list[Standing]


def boards(players: Sequence[Player], today: date) -> Boards:
    closed = [day.date for player in players for day in player.days if day.date < today]
    return Boards(
        winner_of(max(closed), players) if closed else None,
        _ranked((p, day.net) for p in players for day in p.days if day.date == today),
        _ranked((player, player.gained) for player in players),
    )


def winner_of(closed: date, players: Sequence[Player]) -> Winner | None:
    days = [day for player in players for day in player.days if day.date == closed]
    if not days:
        return None
    best = max(day.net for day in days)
    names = sorted((day.name for day in days if day.net == best), key=name_key)
    return Winner(closed, tuple(names), best)


def _ranked(nets: Iterable[tuple[Player, float]]) -> list[Standing]:
    """Best first. Level players share a rank."""
    ordered = sorted(nets, key=lambda entry: (-entry[1], name_key(entry[0].name)))
    ranks = shared_ranks(net for _, net in ordered)
    return [
        Standing(rank, player.name, net, player.balance)
        for rank, (player, net) in zip(ranks, ordered, strict=True)
    ]
