"""A hint as text."""

from netzero_cli.coach.engine.odds import Hint
from netzero_cli.coach.engine.reasons import ExplainedHint
from netzero_cli.coach.reason_text import sentences
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.text import outcome_of
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import listed, long_date


def hint(screen: Screen, advice: ExplainedHint) -> Lines:
    view, best = advice.hint.view, advice.hint.best
    return paragraphs(
        screen.heading("Net Zero", long_date(view.date), f"hint for round {view.round}"),
        odds_and_reasons(screen, advice),
        screen.commands({f"move {best}": outcome_of(view, best)}),
    )


def odds_and_reasons(screen: Screen, advice: ExplainedHint, other: Move | None = None) -> Lines:
    """The reasons say why the best move beats `other`, if that is given."""
    reasons = [line for each in sentences(advice.reasons(other)) for line in screen.wrap(each)]
    verdict = screen.wrap(screen.paint(_verdict(advice.hint), "bold"))
    return paragraphs(_chances(screen, advice.hint), verdict + reasons)


def _chances(screen: Screen, advice: Hint) -> Lines:
    rows = [
        (
            screen.paint(str(move), "bold") if move == advice.best else str(move),
            screen.bar(win, beside=32),
            f"{win:.1%}",
            screen.paint(screen.glyphs(f"±{max(margin * 100, 0.1):.1f}"), "dim"),
        )
        for move, win, margin in advice.odds
    ]
    return screen.wrap("Chances of winning:") + screen.columns(rows, "<<>>")


def _verdict(advice: Hint) -> str:
    if advice.too_close:
        return f"Too close to call: {listed(list(map(str, (advice.best, *advice.too_close))))}."
    return f"Best: {advice.best}."
