"""Dealing cards. Each is picked only when it is turned over, so no file holds a hidden card."""

from collections.abc import Callable, Sequence

from netzero_cli.blackjack.rules.scoring import cards_left, natural_partner
from netzero_cli.cards import Card, Cards


class Shoe:
    """The six decks. `pick` chooses one card at random from a list."""

    def __init__(self, pick: Callable[[Sequence[Card]], Card]) -> None:
        self._pick = pick

    def draw(self, seen: Cards) -> Card:
        """The next card, when no card lies face down or nothing is known about it."""
        return self._pick(cards_left(seen))

    def check(self, seen: Cards, up: Card) -> Card | None:
        """The dealer's look at the face-down card, which is shown only if it makes a natural."""
        hole = self._pick(cards_left(seen))
        return hole if hole.value == natural_partner(up.value) else None

    def hole(self, seen: Cards, up: Card) -> Card:
        """The face-down card, once it is known to make no natural."""
        partner = natural_partner(up.value)
        return self._pick([card for card in cards_left(seen) if card.value != partner])

    def hit(self, seen: Cards, up: Card) -> Card:
        """The player's next card after the check.

        What the check ruled out for the face-down card is a little likelier to come here. Setting
        a stand-in aside, and then forgetting it, gives exactly a real shoe's odds.
        """
        return self.draw((*seen, self.hole(seen, up)))
