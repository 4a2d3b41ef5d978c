"""The review of many games as text: what to change, and how skill and luck have gone."""

from collections.abc import Sequence
from itertools import pairwise

from netzero_cli.coach.engine.habits import Habit, habits, mistakes, skill_over
from netzero_cli.coach.engine.review import Review
from netzero_cli.coach.engine.strategies import rule_of_thumb
from netzero_cli.coach.review_text import skill
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import count, short_date

_OTHER_HABITS = 2
_MAX_CHART_ROWS = 6
_GAMES_IN_A_ROW = 10  # at least; the skill of fewer is mostly noise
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
        _habits(screen, found) + _what_the_rule_gets_right(screen, reviews),
        _skill_chart(screen, reviews),
        _wins(screen, reviews),
        screen.commands({"practice --mistakes": "try the costliest again"}) if found else [],
    )


def _habits(screen: Screen, found: Sequence[Habit]) -> Lines:
    if not found:
        return screen.wrap("No mistakes: every move was the best, or too close to it to call.")
    worst, *others = found
    title = "Your costliest habit:" if worst.times > 2 else "Your costliest mistake:"
    lines = screen.wrap(
        f"{screen.paint(title, 'bold')} {_habit(worst)} ({_times(worst)}, for a cost of "
        f"{worst.cost:.2f} wins)."
    )
    for habit in others[:_OTHER_HABITS]:
        lines += screen.wrap(f"Also: {_habit(habit)} ({_times(habit)}, {habit.cost:.2f} wins).")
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
    where = f"in {right:,} of your {len(made):,} mistakes"
    if right == len(made):
        where = "there" if right == 1 else "in every one of your mistakes"
    return screen.wrap(f"The rule of thumb in `netzero rules` finds the best move {where}.")


def _skill_chart(screen: Screen, reviews: Sequence[Review]) -> Lines:
    title = skill(screen, skill_over(reviews) or 0)
    groups = min(len(reviews) // _GAMES_IN_A_ROW, _MAX_CHART_ROWS)
    if groups < 2:
        return screen.wrap(f"{title}.")
    spans_years = reviews[0].view.date.year != reviews[-1].view.date.year
    rows = []
    for start, end in pairwise(len(reviews) * number // groups for number in range(groups + 1)):
        ends = reviews[start].view.date, reviews[end - 1].view.date
        dates = " to ".join(str(day) if spans_years else short_date(day) for day in ends)
        share = skill_over(reviews[start:end]) or 0
        rows.append((dates, screen.bar(share, beside=len(dates) + 12), f"{share:.0%}"))
    return screen.wrap(f"{title}, and over time:") + screen.columns(rows, "<<>")


def _wins(screen: Screen, reviews: Sequence[Review]) -> Lines:
    """The figures are rounded to tenths first, and luck is the rest, so that they add up."""
    wins = sum(each.won for each in reviews)
    expected = round(10 * sum(each.expected for each in reviews))
    cost = round(10 * sum(each.cost for each in reviews))
    luck = 10 * wins - expected + cost
    rows = [
        ("Best play expects from these deals", f"{expected / 10:.1f}"),
        ("The cards added" if luck >= 0 else "The cards took", f"{luck / 10:+.1f}"),
        ("Your moves gave up", f"{-cost / 10:+.1f}" if cost else "0.0"),
        ("You won", f"{wins:.1f}"),
    ]
    return screen.columns([screen.header("", "Wins"), *rows], "<>")
