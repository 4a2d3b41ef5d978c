"""The daily game as JSON."""

from __future__ import annotations

from datetime import date, datetime
from typing import TYPE_CHECKING

from netzero_cli.cards import Card, values_of
from netzero_cli.daily.rules.opponents import OPPONENTS, Opponent
from netzero_cli.daily.rules.ranking import Result
from netzero_cli.daily.rules.view import Dealt, Event, Moved, View, phase_of
from netzero_cli.render.json_output import strings

if TYPE_CHECKING:
    from netzero_cli.daily import json_types as types


def game(day: date, view: View | None, next_deal: datetime | None) -> types.Game:
    return {
        "date": day.isoformat(),
        "phase": phase_of(view),
        "round": view.round if view and not view.result else None,
        "hand": strings(view.hand) if view else [],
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
        "next_deal_unix": int(next_deal.timestamp()) if next_deal else None,
    }


def rules(paragraphs: list[str]) -> types.Rules:
    return {"rules": paragraphs, "cast": list(map(_habits, OPPONENTS))}


def _habits(opponent: Opponent) -> types.CastMember:
    return {
        "name": opponent.name,
        "content_within": opponent.content_within,
        "swap_gain": opponent.swap_gain,
        "draw_chance": opponent.draw_chance,
        "whim_chance": opponent.whim_chance,
    }


def _opponents(view: View) -> list[types.Opponent]:
    return [
        {"seat": seat, "name": opponent.name, "card_count": view.card_counts[seat]}
        for seat, opponent in enumerate(view.opponents, start=1)
    ]


def _legal_moves(view: View) -> list[types.LegalMove]:
    return [{"move": str(move), "total": view.total_after(move)} for move in view.legal_moves]


def _event(event: Event) -> types.Event:
    if isinstance(event, Dealt):
        return {
            "type": "shift" if event.shift else "deal",
            "round": event.round,
            "hand": strings(event.hand),
            "face_up": str(event.face_up),
        }
    if isinstance(event, Moved):
        return {
            "type": "move",
            "round": event.round,
            "seat": event.seat,
            "action": event.action,
            "took": _name(event.took),
            "gave": _name(event.gave),
        }
    return {"type": "dice", "round": event.round, "dice": list(event.dice), "shift": event.shift}


def _name(card: Card | None) -> str | None:
    return str(card) if card else None


def _result(result: Result, seat_names: list[str]) -> types.Result:
    seats = zip(seat_names, result.hands, result.totals, result.places, strict=True)
    return {
        "place": result.place,
        "won": result.won,
        "pure": result.pure,
        "winners": result.winners,
        "decided_by": result.decided_by,
        "seats": [
            {"seat": seat, "name": name, "hand": strings(hand), "total": total, "place": place}
            for seat, (name, hand, total, place) in enumerate(seats)
        ],
    }
