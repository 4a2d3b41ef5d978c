"""A player: their money, their hand, and what they may do next."""

from datetime import date
from typing import Literal, NamedTuple, get_args

from netzero_cli.blackjack.rules.hand import Dealer, Hand
from netzero_cli.errors import HandInPlay, IllegalMove, InsufficientFunds, NoBet, NoHand, Refusal

STARTING_BALANCE = 1000
MAX_MONEY = 10**15  # a float holds every multiple of 0.5 exactly, up to four times this

Phase = Literal["betting", "insurance", "playing"]
Action = Literal["bet", "deal", "leave", "insurance", "hit", "stand", "double"]  # the commands
MoveInHand = Literal["insurance yes", "insurance no", "hit", "stand", "double"]
Move = Literal["deal", MoveInHand]
Stake = int | Literal["all", "half"]

DAYS_KEPT = 7  # enough for the week's board, and few enough that a file does not grow


class Day(NamedTuple):
    """What a player won or lost on one of the table's days."""

    date: date
    name: str  # as it was that day, so that a later change of name cannot rewrite a winner
    net: float


class Player(NamedTuple):
    """A registered player. Each action returns a new Player."""

    name: str
    phone: str | None = None
    balance: float = STARTING_BALANCE
    bet: int | None = None  # the stake for the next hands
    hand: Hand | None = None  # in play, or else the last one
    days: tuple[Day, ...] = ()
    restarts: int = 0  # how often they have started over
    hands: int = 0  # settled since they last started over
    own_settings: bool = False  # they have played under settings that only table.toml records

    @property
    def phase(self) -> Phase:
        return self.hand.phase if self.hand and self.hand.phase != "settled" else "betting"

    @property
    def broke(self) -> bool:
        return self.balance < 1

    @property
    def gained(self) -> float:
        return self.balance - STARTING_BALANCE

    @property
    def actions(self) -> list[Action]:
        """List the commands that are legal now."""
        return [action for action in get_args(Action) if self._may(action)]

    @property
    def moves(self) -> list[MoveInHand]:
        """List the moves that are legal in the hand in play."""
        return [move for move in get_args(MoveInHand) if self._may(action_of(move))]

    def net_on(self, day: date) -> float:
        return sum(played.net for played in self.days if played.date == day)

    def require_hand(self) -> Hand:
        if self.hand is None or self.hand.settled:
            raise NoHand("No hand is in play.")
        return self.hand

    def require_no_hand(self) -> None:
        if self.phase != "betting":
            raise HandInPlay("A hand is in play; it must be finished first.")

    def require(self, action: Action) -> None:
        """Raise a Refusal unless the action is legal now."""
        if action in ("bet", "deal", "leave"):
            self._require_between_hands(action)
        else:
            self._require_in_hand(action, self.require_hand())

    def with_bet(self, stake: Stake, max_bet: int | None = None) -> "Player":
        self.require("bet")
        if isinstance(stake, int):
            amount = stake
        else:
            amount = int(self.balance / (2 if stake == "half" else 1))
            amount = min(amount, max_bet or amount)
        if max_bet and amount > max_bet:
            raise IllegalMove(f"The largest bet at this table is {max_bet:,}.")
        if amount == 0:
            raise InsufficientFunds(f"Half of your {money(self.balance)} ZimDolla is less than 1.")
        if amount > self.balance:
            raise self._short_of(f"a bet of {amount:,}")
        return self._replace(bet=amount)

    def without_bet(self) -> "Player":
        self.require("leave")
        return self._replace(bet=None)

    def start_over(self, name: str, today: date) -> "Player":
        """Return a fresh player. Closed days are kept, so that their winners do not change."""
        self.require_no_hand()
        fresh = Player(name, self.phone, own_settings=self.own_settings)
        return fresh._replace(days=self.closed_days(today), restarts=self.restarts + 1)

    def closed_days(self, today: date) -> tuple[Day, ...]:
        return tuple(day for day in self.days if day.date < today)

    def play(self, move: Move, dealer: Dealer, today: date) -> "Player":
        """Return the player after a move, paid or charged if it settles the hand."""
        self.require(action_of(move))
        match move:
            case "deal":
                assert self.bet
                hand = dealer.deal(self.bet, self.balance)
            case "insurance yes":
                hand = dealer.check(self.require_hand(), insured=True)
            case "insurance no":
                hand = dealer.check(self.require_hand(), insured=False)
            case "hit":
                hand = dealer.hit(self.require_hand())
            case "stand":
                hand = dealer.stand(self.require_hand())
            case "double":
                hand = dealer.double(self.require_hand())
        return self._paid(hand, today) if hand.settled else self._replace(hand=hand)

    def _paid(self, hand: Hand, today: date) -> "Player":
        other_days = [day for day in self.days if day.date != today]
        this_day = Day(today, self.name, self.net_on(today) + hand.net)
        days = sorted([*other_days, this_day][-DAYS_KEPT:])
        return self._replace(
            hand=hand, balance=self.balance + hand.net, days=tuple(days), hands=self.hands + 1
        )

    def _may(self, action: Action) -> bool:
        try:
            self.require(action)
        except Refusal:
            return False
        return True

    def _require_in_hand(self, action: Action, hand: Hand) -> None:
        if hand.phase == "insurance" and action != "insurance":
            raise IllegalMove("Insurance is to be answered first.")
        if hand.phase != "insurance" and action == "insurance":
            raise IllegalMove("Insurance is not on offer.")
        if action == "double" and len(hand.cards) > 2:
            raise IllegalMove("You can double only on your first two cards.")
        if action == "double" and hand._replace(doubled=True).at_risk > self.balance:
            raise self._short_of("doubling")

    def _require_between_hands(self, action: Action) -> None:
        self.require_no_hand()
        if action != "leave" and self.broke:
            raise self._short_of("the smallest bet")
        if action != "deal":
            return
        if self.bet is None:
            raise NoBet("You have no bet on the table.")
        if self.bet > self.balance:
            raise self._short_of(f"your bet of {self.bet:,}")

    def _short_of(self, what: str) -> Refusal:
        return InsufficientFunds(f"Your {money(self.balance)} ZimDolla do not cover {what}.")


def action_of(move: Move) -> Action:
    return "insurance" if move == "insurance yes" or move == "insurance no" else move


def money(amount: float) -> str:
    return f"{amount:,.1f}".removesuffix(".0")


def whole_if_possible(amount: float) -> float:
    """Turn a whole amount into an int, so that files and JSON show 25 and not 25.0."""
    return int(amount) if amount == int(amount) else amount
