"""The coach's results as JSON."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.habits import habits, skill_over
from netzero_cli.coach.engine.review import Decision, Review, positions
from netzero_cli.coach.engine.simulation import Comparison, Summary, ending_of, tally_pairs
from netzero_cli.coach.engine.strategies import count_ways
from netzero_cli.coach.text import opponents
from netzero_cli.daily.json_output import game
from netzero_cli.daily.rules.view import View
from netzero_cli.errors import FileFailure
from netzero_cli.render.json_output import skipped_files, strings

if TYPE_CHECKING:
    from netzero_cli.coach import json_types as types
    from netzero_cli.coach.players import Player

GAME_COLUMNS = ("date", "won", "skill", "cost", "luck")


def hint(analysis: Analysis) -> types.Hint:
    view = analysis.view
    good_draws, draws = analysis.count_outs()
    return {
        "date": view.date.isoformat(),
        "round": view.round,
        "best": str(analysis.hint.best),
        "moves": [
            {
                "move": str(move),
                "win": win,
                "margin": margin,
                "total": view.total_after(move),
                "zero_next": analysis.zero_next(move),
            }
            for move, win, margin in analysis.hint.odds
        ],
        "compared_with": str(analysis.hint.odds[1].move),
        "reasons": [opponents(analysis)],
        "opponents": [
            {"name": each.name, "known": strings(each.known), "within_one": each.within_one}
            for each in analysis.readings
        ],
        "outs": {"good": good_draws, "of": draws},
        "shift_chance": analysis.shift_chance,
    }


def review(verdict: Review, rivals_game: View | None) -> types.Review:
    line = verdict.winning_line
    rounds = zip(
        verdict.decisions, positions(verdict.view), verdict.chances_after_luck, strict=True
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
                "reasons": [_comparison(decision)] if decision.is_mistake else [],
                "luck": chance_after - decision.win,
            }
            for decision, position, chance_after in rounds
        ],
        "skill": verdict.skill,
        "luck": verdict.luck,
        "winnable": line is not None,
        "winning_line": strings(line) if line else None,
        "ways_to_win": count_ways(verdict.view.date)[0],
        "against": game(rivals_game.date, rivals_game, None) if rivals_game else None,
    }


def _comparison(decision: Decision) -> str:
    return (
        f"The chance of winning was {decision.best_win:.1%} with {decision.best}, "
        f"and {decision.win:.1%} with {decision.move}."
    )


def many_reviews(
    reviews: Sequence[Review],
    skipped: Iterable[FileFailure],
    rival: Player | None,
    rivals_games: Sequence[View],
) -> types.PeriodReview:
    against = None
    if rival and rivals_games:
        ours = (ending_of(each.view) for each in reviews)
        against = _rival(rival, tally_pairs(zip(ours, map(ending_of, rivals_games), strict=True)))
    return {
        "games": reviewed_games(reviews, rivals_games),
        "skill": skill_over(reviews) if reviews else None,
        "wins": sum(each.won for each in reviews),
        "luck": sum(each.luck for each in reviews),
        "habits": [
            {"round": number, "played": played, "better": better, "count": times, "cost": cost}
            for number, played, better, times, cost in habits(reviews)
        ],
        "skipped": skipped_files(skipped),
        "against": against,
    }


def reviewed_games(
    reviews: Sequence[Review], rivals_games: Sequence[View]
) -> list[types.ReviewedGame]:
    rival_won = {each.date: each.require_result().won for each in rivals_games}
    return [
        {
            "date": each.view.date.isoformat(),
            "won": each.won,
            "skill": each.skill,
            "cost": each.cost,
            "luck": each.luck,
            "rival_won": rival_won.get(each.view.date),
        }
        for each in reviews
    ]


def simulation(
    players: Sequence[Player], start: date, result: Summary | Comparison
) -> types.Simulation:
    summary = result.ours if isinstance(result, Comparison) else result
    return {
        "strategy": players[0].strategy or "bot",
        "from": start.isoformat(),
        "days": summary.days,
        "wins": summary.wins,
        "win_rate": summary.win_rate,
        "margin": summary.margin,
        "interval": list(summary.interval),
        "pure_count": summary.pure_count,
        "places": list(summary.places),
        "against": _rival(players[1], result) if isinstance(result, Comparison) else None,
    }


def _rival(rival: Player, comparison: Comparison) -> types.Rival:
    return {
        "strategy": rival.strategy or "bot",
        "wins": comparison.theirs.wins,
        "win_rate": comparison.theirs.win_rate,
        "margin": comparison.theirs.margin,
        "interval": list(comparison.theirs.interval),
        "only_ours": comparison.only_ours,
        "only_theirs": comparison.only_theirs,
        "lead": comparison.lead,
        "lead_margin": comparison.lead_margin,
        "clear": comparison.clear,
    }


def simulated_game(ours: View, theirs: View | None = None) -> types.SimulatedGame:
    against = game(theirs.date, theirs, None) if theirs else None
    return {**game(ours.date, ours, None), "against": against}
