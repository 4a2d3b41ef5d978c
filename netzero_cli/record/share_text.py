"""Text for a group chat. It reads exactly as if it were pasted from the website."""

from netzero_cli.daily.rules.view import View
from netzero_cli.daily.rules.website import Totals
from netzero_cli.render.screen import Lines
from netzero_cli.render.words import ordinal, percent, signed

SITE = "dailyjamm.com/netzero/"


def result(view: View, *, emoji: bool, skill: float | None = None) -> Lines:
    finish = view.require_result()
    if not finish.won:
        before, text, after = "🃏 ", f"Final hand: {signed(view.total)}", ""
        text += f" - {ordinal(finish.place)} place"
    elif finish.pure:
        before, text, after = "🏆 ", "Won with 0 - Pure Net Zero!", " 🌟"
    else:
        before, text, after = "🏆 ", f"Won with {signed(view.total)}", ""
    return [
        f"Net Zero {view.date}",
        f"vs {', '.join(view.names[1:])}",
        before + text + after if emoji else text,
        *([] if skill is None else [f"Skill: {skill:.0%}"]),
        SITE,
    ]


def record(totals: Totals, *, emoji: bool) -> Lines:
    rate = percent(totals.wins, totals.played) if totals.played else "-"
    figures = [
        ("🃏", f"Played: {totals.played}"),
        ("🏆", f"Won: {totals.wins} ({rate})"),
        ("🌟", f"Pure Net Zeros: {totals.pure_count}"),
        ("🔥", f"Streak: {totals.current_streak} (best {totals.best_streak})"),
    ]
    lines = [f"{picture} {line}" if emoji else line for picture, line in figures]
    return ["Net Zero Stats", *lines, SITE]
