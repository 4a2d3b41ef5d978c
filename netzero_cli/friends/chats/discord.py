"""DiscordChatExporter's JSON."""

from collections.abc import Iterator
from typing import Any

from netzero_cli.friends.chats.messages import Message, account_of, object_at, objects_in, text_at


def is_another_format(start: str, *, is_html: bool) -> bool:
    """Whether a file starts as that tool's HTML, text or CSV does."""
    if is_html:
        return "gg sans" in start or "chatlog" in start
    return start.startswith("AuthorID,Author,") or (
        start.startswith("===") and "\nGuild: " in start
    )


def read(export: dict[str, Any]) -> Iterator[Message]:
    for message in objects_in(export.get("messages")):
        author = object_at(message, "author")
        if not author.get("isBot"):
            name, account = text_at(author, "nickname", "name"), author.get("id")
            yield Message(name, text_at(message, "content"), account_of("discord", account))
