"""The lines that start a message in a chat saved or copied as text.

The exporter's locale decides how a date and a time are written, so only their shape is matched.
"""

import re
from typing import NamedTuple

_DATE = r"\d{1,4}(?P<mark>[./年-]) ?\d{1,2}(?P<year>[./月-] ?\d{1,4})?"
_TIME = r"\d{1,2}(?:[:.]| ?h ?)\d\d(?P<seconds>[:.]\d\d)?"
_WORDS = r"[^\d\[\]:–-]"  # such as "p. m.", "klo" or "오후"
_STAMPS = {
    "date first": re.compile(rf"{_DATE}{_WORDS}{{1,16}}{_TIME}{_WORDS}{{0,16}}"),
    "time first": re.compile(rf"{_WORDS}{{0,8}}{_TIME}{_WORDS}{{1,16}}{_DATE}\.?"),
}
_TIME_ALONE = re.compile(rf"{_WORDS}{{0,8}}\d\d?:\d\d(?::\d\d)?{_WORDS}{{0,8}}")
_DAY_AND_TIME = re.compile(rf"(?:[^\d\s]{{1,16}}+ ?){{0,3}}{_TIME}{_WORDS}{{0,8}}")  # Today at 9:05

# The message follows on the same line, after the name and a colon.
_BEFORE_THE_NAME = {
    "brackets": re.compile(r"\[([^\[\]]{4,60})\] ?"),
    "dash": re.compile(r"(\d.{8,58}?) [–-] "),
    "colon": re.compile(r"(\d.{8,58}?): "),
}
# These have a line to themselves.
_TELEGRAM = re.compile(r"(.{1,256}), \[([^\[\]]{8,60})\]:?")
_DISCORD = re.compile(r"(.{0,256}?) ?— (\S.{3,59})")

_LONGEST_HEADER = 330
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_PLAIN = str.maketrans("\u00a0\u2009\u202f\t", "    ", _DIRECTION_MARKS + "\u200b\0")

RESULT_START = re.compile(r"net\s{1,9}zero\W{1,9}\d{4}\W", re.IGNORECASE)


class Header(NamedTuple):
    """The start of a message. Headers from one app, on one device, are all of one `kind`."""

    kind: tuple[object, ...]
    name: str | None  # None for a system line, such as "Ola added Noor"
    rest: str  # what follows on the same line


def without_marks(text: str) -> str:
    """Text with ordinary spaces, and none of the invisible marks that apps put in."""
    return text if text.isascii() else text.translate(_PLAIN)


def parse_header(line: str) -> Header | None:
    """Read a line that `without_marks` has cleaned."""
    line = line.lstrip(" ")
    if line[:1] == "[" or line[:1].isdigit():
        for style, pattern in _BEFORE_THE_NAME.items():
            if (match := pattern.match(line)) and (shape := _shape(match[1], style)):
                return Header((style, *shape), *_name_and_rest(line[match.end() :]))
    if len(line) > _LONGEST_HEADER:
        return None
    if ", [" in line and (match := _TELEGRAM.fullmatch(line.rstrip())) and _shape(match[2]):
        return Header(("Telegram",), match[1], "")
    if "— " in line and (match := _DISCORD.fullmatch(line.rstrip())):
        is_stamp = _shape(match[2]) or _DAY_AND_TIME.fullmatch(match[2])
        return Header(("Discord",), match[1] or None, "") if is_stamp else None
    return None


def _shape(stamp: str, style: str = "") -> tuple[object, ...] | None:
    """What stays the same in all the stamps of one export; None if this is no stamp."""
    for order, pattern in _STAMPS.items():
        if match := pattern.fullmatch(stamp):
            return order, match["mark"], bool(match["year"]), bool(match["seconds"])
    if style == "brackets" and _TIME_ALONE.fullmatch(stamp):
        return ("time alone",)
    # A stamp that we do not know must still end the message before it, or the sender of that
    # message would be credited with this one.
    numbers = len(re.findall(r"\d+", stamp))
    is_stamp = len(stamp) <= 45 and 4 <= numbers <= 7 and re.search(r"\d:\d\d", stamp)
    return ("unknown", numbers) if is_stamp and style != "colon" else None


def _name_and_rest(text: str) -> tuple[str | None, str]:
    name, colon, rest = text.partition(":")
    # A system line may hold a colon too: in a quoted group name, or in a result.
    in_quotes = (name.count('"') + name.count("“") + name.count("”")) % 2
    if not colon or in_quotes or RESULT_START.search(name):
        return None, text
    return name, rest
