"""The coach's results as JSON."""

from datetime import date
from typing import TYPE_CHECKING

from netzero_cli.render.json_output import Json

if TYPE_CHECKING:
    from netzero_cli.coach.engine.odds import Hint
    from netzero_cli.coach.engine.review import Review
    from netzero_cli.coach.engine.simulation import Summary


def hint(advice: "Hint") -> Json:
    return {
        "date": advice.view.date.isoformat(),
        "round": advice.view.round,
        "best": str(advice.best),
        "moves": [
            {"move": str(move), "win": win, "margin": margin} for move, win, margin in advice.odds
        ],
    }


def review(verdict: "Review") -> Json:
    line = verdict.winning_line
    return {
        "date": verdict.view.date.isoformat(),
        "decisions": [
            {
                "round": decision.hint.view.round,
                "move": str(decision.move),
                "win": decision.win,
                "best": str(decision.hint.best),
                "best_win": decision.best_win,
                "cost": decision.cost,
            }
            for decision in verdict.decisions
        ],
        "skill": verdict.skill,
        "luck": verdict.luck,
        "winnable": line is not None,
        "winning_line": list(map(str, line)) if line else None,
    }


def simulation(name: str, start: date, summary: "Summary") -> Json:
    return {
        "strategy": name,
        "from": start.isoformat(),
        "days": summary.days,
        "wins": summary.wins,
        "win_rate": summary.win_rate,
        "margin": summary.margin,
        "pure_count": summary.pure_count,
        "places": summary.places,
    }
