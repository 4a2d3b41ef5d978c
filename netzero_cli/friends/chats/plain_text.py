"""Chats as text: WhatsApp, Signal, a copy from Telegram or Discord, or results typed by hand."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from netzero_cli.friends.chats.headers import (
    DISCORD,
    INNER_LINE_END,
    Kind,
    may_be_a_discord_header,
    parse_header,
    without_marks,
)
from netzero_cli.friends.chats.messages import Message
from netzero_cli.friends.chats.scores import may_hold_a_score

_MAX_MESSAGE_LENGTH = 200_000  # characters; no app allows so many
_LINES_AFTER_A_SCORE = 12  # they may hold the mark of an edit


def with_plain_line_ends(start: str, rest: Iterable[str]) -> Iterator[str]:
    """Yield the text in pieces, with \\n for each line end that may end a message.

    Some exports end a message with CRLF, and a line inside it with LF. There, a header after a
    bare LF was pasted.
    """
    after_crlf = start.split("\r\n")[1:]
    whole, last = after_crlf[:-1], after_crlf[-1:]  # the last may be cut short, or empty
    headers = [parse_header(without_marks(each.replace("\n", " "))) for each in whole + last]
    marks_messages = any(headers) and all(headers[: len(whole)])
    for piece in chain([start], rest):
        if marks_messages:
            piece = re.sub(r"(?<!\r)\n", INNER_LINE_END, piece)
        yield piece.replace("\r\n", "\n").replace("\r", "\n")


def read(lines: Iterable[str]) -> Iterator[Message]:
    """Split text into messages at each header that is of the same kind as its first.

    Text with no header was typed, and is yielded whole.
    """
    unread, start = iter(lines), list[str]()
    for line in map(without_marks, unread):
        if header := parse_header(line):
            break
        start.append(line)
    else:
        yield Message(None, "\n".join(start), hand_written=True)
        return
    yield Message(None, "\n".join(start))
    (kind, name, body), size = header, 0
    for line in map(without_marks, _skipping_talk(unread, kind)):
        header = parse_header(line)
        if header and header.kind == kind:
            yield Message(name, "\n".join(body))
            name, body, size = header.name, header.body, 0
        elif size > _MAX_MESSAGE_LENGTH or (kind == DISCORD and may_be_a_discord_header(line)):
            # A header may have been missed, so the sender is no longer certain.
            yield Message(name, "\n".join(body))
            name, body, size = None, [line], 0
        else:
            body.append(line)
            size += len(line) + 1
    yield Message(name, "\n".join(body))


def _skipping_talk(lines: Iterable[str], kind: Kind) -> Iterator[str]:
    """Leave out whole messages that cannot hold a result, without the cost of reading them."""
    held: list[str] = []
    size, to_pass = 0, _LINES_AFTER_A_SCORE
    for line in lines:
        if may_hold_a_score(line):
            to_pass = _LINES_AFTER_A_SCORE
        if not to_pass and size < _MAX_MESSAGE_LENGTH:
            held.append(line)
            size += len(line) + 1
            continue
        yield from _last_message(held, kind)
        yield line
        held, size, to_pass = [], 0, max(to_pass - 1, 0)


def _last_message(lines: list[str], kind: Kind) -> list[str]:
    """Return the lines from the last header of this kind on, or all of them if there is none."""
    for position in reversed(range(len(lines))):
        header = parse_header(without_marks(lines[position]))
        if header and header.kind == kind:
            return lines[position:]
    return lines
