"""The leaderboards. They are worked out from the players' records, so nothing runs at 22:00."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from netzero_cli.blackjack.rules.player import DAYS_KEPT, Day, Player
from netzero_cli.names import name_key
from netzero_cli.ranks import shared_ranks


class PlayerRecord(NamedTuple):
    """The days that are kept for one player, who may have left the table."""

    name: str | None  # their name now; None if they have left
    days: Sequence[Day]

    @property
    def latest_name(self) -> str:
        return self.name or max(self.days).name


Records = Sequence[PlayerRecord]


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


class DayResult(NamedTuple):
    """One player's result on one day of the week's board."""

    label: str  # the same on each of this player's days, and unlike any other player's
    name: str  # as it was that day
    net: float
    won: bool
    renamed: bool  # whether they have taken another name since


class TableDay(NamedTuple):
    """One day of the week's board."""

    date: date
    winners: tuple[str, ...]  # none until the day has closed
    results: list[DayResult]  # best first


def boards(players: Sequence[Player], records: Records, today: date) -> Boards:
    closed = [day.date for record in records for day in record.days if day.date < today]
    return Boards(
        winner_of(max(closed), records, today) if closed else None,
        _ranked((p, day.net) for p in players for day in p.days if day.date == today),
        _ranked((player, player.gained) for player in players),
    )


def winner_of(wanted: date, records: Records, today: date) -> Winner | None:
    """Return a day's winner, or None if it is open, had no play, or may be missing a result."""
    results = [day for record in records for day in record.days if day.date == wanted]
    if wanted >= today or not results:
        return None
    if any(_may_have_forgotten(wanted, record.days, today) for record in records):
        return None
    best = max(day.net for day in results)
    names = sorted((day.name for day in results if day.net == best), key=name_key)
    return Winner(wanted, tuple(names), best)


def _may_have_forgotten(wanted: date, days: Sequence[Day], today: date) -> bool:
    """Return whether a player's result for the wanted day may have been dropped from `days`.

    A day is dropped once there are DAYS_KEPT later ones. Starting over or leaving can then remove
    the latest of those, so a record that is one day short of full may have dropped it too.
    """
    return (
        (today - wanted).days >= DAYS_KEPT
        and len(days) >= DAYS_KEPT - 1
        and all(day.date > wanted for day in days)
    )


def week(records: Records, today: date) -> list[TableDay]:
    """Return today and the six days before, oldest first."""
    dates = [today - timedelta(days=back) for back in reversed(range(DAYS_KEPT))]
    played = _by_label(each for each in records if any(day.date in dates for day in each.days))
    found = []
    for wanted in dates:
        winner = winner_of(wanted, records, today)
        best = winner.net if winner else None
        results = [
            DayResult(label, day.name, day.net, day.net == best, day.name != record.latest_name)
            for label, record in played.items()
            for day in record.days
            if day.date == wanted
        ]
        results.sort(key=lambda result: (-result.net, name_key(result.name)))
        found.append(TableDay(wanted, winner.names if winner else (), results))
    return found


def _by_label(records: Iterable[PlayerRecord]) -> dict[str, PlayerRecord]:
    """Give each record a label of its own: `Cy`, then `Cy (left)`, then `Cy (left) #2`."""
    labelled: dict[str, PlayerRecord] = {}
    taken = set()
    for record in sorted(records, key=lambda each: min(each.days).date):
        label = name = record.name or f"{record.latest_name} (left)"
        number = 1
        while name_key(label) in taken:
            number += 1
            label = f"{name} #{number}"
        taken.add(name_key(label))
        labelled[label] = record
    return labelled


def _ranked(nets: Iterable[tuple[Player, float]]) -> list[BoardRow]:
    """Rank players by their nets, best first. Level players share a rank."""
    ordered = sorted(nets, key=lambda entry: (-entry[1], name_key(entry[0].name)))
    ranks = shared_ranks(net for _, net in ordered)
    return [BoardRow(rank, *entry) for rank, entry in zip(ranks, ordered, strict=True)]
