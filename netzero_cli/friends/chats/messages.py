"""What every reader yields."""

from functools import lru_cache
from typing import NamedTuple

from netzero_cli.friends.rules.people import MAX_NAME_LENGTH, STRANGER
from netzero_cli.friends.rules.results import Author
from netzero_cli.names import clean_name

# Apps give these names to everyone whose account is gone or not known, so they name nobody.
_NOBODY = {
    "deleted account",
    "deleted user",
    "facebook user",
    "instagram user",
    "no-sender",
    "unknown",
}
_NAMELESS_IN_SIGNAL = ("None", "unnamed")  # elsewhere, an account may have chosen such a name
FORWARDED = "[Forwarded]\n"  # a reader puts this before text that its format marks as a forward
HOW_TO_EXPORT = "For the chats that it reads, and how to get them, see: netzero friends add --help"


class Message(NamedTuple):
    """One message. `name` is as the chat has it, and None if the sender is not certain."""

    name: str | None
    text: str
    account: str | None = None
    hand_written: bool = False  # text with no app's headers, in which a person typed any name
    edited: bool = False
    before_the_chat: bool = False  # the text above the first header

    @property
    def author(self) -> Author | None:
        return author_named(self.name, self.account) if self.name else None


class NotAChat(Exception):
    """Why a file cannot be read as a chat, and what to do. The caller adds its name."""

    def __init__(self, reason: str, advice: str = HOW_TO_EXPORT) -> None:
        super().__init__(reason)
        self.advice = advice


@lru_cache
def author_named(shown: str, account: str | None = None, *, typed: bool = False) -> Author | None:
    """Return the author whom a chat shows under this name, or None if it names nobody."""
    shown = clean_name(shown[: 2 * MAX_NAME_LENGTH])
    name = clean_name(shown.lstrip("~ "))
    if not name or len(name) > MAX_NAME_LENGTH - len(" (99999)") or name.lower() in _NOBODY:
        return None
    if shown in _NAMELESS_IN_SIGNAL and not account:
        return None
    is_stranger = shown.startswith("~") and not account
    return Author(STRANGER + name if is_stranger else name, account, typed)
