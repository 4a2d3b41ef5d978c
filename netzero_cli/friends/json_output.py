"""The league as JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING

from netzero_cli.friends.current_league import LeagueTable
from netzero_cli.friends.rules.results import Finish, Line, ways_to_win
from netzero_cli.friends.rules.standings import DayResult, Standing
from netzero_cli.render.json_output import skipped_files, strings

if TYPE_CHECKING:
    from netzero_cli.friends import json_types as types

TABLE_COLUMNS = (
    "rank",
    "name",
    "points",
    "played",
    "wins",
    "pure_count",
    "average_place",
    "ahead",
    "level",
    "behind",
)


def table(table: LeagueTable) -> types.LeagueTable:
    first, last = (day.isoformat() if day else None for day in table.period)
    rows = list(map(row, table.rows))
    return {"from": first, "to": last, "table": rows, "skipped": skipped_files(table.skipped)}


def row(standing: Standing) -> types.LeagueRow:
    ahead, level, behind = standing.versus or (None, None, None)
    return {
        "rank": standing.rank,
        "name": standing.name,
        "points": standing.points,
        "played": len(standing.finishes),
        "wins": standing.wins,
        "pure_count": standing.pure_count,
        "average_place": standing.average_place,
        "ahead": ahead,
        "level": level,
        "behind": behind,
    }


def day(
    day: date, ranking: Sequence[DayResult], lines: Mapping[Finish, list[Line]] | None
) -> types.LeagueDay:
    """`lines` is None while they would spoil the day."""
    won, ways_in_all = ways_to_win(lines or {})
    return {
        "date": day.isoformat(),
        "results": [
            {
                "rank": rank,
                "name": name,
                "total": finish.total,
                "place": finish.place,
                "lines": list(map(strings, lines.get(finish, []))) if lines else None,
            }
            for rank, name, finish in ranking
        ],
        "ways": {"won": won, "of": ways_in_all} if lines else None,
    }


def renaming(name: str, results: int, conflicts: int) -> types.Renaming:
    return {"name": name, "results": results, "conflicts": conflicts}


def removal(name: str, results: int) -> types.Removal:
    return {"name": name, "results": results}
