"""Players' ids. An id names a player's file, and stays the same when their name changes."""

import os
import re
from zlib import crc32

from netzero_cli.names import name_key

_ID = "player-[0-9a-f]{16}"


def new_player_id(name: str) -> str:
    """Make a random id that ends in a hash of the name, so an emptied file still reserves it."""
    return f"player-{os.urandom(6).hex()}{_digits_for(name)}"


def was_made_for(player_id: str, name: str) -> bool:
    return is_player_id(player_id) and player_id.endswith(_digits_for(name))


def is_player_id(text: str) -> bool:
    """Return whether the text has the form of an id, which makes it safe as a file name."""
    return re.fullmatch(_ID, text) is not None


def could_be_a_player(stem: str) -> bool:
    """Return whether to read STEM.toml as a player's file.

    Any name will do, except a hidden file, table.toml, seats.toml, or a copy of one of our files.
    A sync tool or an editor names its copy by adding something, as in "table (copy).toml".
    """
    ours_or_a_copy = rf"{_ID}|(?<![a-z])(table|seats)(?![a-z])"
    return is_player_id(stem) or not (
        stem.startswith(".") or re.search(ours_or_a_copy, stem.lower())
    )


def _digits_for(name: str) -> str:
    return f"{crc32(name_key(name).encode()) & 0xFFFF:04x}"
