"""Net Zero's JSON objects. Programs depend on these keys: add to them, never rename or remove."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import TYPE_CHECKING, Any

from netzero_cli.cards import Card, Cards, values_of
from netzero_cli.daily.rules.ranking import Result
from netzero_cli.daily.rules.view import Dealt, Event, Moved, View, phase_of
from netzero_cli.errors import FileFailure

if TYPE_CHECKING:
    from netzero_cli.record.rules.stats import Stats

Json = dict[str, Any]

SCHEMA = 1


def encode(body: Json) -> str:
    import json  # text output need not pay for it

    return json.dumps({"schema": SCHEMA, **body})


def names(cards: Cards) -> list[str]:
    return list(map(str, cards))


def game(day: date, view: View | None, next_deal: datetime | None) -> Json:
    return {
        "date": day.isoformat(),
        "phase": phase_of(view),
        "round": view.round if view and not view.result else None,
        "hand": names(view.hand) if view else [],
        "values": values_of(view.hand) if view else [],
        "total": view.total if view else None,
        "face_up": str(view.face_up) if view else None,
        "face_up_value": view.face_up.value if view else None,
        "pile": view.pile if view else None,
        "opponents": _opponents(view) if view else [],
        "legal_moves": _legal_moves(view) if view else [],
        "events": list(map(_event, view.events)) if view else [],
        "result": _result(view.result, view.names) if view and view.result else None,
        "next_deal_at": next_deal.isoformat() if next_deal else None,
    }


def stats(record: "Stats") -> Json:
    return {
        "played": record.played,
        "wins": record.wins,
        "win_rate": record.win_rate,
        "pure_count": record.pure_count,
        "closest": record.closest,
        "current_streak": record.current_streak,
        "best_streak": record.best_streak,
        "places": record.places,
        "days_in_a_row": record.days_in_a_row,
        "unfinished": record.unfinished,
        "head_to_head": [
            {"name": duel.name, "played": duel.played, **duel._asdict()}
            for duel in record.head_to_head
        ],
    }


def history_entry(view: View, on_time: bool) -> Json:
    result = view.result
    return {
        "date": view.date.isoformat(),
        "phase": phase_of(view),
        "moves": list(map(str, view.moves)),
        "total": view.total,
        "place": result.place if result else None,
        "won": result.won if result else None,
        "pure": result.pure if result else None,
        "on_time": on_time,
    }


def reminder(day: date, view: View | None, message: str | None, next_deal: datetime) -> Json:
    return {
        "date": day.isoformat(),
        "due": message is not None,
        "phase": phase_of(view),
        "message": message,
        "next_deal_at": next_deal.isoformat(),
    }


def skipped(failures: Iterable[FileFailure]) -> Json:
    return {"skipped": [{"path": error.path, "reason": error.reason} for error in failures]}


def _opponents(view: View) -> list[Json]:
    return [
        {"seat": seat, "name": opponent.name, "card_count": view.card_counts[seat]}
        for seat, opponent in enumerate(view.opponents, start=1)
    ]


def _legal_moves(view: View) -> list[Json]:
    return [{"move": str(move), "total": view.total_after(move)} for move in view.legal_moves]


def _event(event: Event) -> Json:
    if isinstance(event, Dealt):
        kind = "shift" if event.shift else "deal"
        details: Json = {"hand": names(event.hand), "face_up": str(event.face_up)}
    elif isinstance(event, Moved):
        kind = "move"
        details = {"seat": event.seat, "action": event.action}
        details |= {"took": _name(event.took), "gave": _name(event.gave)}
    else:
        kind = "dice"
        details = {"dice": event.dice, "shift": event.shift}
    return {"type": kind, "round": event.round, **details}


def _name(card: Card | None) -> str | None:
    return str(card) if card else None


def _result(result: Result, seat_names: list[str]) -> Json:
    seats = zip(seat_names, result.hands, result.totals, result.places, strict=True)
    return {
        "place": result.place,
        "won": result.won,
        "pure": result.pure,
        "winners": result.winners,
        "decided_by": result.decided_by,
        "seats": [
            {"seat": seat, "name": name, "hand": names(hand), "total": total, "place": place}
            for seat, (name, hand, total, place) in enumerate(seats)
        ],
    }
