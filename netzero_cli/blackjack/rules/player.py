"""A player: their money, their hand, and what they may do next."""

from datetime import date
from typing import NamedTuple

from netzero_cli.blackjack.rules.hand import Dealer, Hand
from netzero_cli.errors import HandInPlay, IllegalMove, InsufficientFunds, NoBet, NoHand, Refusal

STARTING_BALANCE = 1000
ACTIONS = ("bet", "deal", "leave", "insurance", "hit", "stand", "double")

# The boards need only a player's last two days of play; the rest allow for clocks that disagree.
_DAYS_KEPT = 7


class Day(NamedTuple):
    date: date
    name: str  # as it was that day, so that a later change of name cannot rewrite a winner
    net: float


class Player(NamedTuple):
    name: str
    phone: str | None = None
    balance: float = STARTING_BALANCE
    bet: int | None = None  # the standing stake
    hand: Hand | None = None  # in play, or else the last one
    days: tuple[Day, ...] = ()

    @property
    def phase(self) -> str:
        return self.hand.phase if self.hand and not self.hand.settled else "betting"

    @property
    def broke(self) -> bool:
        return self.balance < 1

    @property
    def gained(self) -> float:
        return self.balance - STARTING_BALANCE

    @property
    def actions(self) -> list[str]:
        return [action for action in ACTIONS if self._may(action)]

    def net_on(self, day: date) -> float:
        return sum(played.net for played in self.days if played.date == day)

    def require_hand(self) -> Hand:
        if self.hand is None or self.hand.settled:
            raise NoHand("No hand is in play.")
        return self.hand

    def require_no_hand(self) -> None:
        if self.phase != "betting":
            raise HandInPlay("A hand is in play; it must be finished first.")

    def require(self, action: str) -> None:
        """Refuse an action that is not open. This serves both "may I?" and "do it"."""
        if action in ("bet", "deal", "leave"):
            self._require_between_hands(action)
        else:
            self._require_in_hand(action, self.require_hand())

    def with_bet(self, amount: int) -> "Player":
        self.require("bet")
        if amount > self.balance:
            raise self._short_of(f"a bet of {amount:,}")
        return self._replace(bet=amount)

    def without_bet(self) -> "Player":
        self.require("leave")
        return self._replace(bet=None)

    def start_over(self, name: str, today: date) -> "Player":
        """Days that have closed are kept: their winners stand."""
        self.require_no_hand()
        return Player(name, self.phone, days=tuple(day for day in self.days if day.date < today))

    def play(self, move: str, dealer: Dealer, today: date) -> "Player":
        """After `deal`, `insurance yes`, `insurance no`, `hit`, `stand` or `double`."""
        action, _, answer = move.partition(" ")
        self.require(action)
        if action == "deal":
            assert self.bet
            hand = dealer.deal(self.bet, self.balance)
        elif action == "insurance":
            hand = dealer.check(self.require_hand(), insured=answer == "yes")
        else:
            play = {"hit": dealer.hit, "stand": dealer.stand, "double": dealer.double}[action]
            hand = play(self.require_hand())
        return self._paid(hand, today) if hand.settled else self._replace(hand=hand)

    def _paid(self, hand: Hand, today: date) -> "Player":
        other_days = [day for day in self.days if day.date != today]
        this_day = Day(today, self.name, self.net_on(today) + hand.net)
        days = sorted([*other_days, this_day][-_DAYS_KEPT:])
        return self._replace(hand=hand, balance=self.balance + hand.net, days=tuple(days))

    def _may(self, action: str) -> bool:
        try:
            self.require(action)
        except Refusal:
            return False
        return True

    def _require_in_hand(self, action: str, hand: Hand) -> None:
        if hand.phase == "insurance" and action != "insurance":
            raise IllegalMove("Insurance is to be answered first.")
        if hand.phase != "insurance" and action == "insurance":
            raise IllegalMove("Insurance is not on offer.")
        if action == "double" and len(hand.cards) > 2:
            raise IllegalMove("You can double only on your first two cards.")
        if action == "double" and hand._replace(doubled=True).at_risk > self.balance:
            raise self._short_of("doubling")

    def _require_between_hands(self, action: str) -> None:
        self.require_no_hand()
        if action != "leave" and self.broke:
            raise self._short_of("the smallest bet")
        if action == "deal" and self.bet is None:
            raise NoBet("You have no bet on the table.")
        if action == "deal" and self.bet and self.bet > self.balance:
            raise self._short_of(f"your bet of {self.bet:,}")

    def _short_of(self, what: str) -> Refusal:
        return InsufficientFunds(f"Your {money(self.balance)} ZimDolla do not cover {what}.")


def money(amount: float) -> str:
    return f"{amount:,.1f}".removesuffix(".0")


def whole_if_possible(amount: float) -> float:
    """For files and JSON, where 25.0 should read 25."""
    return int(amount) if amount == int(amount) else amount
