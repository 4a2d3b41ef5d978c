"""Noticing when a record "from the website" is really netzero's own `share --stats`.

Its games would count twice: once in its figures, and once as files.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from netzero_cli.daily.rules.streaks import RecordedGame
from netzero_cli.daily.rules.website import Totals, WebsiteRecord
from netzero_cli.daily.saves import SavedGame, saved_at
from netzero_cli.daily.website_saves import WEBSITE, website_path
from netzero_cli.errors import FileFailure
from netzero_cli.record.rules.stats import was_once_ours


def could_have_shared(
    totals: Totals, as_saved: Sequence[RecordedGame], website: WebsiteRecord | None, now: date
) -> bool:
    """Return whether a home's `share --stats` could ever have printed these totals.

    `as_saved` are its finished games, in the order of their files' times.
    """
    # An imported game was saved there later than it was played, so try both orders.
    as_played = sorted(as_saved, key=lambda g: g.played_at.timestamp() if g.played_at else 0)
    return any(was_once_ours(totals, games, website, now) for games in (as_played, as_saved))


class PastedRecord:
    """A home's record from before an import, and the source's games that it may have counted."""

    def __init__(self, home: str) -> None:
        self._record = readable_record(home)
        self._games: dict[str, RecordedGame] = {}  # by the path of the source's file
        self._added: set[str] = set()

    def note(self, path: str, game: SavedGame, *, is_added: bool) -> None:
        """Note a game of the source, if it was finished by the day of the paste."""
        played_on = game.played_at.date() if game.played_at else game.table.date
        if self._record is None or played_on > self._record.date:
            return
        view = game.table.view()
        if view.result:
            self._games[path] = RecordedGame.of(view, game.played_at)
            if is_added:
                self._added.add(path)

    def counts_the_games(self, their_record: WebsiteRecord | None, now: date) -> bool:
        """Return whether the source could have shared these figures, and one of its games is new.

        A game that both homes have may be in the figures or not, so both ways are tried.
        """
        if self._record is None or not self._added:
            return False
        paths = sorted(self._games, key=saved_at)
        theirs = [self._games[path] for path in paths]
        added = [self._games[path] for path in paths if path in self._added]
        totals = self._record.totals
        return any(could_have_shared(totals, games, their_record, now) for games in (added, theirs))


def readable_record(home: str) -> WebsiteRecord | None:
    """Return a home's record from the website, or None if it has none that can be read."""
    with suppress(FileFailure):  # `stats` names a damaged one, and it must not stop an import
        return WEBSITE.read(website_path(home))
    return None
