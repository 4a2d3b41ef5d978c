"""Chats as text: WhatsApp, Signal, a copy from Telegram or Discord, or results typed by hand."""

import re
from collections.abc import Iterable, Iterator

from netzero_cli.friends.chats.headers import (
    DISCORD,
    FORWARD,
    RESULT_START,
    Header,
    Kind,
    may_be_a_discord_header,
    parse_header,
    without_marks,
)
from netzero_cli.friends.chats.messages import Message

_MAX_MESSAGE_LENGTH = 200_000  # characters; no app allows so many
_MAX_RESULT_LINES = 12  # lines, even with blank ones between
_LABEL = re.compile(r"([^:]{1,256}):(?!//|\d\d)")  # not the colon of a link or of a time


def read(lines: Iterable[str]) -> Iterator[Message]:
    """The first header fixes the kind. A header of another kind stays in the message's text."""
    unread = iter(lines)
    before_any_header, header = _read_typed(map(without_marks, unread))
    if header is None:
        yield from before_any_header
        return
    yield from (Message(None, message.text) for message in before_any_header)
    kind, name, body, size = header.kind, header.name, [header.rest], 0
    for line in map(without_marks, _skipping_talk(unread, kind)):
        header = parse_header(line)
        if header and header.kind == kind:
            yield Message(name, "\n".join(body))
            name, body, size = header.name, [header.rest], 0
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
    size, to_pass = 0, _MAX_RESULT_LINES
    for line in lines:
        if "zero" in line.lower():
            to_pass = _MAX_RESULT_LINES
        if not to_pass and size < _MAX_MESSAGE_LENGTH:
            held.append(line)
            size += len(line) + 1
            continue
        yield from _last_message(held, kind)
        yield line
        held, size, to_pass = [], 0, max(to_pass - 1, 0)


def _last_message(lines: list[str], kind: Kind) -> list[str]:
    """From the last header of this kind onwards; all the lines if there is none."""
    for position in reversed(range(len(lines))):
        header = parse_header(without_marks(lines[position]))
        if header and header.kind == kind:
            return lines[position:]
    return lines


def _read_typed(lines: Iterator[str]) -> tuple[list[Message], Header | None]:
    """Read as far as the first header. Each result before it is a message of its own."""
    results: list[tuple[str | None, list[str]]] = []
    previous = ""
    for line in lines:
        if header := parse_header(line):
            break
        if RESULT_START.search(line):
            mark = [previous] if FORWARD.fullmatch(previous.strip()) else []
            results.append((_label(line, previous), [*mark, line]))
        elif results and len(results[-1][1]) < _MAX_RESULT_LINES:
            results[-1][1].append(line)
        if line.strip(" `|"):
            previous = line
    else:
        header = None
    return [Message(name, "\n".join(body), hand_written=True) for name, body in results], header


def _label(line: str, previous: str) -> str | None:
    """The name in "Ola: RESULT", or in "Ola:" on the line before."""
    start, *others = RESULT_START.finditer(line)
    if others:  # one name cannot be told to cover several results
        return None
    if match := _LABEL.match(line[: start.start()]):
        return match[1]
    match = _LABEL.fullmatch(previous.rstrip(" `|"))
    return match[1] if match else None
