"""Saving a record from the website, and noting what that does to the win streak."""

from functools import cached_property

from netzero_cli.cli.context import AppContext
from netzero_cli.daily.rules.streaks import RecordedGame, Streaks, win_streaks
from netzero_cli.daily.rules.website import Totals, WebsiteRecord
from netzero_cli.daily.saves import SavedGames
from netzero_cli.daily.website_saves import WEBSITE, website_path
from netzero_cli.dates import ALL_DAYS
from netzero_cli.errors import BadFile
from netzero_cli.record.current_record import read_games
from netzero_cli.record.double_counting import could_have_shared


class WebsiteImport:
    """The website's part of one import. Its attributes say what it did, or would do."""

    def __init__(self, app: AppContext, *, dry_run: bool) -> None:
        self._app = app
        self._path = website_path(app.home)
        self._dry_run = dry_run
        self.record: WebsiteRecord | None = None
        self.replaced: WebsiteRecord | None = None
        self.kept_earlier = False  # another home's imports now come before this home's
        self.streaks: tuple[Streaks, Streaks] | None = None  # before and after

    def stored(self) -> WebsiteRecord | None:
        return WEBSITE.read(self._path)

    def take_totals(self, totals: Totals, source: str) -> None:
        """Save totals from the website. They are cumulative, so they replace any earlier ones."""
        stored, today = self.stored(), self._app.now.date()
        is_new = stored is None or stored.totals != totals
        if is_new and self._could_have_shared(totals, stored):
            raise BadFile(
                source,
                "it is this home's own record, as it is or was, so its games would count twice",
                "Copy the text from Share Stats on the website instead. If it did come from there, "
                "its figures match by chance: import them after your next game on the website.",
            )
        # Figures that are pasted again keep their day, or a streak that has ended would return.
        known = stored.imports if stored else ()
        day = next((each.date for each in known if each.totals == totals), today)
        self.take_record(WebsiteRecord(min(day, today), totals), source)

    def take_record(self, record: WebsiteRecord, source: str) -> None:
        """Save a record that comes with no games, and note what it replaces and changes."""
        stored, today = self.stored(), self._app.now.date()
        if stored and stored.totals != record.totals:
            self.replaced = stored
        if stored or self._finished:
            before = win_streaks(self._finished, stored, today)
            self.streaks = before, win_streaks(self._finished, record.replacing(stored), today)
        self.save(record, source)

    def save(self, record: WebsiteRecord, source: str) -> None:
        if not self._dry_run:
            with WEBSITE.update(self._path, None, made_from=[source]) as file:
                file.value = record.replacing(file.value)
        self.record = record

    def keep_imports_of(self, theirs: WebsiteRecord, ours: WebsiteRecord, source: str) -> None:
        """Put another home's imports before this home's, if this home's continue them."""
        if ours.with_imports_of(theirs) == ours:
            return
        if not self._dry_run:
            with WEBSITE.update(self._path, ours, made_from=[source]) as file:
                file.value = file.value.with_imports_of(theirs)
        self.kept_earlier = True

    @cached_property
    def _finished(self) -> list[RecordedGame]:
        return [game for game in read_games(self._app, ALL_DAYS)[0] if game.places]

    def _could_have_shared(self, totals: Totals, website: WebsiteRecord | None) -> bool:
        """Return whether this home's own `share --stats` could ever have printed these totals."""
        games = SavedGames(self._app.home)
        as_saved = sorted(self._finished, key=lambda game: games.saved_at(game.date))
        return could_have_shared(totals, as_saved, website, self._app.now.date())
