"""Telegram Desktop's messages.html, messages2.html and so on.

html.parser takes quadratic time on some damaged input. Telegram escapes every < that starts no
tag, so splitting the page at each one is enough.
"""

import re
from collections.abc import Iterable, Iterator
from html import unescape

from netzero_cli.friends.chats.messages import FORWARDED, Message, NotAChat

_TAG = re.compile(r"/?[a-z]{1,12}")
_CLASSES = re.compile(r"""class=["']([^"']{0,200})""")
_THAT_MATTER = frozenset({"from_name", "text", "forwarded", "span", "blockquote"})
_ONLY_TELEGRAMS = frozenset({"page_wrap", "default", "from_name"})
_VIA_A_BOT = re.compile(r"\svia @\w{1,64}\Z")
_MAX_DEPTH = 100
_MAX_TEXT_PIECES = 20_000  # pieces of one message


class Reader:
    """Reads pages in order. A `joined` message is the previous sender's, even across pages."""

    def __init__(self) -> None:
        self._name: list[str] = []

    def read(self, pieces: Iterable[str]) -> Iterator[Message]:
        """Yield the messages of one page, which comes split at each <."""
        text: list[str] = []
        inside = [frozenset[str]()]  # for each open element, its classes and those around it
        is_telegrams = False
        for piece in pieces:
            tag, _, content = piece.partition(">")
            element = match[0] if (match := _TAG.match(tag)) else ""
            if element in ("div", "span", "blockquote"):
                classes = {element, *(m[1].split() if (m := _CLASSES.search(tag)) else ())}
                is_telegrams = is_telegrams or bool(classes & _ONLY_TELEGRAMS)
                if "message" in classes:
                    yield self._message(text)
                    text, inside = [], inside[:1]
                    if "joined" not in classes:
                        self._name = []
                if {"forwarded", "body"} <= classes:
                    text.append(f"\n{FORWARDED}")
                inside[_MAX_DEPTH:] = []
                inside.append(inside[-1] | (classes & _THAT_MATTER))
            elif element in ("/div", "/span", "/blockquote") and len(inside) > 1:
                inside.pop()
            around = inside[-1]
            if "blockquote" in around or len(text) > _MAX_TEXT_PIECES:
                continue
            if "from_name" in around:
                # A span holds details, and a forward names its first sender.
                if around.isdisjoint(("span", "forwarded")) and len(self._name) < _MAX_DEPTH:
                    self._name.append(content)
            elif "text" in around:
                text.append(f"\n{content}" if element in ("br", "/blockquote") else content)
        if not is_telegrams:
            raise NotAChat(
                "it is HTML, and netzero reads only Telegram's",
                "From Messenger or Instagram, download your information again and choose JSON. "
                "With imessage-exporter, choose txt.",
            )
        yield self._message(text)

    def _message(self, text: list[str]) -> Message:
        name = _VIA_A_BOT.sub("", _decoded(self._name).rstrip()).strip()
        return Message(name or None, _decoded(text).strip())


def _decoded(pieces: list[str]) -> str:
    # `unescape` fails on a character number with thousands of digits.
    return unescape(re.sub(r"&#(?=\d{9})", "", "".join(pieces)))
