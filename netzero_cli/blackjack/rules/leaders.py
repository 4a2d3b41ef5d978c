"""The boards. They follow from the players' records, so nothing has to run at closing time."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from netzero_cli.blackjack.rules.player import DAYS_KEPT, Day, Player
from netzero_cli.names import name_key
from netzero_cli.ranks import shared_ranks

Records = Sequence[Sequence[Day]]  # the days kept by each player, including those who have left


class BoardRow(NamedTuple):
    """One row of a leaderboard."""

    rank: int
    player: Player
    net: float


class Winner(NamedTuple):
    """The winner of a day, or all of them if several were level."""

    date: date
    names: tuple[str, ...]
    net: float


class Boards(NamedTuple):
    """What `leaders` shows."""

    winner: Winner | None  # the latest there was
    today: list[BoardRow]
    overall: list[BoardRow]


class TableDay(NamedTuple):
    """One day of the week's board."""

    date: date
    winners: tuple[str, ...]  # none until the day has closed
    results: list[Day]  # best first


def boards(players: Sequence[Player], records: Records, today: date) -> Boards:
    closed = [day.date for days in records for day in days if day.date < today]
    return Boards(
        winner_of(max(closed), records, today) if closed else None,
        _ranked((p, day.net) for p in players for day in p.days if day.date == today),
        _ranked((player, player.gained) for player in players),
    )


def winner_of(wanted: date, records: Records, today: date) -> Winner | None:
    """None if the day is still open, if nobody played, or if a result of it may be forgotten."""
    results = _results_on(wanted, records)
    if wanted >= today or not results:
        return None
    if any(_may_have_forgotten(wanted, days, today) for days in records):
        return None
    best = results[0].net
    return Winner(wanted, tuple(day.name for day in results if day.net == best), best)


def _may_have_forgotten(wanted: date, days: Sequence[Day], today: date) -> bool:
    """A day is pushed out by DAYS_KEPT later ones. Starting over or leaving may then drop one."""
    return (
        (today - wanted).days >= DAYS_KEPT
        and len(days) >= DAYS_KEPT - 1
        and all(day.date > wanted for day in days)
    )


def week(records: Records, today: date) -> list[TableDay]:
    """Today and the six days before, oldest first."""
    found = []
    for each in (today - timedelta(days=back) for back in reversed(range(DAYS_KEPT))):
        winner = winner_of(each, records, today)
        found.append(TableDay(each, winner.names if winner else (), _results_on(each, records)))
    return found


def _results_on(wanted: date, records: Records) -> list[Day]:
    results = (day for days in records for day in days if day.date == wanted)
    return sorted(results, key=lambda day: (-day.net, name_key(day.name)))


def _ranked(nets: Iterable[tuple[Player, float]]) -> list[BoardRow]:
    """Best first. Level players share a rank."""
    ordered = sorted(nets, key=lambda entry: (-entry[1], name_key(entry[0].name)))
    ranks = shared_ranks(net for _, net in ordered)
    return [BoardRow(rank, *entry) for rank, entry in zip(ranks, ordered, strict=True)]
