"""Blackjack's results as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING

from netzero_cli.blackjack.rules.cards import score, total
from netzero_cli.blackjack.rules.hand import Hand
from netzero_cli.blackjack.rules.leaders import BoardRow, Boards, TableDay, Winner
from netzero_cli.blackjack.rules.player import Player, whole_if_possible
from netzero_cli.blackjack.rules.settings import Settings
from netzero_cli.cards import values_of
from netzero_cli.errors import FileFailure
from netzero_cli.render.json_output import skipped_files, strings

if TYPE_CHECKING:
    from netzero_cli.blackjack import json_types as types
    from netzero_cli.blackjack.rules.odds import Return


def state(player: Player, today: date) -> types.PlayerState:
    return {
        "player": player.name,
        "balance": whole_if_possible(player.balance),
        "today": whole_if_possible(player.net_on(today)),
        "bet": player.bet,
        "phase": player.phase,
        "actions": player.actions,
        "hand": _hand(player.hand) if player.hand else None,
    }


def departure(player: Player) -> types.Departure:
    return {"player": player.name}


def hint(returns: Sequence[Return]) -> types.BlackjackHint:
    return {
        "best": returns[0].move,
        "actions": [{"action": move, "ev": ev} for move, ev in returns],
    }


def leaders(
    boards: Boards, week: list[TableDay] | None, closes: datetime, skipped: Iterable[FileFailure]
) -> types.Leaders:
    return {
        "winner": _winner(boards.winner),
        "today": list(map(_board_row, boards.today)),
        "overall": [
            {**_board_row(each), "balance": whole_if_possible(each.player.balance)}
            for each in boards.overall
        ],
        "week": list(map(_table_day, week)) if week else None,
        "closes_at": closes.isoformat(),
        "closes_unix": int(closes.timestamp()),
        "skipped": skipped_files(skipped),
    }


def announcement(winner: Winner | None, skipped: Iterable[FileFailure]) -> types.Announcement:
    return {"winner": _winner(winner), "skipped": skipped_files(skipped)}


def players(everyone: Sequence[Player], skipped: Iterable[FileFailure]) -> types.Players:
    return {
        "players": [{"name": player.name, "phone": player.phone} for player in everyone],
        "skipped": skipped_files(skipped),
    }


def table(path: str, settings: Settings) -> types.Table:
    return {"path": path, **_settings(settings)}


def rules(paragraphs: list[str], settings: Settings) -> types.BlackjackRules:
    return {"rules": paragraphs, **_settings(settings)}


def _settings(settings: Settings) -> types.Settings:
    return {
        "timezone": settings.timezone,
        "naturals": settings.naturals,
        "max_bet": settings.max_bet,
    }


def _winner(winner: Winner | None) -> types.Winner | None:
    if winner is None:
        return None
    day, net = winner.date.isoformat(), whole_if_possible(winner.net)
    return {"date": day, "names": list(winner.names), "net": net}


def _board_row(row: BoardRow) -> types.BoardRow:
    return {
        "rank": row.rank,
        "name": row.player.name,
        "net": whole_if_possible(row.net),
        "restarts": row.player.restarts,
        "hands": row.player.hands,
    }


def _table_day(day: TableDay) -> types.TableDay:
    return {
        "date": day.date.isoformat(),
        "winners": list(day.winners),
        "nets": [
            {"name": name, "net": whole_if_possible(net), "label": label, "won": won}
            for label, name, net, won, _ in day.results
        ],
    }


def _hand(hand: Hand) -> types.Hand:
    points, soft = score(values_of(hand.cards))
    return {
        "bet": hand.bet,
        "doubled": hand.doubled,
        "insurance": whole_if_possible(hand.insurance),
        "cards": strings(hand.cards),
        "total": points,
        "soft": soft,
        "dealer": strings(hand.dealer),
        "dealer_total": total(hand.dealer),
        "outcome": hand.outcome if hand.settled else None,
        "net": whole_if_possible(hand.net) if hand.settled else None,
    }
