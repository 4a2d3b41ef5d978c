"""The question that a hint raises, and one sentence that compares the two moves in it.

The words depend only on the position and the two moves. They are ASCII, in text and JSON alike.
"""

from typing import NamedTuple

from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.measures import Measure, best_difference
from netzero_cli.coach.engine.odds import Hint
from netzero_cli.daily.rules.moves import DRAW, STAND, Move
from netzero_cli.daily.rules.view import ROUNDS, View
from netzero_cli.render.words import signed

_DRAW_LOOKS_LIKE = 4.5  # as a distance from zero: a total within 4 tempts a player not to draw
_WORTH_KEEPING = 2  # further from zero, it surprises nobody that another move is as good


class Explanation(NamedTuple):
    """How the best move compares with one other."""

    compared_with: Move
    sentences: list[str]  # a question and its answer, or nothing


def explain(analysis: Analysis, other: Move | None = None) -> Explanation:
    """Compare the best move with `other`, or else with the move that a player would ask about."""
    view, hint = analysis.view, analysis.hint
    other = other or _move_to_ask_about(hint)
    move, rival = hint.best, other
    if not hint.is_mistake(other) and _distance(view, other) > _distance(view, move):
        move, rival = other, hint.best  # of two equal moves, defend the one that looks worse
    question = _question(hint, move, rival)
    difference = best_difference(view, analysis.trials, move, rival) if question else None
    if not (question and difference):
        return Explanation(other, [])
    answer = (
        f"{_chance_of(view, difference.measure, move, rival)} is {difference.ours:.0%} if you "
        f"{move}, and {difference.theirs:.0%} if you {rival}."
    )
    return Explanation(other, [question, answer])


def _move_to_ask_about(hint: Hint) -> Move:
    """Choose the move that would most surprise a player who goes for the nearest total."""
    view, totals = hint.view, hint.view.known_totals()
    others = [odds.move for odds in hint.odds[1:] if odds.move != DRAW]
    unlike_best = [move for move in others if totals[move] != totals.get(hint.best)]
    nearest = min(unlike_best or others, key=lambda move: (abs(totals[move]), totals[move] < 0))
    if hint.best == DRAW or _distance(view, nearest) < _distance(view, hint.best):
        return nearest
    return max(hint.too_close, key=lambda move: _distance(view, move), default=nearest)


def _question(hint: Hint, move: Move, rival: Move) -> str | None:
    """Ask what `move` has over `rival`. Return None if their totals leave nothing to ask."""
    view = hint.view
    ours, theirs = _distance(view, move), _distance(view, rival)
    rival_tempts = theirs < min(ours, _DRAW_LOOKS_LIKE)
    if not hint.is_mistake(rival):
        if not rival_tempts or theirs > _WORTH_KEEPING:
            return None
        doing = {STAND: "standing", DRAW: "drawing"}.get(move, move)
        return f"Why is {doing} as good, when {_outcome(view, rival)}?"
    if rival_tempts:
        return f"Why {move}, when {_outcome(view, rival)}?"
    is_nearest = ours == min(map(abs, view.known_totals().values()))
    return None if is_nearest and ours < theirs and rival != DRAW else f"Why not {rival}?"


def _chance_of(view: View, measure: Measure, move: Move, rival: Move) -> str:
    """Name a measure, as the subject of a sentence."""
    within = f"within {measure.within} of zero"
    match measure.kind:
        case "near" if view.round == ROUNDS:
            return f"Your chance of ending {within if measure.within else 'on 0'}"
        case "near":
            target = within if measure.within else "to 0"
            return f"The chance that a stand or swap next round gets you {target}"
        case "more_cards":
            return "The chance that you finish tied for first, and win by having more cards,"
        case "gift":
            return f"The risk that the face-up card gets {view.names[1]}, who is next, {within}"
    total, risk = view.total_after(move), "risk that an opponent holds a better hand right now"
    if total and total > 0 and view.total_after(rival) == -total:
        return f"+{total} beats -{total}, so the {risk}"
    return f"The {risk}"


def _distance(view: View, move: Move) -> float:
    total = view.total_after(move)
    return _DRAW_LOOKS_LIKE if total is None else abs(total)


def _outcome(view: View, move: Move) -> str:
    total = signed(view.known_totals()[move])
    return f"standing keeps {total}" if move == STAND else f"{move} makes {total}"
