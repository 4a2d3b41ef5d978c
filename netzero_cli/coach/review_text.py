"""One game's review as text: how the chance of winning rose and fell, and why.

Each chance is rounded to a whole percentage first. The changes are worked out from the rounded
chances, so that the figures on the screen add up.
"""

from collections.abc import Sequence
from typing import NamedTuple

from netzero_cli.coach.engine.review import Decision, Review, positions
from netzero_cli.coach.engine.strategies import count_ways, play_day, rule_of_thumb
from netzero_cli.daily.rules.view import Rolled, View
from netzero_cli.render.screen import Lines, Screen, aligned, paragraphs
from netzero_cli.render.words import count, long_date, ordinal, signed

MAX_LINES = 23
_KEY = "Choice and Luck: how your move, then the cards, changed the chance, in points."


class _Step(NamedTuple):
    """One round, in whole percentage points."""

    chance: int  # before the move
    choice: int
    luck: int


def review(
    screen: Screen,
    verdict: Review,
    reasons: Sequence[Sequence[str]],
    rival: tuple[str, View] | None = None,
) -> Lines:
    """Show a review, with the `reasons` for each decision and any `rival`'s name and game."""
    steps = [
        _Step(points(each.best_win), -cost_in_points(each), points(after) - points(each.win))
        for each, after in zip(verdict.decisions, verdict.chances_after_luck, strict=True)
    ]
    top = paragraphs(
        screen.heading("Net Zero", long_date(verdict.view.date), "review"),
        _story(screen, verdict, steps),
    )
    end = screen.wrap(f"{skill(screen, verdict.skill)}. {_summary(verdict, steps)}")
    end += _how_hard(screen, verdict)
    if rival:
        end = paragraphs(end, _beside(screen, [("you", verdict.view), rival]))
    for first_sentence in (0, 1):  # if space is short, the answers go without their questions
        lessons = [
            line
            for view, each, why in zip(
                positions(verdict.view), verdict.decisions, reasons, strict=True
            )
            if each.is_mistake and cost_in_points(each)
            for line in screen.wrap(
                " ".join([_better_move(screen, view, each), *why[first_sentence:]])
            )
        ]
        lines = paragraphs(top, lessons, end)
        if len(lines) <= MAX_LINES:
            return lines
    return list(filter(None, lines))  # the empty lines go before any answer does


def skill(screen: Screen, share: float) -> str:
    return f"{screen.paint(f'Skill {share:.0%}', 'bold')} (the worst moves score 0%)"


def points(chance: float) -> int:
    return round(chance * 100)


def cost_in_points(decision: Decision) -> int:
    return points(decision.best_win) - points(decision.win)


def _story(screen: Screen, verdict: Review, steps: Sequence[_Step]) -> Lines:
    result = verdict.view.require_result()
    finish = f"{'won' if result.won else ordinal(result.place)} with {signed(verdict.view.total)}"
    rows = [screen.header("Round", "Hand", "Face up", "Chance", "Move", "Choice", "Luck", "")]
    in_words = []
    shifts = {e.round for e in verdict.view.events if isinstance(e, Rolled) and e.shift}
    for view, move, step in zip(positions(verdict.view), verdict.view.moves, steps, strict=True):
        hand, face_up = (
            f"{screen.cards(view.hand)} = {signed(view.total)}",
            screen.card(view.face_up),
        )
        shift = "Shift" if view.round in shifts else ""
        changes = signed(step.choice), signed(step.luck)
        rows.append([str(view.round), hand, face_up, f"{step.chance}%", str(move), *changes, shift])
        in_words += screen.wrap(
            f"Round {view.round}: {hand}, face up {face_up}, chance {step.chance}%. "
            f"You chose {move}: {changes[0]} points. Luck: {changes[1]} points"
            + (", with a Shift." if shift else ".")
        )
    totals = signed(sum(step.choice for step in steps)), signed(sum(step.luck for step in steps))
    rows.append(["End", finish, "", f"{100 * result.won}%", "", *totals, ""])
    table = aligned(rows, "<<<><>><")
    if screen.plain or not screen.fits(table):
        return in_words + screen.wrap(f"End: {finish}.")
    return table + [screen.paint(line, "dim") for line in screen.wrap(_KEY)]


def _better_move(screen: Screen, view: View, decision: Decision) -> str:
    best = str(decision.best)
    if decision.best.card:
        best += f" (making {signed(view.known_totals()[decision.best])})"
    return (
        f"{screen.paint(f'Round {decision.round}:', 'bold')} {best} was better, "
        f"winning {points(decision.best_win)}% against {points(decision.win)}%."
    )


def _summary(verdict: Review, steps: Sequence[_Step]) -> str:
    cost, luck = -sum(step.choice for step in steps), sum(step.luck for step in steps)
    mistakes = [decision for decision in verdict.decisions if decision.is_mistake]
    if not verdict.cost:
        return f"You found the best move every time. {_luck(luck, 0)}"
    if not mistakes:
        return f"Every move was the best, or too close to it to call. {_luck(luck, 0)}"
    worst = max(mistakes, key=cost_in_points)
    if cost == 0:
        choices = "Your choices cost you less than a point."
    elif cost_in_points(worst) == 0:
        choices = f"Your choices cost you {count(cost, 'point')}, with no real mistake."
    elif cost == cost_in_points(worst):
        choices = f"Round {worst.round} cost you {count(cost, 'point')}."
    else:
        choices = (
            f"Your choices cost you {count(cost, 'point')}, "
            f"{cost_in_points(worst)} of them in round {worst.round}."
        )
    return f"{choices} {_luck(luck, cost)}"


def _luck(luck: int, cost: int) -> str:
    """Say what the cards did, after a sentence that said the moves lost `cost` points."""
    if luck == 0:
        return "The cards neither helped nor hurt."
    if cost and luck < 0:
        return f"The cards cost you {-luck} more."
    if cost and luck > cost:
        return f"The cards gave that back, and {luck - cost} more."
    return f"The cards {'gave' if luck > 0 else 'cost'} you {count(abs(luck), 'point')}."


def _how_hard(screen: Screen, verdict: Review) -> Lines:
    """Say how many ways win the day, and after a loss name one of them."""
    winning, ways = count_ways(verdict.view.date)
    rule = play_day(rule_of_thumb, verdict.view.date).require_result()
    how_many = f"{winning} of the {ways} ways to play this day {'wins' if winning == 1 else 'win'}"
    if not winning:
        how_many = f"This day cannot be won: all {ways} ways lose"
    did = "won" if rule.won else f"came {ordinal(rule.place)}"
    lines = screen.wrap(f"{how_many}. The rule of thumb {did}.")
    if not verdict.won and (line := verdict.winning_line):
        lines += screen.wrap(
            f"{screen.paint('Hindsight:', 'bold')} seeing every card, you could have won with "
            f"{', '.join(map(str, line))}."
        )
    return lines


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
