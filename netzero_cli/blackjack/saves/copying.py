"""Copying another home's own table into this one, as when moving to a new machine."""

import os
from contextlib import nullcontext

from netzero_cli.blackjack.saves.defaults import OWN_TABLE, DefaultsFile
from netzero_cli.blackjack.saves.players import LEFT_SUFFIX, PLAYER_FILES
from netzero_cli.errors import BadFile
from netzero_cli.store import files
from netzero_cli.store.lock import locked


def copy_table(other_home: str, home: str, *, dry_run: bool) -> bool | None:
    """Copy the table, and the choice of player. Return whether there was anything to copy.

    Return None if this home has a different table. One that an interrupted copy left is completed.
    """
    theirs = _contents(os.path.join(other_home, OWN_TABLE))
    folder = os.path.join(home, OWN_TABLE)
    with nullcontext() if dry_run or not theirs else locked(folder):
        ours = _contents(folder)
        if theirs.items() <= ours.items():
            return False
        if not ours.items() <= theirs.items():
            return None
        if not dry_run:
            chosen = DefaultsFile(other_home).read().player_ids
            with DefaultsFile(home).update() as defaults:
                player_ids = dict.fromkeys([*defaults.value.player_ids, *chosen])
                defaults.value = defaults.value._replace(player_ids=tuple(player_ids))
            for name in sorted(theirs.keys() - ours.keys(), reverse=True):  # table.toml first
                files.replace(os.path.join(folder, name), theirs[name], access_like=folder)
    return True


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
