"""Text for a group chat. A result reads exactly as one pasted from the website."""

from netzero_cli.daily.rules.view import View
from netzero_cli.record.rules.stats import Stats
from netzero_cli.render.screen import Lines
from netzero_cli.render.words import ordinal, signed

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


def record(stats: Stats) -> Lines:
    rate = "" if stats.win_rate is None else f" ({stats.win_rate:.0%})"
    return [
        "Net Zero stats",
        f"Played {stats.played}, won {stats.wins}{rate}",
        f"Streak {stats.current_streak}, best {stats.best_streak}",
        f"Pure Net Zeros: {stats.pure_count}",
        SITE,
    ]
