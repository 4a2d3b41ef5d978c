"""The coach's results as JSON."""

from collections.abc import Sequence
from datetime import date

from netzero_cli.coach.engine.habits import habits, skill_over
from netzero_cli.coach.engine.reasons import ExplainedHint
from netzero_cli.coach.engine.review import Review, positions
from netzero_cli.coach.engine.simulation import Summary
from netzero_cli.coach.reason_text import sentences
from netzero_cli.render.json_output import Json, strings


def hint(advice: ExplainedHint) -> Json:
    view, figures = advice.hint.view, advice.figures
    return {
        "date": view.date.isoformat(),
        "round": view.round,
        "best": str(advice.hint.best),
        "moves": [
            {"move": str(move), "win": win, "margin": margin}
            for move, win, margin in advice.hint.odds
        ],
        "reasons": sentences(advice.reasons()),
        "opponents": [
            {"name": each.name, "known": strings(each.known), "within_one": each.within_one}
            for each in figures.readings
        ],
        "outs": {"good": figures.outs.good, "of": figures.outs.of},
        "shift_chance": figures.shift_chance,
    }


def review(verdict: Review, reasons: Sequence[Sequence[str]]) -> Json:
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
                "reasons": why,
                "luck": chance_after - decision.win,
            }
            for decision, position, chance_after, why in rounds
        ],
        "skill": verdict.skill,
        "luck": verdict.luck,
        "winnable": line is not None,
        "winning_line": strings(line) if line else None,
    }


def many_reviews(reviews: Sequence[Review]) -> Json:
    return {
        "games": [
            {
                "date": each.view.date.isoformat(),
                "won": each.won,
                "skill": each.skill,
                "cost": each.cost,
                "luck": each.luck,
            }
            for each in reviews
        ],
        "skill": skill_over(reviews),
        "wins": sum(each.won for each in reviews),
        "luck": sum(each.luck for each in reviews),
        "habits": [
            {"round": number, "played": played, "better": better, "count": times, "cost": cost}
            for number, played, better, times, cost in habits(reviews)
        ],
    }


def simulation(name: str, start: date, summary: Summary) -> Json:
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
