"""Which player a home is at each blackjack table."""

import os
from collections.abc import Container

from netzero_cli.blackjack.saves.tables import SEATS, is_player_id
from netzero_cli.errors import quoted
from netzero_cli.store.documents import Document, Fields, FileKind, as_text, list_of
from netzero_cli.store.files import InvalidContent
from netzero_cli.store.lock import locked_file


class DefaultPlayers:
    """Player ids are unique everywhere, so a list of them will do, wherever the tables move."""

    def __init__(self, home: str) -> None:
        self._path = os.path.join(home, SEATS)

    def player_ids(self) -> tuple[str, ...]:
        """One for each table."""
        return self._read()[0]

    def take(self, player_id: str, table_ids: Container[str]) -> None:
        """Become this player, in place of any other of that table."""
        with locked_file(self._path):
            earlier, unknown_keys = self._read()
            elsewhere = [other for other in earlier if other not in table_ids]
            _SEAT_FILES.write(self._path, {"players": [player_id, *elsewhere]} | unknown_keys)

    def _read(self) -> tuple[tuple[str, ...], Document]:
        return _SEAT_FILES.read(self._path) or ((), {})


def _parse_seats(fields: Fields) -> tuple[tuple[str, ...], Document]:
    return fields.required("players", list_of(_as_player_id)), fields.rest


def _as_player_id(value: object) -> str:
    player_id = as_text(value).lower()
    if not is_player_id(player_id):
        raise InvalidContent(f"{quoted(value)} is not a player's id")
    return player_id


_SEAT_FILES = FileKind(_parse_seats, "Repair it, or move it away and use --player NAME.")
