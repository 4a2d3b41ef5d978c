"""Which player a home is at each blackjack table."""

import os
from collections.abc import Container

from netzero_cli.blackjack.saves.tables import DEFAULT_PLAYERS_FILE, is_player_id
from netzero_cli.errors import quoted
from netzero_cli.store.documents import Document, Fields, FileKind, as_text, list_of
from netzero_cli.store.files import InvalidContent
from netzero_cli.store.lock import locked_file


class DefaultPlayers:
    """The players that a home's commands act for, one at each table.

    The file lists only their ids. Ids are unique everywhere, so a table can move without it.
    """

    def __init__(self, home: str) -> None:
        self._path = os.path.join(home, DEFAULT_PLAYERS_FILE)

    def player_ids(self) -> tuple[str, ...]:
        """One for each table."""
        return self._read()[0]

    def choose(self, player_id: str, table_ids: Container[str]) -> None:
        """Make this player the default, in place of any other at the same table."""
        with locked_file(self._path):
            earlier, unknown_keys = self._read()
            elsewhere = [other for other in earlier if other not in table_ids]
            _FILES.write(self._path, {"players": [player_id, *elsewhere]} | unknown_keys)

    def _read(self) -> tuple[tuple[str, ...], Document]:
        return _FILES.read(self._path) or ((), {})


def _parse(fields: Fields) -> tuple[tuple[str, ...], Document]:
    return fields.required("players", list_of(_as_player_id)), fields.rest


def _as_player_id(value: object) -> str:
    player_id = as_text(value).lower()
    if not is_player_id(player_id):
        raise InvalidContent(f"{quoted(value)} is not a player's id")
    return player_id


_FILES = FileKind(_parse, "Repair it, or move it away and use --player NAME.", format=1)
