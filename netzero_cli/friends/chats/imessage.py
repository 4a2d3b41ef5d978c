"""iMessage, as imessage-exporter writes it in text: a time, the sender, and then the message."""

import re
from collections.abc import Iterable, Iterator

from netzero_cli.friends.chats.headers import IMESSAGE, without_marks
from netzero_cli.friends.chats.messages import Message

_EDIT = re.compile(r"Edited .{1,80}? later: ")
# A reaction sent by SMS quotes the whole message. In other languages only the marks show it.
_REACTION = re.compile(
    r"(Loved|Liked|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted .{1,20} to|Removed .{1,30})"
    r' [“"]'
)
_MAY_BE_A_REACTION = re.compile(r".{1,40} [“„«]")


def read(lines: Iterable[str]) -> Iterator[Message]:
    block: list[str] = []
    for line in map(without_marks, lines):
        stamp = IMESSAGE.match(line.lstrip())
        # Straight after the sender, a time with words is the first version of an edited text.
        if stamp and not (len(block) == 2 and block[1] and line.strip() != stamp[0]):
            yield from _message(block)
            block = []
        block.append(line)
    yield from _message(block)


def _message(block: list[str]) -> Iterator[Message]:
    if len(block) < 2 or block[0].startswith(" "):  # an indented reply stands again in its place
        return
    if not IMESSAGE.fullmatch(block[0].rstrip()):  # a system line
        yield Message(None, "\n".join(block))
        return
    name, body, edited = block[1], block[2:], False
    if body and (stamp := IMESSAGE.match(body[0])):
        body[0], edited = body[0][stamp.end() :], True
    text = "\n".join(body)
    if edited:
        text = _EDIT.split(text)[-1]
    if not _REACTION.match(text):
        yield Message(None if _MAY_BE_A_REACTION.match(text) else name, text, edited=edited)
