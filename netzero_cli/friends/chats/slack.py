"""Slack's export: users.json, and a file for each day of each channel."""

from collections.abc import Iterator

from netzero_cli.friends.chats.messages import Message, account_of, object_at, objects_in, text_at


def recognises(entries: object) -> bool:
    """Whether this is a list of Slack's messages or of its users."""
    shapes = ({"text", "ts"}, {"text", "user"}, {"id", "name"}, {"id", "profile"})
    return any(entry.keys() >= shape for entry in objects_in(entries) for shape in shapes)


class Reader:
    """Reads the list of users, if there is one, and then the days."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def read(self, entries: object) -> Iterator[Message]:
        for entry in objects_in(entries):
            if "text" not in entry:
                self._names[text_at(entry, "id")] = _name(object_at(entry, "profile"), entry)
            elif profile := object_at(entry, "user_profile"):
                self._names.setdefault(text_at(entry, "user"), _name(profile, profile))
        for entry in objects_in(entries):
            if entry.get("subtype") != "bot_message":
                user = text_at(entry, "user")
                text = text_at(entry, "text").replace("&gt;", ">").replace("&lt;", "<")
                # With no name anywhere, the id is still certain, and the person can be renamed.
                name = (self._names.get(user) or user) if user else None
                yield Message(name, text, account_of("slack", user))


def _name(profile: object, user: object) -> str:
    return (
        text_at(profile, "display_name")
        or text_at(user, "real_name")
        or text_at(profile, "real_name")
        or text_at(user, "name")
    )
