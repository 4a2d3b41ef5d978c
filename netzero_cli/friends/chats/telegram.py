"""Telegram Desktop's result.json, of one chat or of a whole account."""

from collections.abc import Iterator
from typing import Any

from netzero_cli.friends.chats.messages import Message, account_of, object_at, objects_in, text_at


def read(export: dict[str, Any]) -> Iterator[Message]:
    for chat in objects_in(object_at(export, "chats").get("list")) or [export]:
        for message in objects_in(chat.get("messages")):
            if "forwarded_from" not in message:
                name = text_at(message, "from") if message.get("type") == "message" else None
                account = account_of("telegram", message.get("from_id"))
                yield Message(name, _text(message.get("text")), account)


def _text(value: object) -> str:
    """Text with a link or a style in it is a list of strings and objects."""
    return "".join(map(_part, value if isinstance(value, list) else [value]))


def _part(part: object) -> str:
    if text_at(part, "type") == "blockquote":
        return "\n>\n"
    text = object_at(part).get("text", part)
    return text if isinstance(text, str) else ""
