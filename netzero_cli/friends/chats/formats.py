"""Telling a chat's format from its content, and handing it to the right reader."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Literal

from netzero_cli.friends.chats import imessage, json_exports, plain_text, telegram_html
from netzero_cli.friends.chats.headers import IMESSAGE, without_marks
from netzero_cli.friends.chats.messages import Message, NotAChat

Syntax = Literal["json", "html", "imessage", "text"]

_MAX_LINE_LENGTH = 200_000  # characters; the rest of a longer one is passed over
_BULKY_KEYS = ("text_entities", "date", "date_unixtime", "reactions", "blocks", "embeds")


def syntax_of(start: str) -> Syntax:
    """Recognise a file's syntax from its first few thousand characters, or refuse the file."""
    start = start[:4000].lstrip()
    if len(re.findall(r"[\x00-\x08]", start)) > 3:  # a stray one is no reason to refuse a chat
        raise NotAChat(
            "it is not text; it may be a photo or another attachment",
            "To add a result from a screenshot, run netzero friends add and type a line like: "
            "Mum: 2026-12-06 +4 2nd",
        )
    is_html = start.lower().startswith(("<!doctype html", "<html", "<div"))
    if _is_from_discord(start, is_html=is_html):
        raise NotAChat(
            "DiscordChatExporter's chats are read only as JSON", "Export it again, and choose JSON."
        )
    if start.startswith(("<?xml", "{\\rtf", "%PDF")):
        raise NotAChat("it is XML, RTF or PDF, which netzero does not read")
    if re.match(r'\{".*\}\r?\n\{"', start):
        raise NotAChat(
            "it has one JSON object a line, as in Signal's own export, which netzero does not read",
            "For Signal, run signal-export's sigexport with --chats and the chat's name, or it "
            "writes every chat unencrypted. Copy the name from sigexport --list-chats, and first "
            "rename a group whose name has a comma. Add its chat.md, and then delete the folder.",
        )
    if re.match(r'\{\s*["}]|\[\s*[{\[\]"]', start):
        return "json"
    if IMESSAGE.match(without_marks(start).partition("\n")[0].rstrip()):
        return "imessage"
    return "html" if is_html else "text"


class OtherJson(NotAChat):
    """Valid JSON that is not a chat. An export's folder often holds some beside the chat."""


class ChatReader:
    """Reads files in order. Some say who sent the messages in later ones."""

    def __init__(self) -> None:
        self._slack = json_exports.SlackReader()
        self._telegram_html = telegram_html.Reader()

    def start_export(self) -> None:
        """Forget the sender of the last Telegram page. Slack's ids are unique, so they are kept."""
        self._telegram_html = telegram_html.Reader()

    def read(self, syntax: Syntax, start: str, rest: Iterable[str]) -> Iterator[Message]:
        """Yield a file's messages. Its text comes in pieces, none of which splits a CRLF."""
        if syntax == "json":
            return self._read_json(chain([start], rest))
        if syntax == "html":
            return self._telegram_html.read(_split(chain([start], rest), "<"))
        lines = _split(plain_text.with_plain_line_ends(start, rest), "\n")
        return imessage.read(lines) if syntax == "imessage" else plain_text.read(lines)

    def _read_json(self, pieces: Iterable[str]) -> Iterator[Message]:
        try:
            export = json.loads("".join(map(_with_emoji_escaped, pieces)), object_hook=_lighter)
        except RecursionError:
            raise NotAChat("its JSON is nested too deeply to be a chat") from None
        except ValueError as error:
            reason = f"its JSON is damaged or cut short: {str(error)[:100]}"
            raise NotAChat(reason, "Export the chat again.") from None
        if json_exports.is_slack(export):
            return self._slack.read(export)
        if isinstance(export, dict):
            keys = set(chain.from_iterable(json_exports.objects_in(export.get("messages"))))
            if keys & {"from", "actor"} or "chats" in export:
                return json_exports.read_telegram(export)
            if "author" in keys:
                return json_exports.read_discord(export)
            if keys & {"sender_name", "senderName"}:
                return json_exports.read_messenger(export)
        if export == [] or (isinstance(export, dict) and export.get("messages") == []):
            return iter(())
        raise OtherJson("it is JSON, but not from Telegram, Discord, Slack, Messenger or Instagram")


def _with_emoji_escaped(text: str) -> str:
    """Escape emoji, because one would make Python keep the file at four bytes a character."""
    return re.sub("[\U00010000-\U0010ffff]+", lambda emoji: json.dumps(emoji[0])[1:-1], text)


def _lighter(entry: dict[str, Any]) -> dict[str, Any]:
    """Drop the parts of a JSON object that no reader uses, to save memory."""
    for key in _BULKY_KEYS:
        entry.pop(key, None)
    for key in ("text", "content"):
        if isinstance(text := entry.get(key), str):
            entry[key] = text[:_MAX_LINE_LENGTH]  # no app allows a message nearly so long
    return entry


def _split(chunks: Iterable[str], separator: str) -> Iterator[str]:
    """Split the text as str.split would, without ever holding all of it."""
    unfinished = ""
    for chunk in chunks:
        first, *others = chunk.split(separator)
        unfinished = (unfinished + first)[:_MAX_LINE_LENGTH]
        if others:
            yield unfinished
            unfinished = others.pop()
            yield from others
    yield unfinished


def _is_from_discord(start: str, *, is_html: bool) -> bool:
    """Return whether a file starts as DiscordChatExporter's HTML, text or CSV does."""
    if is_html:
        return "gg sans" in start or "chatlog" in start
    return start.startswith("AuthorID,Author,") or (
        start.startswith("===") and "\nGuild: " in start
    )
