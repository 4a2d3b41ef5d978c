"""A home's defaults for blackjack: which table, and which player at each table."""

import os
from collections.abc import Container, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from netzero_cli.blackjack.saves.player_ids import is_player_id
from netzero_cli.errors import quoted
from netzero_cli.store.documents import Document, Fields, FileKind, Update, as_text, list_of
from netzero_cli.store.files import InvalidContent

OWN_TABLE = "blackjack"  # the folder of a home's own table


class Defaults(NamedTuple):
    """What blackjack commands act on when no option says otherwise."""

    # One for each table. Ids are unique everywhere, so a table can move without a change here.
    player_ids: tuple[str, ...] = ()
    table: str | None = None  # chosen with `use`; None for the home's own table
    registered_at: str | None = None  # the table where this home last registered

    def with_player(self, player_id: str, same_table: Container[str]) -> "Defaults":
        """Make this player the default, in place of any other at the same table."""
        elsewhere = (other for other in self.player_ids if other not in same_table)
        return self._replace(player_ids=(player_id, *elsewhere))


class DefaultsFile:
    """A home's seats.toml."""

    def __init__(self, home: str) -> None:
        self.path = os.path.join(home, "seats.toml")

    def read(self) -> Defaults:
        return _FILES.read(self.path) or Defaults()

    def update(self, made_from: Sequence[str] = ()) -> AbstractContextManager[Update[Defaults]]:
        return _FILES.update(self.path, Defaults(), made_from=made_from)


def _dump(defaults: Defaults) -> Document:
    # The required key comes last, so that a truncated file is rejected.
    return {
        "table": defaults.table,
        "registered_at": defaults.registered_at,
        "players": list(defaults.player_ids),
    }


def _parse(fields: Fields) -> Defaults:
    return Defaults(
        fields.required("players", list_of(_as_player_id)),
        fields.optional("table", _as_folder),
        fields.optional("registered_at", _as_folder),
    )


def _as_player_id(value: object) -> str:
    player_id = as_text(value).lower()
    if not is_player_id(player_id):
        raise InvalidContent(f"{quoted(value)} is not a player's id")
    return player_id


def _as_folder(value: object) -> str:
    if not isinstance(value, str) or not value or "\0" in value:
        raise InvalidContent(f"{quoted(value)} should be the path of a folder")
    return value


_FILES = FileKind(
    _parse, _dump, "Repair it, or move it away and run `netzero blackjack use NAME`.", format=1
)
