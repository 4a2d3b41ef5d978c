"""What every reader yields, and helpers for reading JSON of an uncertain shape."""

from functools import lru_cache
from typing import Any, NamedTuple

from netzero_cli.friends.rules.league import LONGEST_NAME
from netzero_cli.friends.rules.results import Sender
from netzero_cli.names import clean_name

# Apps give these names to everyone whose account is gone, so they name nobody.
_NOBODY = {"deleted account", "deleted user", "facebook user", "instagram user"}


class Message(NamedTuple):
    """One message. `name` is as the chat has it, and None if the sender is not certain."""

    name: str | None
    text: str
    account: str | None = None
    typed: bool = False  # it is from text with no app's headers, so any name was typed by hand

    @property
    def sender(self) -> Sender | None:
        return _sender(self.name, self.account) if self.name else None


class NotAChat(Exception):
    """Why a file cannot be read as a chat. The caller adds its name and reports it."""


@lru_cache
def _sender(shown: str, account: str | None) -> Sender | None:
    # WhatsApp puts ~ before the name of someone who is not a contact.
    name = clean_name(clean_name(shown[: 2 * LONGEST_NAME]).lstrip("~ "))
    if not name or len(name) > LONGEST_NAME - len(" (99999)") or name.lower() in _NOBODY:
        return None
    return Sender(name, account)


def text_at(value: object, *keys: str) -> str:
    """The first of these keys that holds some text; "" if none does."""
    found = (object_at(value).get(key) for key in keys)
    return next((each for each in found if isinstance(each, str) and each.strip()), "")


def object_at(value: object, *path: str) -> dict[str, Any]:
    """The object at the end of a path of keys; empty if it is missing or anything else."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def objects_in(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def account_of(app: str, identifier: object) -> str | None:
    text = str(identifier) if isinstance(identifier, str | int) else ""
    is_sound = 0 < len(text) <= 64 and text.isascii() and text.isprintable() and " " not in text
    return f"{app}:{text}" if is_sound else None
