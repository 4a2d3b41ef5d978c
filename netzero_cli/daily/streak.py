"""The player's streak as it stands: reading just enough games to know it, and telling it."""

from collections.abc import Iterator
from datetime import date

from netzero_cli.daily.rules.streaks import RecordedGame, Streaks, look_back, win_streaks
from netzero_cli.daily.saves import SavedGames
from netzero_cli.daily.website_saves import WEBSITE, website_path
from netzero_cli.errors import FileFailure
from netzero_cli.render.words import count

COUNTS = "This game counts in your record and your streak, just as today's does."
SHORTEST = 2  # one win, or one day, is not yet a streak


class StreakReader:
    """A home's games, counted as `stats` counts them. Each is read only if it is needed."""

    def __init__(self, home: str, today: date) -> None:
        self._games = SavedGames(home)
        self._today = today
        self._already_read: list[RecordedGame] = []
        self._unread = self._read_files()
        self._website = None
        try:
            self._website = WEBSITE.read(website_path(home))
        except FileFailure as error:
            self._games.skipped.append(error)

    @property
    def skipped(self) -> list[FileFailure]:
        """The files that were needed so far, and could not be read."""
        return self._games.skipped

    def wins_and_days(self) -> tuple[int, int]:
        """Return the current win streak, and the days in a row."""
        games, days = self._look_back(self._today)
        return win_streaks(games, self._website, self._today).current, days

    def how_it_counts(self, day: date) -> str:
        """Say what another day's game counts in. An import since then may overrule its streak."""
        if self._website and day < self._website.date <= self._today:
            return "This game counts in your record."
        return COUNTS

    def days_up_to(self, last_day: date) -> int:
        """Return the days in a row as they stood on an earlier day."""
        _, days = self._look_back(last_day)
        return days

    def before_and_after(self, day: date) -> tuple[Streaks, Streaks]:
        """Return the win streaks as they would be without a day's game, and as they are with it.

        Older games are read only if this one may have lowered the best streak. Otherwise both
        results have the same `best`, which is only the best among the recent games.
        """
        counted_on = min(day, self._today)  # a game that is played early counts today
        games, _ = self._look_back(self._today, past=counted_on)
        before, after = self._without_and_with(day, games)
        if before.best > after.best:  # but an older streak may be longer than both
            return self._without_and_with(day, list(self._newest_first()))
        return before, after

    def _without_and_with(self, day: date, games: list[RecordedGame]) -> tuple[Streaks, Streaks]:
        others = [game for game in games if game.date != day]
        before = win_streaks(others, self._website, self._today)
        after = win_streaks(games, self._website, self._today)
        return before, after

    def _look_back(self, last_day: date, past: date = date.max) -> tuple[list[RecordedGame], int]:
        return look_back(self._newest_first(), last_day, self._today, past=past)

    def _newest_first(self) -> Iterator[RecordedGame]:
        """Yield the games from the newest again, without reading any file twice."""
        yield from self._already_read
        for game in self._unread:
            self._already_read.append(game)
            yield game

    def _read_files(self) -> Iterator[RecordedGame]:
        try:
            for game in self._games.read(self._games.days(newest_first=True)):
                yield RecordedGame.of(game.table.view(), game.played_at)
        except FileFailure as error:  # the folder cannot be listed
            self._games.skipped.append(error)


def in_words(wins: int, days: int) -> str:
    """Tell the win streak and the days in a row. Return "" if neither is a streak yet."""
    sentences = []
    if wins >= SHORTEST:
        sentences.append(f"Win streak {wins:,}.")
    if days >= SHORTEST:
        sentences.append(f"Played {days_in_words(days)}.")
    return " ".join(sentences)


def days_in_words(days: int) -> str:
    return f"{count(days, 'day')} in a row"


def loss_in_words(before: Streaks, after: Streaks) -> str:
    """Say what a loss did to the win streaks. Return "" if it cost no streak."""
    current = f"from {before.current:,} to {after.current:,}"
    best = f"from {before.best:,} to {after.best:,}"
    lowers_best = after.best < before.best
    if after.current == 0 and before.current >= SHORTEST:
        return f"That ends your win streak of {before.current:,}."
    if 0 < after.current < before.current:
        also = f", and your best {best}" if lowers_best else ""
        return f"This loss lowers your win streak {current}{also}."
    return f"This loss lowers your best win streak {best}." if lowers_best else ""
