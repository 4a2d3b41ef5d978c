"""The cards of blackjack: what they add up to, and the shoe that deals them."""

from collections.abc import Callable, Sequence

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
    """Return the total, and whether it is soft, which means that one ace counts as 11."""
    hard = sum(values)
    soft = ACE in values and hard + 10 <= TARGET
    return hard + 10 if soft else hard, soft


def total(cards: Cards) -> int:
    return score(values_of(cards))[0]


def is_natural(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards) == TARGET


def natural_partner(up_value: int) -> int | None:
    """Return the value of the face-down card that would give the dealer a natural, if any would."""
    return {ACE: TEN, TEN: ACE}.get(up_value)


def compare(player_total: int, dealer_total: int) -> int:
    """Return 1 if a player who has not bust wins, 0 for a tie, and -1 for a loss."""
    if dealer_total > TARGET or player_total > dealer_total:
        return 1
    return 0 if player_total == dealer_total else -1


def cards_left(seen: Cards) -> list[Card]:
    left = list(DECK * DECKS)
    for card in seen:
        left.remove(card)
    return left


class Shoe:
    """The six decks. `pick` chooses one card at random from a list.

    Each card is picked only when it is turned over, so no file holds a hidden card.
    """

    def __init__(self, pick: Callable[[Sequence[Card]], Card]) -> None:
        self._pick = pick

    def draw(self, seen: Cards) -> Card:
        """Pick the next card, when no card lies face down or nothing is known about that card."""
        return self._pick(cards_left(seen))

    def check(self, seen: Cards, up: Card) -> Card | None:
        """Look at the dealer's face-down card, and return it only if it makes a natural."""
        hole = self._pick(cards_left(seen))
        return hole if hole.value == natural_partner(up.value) else None

    def hole(self, seen: Cards, up: Card) -> Card:
        """Pick the dealer's face-down card, which is already known not to make a natural."""
        partner = natural_partner(up.value)
        return self._pick([card for card in cards_left(seen) if card.value != partner])

    def hit(self, seen: Cards, up: Card) -> Card:
        """Pick the player's next card, after the dealer has checked for a natural.

        A value that cannot be lying face down is a little likelier to come here. To get exactly
        the odds of a real shoe, we set a possible face-down card aside for this one pick.
        """
        return self.draw((*seen, self.hole(seen, up)))
