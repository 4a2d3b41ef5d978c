"""iMessage, as imessage-exporter writes it in text: a time, the sender, and then the message."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest

from netzero_cli.friends.chats.headers import IMESSAGE, RESULT_START, without_marks
from netzero_cli.friends.chats.messages import Message

_EDIT = re.compile(r"Edited .{1,80}? later: ")
# A reaction sent by SMS quotes the whole message. In other languages only the marks show it.
_REACTION = re.compile(
    r"(Loved|Liked|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted .{1,20} to|Removed .{1,30})"
    r' [“"]'
)
_MARKS = '"“”„«»‹›「」『』《》〝〞＂‘‚'
# An apostrophe inside a word is no quotation mark.
_OPENING = re.compile(rf"[{_MARKS}]|(?<![a-zA-Z])['’]")
_CLOSING = re.compile(rf"[{_MARKS}]|['’](?![a-zA-Z])")
_MAX_REACTION_WORDS = 60  # characters before the quote


def read(lines: Iterable[str]) -> Iterator[Message]:
    """Yield the messages. A reply stands indented under its parent, and again in its own place.

    Only the first lines of a reply are indented, and its parent's text may go on below it. So where
    the one ends and the other goes on is known only once the reply has come again.
    """
    replies = defaultdict[tuple[str, ...], list[tuple[str, list[str]]]](list)
    parent = ""
    for block in (each for each in _blocks(lines) if len(each) >= 2):
        start = tuple(map(str.strip, block[:3]))
        if block[0].startswith(" "):
            replies[start].append((parent, block))
            continue
        for name, reply in replies.pop(start, ()):
            if rest := _after(reply, block):
                yield Message(None, "\n".join([f"{name}:", *rest]))
        parent = block[1]
        yield from _message(block)
    for _, reply in chain(*replies.values()):  # these never came again
        yield Message(None, "\n".join(reply))


def _blocks(lines: Iterable[str]) -> Iterator[list[str]]:
    """Split the lines at each time that starts a message."""
    block: list[str] = []
    for line in map(without_marks, lines):
        stamp = IMESSAGE.match(line.lstrip())
        # A time with words is a system line after a blank line, and else starts an edited text.
        if stamp and not (len(block) >= 2 and block[-1].strip() and line.strip() != stamp[0]):
            yield block
            block = []
        block.append(line)
    yield block


def _after(indented: list[str], reply: list[str]) -> list[str]:
    """Return the lines that follow a reply where it stands `indented` under its parent."""
    for position, (line, same) in enumerate(zip_longest(indented, reply, fillvalue="")):
        if line.strip() != same.strip():
            return indented[position:]
    return []


def _message(block: list[str]) -> Iterator[Message]:
    if not IMESSAGE.fullmatch(block[0].rstrip()):  # a system line
        yield Message(None, "\n".join(block))
        return
    name, body = block[1], block[2:]
    text = "\n".join(body)
    if body and (stamp := IMESSAGE.match(body[0])):
        text, edited = text[stamp.end() :], True
    else:  # a subject or an attachment's path may stand before the time
        edited = any(map(IMESSAGE.match, body)) and _EDIT.search(text) is not None
    if edited:
        text = _EDIT.split(text)[-1]
    if not _REACTION.match(text):
        yield Message(None if _may_be_a_reaction(text) else name, text, edited=edited)


def _may_be_a_reaction(text: str) -> bool:
    """Return whether a result stands between quotation marks, with few words before them."""
    if not (title := RESULT_START.search(text)):
        return False
    opening = _OPENING.search(text, 0, min(title.start(), _MAX_REACTION_WORDS))
    return bool(opening and _CLOSING.search(text, title.end()))
