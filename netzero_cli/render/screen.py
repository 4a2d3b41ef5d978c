"""What the output can show, and the pieces that every screen is built from."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from netzero_cli.cards import RED_SUITS, SUIT_SYMBOLS, Card
from netzero_cli.render.shell import can_end_in_note, command_line
from netzero_cli.render.words import printable, without_colour

Lines = list[str]

INDENT = "  "
SYMBOLS = "♠♣♥♦╭─╮│╰╯━█░·±"
EMOJI = "🃏🏆🌟🔥"

_FIRST_COMBINING_MARK = "\u0300"  # every character before it is one column wide
_ASCII_SYMBOLS = str.maketrans(dict(zip(SYMBOLS, [*"SCHD+-+|++=#.-", "+/-"], strict=True)))
# No yellow, blue, white or bright colour: each vanishes on some light or dark theme.
_STYLES = {"bold": "1", "dim": "2", "alert": "1;7", "red": "31", "good": "32", "bar": "36"}


class Screen:
    """What the output can show (its width, colour and symbols), and ways to lay text out for it."""

    def __init__(
        self,
        *,
        plain: bool = False,
        color: bool = False,
        symbols: bool = True,
        emoji: bool = True,
        width: int = 80,
        flags: Mapping[str, str] | None = None,
    ) -> None:
        self.plain = plain
        self.color = color
        self.symbols = symbols and not plain
        self.emoji = emoji and not plain
        self.width = width
        self.flags = flags or {}  # the options that every suggested command repeats

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.color and text else text

    def glyphs(self, text: str) -> str:
        """Return the text, with ASCII in place of SYMBOLS if they cannot be shown."""
        return text if self.symbols else text.translate(_ASCII_SYMBOLS)

    def card(self, card: Card) -> str:
        name = card.rank + self.glyphs(SUIT_SYMBOLS[card.suit])
        return self.paint(name, "red") if card.suit in RED_SUITS else name

    def cards(self, cards: Sequence[Card]) -> str:
        return " ".join(map(self.card, cards))

    def heading(self, title: str, *details: str) -> Lines:
        separator = ", " if self.plain else self.glyphs(" · ")
        return self.wrap(separator.join([self.paint(title, "bold"), *details]), indent="")

    def wrap(self, text: str, indent: str = INDENT) -> Lines:
        """Wrap a paragraph to the width of the screen."""
        if width_of(indent + text) <= self.width:
            return [indent + text]
        first, *words = text.split()
        lines = [indent + first]
        for word in words:
            if width_of(lines[-1]) + 1 + width_of(word) <= self.width:
                lines[-1] += " " + word
            else:
                lines.append(indent + word)
        return lines

    def columns(self, rows: Sequence[Sequence[str]], align: str) -> Lines:
        """Lay out rows in columns aligned `<` or `>`, or as paragraphs if that is too wide."""
        lines = aligned(rows, align)
        if self.fits(lines):
            return lines
        return [line for row in rows for line in self.wrap(" ".join(filter(None, row)))]

    def two_columns(self, left: Lines, right: Lines) -> Lines:
        """Put two blocks side by side, or one above the other if they do not fit."""
        widest = max(map(width_of, left), default=0)
        rows = zip_longest(left, right, fillvalue="")
        lines = [f"{pad(first, widest)}  {second}".rstrip() for first, second in rows]
        return lines if left and self.fits(lines) else paragraphs(left, right)

    def header(self, *titles: str) -> list[str]:
        """Style the titles for the first row of `columns`."""
        return [self.paint(title, "dim") for title in titles]

    def bar(self, share: float, beside: int, longest: int = 24) -> str:
        """Draw a bar filled to `share`, short enough to leave `beside` columns for other text."""
        length = min(longest, self.width - beside)
        if self.plain or length < 5:
            return ""
        filled = max(round(share * length), 1 if share >= 0.005 else 0)
        return self.paint(self.glyphs("█" * filled), "bar") + self.paint(
            self.glyphs("░" * (length - filled)), "dim"
        )

    @property
    def can_suggest(self) -> bool:
        """Whether a suggested command could reach this game. It cannot if the game was piped in."""
        return self.flags.get("--file") != "-"

    def command(self, words: str, *, without: str = "") -> str:
        """Write a command line that repeats this run's options, except the option `without`."""
        return command_line(words, {k: v for k, v in self.flags.items() if k != without})

    def commands(self, notes: Mapping[str, str]) -> Lines:
        """Lay out commands to paste. `notes` maps the words after `netzero` to a note on each."""
        if not self.can_suggest:
            return []
        return self.whole_commands({self.command(words): note for words, note in notes.items()})

    def whole_commands(self, notes: Mapping[str, str]) -> Lines:
        """Lay out whole netzero command lines, each with its note.

        If the notes do not fit beside the commands, they go above, in one paragraph to save lines.
        """
        lines = self._beside(notes)
        if self.fits(lines):
            return lines
        if len(notes) == 1:
            return self.annotated(notes)
        summary = self.wrap(f"In this order: {'; '.join(notes.values())}.")
        return [*summary, *(INDENT + command for command in notes)]

    def menu(self, rows: Sequence[tuple[str, str, str]]) -> Lines:
        """Lay out a prompt's choices. Each row has what to type, the move it makes, and a note."""
        return self.columns([(self.paint(key, "bold"), *rest) for key, *rest in rows], "<<<")

    def advice(self, notes: Mapping[str, str]) -> Lines:
        """Lay out the legal moves for an error message, without colour."""
        return ["Your moves:", *Screen(flags=self.flags, width=self.width).commands(notes)]

    def annotated(self, notes: Mapping[str, str]) -> Lines:
        """Lay out whole command lines to paste, each with its note beside it or else above it."""
        lines = self._beside(notes)
        if self.fits(lines) and all(map(can_end_in_note, notes)):
            return lines
        return [
            line
            for command, note in notes.items()
            for line in [*self.wrap(f"{note[0].upper()}{note[1:]}:"), 2 * INDENT + command]
        ]

    def _beside(self, notes: Mapping[str, str]) -> Lines:
        """Put each note beside its command, as a shell comment.

        Some shells do not skip comments, so a note may hold only letters, digits, spaces and +-,.:
        """
        widest = max(map(width_of, notes))
        return [
            f"{INDENT}{pad(command, widest)}   {self.paint(f'# {note}', 'dim')}"
            for command, note in notes.items()
        ]

    def fits(self, lines: Lines) -> bool:
        return all(width_of(line) <= self.width for line in lines)


def paragraphs(*blocks: Lines) -> Lines:
    """Join blocks of lines with an empty line between them, leaving out empty blocks."""
    return [line for block in blocks if block for line in ["", *block]][1:]


def aligned(rows: Sequence[Sequence[str]], align: str, gap: str = "  ") -> Lines:
    """Lay out rows in columns, each aligned `<` or `>`, however wide that makes them."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = (pad(*cell) for cell in zip(row, widths, align, strict=True) if cell[1])
        lines.append((INDENT + gap.join(cells)).rstrip())
    return lines


def width_of(text: str) -> int:
    """Return the number of columns that text takes up on a terminal."""
    text = without_colour(text)
    if text.isascii() or max(text.translate(_ASCII_SYMBOLS)) < _FIRST_COMBINING_MARK:
        return len(text)
    from wcwidth import wcswidth  # slow to import, and Latin letters do not need it

    return int(wcswidth(printable(text)))


def shortened(text: str, width: int) -> str:
    """Cut text that is wider than `width` columns, and end it with dots."""
    if width_of(text) <= width:
        return text
    while width_of(text) > width - 3:
        text = text[:-1]
    return text.rstrip("\u200d ") + "..."


def pad(text: str, width: int, align: str = "<") -> str:
    space = " " * (width - width_of(text))
    return text + space if align == "<" else space + text
