"""A hint as text."""

from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.odds import Hint
from netzero_cli.coach.explanation import explain
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.text import outcome_of
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import listed, long_date, signed


def hint(screen: Screen, analysis: Analysis) -> Lines:
    view, best = analysis.view, analysis.hint.best
    return paragraphs(
        screen.heading("Net Zero", long_date(view.date), f"hint for round {view.round}"),
        odds_and_reasons(screen, analysis),
        screen.commands({f"move {best}": outcome_of(view, best)}),
    )


def odds_and_reasons(screen: Screen, analysis: Analysis, other: Move | None = None) -> Lines:
    """Show each move's chance, then compare the best move with `other` or a likely choice."""
    lines = screen.wrap(screen.paint(_verdict(analysis.hint), "bold"))
    if sentences := explain(analysis, other).sentences:
        lines += screen.wrap(" ".join(sentences))
    return paragraphs(_chances(screen, analysis.hint), lines)


def _chances(screen: Screen, advice: Hint) -> Lines:
    totals = {move: signed(total) for move, total in advice.view.known_totals().items()}
    rows = [
        (
            screen.paint(str(move), "bold") if move == advice.best else str(move),
            totals.get(move, "?"),
            f"{win:.1%}",
            screen.paint(screen.glyphs(f"±{max(margin * 100, 0.1):.1f}"), "dim"),
            screen.bar(win, beside=38),
        )
        for move, win, margin in advice.odds
    ]
    return screen.columns([screen.header("Move", "Total", "Wins", "", ""), *rows], "<>>><")


def _verdict(advice: Hint) -> str:
    if advice.too_close:
        return f"Too close to call: {listed(list(map(str, (advice.best, *advice.too_close))))}."
    return f"Best: {advice.best}."
