"""Bringing another home's blackjack into this one: its own table, and its choices."""

import os
from contextlib import nullcontext
from typing import Literal, NamedTuple

from netzero_cli.blackjack.saves.defaults import OWN_TABLE, Defaults, DefaultsFile
from netzero_cli.blackjack.saves.players import LEFT_SUFFIX, PLAYER_FILES
from netzero_cli.blackjack.saves.tables import TableFolder
from netzero_cli.errors import BadFile, FileFailure
from netzero_cli.store import files
from netzero_cli.store.files import is_same_path

Outcome = Literal["copied", "nothing_new", "different", "unreadable"]


class TableCopy:
    """One attempt to copy another home's own table."""

    def __init__(self, other_home: str, home: str) -> None:
        self.source = TableFolder(os.path.join(other_home, OWN_TABLE))
        self.target = TableFolder(os.path.join(home, OWN_TABLE))
        self.has_saved = False
        self.unread: FileFailure | None = None  # why the outcome is "unreadable"

    def run(self, *, dry_run: bool) -> Outcome:
        """Copy the table if this home has none, or has only what an interrupted copy left."""
        try:
            theirs = _contents(self.source.path)
        except FileFailure as error:
            self.unread = error
            return "unreadable"
        if not theirs:
            return "nothing_new"
        try:
            with nullcontext() if dry_run else self.target.locked():
                return self._copy(theirs, dry_run=dry_run)
        except BadFile as error:  # any other failure is this home's, and stops the import
            self.unread = error
            return "unreadable"

    def _copy(self, theirs: dict[str, bytes], *, dry_run: bool) -> Outcome:
        ours = _contents(self.target.path)
        if ours == theirs:
            return "nothing_new"
        if ours.items() - theirs.items():
            return "different"
        if not dry_run:
            for name in sorted(theirs.keys() - ours.keys(), reverse=True):  # table.toml first
                self._write(name, theirs[name])
                self.has_saved = True
        return "copied"

    def _write(self, name: str, data: bytes) -> None:
        files.replace(
            os.path.join(self.target.path, name),
            data,
            access_like=self.target.path,
            made_from=[os.path.join(self.source.path, name), self.source.path],
        )


class Choices(NamedTuple):
    """What became of another home's choice of player and of table."""

    has_new_player: bool = False
    table: str | None = None  # the one that it chose with `use`, unless that was our default too
    outcome: Literal["taken", "missing", "ours_stays"] | None = None  # for that table
    had_chosen: bool = False  # this home's default was already a table other than its own


def copy_choices(other_home: str, home: str, *, dry_run: bool) -> Choices:
    """Take over another home's players, and its default table unless this home has chosen one."""
    their_file, our_file = DefaultsFile(other_home), DefaultsFile(home)
    theirs, own_table = their_file.read(), os.path.join(home, OWN_TABLE)
    ours = our_file.read()
    merged, choices = _merged(ours, theirs, own_table)
    if merged != ours and not dry_run:
        with our_file.update(made_from=[their_file.path]) as file:
            file.value, choices = _merged(file.value, theirs, own_table)  # it may have changed
    return choices._replace(had_chosen=ours.table is not None)


def _merged(ours: Defaults, theirs: Defaults, own_table: str) -> tuple[Defaults, Choices]:
    # A home is one player at each table, so where it has one already, it takes no second.
    tables = [TableFolder(path) for path in (own_table, theirs.table) if path]
    seated_at = [table for table in tables if any(map(table.has_player, ours.player_ids))]
    new = [each for each in theirs.player_ids if not any(t.has_player(each) for t in seated_at)]
    merged = ours._replace(player_ids=tuple(dict.fromkeys([*ours.player_ids, *new])))
    has_new_player = merged != ours
    if theirs.table is None or is_same_path(theirs.table, ours.table or own_table):
        return merged, Choices(has_new_player)
    if not os.path.isdir(theirs.table):
        return merged, Choices(has_new_player, theirs.table, "missing")
    # The home's own table is never stored as a choice, but registering there is one.
    if ours.table or (ours.registered_at and is_same_path(ours.registered_at, own_table)):
        return merged, Choices(has_new_player, theirs.table, "ours_stays")
    return merged._replace(table=theirs.table), Choices(has_new_player, theirs.table, "taken")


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
