"""Chats exported as JSON: from Telegram, Discord, Messenger, Instagram and Slack."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from netzero_cli.friends.chats.messages import FORWARDED, Message


def read_telegram(export: dict[str, Any]) -> Iterator[Message]:
    for chat in objects_in(object_at(export, "chats").get("list")) or [export]:
        for message in objects_in(chat.get("messages")):
            name = text_at(message, "from") if message.get("type") == "message" else None
            text = _telegram_text(message.get("text"))
            if "forwarded_from" in message:
                text = FORWARDED + text
            account = account_of("telegram", message.get("from_id"))
            yield Message(name, text, account, edited="edited" in message)


def _telegram_text(value: object) -> str:
    """Join a message's text, which is a list of strings and objects if it has links or styles."""
    return "".join(map(_telegram_part, value if isinstance(value, list) else [value]))


def _telegram_part(part: object) -> str:
    if text_at(part, "type") == "blockquote":
        return "\n>\n"
    text = object_at(part).get("text", part)
    return text if isinstance(text, str) else ""


def read_discord(export: dict[str, Any]) -> Iterator[Message]:
    """Yield the messages oldest first. An export made with --reverse has them newest first."""
    for message in sorted(objects_in(export.get("messages")), key=_discord_time):
        author = object_at(message, "author")
        if not author.get("isBot"):
            name, account = text_at(author, "nickname", "name"), author.get("id")
            forwarded = text_at(object_at(message, "forwardedMessage"), "content")
            text = f"{text_at(message, 'content')}\n{FORWARDED}{forwarded}"
            edited = bool(message.get("timestampEdited"))
            yield Message(name, text, account_of("discord", account), edited=edited)


def _discord_time(message: dict[str, Any]) -> float:
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(text_at(message, "timestamp")).timestamp()
    return 0


def read_messenger(export: dict[str, Any]) -> Iterator[Message]:
    """Yield the messages oldest first. An edit replaces the sender's last with the same title."""
    # Newest first is the usual order, which decides between messages of the same moment.
    oldest_first = objects_in(export.get("messages"))[::-1]
    messages: list[Message] = []
    positions: dict[tuple[str | None, str], int] = {}
    for message in map(_messenger_message, sorted(oldest_first, key=_messenger_time)):
        title = re.search(r"Net Zero [0-9-]{10}", message.text)
        key = message.name, title[0] if title else ""
        if title and key in positions and message.text.rstrip().endswith("(edited)"):
            messages[positions[key]] = message
        else:
            positions[key] = len(messages)
            messages.append(message)
    return iter(messages)


def _messenger_message(message: dict[str, Any]) -> Message:
    if "senderName" in message:
        return Message(text_at(message, "senderName"), text_at(message, "text"))
    name, text = text_at(message, "sender_name"), text_at(message, "content")
    return Message(_repaired(name), _repaired(text))


def _messenger_time(message: dict[str, Any]) -> float:
    time = message.get("timestamp_ms", message.get("timestamp"))
    return time if isinstance(time, int | float) else 0


def _repaired(text: str) -> str:
    """Decode text in which each byte of UTF-8 was written as a Latin-1 character."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def is_slack(entries: object) -> bool:
    """Return whether this is a list of Slack's messages or of its users."""
    shapes = ({"text", "ts"}, {"text", "user"}, {"id", "name"}, {"id", "profile"})
    return any(entry.keys() >= shape for entry in objects_in(entries) for shape in shapes)


class SlackReader:
    """Reads the list of users, if there is one, and then the days."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def read(self, entries: object) -> Iterator[Message]:
        for entry in objects_in(entries):
            if "text" not in entry:
                self._names[text_at(entry, "id")] = _slack_name(object_at(entry, "profile"), entry)
            elif profile := object_at(entry, "user_profile"):
                self._names.setdefault(text_at(entry, "user"), _slack_name(profile, profile))
        for entry in objects_in(entries):
            if entry.get("subtype") != "bot_message":
                user = text_at(entry, "user")
                text = re.sub(r"<[^<>|]{1,500}\|([^<>]{0,500})>", r"\1", text_at(entry, "text"))
                text = text.replace("&gt;", ">").replace("&lt;", "<")
                # With no name anywhere, the id is still certain, and the person can be renamed.
                name = (self._names.get(user) or user) if user else None
                yield Message(name, text, account_of("slack", user), edited="edited" in entry)


def _slack_name(profile: object, user: object) -> str:
    return (
        text_at(profile, "display_name")
        or text_at(user, "real_name")
        or text_at(profile, "real_name")
        or text_at(user, "name")
    )


def text_at(value: object, *keys: str) -> str:
    """Return the text under the first of these keys that has some, or "" if none has."""
    found = (object_at(value).get(key) for key in keys)
    return next((each for each in found if isinstance(each, str) and each.strip()), "")


def object_at(value: object, *path: str) -> dict[str, Any]:
    """Follow a path of keys to an object. Return an empty one if there is none."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def objects_in(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def account_of(app: str, identifier: object) -> str | None:
    text = str(identifier) if isinstance(identifier, str | int) else ""
    is_sound = 0 < len(text) <= 64 and text.isascii() and text.isprintable() and " " not in text
    return f"{app}:{text}" if is_sound else None
