"""A hint, and the figures that explain it. All follow from the player's view alone."""

from collections.abc import Sequence
from typing import NamedTuple

from netzero_cli.cards import Card, Cards, values_of
from netzero_cli.coach.engine.evidence import cards_to_draw, gather_evidence
from netzero_cli.coach.engine.odds import hint_with_scenarios
from netzero_cli.coach.engine.playout import nearest_next_round, wins_if_kept
from netzero_cli.daily.rules.deck import DECK
from netzero_cli.daily.rules.moves import Action, Move
from netzero_cli.daily.rules.opponents import best_swap
from netzero_cli.daily.rules.ranking import Strength, strength
from netzero_cli.daily.rules.table import choice_for
from netzero_cli.daily.rules.view import ROUNDS, View

_REASON_SAMPLES = 324  # scenarios; enough for a figure that is given as "about"


class Reading(NamedTuple):
    """What the player can tell about one opponent's hand."""

    name: str
    actions: tuple[Action, ...]  # what they have done with this hand
    known: tuple[Card, ...]  # the cards that they were seen to take, and still hold
    within_one: float  # the chance that the hand is now within 1 of zero


class Analysis:
    """Answers questions about one position, from the scenarios that its hint was tried on."""

    def __init__(self, view: View, samples: int | None = None) -> None:
        self.view = view
        self.hint, self._scenarios = hint_with_scenarios(view, samples)
        self._hands = [scenario.table.hands for scenario in self._scenarios]
        # The hand that the player would hold after each card that a draw could bring.
        self.draws = [values_of((*view.hand, card)) for card in cards_to_draw(view)]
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

    def draws_within(self, distance: int) -> int:
        """How many of the possible draws would leave the player this near zero, or nearer."""
        return sum(abs(sum(hand)) <= distance for hand in self.draws)

    def draws_better_than(self, move: Move) -> int:
        return sum(strength(hand) > self.strength_after(move) for hand in self.draws)

    def hand_after(self, move: Move) -> Cards:
        """The cards held after a stand or a swap."""
        return tuple(self.view.face_up if card == move.card else card for card in self.view.hand)

    def total_after(self, move: Move) -> int:
        return sum(values_of(self.hand_after(move)))

    def strength_after(self, move: Move) -> Strength:
        return strength(values_of(self.hand_after(move)))

    def fixes(self, move: Move, distance: int) -> list[int]:
        """The face-up values with which a swap gets the hand that a move leaves within `distance`.

        A value is left out if the player holds both cards of it.
        """
        hand = self.hand_after(move)
        values, total = values_of(hand), self.total_after(move)
        return [
            face_up
            for face_up in sorted({card.value for card in DECK if card not in hand})
            if any(abs(total - value + face_up) <= distance for value in values)
        ]

    def chance_behind(self, move: Move) -> float:
        """The chance that an opponent already holds a better hand than a stand or swap leaves."""
        mine = self.strength_after(move)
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
