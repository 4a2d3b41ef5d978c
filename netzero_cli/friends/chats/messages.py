"""What every reader yields."""

from functools import lru_cache
from typing import NamedTuple

from netzero_cli.friends.rules.league import MAX_NAME_LENGTH
from netzero_cli.friends.rules.results import Sender
from netzero_cli.names import clean_name

# Apps give these names to everyone whose account is gone, so they name nobody.
_NOBODY = {"deleted account", "deleted user", "facebook user", "instagram user"}


class Message(NamedTuple):
    """One message. `name` is as the chat has it, and None if the sender is not certain."""

    name: str | None
    text: str
    account: str | None = None
    hand_written: bool = False  # from text with no app's headers, so a person typed any name

    @property
    def sender(self) -> Sender | None:
        return _sender(self.name, self.account) if self.name else None


class NotAChat(Exception):
    """Why a file cannot be read as a chat. The caller adds its name and reports it."""


@lru_cache
def _sender(shown: str, account: str | None) -> Sender | None:
    # WhatsApp puts ~ before the name of someone who is not a contact.
    name = clean_name(clean_name(shown[: 2 * MAX_NAME_LENGTH]).lstrip("~ "))
    if not name or len(name) > MAX_NAME_LENGTH - len(" (99999)") or name.lower() in _NOBODY:
        return None
    return Sender(name, account)
