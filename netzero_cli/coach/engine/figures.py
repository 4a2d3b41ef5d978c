"""The figures behind a hint's reasons. Like the hint, they follow from the player's view alone."""

from collections.abc import Sequence
from typing import NamedTuple

from netzero_cli.cards import Card, values_of
from netzero_cli.coach.engine.evidence import cards_to_draw, gather_evidence
from netzero_cli.coach.engine.playout import Scenario, nearest_next_round, wins_if_kept
from netzero_cli.daily.rules.moves import Action, Move
from netzero_cli.daily.rules.opponents import best_swap
from netzero_cli.daily.rules.ranking import strength
from netzero_cli.daily.rules.table import choice_for
from netzero_cli.daily.rules.view import ROUNDS, View

_REASON_SAMPLES = 324  # scenarios; enough for a figure that is given as "about"


class Reading(NamedTuple):
    """What the player can tell about one opponent's hand."""

    name: str
    actions: tuple[Action, ...]  # what they have done with this hand
    known: tuple[Card, ...]  # the cards that they were seen to take, and still hold
    within_one: float  # the chance that the hand is now within 1 of zero


class Outs(NamedTuple):
    """How many of the cards that a draw could bring are good."""

    good: int
    of: int


class Figures:
    """Answers questions about one position, from scenarios sampled for it."""

    def __init__(self, view: View, scenarios: Sequence[Scenario]) -> None:
        self.view = view
        self._scenarios = scenarios
        self._hands = [scenario.table.hands for scenario in scenarios]
        self._to_draw = values_of(cards_to_draw(view))
        histories = gather_evidence(view.opponents, view.events).histories
        self.readings = [
            Reading(
                history.opponent.name,
                tuple(move.action for move, _ in history.moves),
                tuple(history.known),
                _share([abs(sum(hands[seat])) <= 1 for hands in self._hands]),
            )
            for seat, history in enumerate(histories[-len(view.opponents) :], start=1)
        ]

    @property
    def shift_chance(self) -> float:
        """The chance of at least one more Shift."""
        rolls = ROUNDS - self.view.round
        return (6**rolls - 5**rolls) / 6**rolls if rolls else 0.0

    @property
    def outs(self) -> Outs:
        """The draws that would leave the player nearer zero than now."""
        return self.draws_within(abs(self.view.total) - 1)

    def draws_within(self, distance: int) -> Outs:
        total = self.view.total
        return Outs(sum(abs(total + v) <= distance for v in self._to_draw), len(self._to_draw))

    def hand_after(self, move: Move) -> list[int]:
        """The values held after a stand or a swap."""
        view = self.view
        return values_of(view.face_up if card == move.card else card for card in view.hand)

    def chance_behind(self, move: Move) -> float:
        """The chance that an opponent already holds a better hand than a stand or swap leaves."""
        mine = strength(self.hand_after(move))
        return _share([max(map(strength, hands[1:])) > mine for hands in self._hands])

    def chance_if_kept(self, move: Move) -> float:
        """The chance of winning by keeping the hand that a stand or swap leaves, with no Shift."""
        choice = choice_for(move, self.view.hand)
        return _share([wins_if_kept(each, choice) for each in self._scenarios[:_REASON_SAMPLES]])

    def chance_to_reach(self, move: Move, distance: int) -> float:
        """The chance that after this move, a stand or a swap next round gets within `distance`."""
        choice = choice_for(move, self.view.hand)
        scenarios = self._scenarios[:_REASON_SAMPLES]
        return _share([nearest_next_round(each, choice) <= distance for each in scenarios])

    def chance_card_helps(self, card: Card) -> float:
        """The chance that taking this card would bring the next player to within 1 of zero."""

        def helps(hand: list[int]) -> bool:
            distance = abs(sum(hand))
            return distance > 1 and distance - best_swap(hand, card.value)[1] <= 1

        return _share([helps(hands[1]) for hands in self._hands])


def _share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes)
