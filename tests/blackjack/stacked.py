"""Blackjack cards of a test's choosing."""

from netzero_cli.blackjack.rules.cards import DECK, is_natural
from netzero_cli.blackjack.rules.hand import Hand
from netzero_cli.blackjack.rules.player import Player

_BY_NAME = {str(card): card for card in DECK}


def cards(ranks):
    return tuple(_BY_NAME[f"{rank}S"] for rank in ranks.split())


def holding(ranks, up):
    """Make a player who is in the middle of a hand."""
    return Player("Ada", hand=Hand(1, cards(ranks), cards(up), "playing"))


class StackedShoe:
    """The player's cards in order, and the dealer's: face up, face down, then any drawn."""

    def __init__(self, player, dealer):
        player, dealer = cards(player), cards(dealer)
        self._hole = dealer[1]
        self._hits = iter(player[2:])
        self._draws = iter([*player[:2], dealer[0], *dealer[2:]])

    def draw(self, seen):
        return next(self._draws)

    def check(self, seen, up):
        return self._hole if is_natural((up, self._hole)) else None

    def hole(self, seen, up):
        return self._hole

    def hit(self, seen, up):
        return next(self._hits)
