"""A league's file. It holds names, account ids and results, and never a word of a chat.

It is one file, so that an import or a rename is saved in one step.
"""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from urllib.parse import quote, unquote

from netzero_cli.errors import UsageError, quoted
from netzero_cli.friends.rules.league import STORED_ME, League, Rename, is_me, key_of
from netzero_cli.friends.rules.people import ME, YOU
from netzero_cli.friends.saves import format_1
from netzero_cli.friends.saves.senders import as_name, parse_sender, sender_document
from netzero_cli.names import name_key
from netzero_cli.store.documents import (
    Document,
    Fields,
    FileKind,
    Update,
    as_count,
    as_text,
    list_of,
)
from netzero_cli.store.files import InvalidContent, list_folder

LEAGUE_FILES = {
    "HOME/friends/league.toml": "The league: names, account ids and results.",
    "HOME/friends/league-NAME.toml": "The league that --league NAME chooses.",
    "HOME/friends/*.toml.undo": "A league before and after its latest add, for `add --undo`.",
}
FRIENDS = "friends"  # the folder of a home that holds them
DEFAULT_LEAGUE = "default"

_MAX_FILE_NAME_LENGTH = 240
# The marks in "league (conflicted copy).toml", "league.sync-conflict-20261225-1015-ABC.toml" and
# iCloud's "league 2.toml". With more digits, as in "league 26.toml", it may be an old season.
_MARK_OF_A_COPY = re.compile(r"(?: ?\(.*\)|\.sync-conflict-.*| [0-9])(?=\.toml\Z)")


class LeagueFile:
    """One of a home's leagues."""

    def __init__(self, home: str, name: str = DEFAULT_LEAGUE) -> None:
        self.name = name
        self.path = os.path.join(home, FRIENDS, _file_name(name))

    def read(self) -> League:
        return read_league(self.path)

    def replace(self, made_from: Sequence[str] = ()) -> AbstractContextManager[Update[League]]:
        """Lock the file, and yield an update whose whole league may be replaced."""
        return _FILES.update(self.path, League(), made_from=made_from)

    @contextmanager
    def update(self, *, dry_run: bool = False, made_from: Sequence[str] = ()) -> Iterator[League]:
        """Lock the file, yield the league, and then save it if it has changed.

        It is saved no more open than the chats or the league that it is `made_from`.
        """
        if dry_run:
            yield self.read()
        else:
            with self.replace(made_from) as league:
                yield league.value


def read_league(path: str) -> League:
    return _FILES.read(path) or League()


def league_names(home: str) -> list[str]:
    files = sorted(list_folder(os.path.join(home, FRIENDS)))
    return list(filter(None, map(_league_called, files)))


def league_in_name(file: str) -> str | None:
    """Return the league that a file of this name is, or is a copy of. None if it does not say."""
    return _league_called(_MARK_OF_A_COPY.sub("", file))


def _league_called(file: str) -> str | None:
    """Return the league whose file has exactly this name, if there can be one."""
    match = re.fullmatch(r"league(?:-(.+))?\.toml", file)
    if match is None or len(file) > _MAX_FILE_NAME_LENGTH:
        return None
    name = unquote(match[1] or DEFAULT_LEAGUE)
    return name if _spelled(name) == file else None


def _file_name(name: str) -> str:
    if len(file := _spelled(name)) > _MAX_FILE_NAME_LENGTH:
        raise UsageError(f"{quoted(name)} is too long for the name of a league.")
    return file


def _spelled(name: str) -> str:
    """Return the file's name, percent-encoded so that a league's name is never a path."""
    key = name_key(name)
    encoded = quote(key, safe="", errors="surrogatepass")  # a file's name may not be UTF-8
    return "league.toml" if key == DEFAULT_LEAGUE else f"league-{encoded}.toml"


def league_document(league: League) -> Document:
    senders = list(map(sender_document, league.senders))
    senders[league.senders.index(league.me)]["name"] = STORED_ME
    # The count comes first and each sender's results last, so that a truncated file is rejected.
    return {
        "sender_count": len(league.senders),
        "renames": [[STORED_ME if is_me(old) else old, new] for old, new in league.renames],
        **({"imported": sorted(map(list, league.imported))} if league.imported else {}),
        "senders": senders,
    }


def parse_league(fields: Fields) -> League:
    senders = fields.tables("senders", parse_sender)
    if len(senders) != fields.required("sender_count", as_count):
        raise InvalidContent(f"`sender_count` does not agree with the {len(senders)} senders in it")
    if len({key_of(sender.name) for sender in senders}) < len(senders):
        raise InvalidContent("two senders have the same name")
    if not any(is_me(sender.name) for sender in senders):
        # Until 1.3.0, the sender You held what was posted as Me.
        for sender in senders:
            if key_of(sender.name) == key_of(YOU):
                sender.name = ME
    stored = fields.optional("renames", list_of(_as_rename)) or ()
    # `League.history` implies that Me is You, but 1.3.0 and 1.4.0 also wrote it as a rename.
    renames = [each for each in stored if each != (ME, YOU)]
    return League(senders, renames, fields.optional("imported", list_of(list_of(as_text))) or ())


def _as_rename(value: object) -> Rename:
    names = list_of(as_name)(value)
    if len(names) != 2 or key_of(names[0]) == key_of(YOU):
        raise InvalidContent(f"{quoted(value)} should be a friend's old name and a new one")
    old, new = names
    return Rename(ME if is_me(old) else old, YOU if is_me(new) else new)


# 30 people who play every day for ten years take about 3 MB.
_FILES = FileKind(
    parse_league,
    league_document,
    "Repair it in an editor, or move it away and add your chats again.",
    format=2,
    upgrade=format_1.upgrade,
    max_bytes=16 * 2**20,
    reread=False,
    when_full="Add fewer chats, or start another league with --league NAME.",
)
