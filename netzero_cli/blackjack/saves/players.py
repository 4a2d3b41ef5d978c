"""A blackjack player's file. Others may have written it, so every field is checked."""

import re
from collections import Counter
from typing import get_args

from netzero_cli.blackjack.rules.cards import ACE, DECK, DECKS, TARGET, total
from netzero_cli.blackjack.rules.hand import Hand, HandPhase
from netzero_cli.blackjack.rules.parsing import MAX_NAME_LENGTH, parse_name, parse_phone
from netzero_cli.blackjack.rules.player import Day, Player, whole_if_possible
from netzero_cli.cards import Card
from netzero_cli.errors import quoted
from netzero_cli.store.documents import (
    Document,
    Fields,
    FileKind,
    as_count,
    as_date,
    as_flag,
    as_text,
    list_of,
    one_of,
)
from netzero_cli.store.files import InvalidContent

_MAX_MONEY = 10**15  # floats hold every half exactly up to four times this
_CARDS = {str(card): card for card in DECK}


def document_of(player: Player) -> Document:
    # Save `phase` too, so that a truncated file with no hand is rejected.
    names = {player.name, *(day.name for day in player.days)}
    spellings = {_stand_in(name): name for name in sorted(names) if _stand_in(name) != name}
    document = {
        "name": _stand_in(player.name),
        "phone": player.phone,
        "restarts": player.restarts or None,
        "hands": player.hands or None,
        "spellings": [list(pair) for pair in spellings.items()] or None,
        "balance": whole_if_possible(player.balance),
        "bet": player.bet,
        "phase": player.phase,
        "days": [day_document(day._replace(name=_stand_in(day.name))) for day in player.days],
        "hand": _hand_document(player.hand) if player.hand else None,
    }
    return {key: value for key, value in document.items() if value is not None}


def _stand_in(name: str) -> str:
    """A spelling that netzero 1.0.0 accepts, as others at the table may still be using it.

    It refuses characters that its Python does not know. `spellings` maps back to the real name.
    """
    known = (c if c.isprintable() or c in "\u200c\u200d" else f"[{ord(c):X}]" for c in name)
    return "".join(known)[:MAX_NAME_LENGTH].strip()


def _hand_document(hand: Hand) -> Document:
    return {
        "bet": hand.bet,
        "cards": list(map(str, hand.cards)),
        "dealer": list(map(str, hand.dealer)),
        "phase": hand.phase,
        "doubled": hand.doubled,
        "insured": hand.insured,
    }


def day_document(day: Day) -> Document:
    return {"date": day.date, "name": day.name, "net": whole_if_possible(day.net)}


def _parse_player(fields: Fields) -> tuple[Player, Document]:
    spellings = dict(fields.optional("spellings", list_of(_as_spelling)) or ())
    name, days = fields.required("name", _as_name), fields.required("days", list_of(as_day))
    player = Player(
        name=spellings.get(name, name),
        phone=fields.optional("phone", _as_phone),
        balance=fields.required("balance", _as_money),
        bet=fields.optional("bet", _as_bet),
        hand=fields.optional("hand", _as_hand),
        days=tuple(sorted(day._replace(name=spellings.get(day.name, day.name)) for day in days)),
        restarts=fields.optional("restarts", as_count) or 0,
        hands=fields.optional("hands", as_count) or 0,
    )
    if player.balance < 0:
        raise InvalidContent("`balance` is below 0")
    if player.phase != fields.required("phase", as_text).lower():
        raise InvalidContent("`phase` does not agree with `hand`")
    if player.phase != "betting":
        hand = player.require_hand()
        if (
            hand._replace(insured=hand.insured or hand.phase == "insurance").at_risk
            > player.balance
        ):
            raise InvalidContent("`balance` does not cover the hand in play")
    if len({day.date for day in player.days}) < len(player.days):
        raise InvalidContent("`days` holds a date twice")
    return player, fields.rest


def _as_hand(value: object) -> Hand:
    fields = Fields(value)
    hand = Hand(
        bet=fields.required("bet", _as_bet),
        cards=fields.required("cards", list_of(_as_card)),
        dealer=fields.required("dealer", list_of(_as_card)),
        phase=fields.required("phase", one_of(get_args(HandPhase))),
        doubled=fields.required("doubled", as_flag),
        insured=fields.required("insured", as_flag),
    )
    if not _could_be_dealt(hand):
        raise InvalidContent("no such hand can be dealt")
    return hand


def _could_be_dealt(hand: Hand) -> bool:
    if len(hand.cards) < 2 or not hand.dealer:
        return False
    if max(Counter(hand.seen).values()) > DECKS:
        return False
    if max(total(hand.cards[:-1]), total(hand.dealer[:-1])) >= TARGET:
        return False
    if hand.settled:
        return len(hand.dealer) >= 2
    if hand.doubled or len(hand.dealer) > 1:
        return False
    if hand.phase == "insurance":
        return len(hand.cards) == 2 and hand.dealer[0].value == ACE and not hand.insured
    return total(hand.cards) < TARGET


def as_day(value: object) -> Day:
    fields = Fields(value)
    return Day(
        fields.required("date", as_date),
        fields.required("name", _as_name),
        fields.required("net", _as_money),
    )


def _as_name(value: object) -> str:
    return parse_name(as_text(value))


def _as_spelling(value: object) -> tuple[str, str]:
    names = list_of(_as_name)(value)
    if len(names) != 2:
        raise InvalidContent(f"{quoted(value)} should be two names")
    return names[0], names[1]


def _as_phone(value: object) -> str:
    return parse_phone(value if isinstance(value, str) else as_text(value))


def _as_card(value: object) -> Card:
    if card := _CARDS.get(as_text(value).upper()):
        return card
    raise InvalidContent(f"{quoted(value)} is not a card")


def _as_bet(value: object) -> int:
    bet = as_count(value)
    if not 1 <= bet <= _MAX_MONEY:
        raise InvalidContent(f"{bet} is not a possible bet")
    return bet


def _as_money(value: object) -> float:
    if isinstance(value, str) and re.fullmatch(r" *[-+]?[0-9]+(\.[05])? *", value):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InvalidContent(f"{quoted(value)} should be a number")
    if not abs(value) <= _MAX_MONEY or value % 0.5:
        raise InvalidContent(f"{value} should be whole or half ZimDolla, up to 10^15")
    return float(value)


PLAYER_FILES = FileKind(
    _parse_player,
    "Repair it in an editor, or move it away and register again.",
    format=1,
    shared=True,
)


# The days of a player who has left, which may have been won. Not .toml: netzero 1.0.0 takes every
# such file at a table for a player.
LEFT_SUFFIX = ".left"
LEFT_FILES = FileKind(
    lambda fields: fields.required("days", list_of(as_day)),
    "Repair it in an editor, or delete it to forget that player's days.",
    format=1,
    shared=True,
)
