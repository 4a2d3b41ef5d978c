"""Finding the results in a message, whatever chat it came from."""

import re
from collections.abc import Iterator
from typing import Literal
from urllib.parse import unquote

from netzero_cli.friends.chats.headers import (
    FORWARD,
    SHORT_RESULT,
    TELEGRAM_FOR_MAC,
    find_header,
    without_marks,
)
from netzero_cli.friends.chats.messages import Message
from netzero_cli.friends.rules.results import Claim, Finish

Origin = Literal["own", "pasted", "forwarded"]

# Only the words are matched. Between them may be line ends, markup, or an emoji in any spelling.
_TITLE = re.compile(r"net zero[\W_]{1,9}(\d{4}-\d\d-\d\d)", re.ASCII)
_OPPONENTS = re.compile(r"vs\.? ([a-z]{1,20}), ?([a-z]{1,20}), ?([a-z]{1,20})\D{0,40}\Z", re.ASCII)
_SCORE = re.compile(
    r"won with (?P<winning>[+-]?\d{1,3})(?!\d)"
    r"|final hand: ?(?P<total>[+-]?\d{1,3})(?: ?- ?(?P<place>\d)(?:st|nd|rd|th))?",
    re.ASCII,
)
_MAX_RESULT_LENGTH = 300
_LINK_OR_EMOJI = re.compile(r"\]\([^()\s]{1,300}\)|:[a-z_]{4,20}:|<br ?/?>|\\n")
_SHORT_SCORE = re.compile(
    r"([+-]?\d{1,3})[ ,-]{1,3}(\d)(?:st|nd|rd|th)(?: place)?\W{0,9}", re.ASCII
)
# WhatsApp's mark is translated, so only its brackets are matched.
_EDITED = re.compile(r"(?:<[^<>:/|]{5,60}>|\(edited\))\Z")
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")


def find_results(message: Message) -> Iterator[Claim]:
    if (message.hand_written or not message.name) and (short := SHORT_RESULT.match(message.text)):
        yield _short_claim(message, short["date"], short["score"])
    if "zero" not in message.text.lower():
        return
    for text, origin in _parts(message.text):
        words = _LINK_OR_EMOJI.sub(" ", _words(unquote(text)))
        author = None if origin == "pasted" else message.author
        edited = message.edited or _EDITED.search(words[-70:]) is not None
        _, *pieces = _TITLE.split(words)
        for day, after in zip(pieces[::2], pieces[1::2], strict=True):
            if score := _SCORE.search(after, 0, _MAX_RESULT_LENGTH):
                opponents, finish = _read(after[: score.start()], score)
                yield Claim(author, day, opponents, finish, origin == "forwarded", edited)


def _words(text: str) -> str:
    return " ".join(text.lower().split()).translate(_DASHES)


def _read(between: str, score: re.Match[str]) -> tuple[tuple[str, ...], Finish | None]:
    """Return the opponents that a result names, and its finish if that is certain."""
    named = _OPPONENTS.search(between)
    place = 1 if score["winning"] else score["place"]
    # Other words in place of the opponents may mean that the score is not the sender's.
    if not place or (not named and re.search("[a-z]", between)):
        return (), None
    finish = Finish(int(score["winning"] or score["total"]), int(place))
    return named.groups() if named else (), finish


def _short_claim(message: Message, day: str, score: str) -> Claim:
    year, *rest = re.split("[-/.]", day)
    match = _SHORT_SCORE.fullmatch(_words(score))
    if len(year) < 4 or not year.isdigit() or not match:
        return Claim(message.author, day, (), None)
    day = "-".join([year, *(part.zfill(2) for part in rest)])
    return Claim(message.author, day, (), Finish(int(match[1]), int(match[2])))


def _parts(text: str) -> Iterator[tuple[str, Origin]]:
    """Split a message at quotes, which are dropped, and say where each part comes from.

    What follows a header inside a message was pasted from elsewhere.
    """
    lines: list[str] = []
    origin: Origin = "own"
    previous = ""
    for line in map(str.strip, without_marks(text).splitlines()):
        if line.startswith(">>>"):  # all the rest is a quote
            break
        if forward := FORWARD.match(line):
            yield "\n".join(lines), origin
            lines, origin = [line[forward.end() :]], "forwarded"
        elif line.startswith(">"):
            yield "\n".join(lines), origin
            lines = []
        elif found := find_header(line.lstrip("`|")):
            before, header = found
            yield "\n".join([*lines, before]), origin
            lines, origin = [header.rest], "pasted"
        else:
            if line and TELEGRAM_FOR_MAC.fullmatch(previous):
                origin = "pasted"
            lines.append(line)
        previous = line
    yield "\n".join(lines), origin
