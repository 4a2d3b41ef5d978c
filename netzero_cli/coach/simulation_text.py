"""A simulation's summary as text."""

from datetime import date

from netzero_cli.coach.engine.simulation import Summary
from netzero_cli.daily.summary_text import places_chart
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import count


def summary(screen: Screen, name: str, start: date, result: Summary) -> Lines:
    player = "perfect (sees every card and die)" if name == "perfect" else name
    margin = screen.glyphs(f"±{result.margin * 100:.1f}")
    figures = [
        ("Won", f"{result.wins:,} ({result.win_rate:.1%} {margin}, at 95% confidence)"),
        ("Pure Net Zeros", f"{result.pure_count:,}"),
    ]
    return paragraphs(
        screen.heading("Net Zero", player, f"{count(result.days, 'day')} from {start}"),
        screen.columns(figures, "<<"),
        places_chart(screen, result.places),
    )
