"""Draw docs/game.svg from netzero's real output. Needs the `test` extra.

python docs/picture.py
"""

import io
import os
import re
import tempfile
from contextlib import redirect_stdout
from html import escape
from pathlib import Path
from unittest.mock import patch

from freezegun import freeze_time

from netzero_cli.app.main import run

PICTURE = Path(__file__).with_name("game.svg")
CELL, LINE, MARGIN = 9, 18, 18
STYLES = {
    "0": "",
    "1": ' font-weight="bold" fill="#fff"',
    "2": ' fill="#8b949e"',
    "31": ' fill="#ff7b72"',
    "36": ' fill="#39c5cf"',
}


def screen() -> list[str]:
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(
            os.environ, {"NETZERO_HOME": home, "FORCE_COLOR": "1", "COLUMNS": "80"}, clear=True
        ),
        freeze_time("2026-12-25T12:00:00-06:00"),
    ):
        output_of("deal")
        return ["\x1b[1m$ netzero move draw\x1b[0m", *output_of("move draw").splitlines()]


def output_of(words: str) -> str:
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as stream:
        run(words.split())
    stream.seek(0)
    return stream.read()


def svg(lines: list[str]) -> str:
    shapes = []
    for row, line in enumerate(lines, start=1):
        column = 0
        for style, text in re.findall(r"\x1b\[([0-9;]+)m([^\x1b]*)", f"\x1b[0m{line}"):
            for word in re.finditer(r"\S+", text):
                # Each character is placed, so the cards line up in whatever font is at hand.
                x = " ".join(str(MARGIN + CELL * (column + at)) for at in range(*word.span()))
                y = MARGIN + LINE * row
                shapes.append(f'<text x="{x}" y="{y}"{STYLES[style]}>{escape(word[0])}</text>')
            column += len(text)
    size = f'width="{2 * MARGIN + CELL * 62}" height="{2 * MARGIN + LINE * len(lines) + 6}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} fill="#d0d7de">'
    return "\n".join([opening, f'<rect {size} rx="8" fill="#161b22"/>', *shapes, "</svg>\n"])


if __name__ == "__main__":
    PICTURE.write_text(svg(screen()), encoding="utf-8", newline="\n")
