"""Messenger's and Instagram's message_1.json, and the export of an encrypted chat."""

from collections.abc import Iterator
from typing import Any

from netzero_cli.friends.chats.messages import Message, objects_in, text_at


def read(export: dict[str, Any]) -> Iterator[Message]:
    # Newest first is the usual order, which decides between messages of the same moment.
    oldest_first = objects_in(export.get("messages"))[::-1]
    for message in sorted(oldest_first, key=_time):
        if "senderName" in message:
            yield Message(text_at(message, "senderName"), text_at(message, "text"))
        else:
            name, text = text_at(message, "sender_name"), text_at(message, "content")
            yield Message(_repaired(name), _repaired(text))


def _time(message: dict[str, Any]) -> float:
    time = message.get("timestamp_ms", message.get("timestamp"))
    return time if isinstance(time, int | float) else 0


def _repaired(text: str) -> str:
    """These exports write each byte of UTF-8 as a Latin-1 character."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text
