"""Files that lie beside a home's leagues and may be a sync tool's copies of them.

Each tool marks a copy in its own way, and some translate the mark. So any league*.toml may be one.
"""

import os
from fnmatch import fnmatchcase
from itertools import chain, count
from typing import NamedTuple

from netzero_cli.friends.saves.leagues import (
    DEFAULT_LEAGUE,
    FRIENDS,
    LeagueFile,
    league_in_name,
    league_names,
)
from netzero_cli.render.words import printable
from netzero_cli.store.files import is_same_path, list_folder


class Copy(NamedTuple):
    """A file that is named like a league's, but is no league's own."""

    path: str
    original: str  # the file name of the league that it seems to belong to
    new_name: str | None  # the name to give it, if `import` cannot be given the one that it has


def copies_in(home: str, chosen_league: str = DEFAULT_LEAGUE) -> list[Copy]:
    """List a home's copies. Each belongs to the longest name of a league that it starts with.

    The default league and the chosen one count too, as a copy may be all that is left of them.
    """
    folder = os.path.join(home, FRIENDS)
    names = [DEFAULT_LEAGUE, chosen_league, *league_names(home)]
    leagues = [LeagueFile(home, name).path for name in names]
    files = sorted(list_folder(folder))
    copies, taken = [], {file.lower() for file in files}
    for file in files:
        path = os.path.join(folder, file)
        if not fnmatchcase(file, "league*.toml") or path in leagues:
            continue
        if any(is_same_path(path, each) for each in leagues):  # a league may be a link to it
            continue
        originals = (each for each in leagues if path.startswith(each.removesuffix(".toml")))
        original, new_name = os.path.basename(max(originals, key=len)), None
        # A name with a control code or a broken letter cannot be printed in a line to paste.
        if league_in_name(file) is None or printable(file) != file:
            new_name = _free_name(original, taken)
            taken.add(new_name.lower())
        copies.append(Copy(path, original, new_name))
    return copies


def _free_name(original: str, taken: set[str]) -> str:
    """Return a name for a copy that `import` accepts, and whose rename would replace no file."""
    stem = original.removesuffix(".toml")
    marks = chain(["copy"], (f"copy {number}" for number in count(2)))
    names = (f"{stem} ({mark}).toml" for mark in marks)
    return next(name for name in names if name.lower() not in taken)
