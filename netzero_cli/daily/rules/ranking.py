"""Who wins the showdown, and why."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from netzero_cli.cards import Cards, values_of

# What separates two hands, in the order of a Strength's parts; "shared" if nothing does.
DecidedBy = Literal["distance", "sign", "cards", "high_card", "shared"]

Strength = tuple[int, bool, int, int]


def strength(values: Sequence[int]) -> Strength:
    """Return a key to compare hands by, where the greater key wins."""
    total, highest = sum(values), max(values)
    # Red cards are negative, so a hand with no black card gets a high card of 0.
    return -abs(total), total > 0, len(values), highest if highest > 0 else 0


class Result(NamedTuple):
    """The showdown. Hands, totals and places are in seat order; the player is seat 0."""

    hands: tuple[Cards, ...]
    totals: tuple[int, ...]
    places: tuple[int, ...]

    @property
    def place(self) -> int:
        return self.places[0]

    @property
    def won(self) -> bool:
        return self.place == 1

    @property
    def pure(self) -> bool:
        return self.totals[0] == 0

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]

    @property
    def ranked_seats(self) -> list[int]:
        return sorted(range(len(self.places)), key=self.places.__getitem__)

    @property
    def decided_by(self) -> DecidedBy:
        """Return the rule that separated the two best hands."""
        first, second = (strength(values_of(self.hands[seat])) for seat in self.ranked_seats[:2])
        criteria: tuple[DecidedBy, ...] = get_args(DecidedBy)
        parts = zip(criteria, first, second, strict=False)
        return next((criterion for criterion, a, b in parts if a != b), "shared")


def showdown(hands: tuple[Cards, ...]) -> Result:
    values = list(map(values_of, hands))
    strengths = list(map(strength, values))
    best_first = sorted(strengths, reverse=True)
    places = tuple([1 + best_first.index(each) for each in strengths])
    return Result(hands, tuple(map(sum, values)), places)
