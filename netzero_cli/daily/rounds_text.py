"""What happened in the rounds so far, as text."""

from collections.abc import Sequence

from netzero_cli.daily.rules.view import Dealt, Moved, Rolled, View
from netzero_cli.render.screen import Lines, Screen, aligned
from netzero_cli.render.words import listed


def rounds(screen: Screen, view: View, numbers: Sequence[int], *, in_words: bool = False) -> Lines:
    """Lay out each round as a column, or as a paragraph if asked or if columns do not fit."""
    told = {number: _round(screen, view, number) for number in numbers}
    lines = _as_columns(screen, view, told)
    if in_words or screen.plain or not screen.fits(lines):
        lines = _as_paragraphs(screen, view, told)
    last = view.events[-1]
    if isinstance(last, Dealt) and last.shift:
        banner = screen.paint("SHIFT!" if screen.plain else screen.glyphs("━━ SHIFT! ━━"), "alert")
        lines += screen.wrap(f"{banner} Every hand and the face-up card are dealt anew.")
    return lines


def _round(screen: Screen, view: View, number: int) -> dict[str, str]:
    """Describe what each seat did in a round, by name, and then what the dice showed."""
    told = {}
    for event in view.events:
        if isinstance(event, Moved) and event.round == number:
            told[view.names[event.seat]] = _move(screen, event)
        elif isinstance(event, Rolled) and event.round == number:
            outcome = "a Shift" if event.shift else "no Shift"
            told["Dice"] = f"{event.dice[0]} and {event.dice[1]}, {outcome}"
    return told


def _move(screen: Screen, event: Moved) -> str:
    if event.took and event.gave:
        return f"took {screen.card(event.took)}, left {screen.card(event.gave)}"
    if event.action == "draw":
        return f"drew {screen.card(event.took) if event.took else 'a card'}"
    return "stood"


def _as_columns(screen: Screen, view: View, told: dict[int, dict[str, str]]) -> Lines:
    held = {} if view.result else dict(zip(view.names, view.card_counts, strict=True))
    rows = [["", *screen.header(*(f"Round {number}" for number in told)), ""]]
    for who in told[min(told)]:
        count = screen.paint(f"({held[who]} cards)", "dim") if who in held else ""
        rows.append([who, *(each.get(who, "") for each in told.values()), count])
    return aligned(rows, "<" * len(rows[0]))


def _as_paragraphs(screen: Screen, view: View, told: dict[int, dict[str, str]]) -> Lines:
    lines = []
    for number, each in told.items():
        sentences = (f"{who} {what}." for who, what in each.items())
        lines += screen.wrap(" ".join([f"Round {number}:", *sentences]))
    if not view.result:
        held = zip(view.names[1:], view.card_counts[1:], strict=True)
        lines += screen.wrap(f"Cards held: {listed([f'{name} {n}' for name, n in held])}.")
    return lines
