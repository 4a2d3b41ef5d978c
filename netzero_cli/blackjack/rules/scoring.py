"""The cards of blackjack and what they add up to."""

from collections.abc import Sequence

from netzero_cli.cards import PIP_RANKS, SUITS, Card, Cards, values_of

ACE = 1
TEN = 10
TARGET = 21
DEALER_STANDS_ON = 17  # soft or hard
DECKS = 6

DECK = tuple(
    Card(rank, suit, min(pips, TEN))
    for suit in SUITS
    for pips, rank in enumerate((*PIP_RANKS, "J", "Q", "K"), start=1)
)


def score(values: Sequence[int]) -> tuple[int, bool]:
    """The total, and whether it is soft: with an ace counted as 11. Only one ace ever can be."""
    hard = sum(values)
    soft = ACE in values and hard + 10 <= TARGET
    return hard + 10 if soft else hard, soft


def total(cards: Cards) -> int:
    return score(values_of(cards))[0]


def is_natural(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards) == TARGET


def natural_partner(up_value: int) -> int | None:
    """The value that would give the dealer a natural, if any would."""
    return {ACE: TEN, TEN: ACE}.get(up_value)


def compare(player_total: int, dealer_total: int) -> int:
    """1, 0 or -1 as a player who has not bust wins, ties or loses."""
    if dealer_total > TARGET or player_total > dealer_total:
        return 1
    return 0 if player_total == dealer_total else -1


def cards_left(seen: Cards) -> list[Card]:
    left = list(DECK * DECKS)
    for card in seen:
        left.remove(card)
    return left
