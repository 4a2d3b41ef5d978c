"""The planner, which makes the player's later moves when the coach plays a sampled table.

It is given only the player's hand and the face-up card, so it cannot choose by a hidden card.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from operator import mul

from netzero_cli.daily.rules.ranking import Strength, strength
from netzero_cli.daily.rules.working_table import DRAWS, STANDS

_HIGHEST_VALUE = 10
_HAND_SIZES = range(2, 6)


class Planner:
    """Chooses the player's later moves quickly, by how often each final hand wins."""

    def __init__(self, to_beat: Iterable[Strength], unseen: Sequence[int]) -> None:
        """Learn from samples of the final hand `to_beat`, and from the values still `unseen`."""
        counts = sorted(Counter(unseen).items())
        self._values = [value for value, _ in counts]
        self._chances = [count / len(unseen) for _, count in counts]
        rivals = sorted(map(_before_high_card, to_beat))
        self._worth = {size: _worth_by_total(rivals, size) for size in _HAND_SIZES}
        self._worths_with_a_card = cache(self._list_worths_with_a_card)
        self._best_swaps = cache(self._list_best_swaps)
        self._draw_worth = cache(self._average_after_drawing)
        self._prospect = cache(self._average_with_a_move_left)
        self._draw_prospect = cache(self._average_prospect_after_drawing)

    def last_move(self, hand: list[int], face_up: int) -> int:
        """Choose the last move: the one that leaves the hand which wins most often."""
        total, worth = sum(hand), self._worth[len(hand)]
        choice, best = DRAWS, self._draw_worth(total, len(hand))
        if worth[total] >= best:
            choice, best = STANDS, worth[total]
        for position, value in enumerate(hand):
            if worth[total - value + face_up] > best:
                choice, best = position, worth[total - value + face_up]
        return choice

    def middle_move(self, hand: list[int], face_up: int) -> int:
        """Choose the second move: the one that leaves the best prospects for the last."""
        values = sorted(hand)  # one cache entry for all orders
        choice, best = DRAWS, self._draw_prospect(*values)
        if (prospect := self._prospect(*values)) > best:
            choice, best = STANDS, prospect
        for position in range(len(hand)):
            swapped = hand.copy()
            swapped[position] = face_up
            if (prospect := self._prospect(*sorted(swapped))) > best:
                choice, best = position, prospect
        return choice

    def _list_worths_with_a_card(self, total: int, size: int) -> list[float]:
        """List how often a hand of `size` cards wins, for each unseen value added to `total`."""
        worth = self._worth[size]
        return [worth[total + value] for value in self._values]

    def _average(self, by_value: Iterable[float]) -> float:
        return float(sum(map(mul, self._chances, by_value)))

    def _average_after_drawing(self, total: int, size: int) -> float:
        return self._average(self._worths_with_a_card(total, size + 1))

    def _average_with_a_move_left(self, *hand: int) -> float:
        """Average the hand's best last move over the cards that may then lie face up."""
        total, size = sum(hand), len(hand)
        without_swap = max(self._worth[size][total], self._draw_worth(total, size))
        best = [without_swap] * len(self._values)
        for value in set(hand):
            for position, worth in self._best_swaps(total - value, size):
                if worth <= without_swap:
                    break
                if worth > best[position]:
                    best[position] = worth
        return self._average(best)

    def _list_best_swaps(self, kept: int, size: int) -> list[tuple[int, float]]:
        """List each face-up value's position and worth, best first, so a search can stop early."""
        return sorted(enumerate(self._worths_with_a_card(kept, size)), key=lambda each: -each[1])

    def _average_prospect_after_drawing(self, *hand: int) -> float:
        return self._average([self._prospect(*sorted((*hand, value))) for value in self._values])


def _worth_by_total(rivals: Sequence[tuple[int, ...]], size: int) -> dict[int, float]:
    """Work out how often each total wins with `size` cards, taking the high card as a coin toss."""
    worths = {}
    for total in range(-_HIGHEST_VALUE * size, _HIGHEST_VALUE * size + 1):
        any_such_hand = [total] + [0] * (size - 1)
        rank = _before_high_card(strength(any_such_hand))
        worths[total] = (bisect_left(rivals, rank) + bisect_right(rivals, rank)) / 2 / len(rivals)
    return worths


def _before_high_card(hand: Strength) -> tuple[int, ...]:
    return hand[:-1]
