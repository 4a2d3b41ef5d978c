"""The lines that start a message in a chat saved or copied as text.

The exporter's locale decides how a date and a time are written, so only their shape is matched.
"""

import re
from typing import NamedTuple

_DATE = r"\d{1,4}(?P<mark>[./年-]) ?\d{1,2}(?P<year>[./月-] ?\d{1,4})?"
_TIME = r"\d{1,2}(?:[:.]| ?h ?)\d\d(?P<seconds>[:.]\d\d)?"
_WORDS = r"(?:[^\d\[\]:–-]|(?<=[^\W\d])-)"  # such as "p. m.", "klo", "오후" or "l'après-midi"
_STAMPS = {
    "date first": re.compile(rf"{_DATE}{_WORDS}{{1,24}}{_TIME}{_WORDS}{{0,24}}"),
    "time first": re.compile(rf"{_WORDS}{{0,8}}{_TIME}{_WORDS}{{1,24}}{_DATE}\.?"),
}
_TIME_ALONE = re.compile(r"(?:[^\x00-\x7f]{1,4} ?)?\d\d?:\d\d(?::\d\d)?(?i: ?[ap]\.? ?m\.?| Uhr)?")
# Without AM or brackets, this could be another game's score, such as "Sudoku 5:12".
_NAME_AND_TIME = re.compile(r"[^\d:]{1,80} (?:\d\d?:\d\d [AP]M|\[\d\d?:\d\d(?: [AP]M)?\])")
# Discord's words for today and yesterday, in many languages. Any words would not do: a
# sentence such as "Morning all — up since 6:30" would then name a sender.
_RECENT_DAY = (
    "Today|Yesterday|(?i:heute|gestern|hoy|ayer|aujourd|hier|oggi|ieri|hoje|ontem|vandaag|gisteren"
    "|i ?dag|i ?går|tänään|eilen|dziś|dzisiaj|wczoraj|dnes|včera|danas|jučer|ma|tegnap|astăzi|azi"
    "|šiandien|vakar|bugün|dün|hôm nay|hôm qua|hari ini|kemarin|σήμερα|χθες|днес|сегодня|вчера"
    "|сьогодні|вчора|учора|आज|कल|วันนี้|เมื่อวาน|今天|昨天|今日|昨日|오늘|어제)"
)
_DAY_AND_TIME = re.compile(rf"(?:{_RECENT_DAY})(?![a-z])\D{{0,14}}{_TIME}\D{{0,8}}")

# The message follows on the same line, after the name and a colon.
_BEFORE_THE_NAME = {
    "brackets": re.compile(r"\[([^\[\]]{4,60})\] ?"),
    "dash": re.compile(r"(\d.{8,58}?) [–-] "),
    "colon": re.compile(r"(\d.{8,58}?): "),
}
# These have a line to themselves.
_TELEGRAM = re.compile(r"(.{1,256}), \[([^\[\]]{8,60})\]:?")
_DISCORD = re.compile(r"(.{0,256}?) ?— ([^—]{4,60})")
_DISCORD_BADGES = re.compile(r" ?\[[^\[\]]{1,8}\],|Role icon")  # a server's tag, and a role
DISCORD = ("Discord",)
_TELEGRAM_FOR_MAC = re.compile(r"> (.{1,256}):")
IMESSAGE = re.compile(r"[A-Z][a-z]{2} \d\d?, \d{4} {1,2}\d\d?:\d\d:\d\d [AP]M(?: \(.{1,200}\)$)?")

_DATE_OR_TIME = re.compile(r"\d[:./-]\d\d")
_STAMP_START = re.compile(r"\[|(?<![^ (\"“])\d")
INNER_LINE_END = "\u2028"  # stands for a line end that is known not to end a message
_NOT_IN_A_NAME = re.compile(rf" (added|changed|created|pinned|removed) |{INNER_LINE_END}")

_MAX_HEADER_LENGTH = 330
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_PLAIN = str.maketrans("\u00a0\u2009\u202f\t", "    ", _DIRECTION_MARKS + "\u200b\0")

FORWARD = re.compile(r"\[forwarded(?: [^\]]{1,300})?\]|forwarded$", re.IGNORECASE)
RESULT_START = re.compile(r"net\s{1,9}zero[\W_]{1,9}\d{4}\W", re.IGNORECASE)

Kind = tuple[object, ...]


class Header(NamedTuple):
    """The start of a message. Headers from one app, on one device, are all of one `kind`."""

    kind: Kind
    name: str | None  # None for a system line, such as "Ola added Noor"
    body: list[str]  # what follows on the same line, or nothing if the header has it to itself


def without_marks(text: str) -> str:
    """Make all spaces ordinary ones, and drop the invisible marks that apps put in."""
    return text if text.isascii() else text.translate(_PLAIN)


def parse_header(line: str) -> Header | None:
    """Return the header that starts a line, if any. `without_marks` must have cleaned it."""
    line = line.lstrip(" ")
    if line[:1] == "[" or line[:1].isdigit():
        for style, pattern in _BEFORE_THE_NAME.items():
            if (match := pattern.match(line)) and (shape := _shape(match[1], style)):
                name, rest = _name_and_rest(line[match.end() :])
                return Header((style, *shape), name, [rest])
    if len(line) > _MAX_HEADER_LENGTH:
        return None
    if ", [" in line and (match := _TELEGRAM.fullmatch(line.rstrip())) and _shape(match[2]):
        return Header(("Telegram",), match[1], [])
    if match := _TELEGRAM_FOR_MAC.fullmatch(line.rstrip()):
        return Header(("Telegram for macOS",), match[1], [])
    if "— " in line and (match := _DISCORD.fullmatch(line.rstrip())):
        name, stamp = match.groups()
        if _DAY_AND_TIME.fullmatch(stamp) or _shape(stamp, "Discord"):
            # A line that starts with a role's icon has left the name on the line before.
            return Header(DISCORD, _DISCORD_BADGES.split(name)[0] or None, [])
    if IMESSAGE.match(line):  # which has a reader of its own, so here it was pasted
        return Header(("iMessage",), None, [])
    return None


def may_be_a_discord_header(line: str) -> bool:
    """Return whether a line copied from Discord could be a header in a form we do not know."""
    _, dash, after = line.rpartition("—")
    return bool(dash) and (line.strip() == "—" or _DATE_OR_TIME.search(after[:60]) is not None)


def has_header(line: str) -> bool:
    """Return whether a header of any app stands at or near the start of a line."""
    if parse_header(line):
        return True
    if _DATE_OR_TIME.search(line, 0, _MAX_HEADER_LENGTH):
        for start in _STAMP_START.finditer(line, 0, _MAX_HEADER_LENGTH):
            header = parse_header(line[start.start() :])
            if header and not {"time alone", "unknown"}.intersection(header.kind):
                return True
    return False


def is_a_time_stamp(line: str) -> bool:
    """Return whether a line is a time of day, as Slack and other apps put under or after a name."""
    return any(form.fullmatch(line) for form in (_TIME_ALONE, _DAY_AND_TIME, _NAME_AND_TIME))


def _shape(stamp: str, style: str = "") -> Kind | None:
    """Return what all the stamps of one export have in common, or None if this is no stamp."""
    for order, pattern in _STAMPS.items():
        if match := pattern.fullmatch(stamp):
            return order, match["mark"], bool(match["year"]), bool(match["seconds"])
    if style in ("brackets", "Discord") and _TIME_ALONE.fullmatch(stamp):
        return ("time alone",)
    # A stamp that we do not know must still end the message before it, or the sender of that
    # message would be credited with this one.
    numbers = len(re.findall(r"\d+", stamp))
    is_stamp = len(stamp) <= 45 and 4 <= numbers <= 7 and re.search(r"\d:\d\d", stamp)
    return ("unknown", numbers) if is_stamp and style not in ("colon", "Discord") else None


def _name_and_rest(text: str) -> tuple[str | None, str]:
    name, colon, rest = text.partition(":")
    # A system line may hold a colon too: in a quoted group name, or in a result.
    in_quotes = (name.count('"') + name.count("“") + name.count("”")) % 2
    if not colon or in_quotes or _NOT_IN_A_NAME.search(name) or RESULT_START.search(name):
        return None, text
    for bold in ("**", "__", "*", "_"):
        if name.startswith(bold) and rest.startswith(bold):
            return name.removeprefix(bold), rest.removeprefix(bold)
    return name.removeprefix("**").removesuffix("**"), rest
