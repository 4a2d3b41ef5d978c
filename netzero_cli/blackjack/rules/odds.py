"""The exact expected return of each legal move, for the cards actually dealt.

No choice depends on the dealer's face-down card, so we treat it as drawn after the player's cards.
Each sum here covers only the ways a hand can go in which the dealer has no natural. `returns` then
divides by the chance of no natural, because the player already knows that there is none.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import perm
from operator import mul
from typing import NamedTuple

from netzero_cli.blackjack.rules.cards import (
    DEALER_STANDS_ON,
    TARGET,
    TEN,
    cards_left,
    compare,
    natural_partner,
    score,
)
from netzero_cli.blackjack.rules.hand import INSURANCE_PAYOUT
from netzero_cli.blackjack.rules.player import MoveInHand, Player
from netzero_cli.cards import values_of

Values = tuple[int, ...]  # sorted, so that all orders of the same cards share a cache entry

_VALUES = range(1, TEN + 1)


class Return(NamedTuple):
    """What a move wins or loses on average."""

    move: MoveInHand
    ev: float  # per unit of the first bet


def returns(player: Player) -> list[Return]:
    """Work out the expected return of each legal move, best first."""
    hand = player.require_hand()
    shoe = Counter(values_of(cards_left(hand.seen)))
    if player.phase == "insurance":
        natural = shoe[TEN] / shoe.total()
        side_bet = (INSURANCE_PAYOUT * natural - (1 - natural)) / 2
        options = [Return("insurance no", 0.0), Return("insurance yes", side_bet)]
    else:
        analysis = _Analysis(values_of(hand.cards), hand.dealer[0].value, shoe)
        ways = {"hit": analysis.hit, "stand": analysis.stand, "double": analysis.double}
        known = analysis.no_natural(())
        options = [Return(move, ways[move](()) / known) for move in player.moves]
    return sorted(options, key=lambda option: -option.ev)


class _Analysis:
    """The calculations for one hand. `drawn` always means the extra cards that the player took."""

    def __init__(self, held: Sequence[int], up: int, shoe: Counter[int]) -> None:
        self._held = tuple(held)
        self._shoe = shoe
        self._size = shoe.total()
        self._partner = natural_partner(up)
        # The dealer's finishes that do not bust, highest first, so that a total can stop at the
        # first one that it beats.
        finishes = ((score((up, *draw))[0], draw, n) for draw, n in _dealer_draws(up).items())
        self._finishes = sorted((each for each in finishes if each[0] <= TARGET), reverse=True)
        self._copies = {v: [draw.count(v) for _, draw, _ in self._finishes] for v in _VALUES}
        self._kept_ways = cache(lambda drawn: list(self._ways(drawn)))
        self._thinning = cache(self._list_thinning)
        self._shortfalls = cache(self._list_shortfalls)
        self._best = cache(self._play_perfectly)

    def no_natural(self, drawn: Values) -> float:
        return 1 - self._chance(self._partner, drawn) if self._partner else 1.0

    def stand(self, drawn: Values) -> float:
        total, _ = score(self._held + drawn)
        if total > TARGET:
            return -self.no_natural(drawn)
        # All totals below the dealer's lowest finish have the same return.
        shortfalls = self._shortfalls(max(total, DEALER_STANDS_ON - 1), self._size - len(drawn))
        return self.no_natural(drawn) - float(sum(map(mul, shortfalls, self._ways(drawn))))

    def hit(self, drawn: Values) -> float:
        return sum(chance * self._best(after) for chance, after in self._next_cards(drawn))

    def double(self, drawn: Values) -> float:
        return 2 * sum(chance * self.stand(after) for chance, after in self._next_cards(drawn))

    def _play_perfectly(self, drawn: Values) -> float:
        # With six decks these shortcuts change no value, and they save most of the work.
        total, soft = score(self._held + drawn)
        if total >= (19 if soft else 17):
            return self.stand(drawn)
        return self.hit(drawn) if total <= 11 else max(self.hit(drawn), self.stand(drawn))

    def _next_cards(self, drawn: Values) -> list[tuple[float, Values]]:
        chances = ((self._chance(value, drawn), value) for value in _VALUES)
        return [(chance, tuple(sorted((*drawn, value)))) for chance, value in chances if chance]

    def _chance(self, value: int, drawn: Values) -> float:
        return (self._shoe[value] - drawn.count(value)) / (self._size - len(drawn))

    def _ways(self, drawn: Values) -> Iterable[float]:
        """Count, for each way the dealer can finish, the ways to draw its cards from the shoe."""
        if drawn:
            *before, value = drawn
            thinning = self._thinning(value, self._shoe[value] - before.count(value))
            return map(mul, self._kept_ways(tuple(before)), thinning)
        ways = [float(orders) for _, _, orders in self._finishes]
        for value, copies in self._copies.items():
            ways = [way * perm(self._shoe[value], n) for way, n in zip(ways, copies, strict=True)]
        return ways

    def _list_thinning(self, value: int, left: int) -> list[float]:
        """List the share of each finish's ways that remain if one of `left` such cards is gone."""
        return [(left - copies) / left for copies in self._copies[value]]

    def _list_shortfalls(self, total: int, shoe_size: int) -> list[float]:
        """List how far each finish falls short of a win, times the chance of one way to draw it."""
        one_way = [1 / perm(shoe_size, cards) for cards in range(DEALER_STANDS_ON)]
        lost = [1 - compare(total, dealer) for dealer in range(TARGET + 1)]
        return [
            lost[dealer] * one_way[len(draw)] for dealer, draw, _ in self._finishes if lost[dealer]
        ]


def _dealer_draws(up: int) -> Counter[Values]:
    """Count the orders in which each set of cards can finish the dealer's hand, except naturals."""
    finished: Counter[Values] = Counter()
    drawing = Counter[Values]((value,) for value in _VALUES if value != natural_partner(up))
    while drawing:
        current, drawing = drawing, Counter()
        for draw, orders in current.items():
            if score((up, *draw))[0] >= DEALER_STANDS_ON:
                finished[draw] += orders
            else:
                for value in _VALUES:
                    drawing[tuple(sorted((*draw, value)))] += orders
    return finished
