"""A hint, and the figures that go with it. All follow from the player's view alone."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from netzero_cli.cards import Card
from netzero_cli.coach.engine.evidence import cards_to_draw, gather_evidence
from netzero_cli.coach.engine.odds import watched_hint
from netzero_cli.coach.engine.playout import Scenario, can_make_zero_next
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.table import choice_for
from netzero_cli.daily.rules.view import ROUNDS, View

_SCENARIOS_FOR_READINGS = 1080
_SCENARIOS_FOR_ZERO = 432  # fewer, as each must be played again for every move


class Reading(NamedTuple):
    """What the player can tell about one opponent's hand."""

    name: str
    known: list[Card]  # the cards that they were seen to take, and still hold
    within_one: float  # the chance that the hand is now within 1 of zero


class Analysis:
    """One position's hint, with the scenarios that it came from."""

    def __init__(self, view: View, samples: int | None = None) -> None:
        self.view = view
        self._scenarios: list[Scenario] = []
        self._totals: list[tuple[int, ...]] = []  # by seat
        self.hint = watched_hint(view, samples, self._note)

    def _note(self, scenario: Scenario) -> None:
        # Keeping whole scenarios gives the garbage collector much to do, so keep few.
        if len(self._scenarios) < _SCENARIOS_FOR_ZERO:
            self._scenarios.append(scenario)
        if len(self._totals) < _SCENARIOS_FOR_READINGS:
            self._totals.append(tuple(map(sum, scenario.table.hands)))

    def zero_next(self, move: Move) -> float | None:
        """Return the chance that a stand or a swap next round leaves 0. None in the last round."""
        if self.view.round == ROUNDS:
            return None
        choice = choice_for(move, self.view.hand)
        refill_rolls = iter(Random(0).random, None)  # afresh, so that asking again changes nothing
        for each in self._scenarios:
            each.table.refill_rolls = refill_rolls
        return _share([can_make_zero_next(each, choice) for each in self._scenarios])

    @cached_property
    def readings(self) -> list[Reading]:
        histories = gather_evidence(self.view.opponents, self.view.events).histories
        return [
            Reading(
                history.opponent.name,
                history.known,
                _share([abs(totals[seat]) <= 1 for totals in self._totals]),
            )
            for seat, history in enumerate(histories[-len(self.view.opponents) :], start=1)
        ]

    @property
    def shift_chance(self) -> float:
        """The chance of at least one more Shift."""
        rolls = ROUNDS - self.view.round
        return (6**rolls - 5**rolls) / 6**rolls if rolls else 0.0

    def count_outs(self) -> tuple[int, int]:
        """Count the cards that would bring the player nearer zero, and all that could be drawn."""
        total, cards = self.view.total, cards_to_draw(self.view)
        return sum(abs(total + card.value) < abs(total) for card in cards), len(cards)


def _share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes)
