"""A hint as text: the figures, and no argument from them."""

from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.odds import Hint
from netzero_cli.daily.rules.view import ROUNDS, View
from netzero_cli.daily.text import outcome_of
from netzero_cli.render.screen import Lines, Screen, aligned, paragraphs
from netzero_cli.render.words import chance, listed, long_date, signed

_ZERO_NEXT = "Can make 0 next round"
_BAR_COLUMNS = 12


def hint(screen: Screen, analysis: Analysis) -> Lines:
    view, best = analysis.view, analysis.hint.best
    return paragraphs(
        screen.heading("Net Zero", long_date(view.date), f"hint for round {view.round}"),
        position(screen, view),
        figures(screen, analysis),
        screen.commands({f"move {best}": outcome_of(view, best)}),
    )


def position(screen: Screen, view: View) -> Lines:
    return screen.wrap(f"You hold {hand(screen, view)}. Face up: {screen.card(view.face_up)}.")


def hand(screen: Screen, view: View) -> str:
    return f"{screen.cards(view.hand)} = {signed(view.total)}"


def figures(screen: Screen, analysis: Analysis) -> Lines:
    """Show each move's chances, what the opponents probably hold, and the best move."""
    verdict = screen.wrap(screen.paint(_verdict(analysis.hint), "bold"))
    return paragraphs(table(screen, analysis), screen.wrap(opponents(analysis)) + verdict)


def opponents(analysis: Analysis) -> str:
    chances = ", ".join(f"{each.name} {chance(each.within_one)}" for each in analysis.readings)
    return f"Chance of being within 1 of zero now: {chances}."


def table(screen: Screen, analysis: Analysis) -> Lines:
    """Lay out a row for each move. In a narrow window the bar goes, and then the long title."""
    view, totals = analysis.view, analysis.view.known_totals()
    rows = []
    for move, win, _ in analysis.hint.odds:
        zero_next = analysis.zero_next(move)
        rows.append(
            (
                screen.paint(str(move), "bold") if move == analysis.hint.best else str(move),
                signed(totals[move]) if move in totals else "?",
                chance(win),
                screen.bar(win, beside=51, longest=_BAR_COLUMNS),
                "" if zero_next is None else f"{chance(zero_next):>4}",
            )
        )
    title = _ZERO_NEXT if view.round < ROUNDS else ""
    lines = aligned([screen.header("Move", "Total", "Wins", "", title), *rows], "<>><<")
    if screen.fits(lines):
        return lines
    header = screen.header("Move", "Total", "Wins", "", title and "Zero")
    key = screen.wrap(f"Zero: {title.lower()}.") if title else []
    return screen.columns([header, *rows], "<>><>") + key


def is_almost_lost(best_chance: float) -> bool:
    """Return whether no move reaches 1%, so that it is no use comparing them."""
    return best_chance < 0.01


def _verdict(advice: Hint) -> str:
    if is_almost_lost(advice.odds[0].win):
        return "This game is almost surely lost, whatever you do."
    if advice.too_close:
        return f"Too close to call: {listed(list(map(str, (advice.best, *advice.too_close))))}."
    return f"Best: {advice.best}."
