"""The measures on which two moves can be compared, and the one that best explains a hint."""

from collections.abc import Sequence
from functools import cached_property
from operator import mul, sub
from random import Random
from typing import Literal, NamedTuple

from netzero_cli.coach.engine.odds import Trials
from netzero_cli.coach.engine.playout import after_one_round, at_the_showdown, best_rival
from netzero_cli.coach.engine.significance import sign_test
from netzero_cli.daily.rules.moves import DRAW, Move
from netzero_cli.daily.rules.opponents import best_swap
from netzero_cli.daily.rules.ranking import decided_by, strength
from netzero_cli.daily.rules.table import choice_for
from netzero_cli.daily.rules.view import PLAYER, ROUNDS, View
from netzero_cli.daily.rules.working_table import WorkingTable

_SCENARIOS = 432
_MOST_LUCK = 0.005  # stricter than the usual 5%, because each of several measures could pass
_LEAST_DIFFERENCE = 0.05
_LEAST_WORTH = 0.01  # in chance of winning


class Measure(NamedTuple):
    """Something that may be true after a move.

    near: the player can get `within` this of zero next round, or in the last round ends there.
    more_cards: the player wins the showdown on the tie-break of holding more cards.
    behind: a hand that an opponent holds now beats the hand that the move leaves.
    gift: the card left face up would bring the next player `within` this of zero.
    """

    kind: Literal["near", "more_cards", "behind", "gift"]
    within: int = 0

    @property
    def is_good(self) -> bool:
        return self.kind in ("near", "more_cards")


class Difference(NamedTuple):
    """How often a measure is true after the move that it favours, and after the other move."""

    measure: Measure
    ours: float
    theirs: float


def best_difference(view: View, trials: Trials, move: Move, other: Move) -> Difference | None:
    """Return the measure that best explains what `move` has over `other`, or None if none does."""
    ours, theirs = _Outcomes(view, trials, move), _Outcomes(view, trials, other)
    early, with_a_draw = view.round < ROUNDS, DRAW in (move, other)
    measures = [Measure("gift", 1)]
    if early or with_a_draw:  # or the totals have said it. These are the rule of thumb's distances.
        measures += [Measure("near", within) for within in range(min(view.round + 1, ROUNDS))]
    if not with_a_draw:  # a draw leaves no known hand to compare
        measures.append(Measure("behind"))
    found = _most_telling(measures, ours, theirs)
    if found is None and move == DRAW:  # tried last, because it takes whole games to measure
        return _most_telling([Measure("more_cards")], ours, theirs)
    return found


def share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes)


class _Outcomes:
    """What follows from one move, scenario by scenario."""

    def __init__(self, view: View, trials: Trials, move: Move) -> None:
        self._view, self._trials, self._move = view, trials, move
        self._choice = choice_for(move, view.hand)
        self._scenarios = trials.scenarios[:_SCENARIOS]
        refill_rolls = iter(Random(0).random, None)  # afresh, so that asking again changes nothing
        for each in self._scenarios:
            each.table.refill_rolls = refill_rolls
        self._tables = [after_one_round(each, self._choice) for each in self._scenarios]

    @cached_property
    def wins(self) -> Sequence[float]:
        if self._view.round < ROUNDS:
            return self._trials.wins[self._move][:_SCENARIOS]
        # The hint averaged over the last draw. Here it is one card, the one that is measured.
        return [strength(table.hands[PLAYER]) >= best_rival(table) for table in self._tables]

    def where_true(self, measure: Measure) -> list[bool]:
        match measure.kind:
            case "near":
                return [distance <= measure.within for distance in self._distances]
            case "more_cards":
                planner = self._trials.planner
                ends = (at_the_showdown(each, self._choice, planner) for each in self._scenarios)
                return list(map(_is_won_on_more_cards, ends))
            case "behind":
                mine = strength(self._hand_left)
                return [best_rival(each.table) > mine for each in self._scenarios]
        left = (self._move.card or self._view.face_up).value
        next_hands = (each.table.hands[PLAYER + 1] for each in self._scenarios)
        return [abs(sum(hand)) > measure.within >= _nearest(hand, left) for hand in next_hands]

    @cached_property
    def _distances(self) -> list[int]:
        if self._view.round == ROUNDS:
            return [abs(sum(table.hands[PLAYER])) for table in self._tables]
        return [_nearest(table.hands[PLAYER], table.face_up) for table in self._tables]

    @property
    def _hand_left(self) -> list[int]:
        """The player's hand just after a stand or a swap, before any Shift."""
        table = self._scenarios[0].table.copy()
        table.apply(PLAYER, self._choice)
        return table.hands[PLAYER]


def _most_telling(
    measures: Sequence[Measure], ours: _Outcomes, theirs: _Outcomes
) -> Difference | None:
    """Pick the measure that is worth the most, of those that clearly favour our move.

    A measure is worth its difference, times the gap in wins where it is true of only one move.
    """
    gaps = list(map(sub, ours.wins, theirs.wins))
    best, most = None, _LEAST_WORTH
    for measure in measures:
        mine, others = ours.where_true(measure), theirs.where_true(measure)
        edges = list(map(sub, mine, others) if measure.is_good else map(sub, others, mine))
        pro, con = edges.count(1), edges.count(-1)
        edge = (pro - con) / len(edges)
        if edge >= _LEAST_DIFFERENCE and sign_test(pro, con) < _MOST_LUCK:
            worth = edge * sum(map(mul, edges, gaps)) / (pro + con)
            if worth > most:
                best, most = Difference(measure, share(mine), share(others)), worth
    return best


def _is_won_on_more_cards(table: WorkingTable[int]) -> bool:
    mine, rival = strength(table.hands[PLAYER]), best_rival(table)
    return mine > rival and decided_by(mine, rival) == "cards"


def _nearest(hand: list[int], face_up: int) -> int:
    """Return how near zero a stand or a swap can bring a hand."""
    return abs(sum(hand)) - max(best_swap(hand, face_up)[1], 0)
