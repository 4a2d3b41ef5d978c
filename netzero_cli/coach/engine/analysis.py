"""A hint, and the figures that go with it. All follow from the player's view alone."""

from typing import NamedTuple

from netzero_cli.cards import Card
from netzero_cli.coach.engine.evidence import cards_to_draw, gather_evidence
from netzero_cli.coach.engine.measures import share
from netzero_cli.coach.engine.odds import hint_with_trials
from netzero_cli.daily.rules.view import ROUNDS, View


class Reading(NamedTuple):
    """What the player can tell about one opponent's hand."""

    name: str
    known: list[Card]  # the cards that they were seen to take, and still hold
    within_one: float  # the chance that the hand is now within 1 of zero


class Analysis:
    """One position's hint, with the trials that it came from."""

    def __init__(self, view: View, samples: int | None = None) -> None:
        self.view = view
        self.hint, self.trials = hint_with_trials(view, samples)

    @property
    def readings(self) -> list[Reading]:
        histories = gather_evidence(self.view.opponents, self.view.events).histories
        return [
            Reading(
                history.opponent.name,
                history.known,
                share([abs(sum(each.table.hands[seat])) <= 1 for each in self.trials.scenarios]),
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
