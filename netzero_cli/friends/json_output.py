"""The league as JSON."""

from collections.abc import Mapping, Sequence
from datetime import date

from netzero_cli.dates import Period
from netzero_cli.friends.rules.results import Finish, Line, ways_to_win
from netzero_cli.friends.rules.standings import DayResult, Standing
from netzero_cli.render.json_output import Json, strings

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


def table(rows: Sequence[Standing], period: Period) -> Json:
    first, last = (day.isoformat() if day else None for day in period)
    return {"from": first, "to": last, "table": list(map(row, rows))}


def row(standing: Standing) -> Json:
    values = (
        standing.rank,
        standing.name,
        standing.points,
        len(standing.finishes),
        standing.wins,
        standing.pure_count,
        standing.average_place,
        *(standing.versus or (None, None, None)),
    )
    return dict(zip(TABLE_COLUMNS, values, strict=True))


def day(day: date, ranking: Sequence[DayResult], lines: Mapping[Finish, list[Line]] | None) -> Json:
    """`lines` is None while they would spoil the day."""
    ways = dict(zip(("won", "of"), ways_to_win(lines), strict=True)) if lines else None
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
        "ways": ways,
    }
