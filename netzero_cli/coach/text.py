"""Hints and reviews as text."""

from netzero_cli.coach.engine.odds import Hint
from netzero_cli.coach.engine.review import Decision, Review
from netzero_cli.daily.rules.view import ROUNDS
from netzero_cli.daily.text import outcome_of
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import listed, long_date, ordinal


def hint(screen: Screen, advice: Hint) -> Lines:
    view = advice.view
    return paragraphs(
        screen.heading("Net Zero", long_date(view.date), f"hint for round {view.round}"),
        odds(screen, advice),
        screen.commands({f"move {advice.best}": outcome_of(view, advice.best)}),
    )


def odds(screen: Screen, advice: Hint) -> Lines:
    rows = [
        (
            screen.paint(str(move), "bold") if move == advice.best else str(move),
            screen.bar(win, beside=32),
            f"{win:.1%}",
            screen.paint(screen.glyphs(f"±{max(margin * 100, 0.1):.1f}"), "dim"),
        )
        for move, win, margin in advice.odds
    ]
    if advice.too_close:
        contenders = listed([str(move) for move in (advice.best, *advice.too_close)])
        verdict = f"Too close to call: {contenders}."
    else:
        verdict = f"Best: {advice.best}."
    basis = f"Chances of winning on {advice.samples:,} tables that fit what you have seen."
    if advice.view.round < ROUNDS:
        basis += " Careful later moves can add a little."
    return paragraphs(screen.columns(rows, "<<>>"), screen.wrap(verdict) + screen.wrap(basis))


def review(screen: Screen, verdict: Review) -> Lines:
    header = screen.header("Round", "You played", "Chance", "Best", "Chance", "Cost")
    rows = [_decision(number, each) for number, each in enumerate(verdict.decisions, start=1)]
    return paragraphs(
        screen.heading("Net Zero", long_date(verdict.view.date), "review"),
        screen.columns([header, *rows], "<<><>>"),
        screen.wrap(f"{screen.paint(f'Skill {verdict.skill:.0%}.', 'bold')} {_skill(verdict)}"),
        screen.wrap(f"{screen.paint(f'Luck {verdict.luck * 100:+.0f}.', 'bold')} {_luck(verdict)}"),
        screen.wrap(f"{screen.paint('Hindsight.', 'bold')} {_hindsight(verdict)}"),
    )


def _decision(number: int, decision: Decision) -> tuple[str, ...]:
    played = (str(number), str(decision.move), f"{decision.win:.1%}")
    if not decision.cost:
        return (*played, "the same", "", "")
    best = (str(decision.hint.best), f"{decision.best_win:.1%}")
    return (*played, *best, f"{decision.cost * 100:.1f}")


def _skill(verdict: Review) -> str:
    if not verdict.cost:
        return "You found the best move every time."
    if all(each.move in (each.hint.best, *each.hint.too_close) for each in verdict.decisions):
        return "Every move was the best, or too close to it to call."
    worst = max(verdict.decisions, key=lambda decision: decision.cost)
    return (
        f"Your choices cost {verdict.cost * 100:.1f} points of winning chance, "
        f"the most in round {worst.hint.view.round}."
    )


def _luck(verdict: Review) -> str:
    result = verdict.view.require_result()
    finish = "won" if result.won else f"came {ordinal(result.place)}"
    if verdict.deserved < 0:  # costs are measured as the game unfolds, so this can happen
        opening = f"the {verdict.decisions[0].best_win:.0%} that you began with"
        return f"The cards were generous: you gave up more than {opening}, and {finish}."
    if result.won:
        comment = "the cards were kind" if verdict.deserved < 0.5 else "well deserved"
    else:
        comment = "no great injustice" if verdict.deserved < 0.5 else "the cards were against you"
    return f"Your play earned a chance of {verdict.deserved:.0%}, and you {finish}: {comment}."


def _hindsight(verdict: Review) -> str:
    if verdict.winning_line is None:
        return "Even seeing every card and die, no three moves could win this day."
    line = ", ".join(map(str, verdict.winning_line))
    if verdict.view.require_result().won:
        return f"The day could be won, and you did it: {line}."
    return f"Seeing every card and die, as you could not, this would have won: {line}."
