"""The league as text."""

from collections.abc import Mapping, Sequence
from datetime import date

from netzero_cli.dates import Period
from netzero_cli.friends.current_league import LeagueStandings
from netzero_cli.friends.rules.people import YOU
from netzero_cli.friends.rules.results import Finish, Line, ways_to_win
from netzero_cli.friends.rules.standings import DayResult, Standing
from netzero_cli.friends.saves.leagues import DEFAULT_LEAGUE
from netzero_cli.names import name_key
from netzero_cli.render.screen import Lines, Screen, paragraphs, shortened
from netzero_cli.render.words import count, listed, long_date, ordinal, signed

NAME_COLUMNS = 22
_RESULTS_IN_FORM = 5
_NOBODY = "Nobody has a result in this period."
_KEY = "You v them: days that you were ahead-level-behind. Form: places, latest last."


def heading(screen: Screen, league: str, *details: str) -> Lines:
    name = [] if name_key(league) == DEFAULT_LEAGUE else [league]
    return screen.heading("Net Zero", "friends", *name, *details)


def empty(screen: Screen, league: str, all_leagues: Sequence[str]) -> Lines:
    others = [name for name in all_leagues if name != name_key(league)]
    return paragraphs(
        heading(screen, league),
        screen.wrap(
            "This league is empty. Export the group chat where your friends post their results, "
            "and add its file, or just paste some messages."
        ),
        screen.wrap(f"With --league you can choose {listed(others)}.") if others else [],
        screen.commands(
            {"friends add": "paste messages", "friends add --help": "the chats that it can read"}
        ),
    )


def standings(
    screen: Screen, league: str, standings: LeagueStandings, period_before: Lines
) -> Lines:
    """Lay out the standings, or suggest `period_before` if a week or a month is empty."""
    title = heading(screen, league, *_period(standings.period))
    notes = [line for note in _notes(standings) for line in screen.wrap(note)]
    if not standings.rows:
        return paragraphs(title, screen.wrap(_NOBODY) + notes, period_before)
    header = screen.header("", "Name", "Points", "Played", "Wins", "Average", "You v them", "Form")
    return paragraphs(
        title,
        screen.columns([header, *(_row(screen, row) for row in standings.rows)], "><>>>>><"),
        [screen.paint(line, "dim") for line in screen.wrap(_KEY)],
        notes,
    )


def _notes(standings: LeagueStandings) -> list[str]:
    """Say where the league's results end, and how many of your games do not count."""
    reasons = {
        "from days with no result in the league": standings.waiting,
        "played late or early": standings.not_on_time,
    }
    games = [f"{count(number, 'game')} {why}" for why, number in reasons.items() if number]
    note = f"Not counted for you: {', and '.join(games)}. A game counts once you post it."
    return _last_result(standings) + ([note] if games else [])


def _last_result(standings: LeagueStandings) -> list[str]:
    last = standings.last_result
    return [f"The league has results up to {long_date(last)}."] if last else []


def to_share(standings: LeagueStandings) -> Lines:
    """Write the standings for a chat, in lines that fit a phone.

    No row starts with "1.", since Markdown would number the rows afresh, and lose the ties.
    """
    names = {YOU: standings.league.name_to_share}
    rows = [
        f"{ordinal(row.rank)} {shortened(names.get(row.name, row.name), NAME_COLUMNS)} "
        f"{count(row.points, 'pt')} ({count(len(row.finishes), 'game')}, {count(row.wins, 'win')})"
        for row in standings.rows
    ]
    first, last = standings.period
    if not rows:
        return [*_title_to_share(first, last), _NOBODY, *_last_result(standings)]
    return [*_title_to_share(first, min(filter(None, (last, standings.last_result)))), *rows]


def _title_to_share(first: date | None, last: date | None) -> Lines:
    both = [f"{long_date(first)} to {long_date(last)}"] if first and last else []
    return ["Net Zero league", *(both or _period(Period(first, last)))]


def _period(period: Period) -> list[str]:
    first = [f"from {long_date(period.first)}"] if period.first else []
    last = [f"up to {long_date(period.last)}"] if period.last else []
    return [" ".join(first + last)] if first or last else []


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
    return screen.paint(name, "bold") if name == YOU else shortened(name, NAME_COLUMNS)


def day(
    screen: Screen,
    day: date,
    ranking: Sequence[DayResult],
    lines: Mapping[Finish, list[Line]] | None,
    own_moves: Line | None,
    about_yours: str = "",
) -> Lines:
    """Lay out one day's results. `lines` is None while the moves would spoil the day."""
    title = screen.heading("Net Zero", long_date(day), "friends")
    if not ranking:
        add = {screen.command("friends add", without="--date"): "paste the latest messages"}
        nobody = screen.wrap("Nobody has a result for this day.")
        return paragraphs(title, nobody, screen.annotated(add))
    rows = [screen.header("", "Name", "Place", "Total", "Moves" if lines else "")]
    for rank, name, finish in ranking:
        ways = [own_moves] if name == YOU and own_moves else (lines or {}).get(finish, [])
        result = ordinal(finish.place), signed(finish.total)
        rows.append([str(rank), _name(screen, name), *result, _common_moves(ways)])
    ranked = screen.columns(rows, "><>><")
    if lines is None:
        hidden = screen.wrap("Their moves are hidden until you have finished this day.")
        commands = {
            screen.command("play", without="--league"): "play it",
            screen.command("friends day --reveal"): "show them anyway",
        }
        return paragraphs(title, ranked, hidden, screen.annotated(commands))
    won, ways_in_all = ways_to_win(lines)
    note = f"Ways to win this day: {won} of {ways_in_all}."
    if any("?" in row[-1] for row in rows):
        note += " A ? is a move that the result does not give away."
    return paragraphs(title, ranked, screen.wrap(f"{note} {about_yours}".rstrip()))


def about_a_late_game(posted: Finish | None) -> str:
    """Say what the standings count for a day that you played late or early."""
    counted = f"what you posted, {signed(posted.total)} {ordinal(posted.place)}" if posted else ""
    return f"You played on another day, so the standings count {counted or 'no game of yours'}."


def _common_moves(lines: Sequence[Line]) -> str:
    """List the moves that are the same in every line, with ? for the others."""
    by_round = (set(moves) for moves in zip(*lines, strict=True))
    return ", ".join(str(moves.pop()) if len(moves) == 1 else "?" for moves in by_round)
