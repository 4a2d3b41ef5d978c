"""Copying another home's own table into this one, as when moving to a new machine."""

import os
from contextlib import nullcontext
from typing import Literal

from netzero_cli.blackjack.saves.defaults import OWN_TABLE, DefaultsFile
from netzero_cli.blackjack.saves.players import LEFT_SUFFIX, PLAYER_FILES
from netzero_cli.blackjack.saves.tables import SavedPlayer, TableFolder
from netzero_cli.errors import BadFile, FileFailure
from netzero_cli.store import files

Outcome = Literal[
    "copied",
    "nothing_new",  # this home has all of it already
    "changed_here",  # it was copied before, and this home's copy has moved on
    "different",  # this home has another table, or lacks some of the play at that one
    "unreadable",
]


class TableCopy:
    """One attempt to copy a table, with the home's choice of player."""

    def __init__(self, other_home: str, home: str) -> None:
        self.source = TableFolder(os.path.join(other_home, OWN_TABLE))
        self._target = TableFolder(os.path.join(home, OWN_TABLE))
        self._their_defaults = DefaultsFile(other_home)
        self._our_defaults = DefaultsFile(home)
        self.has_saved = False
        self.unread: FileFailure | None = None  # why the outcome is "unreadable"

    def run(self, *, dry_run: bool) -> Outcome:
        """Copy the table if this home has none, or has only what an interrupted copy left."""
        try:
            theirs = _contents(self.source.path)
        except FileFailure as error:
            self.unread = error
            return "unreadable"
        try:
            with nullcontext() if dry_run or not theirs else self._target.locked():
                return self._copy(theirs, dry_run=dry_run)
        except BadFile as error:  # any other failure is this home's, and stops the import
            self.unread = error
            return "unreadable"

    def _copy(self, theirs: dict[str, bytes], *, dry_run: bool) -> Outcome:
        ours = _contents(self._target.path)
        if theirs.items() <= ours.items():
            return "nothing_new"
        if not ours.items() <= theirs.items():
            return "changed_here" if self._has_all_their_play() else "different"
        # A dry run reads both too, so that it meets any damage that a real run would.
        chosen = self._their_defaults.read().player_ids
        self._our_defaults.read()
        if not dry_run:
            with self._our_defaults.update(made_from=[self._their_defaults.path]) as defaults:
                player_ids = dict.fromkeys([*defaults.value.player_ids, *chosen])
                defaults.value = defaults.value._replace(player_ids=tuple(player_ids))
            self.has_saved = bool(chosen)
            for name in sorted(theirs.keys() - ours.keys(), reverse=True):  # table.toml first
                self._write(name, theirs[name])
                self.has_saved = True
        return "copied"

    def _write(self, name: str, data: bytes) -> None:
        files.replace(
            os.path.join(self._target.path, name),
            data,
            access_like=self._target.path,
            made_from=[os.path.join(self.source.path, name), self.source.path],
        )

    def _has_all_their_play(self) -> bool:
        """Return whether each of their players has got at least as far here, or has left."""
        players = list(filter(None, map(self.source.read, self.source.player_ids())))
        return bool(players) and all(map(self._is_as_far_here, players))

    def _is_as_far_here(self, there: SavedPlayer) -> bool:
        here = self._target.read(there.id)
        if here is None:
            return self._target.has_left(there.id)
        return here.player.progress >= there.player.progress


def _contents(folder: str) -> dict[str, bytes]:
    contents = {}
    for name in files.list_folder(folder):
        if name.endswith((".toml", LEFT_SUFFIX)) and not name.startswith("."):
            path = os.path.join(folder, name)
            try:
                data = files.read_bytes(path, PLAYER_FILES.max_bytes, follow_links=False)
            except files.InvalidContent as error:
                raise BadFile(path, str(error)) from None
            contents[name] = data or b""
    return contents
