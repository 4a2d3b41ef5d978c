"""Bringing games, leagues, a blackjack table and the website's record into this home."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from netzero_cli.blackjack.saves.copying import Choices, Outcome, TableCopy, copy_choices
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.progress import counted, progress
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.streaks import RecordedGame, Streaks, win_streaks
from netzero_cli.daily.rules.website import Totals, WebsiteRecord
from netzero_cli.daily.saves import GameFile, SavedGame, SavedGames
from netzero_cli.daily.website_saves import WEBSITE, website_path
from netzero_cli.dates import ALL_DAYS
from netzero_cli.errors import BadFile, FileFailure, PassedOver
from netzero_cli.friends.advice import how_to_rename_a_copy
from netzero_cli.friends.rules.merging import Merged, merge
from netzero_cli.friends.saves.copies import Copy
from netzero_cli.friends.saves.leagues import LeagueFile, league_in_name, league_names, read_league
from netzero_cli.record.current_record import read_games
from netzero_cli.record.double_counting import PastedRecord, could_have_shared, readable_record
from netzero_cli.render.screen import INDENT
from netzero_cli.render.shell import command_for_path
from netzero_cli.render.words import count
from netzero_cli.store.files import is_same_path, list_folder, real_path

_NOT_COUNTED = "its home does not count it"
_NOT_TOML = (
    "its name does not end in .toml. If it is a sync tool's placeholder, download the file and "
    "import again"
)


class Conflict(NamedTuple):
    """A day that was played differently in the two places."""

    date: date
    kept: tuple[Move, ...]
    other: tuple[Move, ...]


class Importer:
    """One import. Its attributes say what it did or, in a dry run, what it would do."""

    def __init__(self, app: AppContext, *, dry_run: bool) -> None:
        self._app = app
        self._games = SavedGames(app.home)
        self._website_path = website_path(app.home)
        self.folder = self._games.folder
        self.dry_run = dry_run
        self.added = self.advanced = self.unchanged = 0
        self.conflicts: list[Conflict] = []
        self.website: WebsiteRecord | None = None
        self.replaced: WebsiteRecord | None = None
        self.kept_earlier = False  # another home's imports from the website now come before ours
        self.streaks: tuple[Streaks, Streaks] | None = None  # before and after those figures
        self.table_outcome: Outcome = "nothing_new"
        self.their_table = self.our_table = ""  # their folders
        self.choices = Choices()
        self.leagues: dict[str, Merged] = {}
        self.spare_copy: str | None = None  # a sync tool's copy of a league, now merged
        self.may_count_twice = False  # the record that was here may hold the games that are added
        self.their_record: str | None = None  # the path of the source's own, if it has one
        self._pasted = PastedRecord(app.home)
        self._skipped: dict[str, FileFailure] = {}
        self._table_copy: TableCopy | None = None

    @property
    def skipped(self) -> list[FileFailure]:
        return list(self._skipped.values())

    def merge_games(self, files: Sequence[GameFile]) -> None:
        """Merge games into this home, saving each day so that an interrupted import can resume."""
        list_folder(self.folder)  # if the home is out of reach, say so once
        by_day = defaultdict(list)
        for file in files:
            if file.day:
                by_day[file.day].append(file)
            elif game := self._read(file):
                by_day[game.table.date].append(file)
        with progress(self._app, "Importing", len(by_day)) as advance:
            for copies in counted(by_day.values(), advance):
                if theirs := {each.path: game for each in copies if (game := self._read(each))}:
                    self._merge_day(theirs)

    def look_for_games_counted_twice(self, other_home: str) -> None:
        """Note whether this home's record from the website may be that home's `share --stats`."""
        theirs = None if is_same_path(other_home, self._app.home) else readable_record(other_home)
        self.may_count_twice = self._pasted.counts_the_games(theirs, self._app.now.date())
        self.their_record = website_path(other_home) if theirs else None

    def leave_out_games(self, files: Sequence[GameFile]) -> None:
        """Name as skipped the games that their own home ignores."""
        for file in files:
            if self._read(file):  # a damaged one is skipped for that
                self._offer(file.path, _NOT_COUNTED, "To import it anyway:")

    def leave_out_files(self, paths: Sequence[str], to_rename: Mapping[str, Copy]) -> None:
        """Name as skipped some files that are neither a game nor one of the home's leagues."""
        for path in paths:
            if path in to_rename:
                self._skip(PassedOver(path, _NOT_COUNTED, *how_to_rename_a_copy(to_rename[path])))
            elif league_in_name(os.path.basename(path)):
                self._offer(path, "it is named like a league", "To merge it:")
            else:
                is_toml = path.lower().endswith(".toml")
                self._skip(BadFile(path, _NOT_COUNTED if is_toml else _NOT_TOML))

    def leave_out_folders(self, paths: Sequence[str]) -> None:
        for path in paths:
            self._offer(path, "folders inside are not read", "To import this one:")

    def merge_leagues(self, other_home: str) -> None:
        for name in league_names(other_home):
            try:
                self.merge_league(name, LeagueFile(other_home, name).path)
            except BadFile as error:
                self._skip(error)

    def merge_league(self, name: str, path: str) -> None:
        """Merge the file at `path` into this home's league of this name."""
        our_file, theirs = LeagueFile(self._app.home, name), read_league(path)
        with our_file.update(dry_run=self.dry_run, made_from=[path]) as ours:
            merged = merge(ours, theirs)
        self.leagues[name] = merged

    def copy_blackjack_table(self, other_home: str) -> None:
        """Take another home's own table, unless this home has one."""
        self._table_copy = TableCopy(other_home, self._app.home)
        self.their_table = self._table_copy.source.path
        self.our_table = self._table_copy.target.path
        self.table_outcome = self._table_copy.run(dry_run=self.dry_run)
        if self._table_copy.unread:
            self._skip(self._table_copy.unread)

    def copy_blackjack_choices(self, other_home: str) -> None:
        try:
            self.choices = copy_choices(other_home, self._app.home, dry_run=self.dry_run)
        except BadFile as error:
            self._skip(error)

    def copy_website_record(self, other_home: str) -> None:
        """Take another home's website record. If this home has one, take only earlier imports."""
        source = website_path(other_home)
        try:
            theirs = WEBSITE.read(source)
            if theirs is None:
                return
            ours = WEBSITE.read(self._website_path)
        except FileFailure as error:
            self._skip(error)
            return
        if ours is None:
            self._save_website_record(theirs, source)
            self.website = theirs
        elif (longer := ours.with_imports_of(theirs)) != ours:
            self._save_website_record(longer, source)
            self.kept_earlier = True

    def set_website_totals(self, totals: Totals, source: str) -> None:
        """Save totals from the website. They are cumulative, so they replace any earlier ones."""
        stored, today = WEBSITE.read(self._website_path), self._app.now.date()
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
        self.set_website_record(WebsiteRecord(min(day, today), totals), source)

    def set_website_record(self, record: WebsiteRecord, source: str) -> None:
        stored, today = WEBSITE.read(self._website_path), self._app.now.date()
        if stored and stored.totals != record.totals:
            self.replaced = stored
        if stored or self._finished:
            before = win_streaks(self._finished, stored, today)
            self.streaks = before, win_streaks(self._finished, record.replacing(stored), today)
        self._save_website_record(record, source)
        self.website = record

    def _save_website_record(self, record: WebsiteRecord, source: str) -> None:
        if not self.dry_run:
            with WEBSITE.update(self._website_path, None, made_from=[source]) as file:
                file.value = record.replacing(file.value)

    @cached_property
    def _finished(self) -> list[RecordedGame]:
        return [game for game in read_games(self._app, ALL_DAYS)[0] if game.places]

    def _could_have_shared(self, totals: Totals, website: WebsiteRecord | None) -> bool:
        """Return whether this home's own `share --stats` could ever have printed these totals."""
        as_saved = sorted(self._finished, key=lambda game: self._games.saved_at(game.date))
        return could_have_shared(totals, as_saved, website, self._app.now.date())

    def saved_so_far(self) -> list[str]:
        """Describe what the import has saved so far, for the error if it fails halfway."""
        changes = []
        if self.added or self.advanced:
            changes.append(count(self.added + self.advanced, "game"))
        if self.website or self.kept_earlier:
            changes.append("the website's record")
        if self.leagues:
            changes.append(count(len(self.leagues), "league"))
        if self.table_outcome == "copied":
            changes.append("the blackjack table")
        elif self._table_copy and self._table_copy.has_saved:
            changes.append("part of the blackjack table")
        return [] if self.dry_run else changes

    def _merge_day(self, copies: dict[str, SavedGame]) -> None:
        """Merge one day's game. `copies` holds the source's versions of it, by path."""
        theirs = list(copies.values())
        file = self._games.file(theirs[0].table.date)
        try:
            ours = file.read()
        except FileFailure as error:
            self._skip(error)
            return
        kept = _furthest(ours, theirs)
        if kept is not ours and not self.dry_run:
            with file.update(copy_of=list(copies)[theirs.index(kept)]) as stored:
                ours = stored.value  # a move may have been made in the meantime
                kept = stored.value = _furthest(ours, theirs)
        path, furthest = max(copies.items(), key=lambda copy: len(copy[1].table.moves))
        self._pasted.note(path, furthest, is_added=kept is not ours)
        moves = kept.table.moves
        others = dict.fromkeys(game.table.moves for game in theirs)
        different = [other for other in others if _differ(other, moves)]
        self.conflicts += [Conflict(kept.table.date, moves, other) for other in different]
        if ours is None:
            self.added += 1
        elif kept is not ours:
            self.advanced += 1
        elif not different:
            self.unchanged += 1

    def _read(self, file: GameFile) -> SavedGame | None:
        try:
            return file.read()
        except FileFailure as error:
            self._skip(error)
            return None

    def _offer(self, path: str, reason: str, words: str) -> None:
        """Name a path as skipped, with the line that imports it into this same home."""
        line = command_for_path("import", path, self._app.home_flags, dry_run=self.dry_run)
        self._skip(PassedOver(path, reason, words, INDENT + line))

    def _skip(self, error: FileFailure) -> None:
        # When a home imports itself, their file and ours are the same one.
        self._skipped.setdefault(real_path(error.path), error)


def _furthest(ours: SavedGame | None, theirs: Sequence[SavedGame]) -> SavedGame:
    """Return `ours` itself, unless one of theirs has the same moves and more."""
    kept = ours or theirs[0]
    for game in theirs:
        moves = game.table.moves
        if len(moves) > len(kept.table.moves) and not _differ(moves, kept.table.moves):
            kept = game
    return kept


def _differ(first: Sequence[Move], second: Sequence[Move]) -> bool:
    """Return whether two copies of a game have different moves in a round that both have played."""
    return any(one != other for one, other in zip(first, second, strict=False))
