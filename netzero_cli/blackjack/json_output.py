"""Blackjack's results as JSON."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import TYPE_CHECKING

from netzero_cli.blackjack.rules.cards import score, total
from netzero_cli.blackjack.rules.hand import Hand
from netzero_cli.blackjack.rules.leaders import BoardRow, Boards, TableDay, Winner
from netzero_cli.blackjack.rules.player import Player, whole_if_possible
from netzero_cli.blackjack.rules.settings import Settings
from netzero_cli.cards import values_of
from netzero_cli.render.json_output import Json, strings

if TYPE_CHECKING:
    from netzero_cli.blackjack.rules.odds import Return


def state(player: Player, today: date) -> Json:
    return {
        "player": player.name,
        "balance": whole_if_possible(player.balance),
        "today": whole_if_possible(player.net_on(today)),
        "bet": player.bet,
        "phase": player.phase,
        "actions": player.actions,
        "hand": _hand(player.hand) if player.hand else None,
    }


def hint(returns: Sequence["Return"]) -> Json:
    return {
        "best": returns[0].move,
        "actions": [{"action": move, "ev": ev} for move, ev in returns],
    }


def leaders(boards: Boards, week: list[TableDay] | None, closes: datetime) -> Json:
    return {
        **winner(boards.winner),
        "today": list(map(_board_row, boards.today)),
        "overall": [
            _board_row(each) | {"balance": whole_if_possible(each.player.balance)}
            for each in boards.overall
        ],
        "week": list(map(_table_day, week)) if week else None,
        "closes_at": closes.isoformat(),
    }


def winner(first: Winner | None) -> Json:
    if first is None:
        return {"winner": None}
    day, net = first.date.isoformat(), whole_if_possible(first.net)
    return {"winner": {"date": day, "names": first.names, "net": net}}


def players(everyone: Sequence[Player]) -> Json:
    return {"players": [{"name": player.name, "phone": player.phone} for player in everyone]}


def settings(table: Settings) -> Json:
    return {"timezone": table.timezone, "naturals": table.naturals}


def _board_row(row: BoardRow) -> Json:
    return {
        "rank": row.rank,
        "name": row.player.name,
        "net": whole_if_possible(row.net),
        "restarts": row.player.restarts,
        "hands": row.player.hands,
    }


def _table_day(day: TableDay) -> Json:
    nets = [{"name": each.name, "net": whole_if_possible(each.net)} for each in day.results]
    return {"date": day.date.isoformat(), "winners": day.winners, "nets": nets}


def _hand(hand: Hand) -> Json:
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
