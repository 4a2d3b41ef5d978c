"""What many reviews show: the mistakes that a player keeps making."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from netzero_cli.coach.engine.review import Decision, Review, positions, skill_of
from netzero_cli.daily.rules.moves import Action
from netzero_cli.daily.rules.view import View

Change = Literal["draw more", "draw less", "swap more", "stand more", "choose the card"]


class Habit(NamedTuple):
    """One kind of mistake, how often it was made, and what it cost in all."""

    round: int
    played: Action
    better: Action
    times: int
    cost: float

    @property
    def change(self) -> Change:
        """What the player should do differently, in any round."""
        if "draw" in (self.played, self.better):
            return "draw more" if self.better == "draw" else "draw less"
        if self.played == self.better:
            return "choose the card"
        return "swap more" if self.better == "swap" else "stand more"


class Lesson(NamedTuple):
    """One change of play, how many mistakes it would have avoided, and what they cost in all."""

    change: Change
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


def main_lesson(found: Sequence[Habit]) -> Lesson | None:
    """Return the change that would have saved the most, of those that were needed twice or more."""
    groups = defaultdict(list)
    for habit in found:
        groups[habit.change].append(habit)
    lessons = (
        Lesson(change, sum(each.times for each in group), sum(each.cost for each in group))
        for change, group in groups.items()
    )
    repeated = (lesson for lesson in lessons if lesson.times > 1)
    return max(repeated, key=lambda lesson: lesson.cost, default=None)


def mistakes(reviews: Sequence[Review]) -> list[Mistake]:
    """Return every mistake, costliest first."""
    found = [
        Mistake(position, decision)
        for review in reviews
        for position, decision in zip(positions(review.view), review.decisions, strict=True)
        if decision.is_mistake
    ]
    return sorted(found, key=lambda mistake: -mistake.decision.cost)


def skill_over(reviews: Sequence[Review]) -> float:
    """Return the skill of all their decisions together."""
    return skill_of([each for review in reviews for each in review.decisions])
