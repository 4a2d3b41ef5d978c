"""Telegram Desktop's messages.html, messages2.html and so on.

html.parser takes quadratic time on some damaged input. Telegram escapes every < that starts no
tag, so splitting the page at each one is enough.
"""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from netzero_cli.friends.chats.messages import Message

_TAG = re.compile(r"/?[a-z]{1,12}")
_CLASSES = re.compile(r"""class=["']([^"']{0,200})""")
_MAX_DEPTH = 100
_MAX_TEXT_PIECES = 20_000  # pieces of one message


class Reader:
    """Reads pages in order. A `joined` message is the previous sender's, even across pages."""

    def __init__(self) -> None:
        self._name: list[str] = []

    def read(self, pieces: Iterable[str]) -> Iterator[Message]:
        """`pieces` is a page, split at each <."""
        text: list[str] = []
        inside: list[set[str]] = []  # the classes of each open element that matters
        for piece in pieces:
            tag, _, content = piece.partition(">")
            element = match[0] if (match := _TAG.match(tag)) else ""
            if element in ("div", "span", "blockquote"):
                classes = {element, *(m[1].split() if (m := _CLASSES.search(tag)) else ())}
                if "message" in classes:
                    yield self._message(text)
                    text, inside = [], []
                    if "joined" not in classes:
                        self._name = []
                inside = [*inside[:_MAX_DEPTH], classes]
            elif element in ("/div", "/span", "/blockquote"):
                inside = inside[:-1]
            around = set[str]().union(*inside)
            if "forwarded" in around or "blockquote" in around or len(text) > _MAX_TEXT_PIECES:
                continue
            if "from_name" in around and "span" not in around:  # a span holds "via @bot"
                self._name = [*self._name[:_MAX_DEPTH], content]
            elif "text" in around:
                text.append(f"\n{content}" if element in ("br", "/blockquote") else content)
        yield self._message(text)

    def _message(self, text: list[str]) -> Message:
        return Message(_decoded(self._name).strip() or None, _decoded(text))


def _decoded(pieces: list[str]) -> str:
    # `unescape` fails on a character number with thousands of digits.
    return unescape(re.sub(r"&#(?=\d{9})", "", "".join(pieces)))
