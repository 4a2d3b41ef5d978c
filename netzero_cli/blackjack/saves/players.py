"""A blackjack player's file. Others may have written it, so every field is checked."""

import re
from collections import Counter
from typing import get_args

from netzero_cli.blackjack.rules.cards import ACE, DECK, DECKS, TARGET, total
from netzero_cli.blackjack.rules.hand import Hand, HandPhase
from netzero_cli.blackjack.rules.parsing import parse_name, parse_phone
from netzero_cli.blackjack.rules.player import MAX_MONEY, Day, Player, whole_if_possible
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

_CARDS = {str(card): card for card in DECK}


def _dump_player(player: Player) -> Document:
    # Save `phase` too, so that a truncated file with no hand is rejected.
    return {
        "name": player.name,
        "phone": player.phone,
        "restarts": player.restarts or None,
        "hands": player.hands or None,
        "own_settings": player.own_settings or None,
        "balance": whole_if_possible(player.balance),
        "bet": player.bet,
        "phase": player.phase,
        "days": list(map(_dump_day, player.days)),
        "hand": _dump_hand(player.hand) if player.hand else None,
    }


def _dump_hand(hand: Hand) -> Document:
    return {
        "bet": hand.bet,
        "cards": list(map(str, hand.cards)),
        "dealer": list(map(str, hand.dealer)),
        "phase": hand.phase,
        "doubled": hand.doubled,
        "insured": hand.insured,
    }


def _dump_day(day: Day) -> Document:
    return {"date": day.date, "name": day.name, "net": whole_if_possible(day.net)}


def _parse_player(fields: Fields) -> Player:
    # An older file may hold a name in a plainer form, and its real one in `spellings`.
    spellings = dict(fields.optional("spellings", list_of(_as_spelling)) or ())
    name, days = fields.required("name", _as_name), _parse_days(fields)
    player = Player(
        name=spellings.get(name, name),
        phone=fields.optional("phone", _as_phone),
        balance=fields.required("balance", _as_money),
        bet=fields.optional("bet", as_bet),
        hand=fields.table("hand", _parse_hand),
        days=tuple(sorted(day._replace(name=spellings.get(day.name, day.name)) for day in days)),
        restarts=fields.optional("restarts", as_count) or 0,
        hands=fields.optional("hands", as_count) or 0,
        own_settings=fields.optional("own_settings", as_flag) or False,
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
    return player


def _parse_hand(fields: Fields) -> Hand:
    hand = Hand(
        bet=fields.required("bet", as_bet),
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


def _parse_days(fields: Fields) -> tuple[Day, ...]:
    return tuple(fields.tables("days", _parse_day, by="date"))


def _parse_day(fields: Fields) -> Day:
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


def as_bet(value: object) -> int:
    bet = as_count(value)
    if not 1 <= bet <= MAX_MONEY:
        raise InvalidContent(f"{bet} is not a possible bet")
    return bet


def _as_money(value: object) -> float:
    if isinstance(value, str) and re.fullmatch(r" *[-+]?[0-9]+(\.[05])? *", value):
        value = float(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InvalidContent(f"{quoted(value)} should be a number")
    if not abs(value) <= MAX_MONEY or value % 0.5:
        raise InvalidContent(f"{value} should be whole or half ZimDolla, up to 10^15")
    return float(value)


PLAYER_FILES = FileKind(
    _parse_player,
    _dump_player,
    "Repair it in an editor, or move it away and register again.",
    format=1,
    shared=True,
)


# The days of a player who has left are kept, as they may have won some of them.
LEFT_SUFFIX = ".left"
LEFT_FILES = FileKind(
    _parse_days,
    lambda days: {"days": list(map(_dump_day, days))},
    "Repair it in an editor, or delete it to forget that player's days.",
    format=1,
    shared=True,
)
