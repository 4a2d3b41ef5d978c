"""Chats as text: WhatsApp, Signal, a copy from Telegram or Discord, or results typed by hand."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile

from netzero_cli.friends.chats.headers import (
    DISCORD,
    FORWARD,
    INNER_LINE_END,
    PLACE,
    RESULT_START,
    SHORT_RESULT,
    TELEGRAM_FOR_MAC,
    Header,
    Kind,
    may_be_a_discord_header,
    parse_header,
    without_marks,
)
from netzero_cli.friends.chats.messages import Message

_MAX_MESSAGE_LENGTH = 200_000  # characters; no app allows so many
_MAX_RESULT_LINES = 12  # lines, even with blank ones between
# Not the colon of a link or of a time, and not the markup around a name.
_LABEL = re.compile(
    r"[ *_`#•>-]{0,9}+(?:\d\d?[.)] [*_`]{0,3}+)?"
    r'([^:<{"]{1,256}?)[*_`]{0,3}:(?!//|\d\d(?!\d))[ *_`|]*+'
)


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
    """Split text into messages at each header that is of the same kind as its first."""
    unread: Iterator[str] = dropwhile(lambda line: not line.strip(), lines)
    first = next(unread, "")
    unread = chain([first], unread)
    if TELEGRAM_FOR_MAC.fullmatch(without_marks(first).strip()):
        yield from _read_telegram_for_mac(map(without_marks, unread))
        return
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


def _read_telegram_for_mac(lines: Iterable[str]) -> Iterator[Message]:
    name, body = None, list[str]()
    for line in lines:
        if header := TELEGRAM_FOR_MAC.fullmatch(line.strip()):
            yield Message(name, "\n".join(body))
            name, body = header[1], []
        else:
            body.append(line)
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
    """Return the lines from the last header of this kind on, or all of them if there is none."""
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
        label = _LABEL.match(line)
        after_label = line[label.end() :] if label else line.strip()
        if RESULT_START.search(line):
            mark = [previous] if FORWARD.fullmatch(previous.strip()) else []
            text = after_label if FORWARD.match(after_label) else line
            results.append((_label(line, previous), [*mark, text]))
        elif SHORT_RESULT.match(after_label) and not line.startswith(">"):
            results.append((label[1] if label else _label_alone(previous), [after_label]))
        elif PLACE.search(line) and line[0] != ">" and (short := SHORT_RESULT.search(line)):
            results.append((None, [short[0]]))  # the words before it may or may not be a name
        elif results and len(results[-1][1]) < _MAX_RESULT_LINES:
            results[-1][1].append(line)
        if line.strip(" `|"):
            previous = line
    else:
        header = None
    return [Message(name, "\n".join(body), hand_written=True) for name, body in results], header


def _label(line: str, previous: str) -> str | None:
    """Find the name in "Ola: RESULT", or in "Ola:" on the line before."""
    start, *others = RESULT_START.finditer(line)
    if others:  # one name cannot be told to cover several results
        return None
    if match := _LABEL.match(line[: start.start()]):
        return match[1]
    return _label_alone(previous)


def _label_alone(line: str) -> str | None:
    match = _LABEL.fullmatch(line)
    return match[1] if match else None
