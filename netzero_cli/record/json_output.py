"""A player's record as JSON."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from netzero_cli.daily.rules.website import WebsiteRecord
from netzero_cli.daily.saves import SavedGame
from netzero_cli.errors import FileFailure
from netzero_cli.record.rules.stats import HeadToHead, Stats
from netzero_cli.render.json_output import skipped_files, strings

if TYPE_CHECKING:
    from netzero_cli.record import json_types as types
    from netzero_cli.record.importer import Importer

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


def stats(record: Stats, skipped: Iterable[FileFailure]) -> types.Stats:
    return {
        "played": record.totals.played,
        "wins": record.totals.wins,
        "win_rate": record.win_rate,
        "pure_count": record.totals.pure_count,
        "closest": record.closest,
        "current_streak": record.totals.current_streak,
        "best_streak": record.totals.best_streak,
        "places": list(record.places),
        "days_in_a_row": record.days_in_a_row,
        "best_days_in_a_row": record.best_days_in_a_row,
        "unfinished": record.unfinished,
        "head_to_head": list(map(_head_to_head, record.head_to_head)),
        "imported": website(record.website),
        "skipped": skipped_files(skipped),
    }


def website(record: WebsiteRecord | None) -> types.WebsiteRecord | None:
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


def history(games: Iterable[SavedGame], skipped: Iterable[FileFailure]) -> types.History:
    return {"games": list(map(history_entry, games)), "skipped": skipped_files(skipped)}


def history_entry(game: SavedGame) -> types.PastGame:
    view = game.table.view()
    result = view.result
    return {
        "date": view.date.isoformat(),
        "phase": "finished" if result else "playing",
        "moves": strings(view.moves),
        "total": view.total,
        "place": result.place if result else None,
        "won": result.won if result else None,
        "pure": result.pure if result else None,
        "on_time": game.on_time,
        "hand": strings(view.hand),
        "opponents": view.names[1:],
    }


def import_report(done: Importer) -> types.ImportReport:
    return {
        "added": done.added,
        "advanced": done.advanced,
        "unchanged": done.unchanged,
        "conflicts": [
            {"date": day.isoformat(), "kept": strings(kept), "other": strings(other)}
            for day, kept, other in done.conflicts
        ],
        "website": website(done.website),
        "replaced": website(done.replaced),
        "table_copied": done.table_outcome == "copied",
        "default_table": done.choices.table if done.choices.outcome == "taken" else None,
        "left_behind": [done.their_table]
        if done.table_outcome in ("different", "unreadable")
        else [],
        "leagues": [
            {"name": name, "added": added, "conflicts": conflicts, "decisions": decisions}
            for name, (added, conflicts, decisions, _) in done.leagues.items()
        ],
        "skipped": skipped_files(done.skipped),
    }


def _head_to_head(duel: HeadToHead) -> types.HeadToHead:
    return {
        "name": duel.name,
        "played": duel.played,
        "ahead": duel.ahead,
        "level": duel.level,
        "behind": duel.behind,
    }
