"""Many games in brief: a line for each, or a chart of their places."""

from collections.abc import Iterable, Sequence

from netzero_cli.daily.rules.view import View
from netzero_cli.render.screen import Lines, Screen
from netzero_cli.render.words import ordinal, percent, signed


def places_chart(screen: Screen, places: Sequence[int]) -> Lines:
    games = sum(places)
    if screen.plain:
        counts = (
            f"{ordinal(p)} {n:,} ({percent(n, games)})" for p, n in enumerate(places, start=1)
        )
        return screen.wrap(f"Places: {', '.join(counts)}.")
    rows = [
        (ordinal(place), screen.bar(n / games, beside=24), f"{n:,}", percent(n, games))
        for place, n in enumerate(places, start=1)
    ]
    return screen.columns(rows, "<<>>")


def history(screen: Screen, games: Iterable[View]) -> Lines:
    return [_game_line(screen, view) for view in games]


def side_by_side(screen: Screen, games: Sequence[View]) -> Lines:
    """Put several players' games of the same day on one line."""
    first, *others = history(screen, games)
    return ["  |".join([first, *(line.removeprefix(f"{games[0].date} ") for line in others)])]


def _game_line(screen: Screen, view: View) -> str:
    """Describe a game in one line that is never wrapped, so that games can be counted or sorted."""
    result = view.result
    moves = ", ".join([*map(str, view.moves), *([] if result else ["unfinished"])])
    if result is None:
        return f"{view.date}  --- {signed(view.total):>3}  {moves}"
    finish = f"{ordinal(result.place)} {signed(view.total):>3}"
    pure = " (pure)" if result.pure else ""
    return f"{view.date}  {screen.paint(finish, 'good') if result.won else finish}  {moves}{pure}"
