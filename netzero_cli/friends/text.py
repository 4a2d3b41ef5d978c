"""The league as text."""

from collections.abc import Mapping, Sequence
from datetime import date

from netzero_cli.dates import Period
from netzero_cli.friends.rules.league import YOU
from netzero_cli.friends.rules.results import Finish, Line, ways_to_win
from netzero_cli.friends.rules.standings import DayResult, Standing
from netzero_cli.render.screen import Lines, Screen, paragraphs, shortened
from netzero_cli.render.words import count, listed, long_date, ordinal, signed

_NAME_COLUMNS = 22
_RESULTS_IN_FORM = 5
_KEY = "You v them: days that you were ahead-level-behind. Form: places, latest last."


def empty(screen: Screen) -> Lines:
    return paragraphs(
        screen.heading("Net Zero", "friends"),
        screen.wrap(
            "Your league is empty. Export the group chat where your friends post their results, "
            "and add its file, or just paste some messages."
        ),
        screen.commands(
            {"friends add": "paste messages", "friends add --help": "the chats that it can read"}
        ),
    )


def table(screen: Screen, rows: Sequence[Standing], period: Period) -> Lines:
    first = [f"from {long_date(period.first)}"] if period.first else []
    last = [f"up to {long_date(period.last)}"] if period.last else []
    heading = screen.heading("Net Zero", " ".join(["friends", *first, *last]))
    if not rows:
        return paragraphs(heading, screen.wrap("Nobody has a result in this period."))
    header = screen.header("", "Name", "Points", "Played", "Wins", "Average", "You v them", "Form")
    return paragraphs(
        heading,
        screen.columns([header, *(_row(screen, row) for row in rows)], "><>>>>><"),
        [screen.paint(line, "dim") for line in screen.wrap(_KEY)],
    )


def _row(screen: Screen, row: Standing) -> list[str]:
    numbers = (f"{n:,}" for n in (row.points, len(row.finishes), row.wins))
    versus = "-".join(map(str, row.versus)) if row.versus and any(row.versus) else ""
    places = (str(finish.place) for finish in row.finishes[-_RESULTS_IN_FORM:])
    form = " ".join(screen.paint(place, "good") if place == "1" else place for place in places)
    return [
        str(row.rank),
        _name(screen, row.name),
        *numbers,
        f"{row.average_place:.1f}",
        versus,
        form,
    ]


def _name(screen: Screen, name: str) -> str:
    return screen.paint(name, "bold") if name == YOU else shortened(name, _NAME_COLUMNS)


def day(
    screen: Screen,
    day: date,
    ranking: Sequence[DayResult],
    lines: Mapping[Finish, list[Line]] | None,
    own_moves: Line | None,
) -> Lines:
    """`lines` is None while they would spoil the day."""
    heading = screen.heading("Net Zero", long_date(day), "friends")
    if not ranking:
        add = {screen.command("friends add", without="--date"): "paste the latest messages"}
        nobody = screen.wrap("Nobody has a result for this day.")
        return paragraphs(heading, nobody, screen.annotated(add))
    rows = [screen.header("", "Name", "Place", "Total", "Moves" if lines else "")]
    for rank, name, finish in ranking:
        ways = [own_moves] if name == YOU and own_moves else (lines or {}).get(finish, [])
        result = ordinal(finish.place), signed(finish.total)
        rows.append([str(rank), _name(screen, name), *result, _common_moves(ways)])
    ranked = screen.columns(rows, "><>><")
    if lines is None:
        hidden = screen.wrap("Their moves are hidden until you have finished this day.")
        commands = {"play": "play it", "friends day --reveal": "show them anyway"}
        return paragraphs(heading, ranked, hidden, screen.commands(commands))
    won, ways_in_all = ways_to_win(lines)
    note = f"Ways to win this day: {won} of {ways_in_all}."
    if any("?" in row[-1] for row in rows):
        note += " A ? is a move that the result does not give away."
    return paragraphs(heading, ranked, screen.wrap(note))


def _common_moves(lines: Sequence[Line]) -> str:
    """What the lines have in common: by round if possible, else in any order, else an example."""
    if len(lines) < 2:
        return ", ".join(str(move) for line in lines for move in line)
    by_round = [
        str(moves[0]) if len(set(moves)) == 1 else "?" for moves in zip(*lines, strict=True)
    ]
    in_all = [str(move) for move in dict.fromkeys(lines[0]) if all(move in line for line in lines)]
    if set(by_round) != {"?"}:
        told = ", ".join(by_round)
    elif in_all:
        told = f"includes {listed(in_all)}"
    else:
        told = f"perhaps {', '.join(map(str, lines[0]))}"
    return f"{told} ({len(lines)} ways)"


def removal(name: str, day: date | None, deleted: int, *, undo: bool) -> str:
    if undo:
        what = f"The result of {name} for {day}" if day else name
        return f"{what} is no longer ignored. Add the chat again to bring back what was removed."
    if day is None:
        return f"Removed {name} and {count(deleted, 'result')}. New ones will be ignored."
    if not deleted:
        return f"{name} has no posted result for {day}. Nothing was changed."
    return (
        f"Removed the result of {name} for {day}. If they posted another for that day, "
        "add the chat again and it will count."
    )
