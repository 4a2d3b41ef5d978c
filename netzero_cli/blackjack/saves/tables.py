"""A blackjack table's folder: its settings, and one file for each player."""

import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from netzero_cli.blackjack.rules.player import Player
from netzero_cli.blackjack.rules.settings import NATURALS, Settings, is_timezone, parse_timezone
from netzero_cli.blackjack.saves.players import PLAYER_FILES, document_of
from netzero_cli.errors import FileFailure
from netzero_cli.names import name_key
from netzero_cli.store.documents import Document, Fields, FileKind, as_text, one_of
from netzero_cli.store.files import InvalidContent, list_folder, read_bytes, remove
from netzero_cli.store.lock import locked

_SETTINGS = "table.toml"
DEFAULT_PLAYERS_FILE = (
    "seats.toml"  # a home's file, which lies here if the home itself is used as a table
)


class SavedPlayer(NamedTuple):
    """A player, and what else their file holds."""

    id: str  # the file's name without .toml; it stays when the player's name changes
    player: Player
    unknown_keys: Document


class TableFolder:
    """A table's files. `players` passes over bad files, and lists them in `skipped`."""

    def __init__(self, path: str) -> None:
        self.path = os.path.abspath(path)
        self.skipped: list[FileFailure] = []

    def locked(self) -> AbstractContextManager[None]:
        return locked(self.path)

    def settings(self) -> Settings:
        return self._read_settings()[0]

    def write_settings(self, settings: Settings) -> None:
        document = {"timezone": settings.timezone, "naturals": settings.naturals}
        _SETTINGS_FILES.write(
            os.path.join(self.path, _SETTINGS), document | self._read_settings()[1]
        )

    def player_ids(self) -> list[str]:
        return sorted(
            name.removesuffix(".toml")
            for name in list_folder(self.path)
            if name.endswith(".toml")
            and name[0] != "."
            and name not in (_SETTINGS, DEFAULT_PLAYERS_FILE)
        )

    def in_use(self) -> bool:
        """Whether anyone has registered, even if their file cannot be read now."""
        return any(map(is_player_id, self.player_ids())) or bool(self.players())

    def read(self, player_id: str) -> SavedPlayer | None:
        found = PLAYER_FILES.read(self._file(player_id))
        return SavedPlayer(player_id, *found) if found else None

    def players(self) -> list[SavedPlayer]:
        everyone = self._readable(self.player_ids())
        return sorted(everyone, key=lambda saved: name_key(saved.player.name))

    def named(self, name: str) -> SavedPlayer | None:
        """If there is no such player, `skipped` has the files that could not be ruled out."""
        # A glance at a file costs far less than parsing it, so parse the likely ones first.
        likely_first = sorted(self.player_ids(), key=lambda each: not self._mentions(each, name))
        key = name_key(name)
        return next(
            (s for s in self._readable(likely_first) if name_key(s.player.name) == key), None
        )

    def write(self, saved: SavedPlayer) -> None:
        PLAYER_FILES.write(self._file(saved.id), document_of(saved.player) | saved.unknown_keys)

    def add(self, player: Player) -> SavedPlayer:
        saved = SavedPlayer(f"player-{os.urandom(8).hex()}", player, {})
        self.write(saved)
        return saved

    def remove(self, player_id: str) -> None:
        remove(self._file(player_id))

    def _mentions(self, player_id: str, name: str) -> bool:
        try:
            data = (
                read_bytes(self._file(player_id), PLAYER_FILES.max_bytes, follow_links=False) or b""
            )
        except (InvalidContent, FileFailure):
            return False
        return name.casefold() in data.decode(errors="ignore").casefold()

    def _readable(self, player_ids: list[str]) -> Iterator[SavedPlayer]:
        self.skipped = []
        owners: dict[str, str] = {}
        # Our own files first, so that a backup or a sync tool's conflicted copy is the one skipped.
        for player_id in sorted(player_ids, key=lambda each: not is_player_id(each)):
            try:
                if saved := self.read(player_id):
                    owner = owners.setdefault(name_key(saved.player.name), player_id)
                    if owner != player_id:
                        reason = f"its player's name is taken by {owner}.toml"
                        raise PLAYER_FILES.damaged(self._file(player_id), reason)
                    yield saved
            except FileFailure as error:
                self.skipped.append(error)

    def _file(self, player_id: str) -> str:
        return os.path.join(self.path, f"{player_id}.toml")

    def _read_settings(self) -> tuple[Settings, Document]:
        return _SETTINGS_FILES.read(os.path.join(self.path, _SETTINGS)) or (Settings(), {})


def is_player_id(text: str) -> bool:
    """Whether `add` could have made this id. Such an id is safe to use as a file name."""
    return re.fullmatch(r"player-[0-9a-f]{16}", text) is not None


def _as_timezone(value: object) -> str:
    name = as_text(value)
    return name if is_timezone(name) else parse_timezone(name)


def _parse_settings(fields: Fields) -> tuple[Settings, Document]:
    timezone = fields.required("timezone", _as_timezone)
    naturals = fields.required("naturals", one_of(NATURALS))
    return Settings(timezone, naturals), fields.rest


_SETTINGS_FILES = FileKind(
    _parse_settings,
    "Repair it in an editor, or move it away to use the defaults.",
    format=1,
    shared=True,
)
