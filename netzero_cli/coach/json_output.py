"""The coach's results as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.habits import habits, skill_over
from netzero_cli.coach.engine.review import Review, positions
from netzero_cli.coach.engine.simulation import Comparison, Summary
from netzero_cli.coach.engine.strategies import StrategyName
from netzero_cli.coach.explanation import explain
from netzero_cli.daily.json_output import game
from netzero_cli.daily.rules.view import View
from netzero_cli.errors import FileFailure
from netzero_cli.render.json_output import skipped_files, strings

if TYPE_CHECKING:
    from netzero_cli.coach import json_types as types

GAME_COLUMNS = ("date", "won", "skill", "cost", "luck")


def hint(analysis: Analysis) -> types.Hint:
    view, explanation = analysis.view, explain(analysis)
    good_draws, draws = analysis.count_outs()
    return {
        "date": view.date.isoformat(),
        "round": view.round,
        "best": str(analysis.hint.best),
        "moves": [
            {"move": str(move), "win": win, "margin": margin}
            for move, win, margin in analysis.hint.odds
        ],
        "compared_with": str(explanation.compared_with),
        "reasons": explanation.sentences,
        "opponents": [
            {"name": each.name, "known": strings(each.known), "within_one": each.within_one}
            for each in analysis.readings
        ],
        "outs": {"good": good_draws, "of": draws},
        "shift_chance": analysis.shift_chance,
    }


def review(verdict: Review, reasons: Sequence[Sequence[str]]) -> types.Review:
    line = verdict.winning_line
    rounds = zip(
        verdict.decisions, positions(verdict.view), verdict.chances_after_luck, reasons, strict=True
    )
    return {
        "date": verdict.view.date.isoformat(),
        "decisions": [
            {
                "round": decision.round,
                "move": str(decision.move),
                "win": decision.win,
                "best": str(decision.best),
                "best_win": decision.best_win,
                "cost": decision.cost,
                "hand": strings(position.hand),
                "face_up": str(position.face_up),
                "reasons": list(why),
                "luck": chance_after - decision.win,
            }
            for decision, position, chance_after, why in rounds
        ],
        "skill": verdict.skill,
        "luck": verdict.luck,
        "winnable": line is not None,
        "winning_line": strings(line) if line else None,
    }


def many_reviews(reviews: Sequence[Review], skipped: Iterable[FileFailure]) -> types.PeriodReview:
    return {
        "games": list(map(reviewed_game, reviews)),
        "skill": skill_over(reviews),
        "wins": sum(each.won for each in reviews),
        "luck": sum(each.luck for each in reviews),
        "habits": [
            {"round": number, "played": played, "better": better, "count": times, "cost": cost}
            for number, played, better, times, cost in habits(reviews)
        ],
        "skipped": skipped_files(skipped),
    }


def reviewed_game(review: Review) -> types.ReviewedGame:
    return {
        "date": review.view.date.isoformat(),
        "won": review.won,
        "skill": review.skill,
        "cost": review.cost,
        "luck": review.luck,
    }


def simulation(
    strategies: Sequence[StrategyName | None],
    start: date,
    summary: Summary,
    comparison: Comparison | None,
) -> types.Simulation:
    """`strategies` are ours and then any rival's, with None for a bot."""
    return {
        "strategy": strategies[0] or "bot",
        "from": start.isoformat(),
        "days": summary.days,
        "wins": summary.wins,
        "win_rate": summary.win_rate,
        "margin": summary.margin,
        "pure_count": summary.pure_count,
        "places": list(summary.places),
        "against": _rival(strategies[1], comparison) if comparison else None,
    }


def _rival(strategy: StrategyName | None, comparison: Comparison) -> types.Rival:
    return {
        "strategy": strategy or "bot",
        "wins": comparison.theirs.wins,
        "win_rate": comparison.theirs.win_rate,
        "margin": comparison.theirs.margin,
        "only_ours": comparison.only_ours,
        "only_theirs": comparison.only_theirs,
        "lead": comparison.lead,
        "lead_margin": comparison.lead_margin,
    }


def simulated_game(ours: View, theirs: View | None = None) -> types.SimulatedGame:
    against = game(theirs.date, theirs, None) if theirs else None
    return {**game(ours.date, ours, None), "against": against}
