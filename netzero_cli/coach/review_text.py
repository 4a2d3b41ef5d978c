"""One game's review as text: how the chance of winning rose and fell.

The figures are whole points that add up. Each chance, and the cost of the moves so far, is rounded
first, and luck is the rest.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from netzero_cli.coach.engine.review import Review, positions
from netzero_cli.coach.engine.strategies import count_ways, play_day, rule_of_thumb
from netzero_cli.coach.text import hand
from netzero_cli.daily.rules.view import Rolled, View
from netzero_cli.render.screen import Lines, Screen, aligned, paragraphs
from netzero_cli.render.words import long_date, ordinal, signed

_KEY = "Choice and Luck: how your move, then the cards, changed the chance, in points."


def review(screen: Screen, verdict: Review, rival: tuple[str, View] | None = None) -> Lines:
    """Show a review, with any `rival`'s name and game."""
    return paragraphs(
        screen.heading("Net Zero", long_date(verdict.view.date), "review"),
        _rounds(screen, verdict) + screen.wrap(f"{skill(screen, verdict.skill)}."),
        _hindsight(screen, verdict),
        _beside(screen, [("you", verdict.view), rival]) if rival else [],
    )


def skill(screen: Screen, share: float) -> str:
    return f"{screen.paint(f'Skill {share:.0%}', 'bold')} (the worst moves score 0%)"


def points(chance: float) -> int:
    return round(chance * 100)


def _steps(verdict: Review) -> list[tuple[int, int]]:
    """Return each round's choice and luck in whole points, and last their sums."""
    costs = [0, *map(points, accumulate(each.cost for each in verdict.decisions))]
    chances = list(map(points, [verdict.expected, *verdict.chances_after_luck]))
    spans = [*pairwise(range(len(costs))), (0, -1)]
    return [
        (costs[start] - costs[end], chances[end] - chances[start] + costs[end] - costs[start])
        for start, end in spans
    ]


def _rounds(screen: Screen, verdict: Review) -> Lines:
    """Lay out a row for each round, or a paragraph for each if the table cannot be shown."""
    result = verdict.view.require_result()
    shifts = {e.round for e in verdict.view.events if isinstance(e, Rolled) and e.shift}
    *steps, (all_choices, all_luck) = (map(signed, step) for step in _steps(verdict))
    rows, in_words, views = [], [], positions(verdict.view)
    for view, each, (choice, luck) in zip(views, verdict.decisions, steps, strict=True):
        cards, face_up = hand(screen, view), screen.card(view.face_up)
        chance, shift = f"{points(each.best_win)}%", view.round in shifts
        better = f"{each.best} {chance}" if each.is_mistake else ""
        changes = choice, luck + ("*" if shift else " ")
        rows.append([str(view.round), cards, face_up, chance, str(each.move), *changes, better])
        in_words += screen.wrap(
            f"Round {view.round}: {cards}, face up {face_up}, chance {chance}. "
            f"You chose {each.move}: choice {choice}, luck {luck}"
            + (", with a Shift." if shift else ".")
            + (f" Better: {better}." if better else "")
        )
    finish = f"{'won' if result.won else ordinal(result.place)} with {signed(verdict.view.total)}"
    rows.append(["End", finish, "", f"{100 * result.won}%", "", all_choices, f"{all_luck} ", ""])
    titles = "Chance", "Move", "Choice", "Luck ", "Better" if any(row[-1] for row in rows) else ""
    key = screen.wrap(_KEY) + (screen.wrap("* With a Shift.") if shifts else [])
    for first_titles in (("Round", "Hand", "Face up"), ("", "Hand", "Up")):
        table = aligned([screen.header(*first_titles, *titles), *rows], "<<<><>><")
        if screen.fits(table) and not screen.plain:
            return table + [screen.paint(line, "dim") for line in key]
    end = f"End: {finish}. Choice {all_choices}, luck {all_luck}."
    return in_words + screen.wrap(end) + screen.wrap(_KEY)


def _hindsight(screen: Screen, verdict: Review) -> Lines:
    """Say how many ways win the day, and after a loss name one of them."""
    winning, ways = count_ways(verdict.view.date)
    rule = play_day(rule_of_thumb, verdict.view.date).require_result()
    found = f"{winning} of the {ways} ways to play this day {'wins' if winning == 1 else 'win'}"
    if not winning:
        found = f"all {ways} ways to play this day lose"
    elif not verdict.won and (line := verdict.winning_line):
        found += f", such as {', '.join(map(str, line))}"
    label = screen.paint("Seeing every card, as you could not:", "bold")
    did = "won" if rule.won else f"came {ordinal(rule.place)}"
    return screen.wrap(f"The rule of thumb {did}.") + screen.wrap(f"{label} {found}.")


def _beside(screen: Screen, games: Sequence[tuple[str, View]]) -> Lines:
    rows = [
        (
            name,
            ordinal(game.require_result().place),
            signed(game.total),
            ", ".join(map(str, game.moves)),
        )
        for name, game in games
    ]
    return screen.columns(rows, "<<><")
