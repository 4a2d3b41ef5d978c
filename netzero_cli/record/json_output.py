"""A player's record as JSON."""

from netzero_cli.daily.rules.view import phase_of
from netzero_cli.daily.saves import SavedGame
from netzero_cli.record.rules.stats import HeadToHead, Stats
from netzero_cli.record.rules.website import WebsiteRecord
from netzero_cli.render.json_output import Json, strings

HISTORY_COLUMNS = (
    "date",
    "phase",
    "place",
    "total",
    "won",
    "pure",
    "on_time",
    "hand",
    "opponents",
    "moves",
)


def stats(record: Stats) -> Json:
    return {
        "played": record.totals.played,
        "wins": record.totals.wins,
        "win_rate": record.win_rate,
        "pure_count": record.totals.pure_count,
        "closest": record.closest,
        "current_streak": record.totals.current_streak,
        "best_streak": record.totals.best_streak,
        "places": record.places,
        "days_in_a_row": record.days_in_a_row,
        "unfinished": record.unfinished,
        "head_to_head": list(map(_head_to_head, record.head_to_head)),
        "imported": website(record.website),
    }


def website(record: WebsiteRecord | None) -> Json | None:
    if record is None:
        return None
    return {
        "date": record.date.isoformat(),
        "played": record.totals.played,
        "wins": record.totals.wins,
        "pure_count": record.totals.pure_count,
        "current_streak": record.totals.current_streak,
        "best_streak": record.totals.best_streak,
    }


def history_entry(game: SavedGame) -> Json:
    view = game.table.view()
    result = view.result
    return {
        "date": view.date.isoformat(),
        "phase": phase_of(view),
        "moves": strings(view.moves),
        "total": view.total,
        "place": result.place if result else None,
        "won": result.won if result else None,
        "pure": result.pure if result else None,
        "on_time": game.on_time,
        "hand": strings(view.hand),
        "opponents": view.names[1:],
    }


def _head_to_head(duel: HeadToHead) -> Json:
    return {
        "name": duel.name,
        "played": duel.played,
        "ahead": duel.ahead,
        "level": duel.level,
        "behind": duel.behind,
    }
