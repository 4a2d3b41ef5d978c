"""One hand, from the deal to the payout.

Money is a float of ZimDolla. Every amount is a multiple of a half, which floats hold exactly.
"""

from typing import Literal, NamedTuple

from netzero_cli.blackjack.rules.cards import (
    ACE,
    DEALER_STANDS_ON,
    TARGET,
    Shoe,
    compare,
    is_natural,
    total,
)
from netzero_cli.cards import Cards

HandPhase = Literal["insurance", "playing", "settled"]
Outcome = Literal["natural", "win", "tie", "lose", "bust"]

_PAYOUTS = {"natural": 1.5, "win": 1.0, "tie": 0.0, "lose": -1.0, "bust": -1.0}
INSURANCE_PAYOUT = 2


class Hand(NamedTuple):
    """One hand, in play or settled."""

    bet: int
    cards: Cards
    dealer: Cards  # only those that are face up
    phase: HandPhase
    doubled: bool = False
    insured: bool = False

    @property
    def seen(self) -> Cards:
        return self.cards + self.dealer

    @property
    def insurance(self) -> float:
        return self.bet / 2 if self.insured else 0.0

    @property
    def stake(self) -> int:
        return 2 * self.bet if self.doubled else self.bet

    @property
    def at_risk(self) -> float:
        return self.stake + self.insurance

    @property
    def settled(self) -> bool:
        return self.phase == "settled"

    @property
    def outcome(self) -> Outcome:
        """Return how the hand ended. This and the amounts below need a settled hand."""
        if total(self.cards) > TARGET:
            return "bust"
        ahead = compare(total(self.cards), total(self.dealer))
        if ahead > 0:
            return "natural" if is_natural(self.cards) else "win"
        return "lose" if ahead else "tie"

    @property
    def stake_net(self) -> float:
        return self.stake * _PAYOUTS[self.outcome]

    @property
    def insurance_net(self) -> float:
        return self.insurance * (INSURANCE_PAYOUT if is_natural(self.dealer) else -1)

    @property
    def net(self) -> float:
        return self.stake_net + self.insurance_net


class Dealer:
    """The dealer, who deals and plays out a hand. `Player` checks that each move is legal."""

    def __init__(self, shoe: Shoe, *, contests_naturals: bool) -> None:
        self._shoe = shoe
        self._contests_naturals = contests_naturals

    def deal(self, bet: int, balance: float) -> Hand:
        seen: Cards = ()
        for _ in range(3):
            seen += (self._shoe.draw(seen),)
        hand = Hand(bet, seen[:2], seen[2:], "insurance")
        if hand.dealer[0].value == ACE and hand._replace(insured=True).at_risk <= balance:
            return hand
        return self.check(hand, insured=False)

    def check(self, hand: Hand, *, insured: bool) -> Hand:
        hand = hand._replace(insured=insured, phase="playing")
        if hole := self._shoe.check(hand.seen, hand.dealer[0]):
            return hand._replace(dealer=(*hand.dealer, hole), phase="settled")
        if is_natural(hand.cards):
            return self._finish(hand, plays_on=self._contests_naturals)
        return hand

    def hit(self, hand: Hand) -> Hand:
        hand = hand._replace(cards=(*hand.cards, self._shoe.hit(hand.seen, hand.dealer[0])))
        return self.stand(hand) if hand.doubled or total(hand.cards) >= TARGET else hand

    def double(self, hand: Hand) -> Hand:
        return self.hit(hand._replace(doubled=True))

    def stand(self, hand: Hand) -> Hand:
        return self._finish(hand, plays_on=total(hand.cards) <= TARGET)

    def _finish(self, hand: Hand, *, plays_on: bool) -> Hand:
        dealer = (*hand.dealer, self._shoe.hole(hand.seen, hand.dealer[0]))
        while plays_on and total(dealer) < DEALER_STANDS_ON:
            dealer += (self._shoe.draw(hand.cards + dealer),)
        return hand._replace(dealer=dealer, phase="settled")
