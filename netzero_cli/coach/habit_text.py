"""The review of many games as text: what to change, and how skill and luck have gone."""

from collections.abc import Sequence
from math import ceil

from netzero_cli.coach.engine.habits import Habit, habits, mistakes, skill_over
from netzero_cli.coach.engine.review import Review
from netzero_cli.coach.engine.strategies import rule_of_thumb
from netzero_cli.coach.review_text import points
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import count, short_date

_OTHER_HABITS = 2
_CHART_ROWS = 6
_PLAYED = {"stand": "standing", "draw": "drawing", "swap": "swapping"}
_BETTER = {"stand": "standing", "draw": "a draw", "swap": "a swap"}


def many_reviews(screen: Screen, reviews: Sequence[Review], period_before: Lines) -> Lines:
    """`period_before` is the command to suggest if a week or a month is empty."""
    heading = screen.heading("Net Zero", f"review of {count(len(reviews), 'game')}")
    if not reviews:
        nothing = screen.wrap("There are no finished games to review.")
        return paragraphs(heading, nothing, period_before or screen.commands({"deal": "play one"}))
    found = habits(reviews)
    return paragraphs(
        heading,
        _habits(screen, found, len(reviews)) + _what_the_rule_gets_right(screen, reviews),
        _skill_chart(screen, reviews),
        screen.wrap(_luck(reviews)),
        screen.commands({"practice --mistakes": "try the costliest again"}) if found else [],
    )


def _habits(screen: Screen, found: Sequence[Habit], games: int) -> Lines:
    if not found:
        return screen.wrap("No mistakes: every move was the best, or too close to it to call.")
    worst, *others = found
    title = "Your costliest habit:" if worst.times > 1 else "Your costliest mistake:"
    lines = screen.wrap(
        f"{screen.paint(title, 'bold')} {_habit(worst)}. {_times(worst).capitalize()} in "
        f"{count(games, 'game')}, {count(points(worst.cost), 'point')} in all."
    )
    for habit in others[:_OTHER_HABITS]:
        cost = count(points(habit.cost), "point")
        lines += screen.wrap(f"Also: {_habit(habit)} ({_times(habit)}, {cost}).")
    return lines


def _habit(habit: Habit) -> str:
    if habit.played == habit.better:
        return f"swapping the wrong card in round {habit.round}"
    return f"{_PLAYED[habit.played]} in round {habit.round} when {_BETTER[habit.better]} was better"


def _times(habit: Habit) -> str:
    return {1: "once", 2: "twice"}.get(habit.times, f"{habit.times:,} times")


def _what_the_rule_gets_right(screen: Screen, reviews: Sequence[Review]) -> Lines:
    made = mistakes(reviews)
    right = sum(rule_of_thumb(position) == decision.best for position, decision in made)
    if not right:
        return []
    return screen.wrap(
        f"The rule of thumb in `netzero rules` finds the best move in {right:,} of your "
        f"{count(len(made), 'mistake')}."
    )


def _skill_chart(screen: Screen, reviews: Sequence[Review]) -> Lines:
    size = ceil(len(reviews) / _CHART_ROWS)
    spans_years = reviews[0].view.date.year != reviews[-1].view.date.year
    rows = []
    for start in range(0, len(reviews), size):
        group = reviews[start : start + size]
        ends = dict.fromkeys(each.view.date for each in (group[0], group[-1]))
        dates = " to ".join(str(day) if spans_years else short_date(day) for day in ends)
        skill = skill_over(group) or 0
        rows.append((dates, screen.bar(skill, beside=len(dates) + 12), f"{skill:.0%}"))
    title = screen.paint(f"Skill {skill_over(reviews):.0%}", "bold")
    return screen.wrap(f"{title} in all, and over time:") + screen.columns(rows, "<<>")


def _luck(reviews: Sequence[Review]) -> str:
    wins, luck = sum(each.won for each in reviews), round(sum(each.luck for each in reviews), 1)
    record = f"You won {wins:,} of {len(reviews):,}."
    if not luck:
        return f"{record} That is just what your play earned."
    effect = f"gave you {luck:.1f} wins more" if luck > 0 else f"left you {-luck:.1f} wins fewer"
    return f"{record} Luck {effect} than your play earned."
