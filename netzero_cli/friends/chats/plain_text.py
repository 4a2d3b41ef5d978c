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
from netzero_cli.friends.chats.messages import Message, NotAChat
from netzero_cli.friends.chats.scores import may_hold_a_score

_MAX_MESSAGE_LENGTH = 200_000  # characters; no app allows so many
_MAX_TYPED_MEGABYTES = 5  # text with no headers is read whole, which is slow and takes much memory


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
    unread, start, size = iter(lines), list[str](), 0
    for line in map(without_marks, unread):
        if header := parse_header(line):
            break
        start.append(line)
        size += len(line.encode()) + 1
        if size > _MAX_TYPED_MEGABYTES * 10**6:
            raise NotAChat(
                f"its first {_MAX_TYPED_MEGABYTES} MB have no header that says who sent a message, "
                "so it may be a kind of export that netzero does not read"
            )
    else:
        yield Message(None, "\n".join(start), hand_written=True)
        return
    yield Message(None, "\n".join(start), before_the_chat=True)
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
    size, is_talk = 0, False
    for line in lines:
        if may_hold_a_score(line) or size >= _MAX_MESSAGE_LENGTH:
            yield from _last_message(held, kind)
            held, size, is_talk = [], 0, False
        elif not is_talk:  # a message is read to its end, which may have the mark of an edit
            is_talk = _starts_a_message(line, kind)
        if is_talk:
            held.append(line)
            size += len(line) + 1
        else:
            yield line


def _last_message(lines: list[str], kind: Kind) -> list[str]:
    """Return the lines from the last header of this kind on. The first line is one."""
    for position in reversed(range(1, len(lines))):
        if _starts_a_message(lines[position], kind):
            return lines[position:]
    return lines


def _starts_a_message(line: str, kind: Kind) -> bool:
    header = parse_header(without_marks(line))
    return header is not None and header.kind == kind
