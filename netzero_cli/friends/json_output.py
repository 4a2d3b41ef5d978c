"""The league as JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING

from netzero_cli.errors import FileFailure
from netzero_cli.friends.current_league import LeagueStandings
from netzero_cli.friends.rules.adding import Report
from netzero_cli.friends.rules.results import Finish, Line, ways_to_win
from netzero_cli.friends.rules.standings import DayResult, Standing
from netzero_cli.render.json_output import skipped_files, strings

if TYPE_CHECKING:
    from netzero_cli.friends import json_types as types

STANDINGS_COLUMNS = (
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


def standings(standings: LeagueStandings) -> types.LeagueTable:
    first, last = (day.isoformat() if day else None for day in standings.period)
    return {
        "from": first,
        "to": last,
        "last_result": standings.last_result.isoformat() if standings.last_result else None,
        "waiting": standings.waiting,
        "not_on_time": standings.not_on_time,
        "table": list(map(row, standings.rows)),
        "skipped": skipped_files(standings.skipped),
    }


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
    """Describe one day's results. `lines` is None while the moves would spoil the day."""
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


def added(report: Report, skipped: list[FileFailure]) -> types.AddReport:
    return {
        "added": len(report.added),
        "known": report.known,
        "people": sorted(report.people),
        "new": sorted(report.new),
        "ignored": [
            {"name": name, "date": day, "reason": reason, "text": text, "poster": poster}
            for name, day, reason, text, poster, *_ in report.ignored
        ],
        "skipped": skipped_files(skipped),
    }


def undone_add(results: Mapping[str, int], gone: list[str]) -> types.UndoneAdd:
    return {"results": sum(results.values()), "people": sorted(results), "gone": gone}


def renaming(name: str, results: int, conflicts: int) -> types.Renaming:
    return {"name": name, "results": results, "conflicts": conflicts}


def removal(name: str, results: int) -> types.Removal:
    return {"name": name, "results": results}
