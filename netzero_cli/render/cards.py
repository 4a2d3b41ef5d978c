"""Drawing cards with box characters, for both games."""

from collections.abc import Sequence

from netzero_cli.cards import RED_SUITS, Card
from netzero_cli.render.screen import INDENT, Lines, Screen, pad, width_of

_INSIDE = 5


def drawn_card(screen: Screen, card: Card, caption: str) -> Lines:
    if card.suit in RED_SUITS:
        caption = screen.paint(caption, "red")
    return _framed(screen, [pad(f"{text} ", _INSIDE, ">") for text in (screen.card(card), caption)])


def card_back(screen: Screen) -> Lines:
    return _framed(screen, [screen.paint(screen.glyphs("░" * _INSIDE), "dim")] * 2)


def label(first: str, second: str = "") -> Lines:
    """Make a block of words that is as tall as a drawn card, to put beside one."""
    return ["", f" {first}", f" {second}", ""]


def side_by_side(blocks: Sequence[Lines]) -> Lines:
    columns = [[pad(line, max(map(width_of, block))) for line in block] for block in blocks]
    return [(INDENT + " ".join(row)).rstrip() for row in zip(*columns, strict=True)]


def _framed(screen: Screen, inside: Lines) -> Lines:
    edge, side = "─" * _INSIDE, screen.glyphs("│")
    return [
        screen.glyphs(f"╭{edge}╮"),
        *(side + line + side for line in inside),
        screen.glyphs(f"╰{edge}╯"),
    ]
