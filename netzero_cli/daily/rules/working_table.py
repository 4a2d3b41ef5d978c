"""The cards on a table, and how drawing, swapping and a Shift move them."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from netzero_cli.daily.rules.seeding import shuffled

T = TypeVar("T")

# A seat's choice is the position of the card it swaps, or one of these.
STANDS = -1
DRAWS = -2


class WorkingTable(Generic[T]):
    """A table that changes in place. It holds cards for the game, and values for the coach."""

    __slots__ = ("discards", "face_up", "hands", "pile", "refill_rolls")

    def __init__(
        self,
        hands: Iterable[Iterable[T]],
        face_up: T,
        pile: Iterable[T],
        discards: Iterable[T],
        refill_rolls: Iterator[float],
    ) -> None:
        self.hands = list(map(list, hands))
        self.face_up = face_up
        self.pile = list(pile)  # its top is the end
        self.discards = list(discards)
        self.refill_rolls = refill_rolls

    def copy(self) -> "WorkingTable[T]":
        return WorkingTable(self.hands, self.face_up, self.pile, self.discards, self.refill_rolls)

    def apply(self, seat: int, choice: int) -> None:
        hand = self.hands[seat]
        if choice >= 0:
            hand[choice], self.face_up = self.face_up, hand[choice]
        elif choice == DRAWS:
            hand.append(self._take())

    def shift(self) -> None:
        """Replace every hand, seat by seat, and then the face-up card."""
        for hand in self.hands:
            self.discards += hand
            hand[:] = [self._take() for _ in hand]
        self.discards.append(self.face_up)
        self.face_up = self._take()

    def _take(self) -> T:
        if not self.pile:
            self.pile, self.discards = shuffled(self.discards, self.refill_rolls), []
        return self.pile.pop()
