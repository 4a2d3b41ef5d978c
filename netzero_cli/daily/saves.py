"""Game files: a date and the moves made. The rest is replayed, so a file holds no spoiler."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import IO, NamedTuple

from netzero_cli import clock
from netzero_cli.daily.rules.moves import Move, parse_move
from netzero_cli.daily.rules.table import Table, replay
from netzero_cli.dates import ALL_DAYS, Period
from netzero_cli.errors import FileFailure, Refusal, quoted
from netzero_cli.store.documents import (
    Document,
    Fields,
    FileKind,
    Update,
    as_date,
    as_text,
    list_of,
)
from netzero_cli.store.files import InvalidContent, list_folder

GAMES = "games"  # the folder of a home that holds them
_RECENT_GAMES = 14  # an unfinished game is looked for among this many, the most recently saved


class SavedGame(NamedTuple):
    """A game file's contents, replayed."""

    table: Table
    played_at: datetime | None

    @property
    def on_time(self) -> bool:
        """Return whether the game was last played on its own day."""
        return self.played_at is not None and self.played_at.date() == self.table.date


class _Contents(NamedTuple):
    date: date
    moves: tuple[Move, ...]
    played_at: datetime | None


class GameFile:
    """One game's file. In a home, `day` is the date in its name, which the game must match."""

    def __init__(self, path: str, day: date | None = None, *, may_be_empty: bool = False) -> None:
        self.path = path
        self.day = day
        self._kind = _MAYBE_EMPTY_FILES if may_be_empty else _GAME_FILES

    def read(self) -> SavedGame | None:
        """Return the game, or None if there is no file."""
        return self._replayed(self._kind.read(self.path))

    def is_a_game(self) -> bool:
        """Return whether the file holds a sound game. One that is too large is not opened."""
        try:
            return os.path.getsize(self.path) <= self._kind.max_bytes and self.read() is not None
        except (OSError, FileFailure):
            return False

    @contextmanager
    def update(self, *, copy_of: str | None = None) -> Iterator[Update[SavedGame | None]]:
        """Yield the replayed game under the lock, and save it if it changes.

        `copy_of` is a file that is being imported. Its own keys, and its privacy, are kept.
        """
        made_from = [copy_of] if copy_of else []
        with self._kind.update(self.path, None, keys_from=copy_of, made_from=made_from) as file:
            game = Update(self._replayed(file.value))
            yield game
            if game.value:
                table, played_at = game.value
                file.value = _Contents(table.date, table.moves, played_at)

    def _replayed(self, contents: _Contents | None) -> SavedGame | None:
        if contents is None:
            return None
        try:
            table = _replay(contents.date, contents.moves)
        except Refusal as refusal:
            reason = f"it holds an impossible move. {refusal.cause.removesuffix('.')}"
            raise self._kind.damaged(self.path, reason) from None
        if self.day and table.date != self.day:
            raise self._kind.damaged(self.path, f"it is dated {table.date}, unlike its name")
        return SavedGame(table, contents.played_at)


class PipedGame(GameFile):
    """A game's file that comes down a pipe. It can be read once, and never saved."""

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__("standard input")
        self._kind = _PIPED_FILES
        self._pipe = pipe

    def read(self) -> SavedGame | None:
        return self._replayed(self._kind.read_stream(self._pipe, self.path))


class SavedGames:
    """The games of a home. `read` lists the bad files in `skipped`, and goes on."""

    def __init__(self, home: str) -> None:
        self.folder = os.path.join(home, GAMES)
        self.skipped: list[FileFailure] = []

    def file(self, day: date) -> GameFile:
        return GameFile(os.path.join(self.folder, f"{day}.toml"), day)

    def days(self, period: Period = ALL_DAYS, *, newest_first: bool = False) -> Iterator[date]:
        """Yield the dates in the period that have a file."""
        for name in sorted(list_folder(self.folder), reverse=newest_first):
            if name[10:] == ".toml" and (day := day_in_name(name)) and period.holds(day):
                yield day

    def copies(self) -> Iterator[GameFile]:
        """Yield the copies that a sync tool has left beside the games. Stats do not count them."""
        for name in sorted(list_folder(self.folder)):
            if name[10:] != ".toml" and (day := day_in_name(name)):
                yield GameFile(os.path.join(self.folder, name), day)

    def read(self, days: Iterable[date]) -> Iterator[SavedGame]:
        for day in days:
            try:
                if game := self.file(day).read():
                    yield game
            except FileFailure as error:
                self.skipped.append(error)

    def is_finished(self, day: date) -> bool:
        """Return whether a day's game is finished. One that cannot be read may still be to play."""
        return any(game.table.view().result for game in self.read([day]))

    def last_unfinished(self, today: date) -> Table | None:
        """Find an unfinished game: yesterday's, or else the latest of the last few saved."""
        days = sorted(self.days(), key=self.saved_at)[-_RECENT_GAMES:]
        tables = (game.table for game in self.read([today - timedelta(days=1), *reversed(days)]))
        return next((table for table in tables if table.view().result is None), None)

    def saved_at(self, day: date) -> float:
        return saved_at(self.file(day).path)


def saved_at(path: str) -> float:
    """Return when a file was last saved, or 0 if that cannot be read."""
    try:
        return os.stat(path).st_mtime
    except OSError:
        return 0.0


def day_in_name(name: str) -> date | None:
    """Return the date that a .toml file's name starts with, as in "2026-12-25 (copy).toml"."""
    # The dash rules out the other forms that `fromisoformat` reads, such as 2026-W52-5.
    if name[7:8] != "-" or not name.lower().endswith(".toml"):
        return None
    try:
        return date.fromisoformat(name[:10])
    except ValueError:
        return None


@lru_cache(maxsize=1)  # an import reads their copy of a game and then ours, nearly always alike
def _replay(day: date, moves: tuple[Move, ...]) -> Table:
    return replay(day, moves)


def _parse_game(fields: Fields) -> _Contents:
    return _Contents(
        fields.required("date", as_date),
        fields.required("moves", list_of(_as_move)),
        fields.optional("played_at", _as_moment),
    )


def _dump_game(game: _Contents) -> Document:
    return {"date": game.date, "played_at": game.played_at, "moves": list(map(str, game.moves))}


def _as_move(value: object) -> Move:
    return parse_move(as_text(value))


def _as_moment(value: object) -> datetime:
    try:
        return clock.in_game_zone(datetime.fromisoformat(str(value).strip()))
    except (ValueError, OverflowError):
        raise InvalidContent(
            f"{quoted(value)} should be a time like 2026-12-25T09:14:03-06:00"
        ) from None


_RECOVERY = "Repair it in an editor, or move it away to start afresh."
_GAME_FILES = FileKind(_parse_game, _dump_game, _RECOVERY, format=1)
_MAYBE_EMPTY_FILES = FileKind(_parse_game, _dump_game, _RECOVERY, format=1, may_be_empty=True)
_PIPED_FILES = FileKind(
    _parse_game, _dump_game, "Check what is piped in.", format=1, may_be_empty=True
)
