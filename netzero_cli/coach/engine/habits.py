"""What many reviews show: the mistakes that a player keeps making."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from netzero_cli.coach.engine.review import Decision, Review, positions, skill_of
from netzero_cli.daily.rules.moves import Action
from netzero_cli.daily.rules.view import View


class Habit(NamedTuple):
    """One kind of mistake, how often it was made, and what it cost in all."""

    round: int
    played: Action
    better: Action
    times: int
    cost: float


class Mistake(NamedTuple):
    """A mistake, and what the player saw when they made it."""

    position: View
    decision: Decision


def habits(reviews: Sequence[Review]) -> list[Habit]:
    """Group the mistakes by kind, costliest first."""
    costs = defaultdict(list)
    for each in (each for review in reviews for each in review.decisions if each.is_mistake):
        costs[each.round, each.move.action, each.best.action].append(each.cost)
    found = [Habit(*kind, len(each), sum(each)) for kind, each in costs.items()]
    return sorted(found, key=lambda habit: -habit.cost)


def mistakes(reviews: Sequence[Review]) -> list[Mistake]:
    """Return every mistake, costliest first."""
    found = [
        Mistake(position, decision)
        for review in reviews
        for position, decision in zip(positions(review.view), review.decisions, strict=True)
        if decision.is_mistake
    ]
    return sorted(found, key=lambda mistake: -mistake.decision.cost)


def skill_over(reviews: Sequence[Review]) -> float | None:
    """The skill of all their decisions together. None if there are no reviews."""
    return skill_of([each for review in reviews for each in review.decisions]) if reviews else None
