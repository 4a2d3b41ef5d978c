"""The review of many games as text: what to change, and how skill and luck have gone."""

from collections.abc import Sequence
from itertools import pairwise

from netzero_cli.coach.engine.habits import Change, Habit, habits, main_lesson, mistakes, skill_over
from netzero_cli.coach.engine.review import Review
from netzero_cli.coach.engine.strategies import rule_of_thumb
from netzero_cli.coach.review_text import skill
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import count, short_date

_MAX_LINES = 23
_MOST_HABITS = 3
_MAX_CHART_ROWS = 5
_GAMES_IN_A_ROW = 10  # at least; the skill of fewer is mostly noise
_PLAYED = {"stand": "standing", "draw": "drawing", "swap": "swapping"}
_BETTER = {"stand": "standing", "draw": "a draw", "swap": "a swap"}
_LESSONS: dict[Change, tuple[str, str]] = {
    "draw more": ("Draw more often:", "a draw was better"),
    "draw less": ("Draw less often:", "standing or a swap was better than your draw"),
    "swap more": ("Swap more often:", "a swap was better than standing"),
    "stand more": ("Stand more often:", "standing was better than your swap"),
    "choose the card": ("Look at every swap:", "swapping another card was better"),
}


def many_reviews(screen: Screen, reviews: Sequence[Review], period_before: Lines) -> Lines:
    """Show the review. If a week or a month is empty, suggest the command `period_before`."""
    heading = screen.heading("Net Zero", f"review of {count(len(reviews), 'game')}")
    if not reviews:
        nothing = screen.wrap("There are no finished games to review.")
        return paragraphs(heading, nothing, period_before)
    found = habits(reviews)
    lesson, rule = _lesson(screen, found), _what_the_rule_gets_right(screen, reviews)
    figures = paragraphs(
        _skill_chart(screen, reviews),
        _wins(screen, reviews),
        screen.commands({"practice --mistakes": "try the costliest again"}) if found else [],
    )
    for shown in range(_MOST_HABITS, 0, -1):
        lines = paragraphs(heading, lesson + _habits(screen, found[:shown]) + rule, figures)
        if len(lines) <= _MAX_LINES:
            break
    return lines


def _lesson(screen: Screen, found: Sequence[Habit]) -> Lines:
    lesson, total = main_lesson(found), sum(habit.times for habit in found)
    if lesson is None:
        return []
    advice, fact = _LESSONS[lesson.change]
    return screen.wrap(
        f"{screen.paint(advice, 'bold')} {fact} in {lesson.times:,} of your {total:,} mistakes. "
        f"That cost you {lesson.cost:.2f} wins."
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
    for habit in others:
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
    title = skill(screen, skill_over(reviews))
    groups = min(len(reviews) // _GAMES_IN_A_ROW, _MAX_CHART_ROWS)
    if groups < 2:
        return screen.wrap(f"{title}.")
    spans_years = reviews[0].view.date.year != reviews[-1].view.date.year
    rows = []
    for start, end in pairwise(len(reviews) * number // groups for number in range(groups + 1)):
        ends = reviews[start].view.date, reviews[end - 1].view.date
        dates = " to ".join(str(day) if spans_years else short_date(day) for day in ends)
        share = skill_over(reviews[start:end])
        rows.append((dates, screen.bar(share, beside=len(dates) + 12), f"{share:.0%}"))
    return screen.wrap(f"{title}, and over time:") + screen.columns(rows, "<<>")


def _wins(screen: Screen, reviews: Sequence[Review]) -> Lines:
    """Split the wins into what best play expects, luck and the cost of the moves."""
    # The figures are rounded to tenths first, and luck is the rest, so that they add up.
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
