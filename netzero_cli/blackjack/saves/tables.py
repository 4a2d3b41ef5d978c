"""A blackjack table's folder: its settings, and one file for each player."""

import os
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from netzero_cli import clock
from netzero_cli.blackjack.rules.leaders import PlayerRecord
from netzero_cli.blackjack.rules.player import Day, Player
from netzero_cli.blackjack.rules.settings import NATURALS, Settings, is_timezone, parse_timezone
from netzero_cli.blackjack.saves.player_ids import (
    could_be_a_player,
    is_player_id,
    new_player_id,
    was_made_for,
)
from netzero_cli.blackjack.saves.players import LEFT_FILES, LEFT_SUFFIX, PLAYER_FILES, as_bet
from netzero_cli.errors import FileFailure
from netzero_cli.names import name_key
from netzero_cli.store.documents import Document, Fields, FileKind, Update, as_text, one_of
from netzero_cli.store.files import (
    InvalidContent,
    absolute,
    encoding_of,
    list_folder,
    read_bytes,
    remove,
    remove_drafts,
)
from netzero_cli.store.lock import locked

SETTINGS_FILE = "table.toml"
# Once a hand is dealt no command changes the settings, so a lost file is written by hand.
HOW_TO_WRITE = (
    'It has three lines: format = 1, timezone = "America/Chicago" and naturals = "house", with '
    "your table's own zone and rule. A limit is a fourth line, such as max_bet = 100."
)


def _dump_settings(settings: Settings) -> Document:
    # The optional key comes first, so that a truncated file is rejected.
    return {
        "max_bet": settings.max_bet,
        "timezone": settings.timezone,
        "naturals": settings.naturals,
    }


def _as_timezone(value: object) -> str:
    name = as_text(value)
    return name if is_timezone(name) else parse_timezone(name)


def _parse_settings(fields: Fields) -> Settings:
    timezone = fields.required("timezone", _as_timezone)
    naturals = fields.required("naturals", one_of(NATURALS))
    return Settings(timezone, naturals, fields.optional("max_bet", as_bet))


_SETTINGS_FILES = FileKind(
    _parse_settings,
    _dump_settings,
    f"Repair it in an editor. {HOW_TO_WRITE}",
    format=1,
    shared=True,
)


def this_machines_zone() -> str | None:
    """Return the zone for a new table, or None if this machine has none that others could use."""
    name = clock.local_zone_name()
    return name if name and is_timezone(name) else None


class SavedPlayer(NamedTuple):
    """A player, and which file is theirs."""

    id: str  # the file's name without .toml
    player: Player


class Everyone(NamedTuple):
    """The players at a table and their records, from which the leaderboards are made."""

    players: list[Player]  # by name
    records: list[PlayerRecord]  # their days, and those of players who have left


class TableFolder:
    """A table's files. Methods that read many files list the bad ones in `skipped`, and go on."""

    def __init__(self, path: str) -> None:
        self.path = absolute(path)
        self.skipped: list[FileFailure] = []
        self._settings_path = os.path.join(self.path, SETTINGS_FILE)

    def locked(self) -> AbstractContextManager[None]:
        return locked(self.path)

    def settings(self) -> Settings:
        """Return the table's settings. For a table that is yet to be made, those it would get."""
        return _SETTINGS_FILES.read(self._settings_path) or self.default_settings()

    def default_settings(self) -> Settings:
        """Return the settings that apply while there is no table.toml."""
        # Until 1.5.0 a table with the default settings had no such file, and was in Chicago.
        zone = this_machines_zone() if self.is_new() else None
        return Settings(zone) if zone else Settings()

    def update_settings(self) -> AbstractContextManager[Update[Settings | None]]:
        return _SETTINGS_FILES.update(self._settings_path, None)

    def is_new(self) -> bool:
        """Return whether the folder holds no table yet: no settings, and nobody who has joined."""
        return not (self.has_settings() or self.player_ids() or self._left_ids())

    def make(self) -> None:
        """Save a new table's settings, so that all its players agree. The caller holds the lock."""
        _SETTINGS_FILES.create(self._settings_path, self.default_settings())

    def unmake(self) -> None:
        """Take back `make`, unless someone has joined since. The caller holds the lock."""
        if not self.player_ids():
            remove(self._settings_path)

    def has_settings(self) -> bool:
        return os.path.lexists(self._settings_path)

    def player_ids(self) -> list[str]:
        return list(filter(could_be_a_player, self._stems(".toml")))

    def has_player(self, player_id: str) -> bool:
        return os.path.lexists(self._file(player_id))

    def has_unread_player(self) -> bool:
        """Return whether a file that was skipped is named like a player's."""
        return any(is_player_id(os.path.basename(each.path).split(".")[0]) for each in self.skipped)

    def read(self, player_id: str) -> SavedPlayer | None:
        found = PLAYER_FILES.read(self._file(player_id))
        return SavedPlayer(player_id, found) if found else None

    def everyone(self) -> Everyone:
        ids = self.player_ids()
        players = sorted((s.player for s in self._read_many(ids)), key=lambda p: name_key(p.name))
        records = [PlayerRecord(player.name, player.days) for player in players]
        # Someone who has both files was interrupted while leaving, and is still here.
        for player_id in sorted(set(self._left_ids()) - set(ids)):
            try:
                days = LEFT_FILES.read(self._file(player_id, LEFT_SUFFIX))
                records.append(PlayerRecord(None, days or ()))
            except FileFailure as error:
                self.skipped.append(error)
        return Everyone(players, records)

    def named(self, name: str) -> list[SavedPlayer]:
        """Find the players with this name. Only a repaired file can make that more than one.

        If none is found, `skipped` lists every file that could not be read.
        """
        key, ids = name_key(name), self.player_ids()
        # Searching a file's text costs far less than parsing it, so try the likely ones first.
        likely = [each for each in ids if name.casefold() in self._text_of(each).casefold()]
        for candidates in (likely, ids):
            if found := [s for s in self._read_many(candidates) if name_key(s.player.name) == key]:
                return found
        return []

    def damaged_file_of(self, name: str) -> FileFailure | None:
        """Find a skipped file that seems to belong to the player with this name."""
        for error in self.skipped:
            player_id = os.path.basename(error.path).removesuffix(".toml")
            line = re.search(
                r"""(?im)^[ \t]*name[ \t]*=[ \t]*["'](.+)["']""", self._text_of(player_id)
            )
            if name_key(line[1]) == name_key(name) if line else was_made_for(player_id, name):
                return error
        return None

    def update(self, player_id: str) -> AbstractContextManager[Update[Player | None]]:
        return PLAYER_FILES.update(self._file(player_id), None)

    def add(self, player: Player) -> SavedPlayer:
        """Save a new player under a new id. The caller must hold the lock."""
        saved = SavedPlayer(new_player_id(player.name), player)
        PLAYER_FILES.create(self._file(saved.id), player)
        return saved

    def leave(self, player_id: str, days_to_keep: tuple[Day, ...]) -> None:
        """Replace a player's file with one of their days. The caller must hold the lock.

        It is written even with no days, so that importing an old copy cannot bring them back.
        """
        left = self._file(player_id, LEFT_SUFFIX)
        LEFT_FILES.create(left, days_to_keep, made_from=[self._file(player_id)])
        self.remove(player_id)

    def remove(self, player_id: str) -> None:
        """Delete a player's file. The caller must hold the lock."""
        remove(self._file(player_id))
        remove_drafts(self.path)  # a leftover draft may hold their phone number

    def _read_many(self, player_ids: Iterable[str]) -> list[SavedPlayer]:
        self.skipped = []
        found, owners = [], dict[str, str]()
        # Files named by an id come first, so that a backup of one is the file that is skipped.
        for player_id in sorted(player_ids, key=lambda each: not is_player_id(each)):
            try:
                if saved := self.read(player_id):
                    owner = owners.setdefault(name_key(saved.player.name), player_id)
                    if owner != player_id and not is_player_id(player_id):
                        reason = f"its player's name is taken by {owner}.toml"
                        raise PLAYER_FILES.damaged(self._file(player_id), reason)
                    found.append(saved)
            except FileFailure as error:
                self.skipped.append(error)
        return found

    def _text_of(self, player_id: str) -> str:
        """Return as much of a player's file as can be read as text."""
        with suppress(InvalidContent, FileFailure):
            path = self._file(player_id)
            data = read_bytes(path, PLAYER_FILES.max_bytes, follow_links=False) or b""
            return data.decode(encoding_of(data), errors="ignore")
        return ""

    def _left_ids(self) -> list[str]:
        return list(filter(could_be_a_player, self._stems(LEFT_SUFFIX)))

    def _stems(self, suffix: str) -> list[str]:
        names = list_folder(self.path)
        return sorted(name.removesuffix(suffix) for name in names if name.endswith(suffix))

    def _file(self, player_id: str, suffix: str = ".toml") -> str:
        return os.path.join(self.path, player_id + suffix)
