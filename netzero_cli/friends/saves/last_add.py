"""The file beside a league that lets its latest add be taken back.

It holds the league from before the add and from after it, and applies only while the league is
the one from after. It is written under another name until the league itself is saved, so a crash
at any point leaves a file that fits.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from netzero_cli.errors import Failure
from netzero_cli.friends.rules.league import League
from netzero_cli.friends.saves.leagues import LeagueFile, league_document, parse_league
from netzero_cli.store import files
from netzero_cli.store.documents import Document, Fields, FileKind
from netzero_cli.store.lock import locked_file


class LastAddFile:
    """The record of one league's latest add."""

    def __init__(self, league: LeagueFile) -> None:
        self._league = league
        self._path, self._new_path = f"{league.path}.undo", f"{league.path}.undo.new"
        self.recorded = False

    @contextmanager
    def recording(self, chats: Sequence[str]) -> Iterator[League]:
        """Yield the league as `LeagueFile.update` does, and record what the `chats` change."""
        try:
            with self._league.update(made_from=chats) as league:
                before = league_document(league)
                yield league
                if league_document(league) != before:
                    made_from = [self._league.path, self._path, *chats]
                    _FILES.create(self._new_path, (_league(before), league), made_from=made_from)
                    self.recorded = True
        except Failure:
            if self.recorded:
                files.remove(self._new_path)
            raise
        if self.recorded:
            with suppress(OSError, Failure), locked_file(self._path):  # `read` finds it either way
                os.replace(self._new_path, self._path)

    def read(self, league: League) -> tuple[League, League] | None:
        """Return the league from before and after the latest add, unless that is undone."""
        add = _FILES.read(self._new_path)
        if not (add and is_same(league, add[1])):
            add = _FILES.read(self._path)
        return None if add is None or is_same(league, add[0]) else add

    def forget(self) -> None:
        """Delete the record of an add that is undone, unless another add has replaced it."""
        with locked_file(self._league.path):
            if self.read(self._league.read()) is None:
                files.remove(self._path)
                files.remove(self._new_path)


def is_same(one: League, other: League) -> bool:
    """Return whether two leagues are alike, but for their notes of what has been imported."""
    first, second = (league_document(each) | {"imported": None} for each in (one, other))
    return first == second


def _league(document: Document) -> League:
    return parse_league(Fields(document))


_FILES = FileKind[tuple[League, League]](
    lambda fields: (fields.required("before", _league), fields.required("after", _league)),
    lambda add: {"before": league_document(add[0]), "after": league_document(add[1])},
    "Delete it. The league stays as it is, but its latest add cannot then be undone.",
    format=1,
    max_bytes=33 * 2**20,
    reread=False,
)
