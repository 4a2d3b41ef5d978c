"""A player's record as JSON."""

from datetime import date, datetime

from netzero_cli.daily.rules.view import View, phase_of
from netzero_cli.record.rules.stats import HeadToHead, Stats
from netzero_cli.render.json_output import Json, strings


def stats(record: Stats) -> Json:
    return {
        "played": record.played,
        "wins": record.wins,
        "win_rate": record.win_rate,
        "pure_count": record.pure_count,
        "closest": record.closest,
        "current_streak": record.current_streak,
        "best_streak": record.best_streak,
        "places": record.places,
        "days_in_a_row": record.days_in_a_row,
        "unfinished": record.unfinished,
        "head_to_head": list(map(_head_to_head, record.head_to_head)),
    }


def history_entry(view: View, on_time: bool) -> Json:
    result = view.result
    return {
        "date": view.date.isoformat(),
        "phase": phase_of(view),
        "moves": strings(view.moves),
        "total": view.total,
        "place": result.place if result else None,
        "won": result.won if result else None,
        "pure": result.pure if result else None,
        "on_time": on_time,
    }


def reminder(day: date, view: View | None, message: str | None, next_deal: datetime) -> Json:
    return {
        "date": day.isoformat(),
        "due": message is not None,
        "phase": phase_of(view),
        "message": message,
        "next_deal_at": next_deal.isoformat(),
    }


def _head_to_head(duel: HeadToHead) -> Json:
    return {
        "name": duel.name,
        "played": duel.played,
        "ahead": duel.ahead,
        "level": duel.level,
        "behind": duel.behind,
    }
