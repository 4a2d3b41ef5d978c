"""The player's streak as it stands: reading just enough games to know it, and telling it."""

from collections.abc import Iterator
from datetime import date

from netzero_cli import clock
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.rules.streaks import RecordedGame, Streaks, look_back, win_streaks
from netzero_cli.daily.saves import SavedGames
from netzero_cli.daily.website_saves import WEBSITE, website_path
from netzero_cli.dates import Period
from netzero_cli.errors import FileFailure

SHORTEST = 2  # one win, or one day, is not yet a streak


class StreakReader:
    """A home's games up to `last_day` or else all of them, counted as `stats` counts them."""

    def __init__(self, home: str, last_day: date | None = None) -> None:
        self._games, self._period = SavedGames(home), Period(last=last_day)
        self._today = clock.today()
        self._website = None
        try:
            website = WEBSITE.read(website_path(home))
            self._website = website if website and self._period.holds(website.date) else None
        except FileFailure as error:
            self._games.skipped.append(error)

    @property
    def skipped(self) -> list[FileFailure]:
        """The files that were needed so far, and could not be read."""
        return list({error.path: error for error in self._games.skipped}.values())

    def wins_and_days(self) -> tuple[int, int]:
        """Return the current win streak, and the days in a row."""
        games, days = self._look_back()
        return win_streaks(games, self._website, self._today).current, days

    def before_and_after(self, day: date) -> tuple[Streaks, Streaks]:
        """Return the streaks without and with a day's game. The best is exact if it differs."""
        # A game that is played early counts today.
        before, after = self._compare(self._look_back(past=min(day, self._today))[0], day)
        if before.best > after.best:  # but an older streak may be longer than both
            return self._compare(list(self._newest_first()), day)
        return before, after

    def _compare(self, games: list[RecordedGame], day: date) -> tuple[Streaks, Streaks]:
        others = [game for game in games if game.date != day]
        before, after = (win_streaks(each, self._website, self._today) for each in (others, games))
        return before, after

    def _look_back(self, past: date = date.max) -> tuple[list[RecordedGame], int]:
        last_day = self._period.last or self._today
        return look_back(self._newest_first(), self._website, last_day, self._today, past=past)

    def _newest_first(self) -> Iterator[RecordedGame]:
        try:
            for game in self._games.read(self._games.days(self._period, newest_first=True)):
                yield RecordedGame.of(game.table.view(), game.played_at)
        except FileFailure as error:  # the folder cannot be listed
            self._games.skipped.append(error)


def streak_lines(app: AppContext, just_lost: date | None = None) -> tuple[str, str]:
    """Return a line on what the game `just_lost` did to the streaks, and a line on the streaks.

    Either is empty if there is nothing to say.
    """
    reader = StreakReader(app.home)
    lowered = _lowered(*reader.before_and_after(just_lost)) if just_lost else ""
    wins, days = reader.wins_and_days()
    app.warn_of_skipped(reader.skipped)
    runs = ((wins, f"Win streak {wins:,}."), (days, f"{days:,} days in a row."))
    return lowered, " ".join(words for length, words in runs if length >= SHORTEST)


def _lowered(before: Streaks, after: Streaks) -> str:
    current, best = (f"from {old} to {new}" for old, new in zip(before, after, strict=True))
    if after.current < before.current:
        also = f", and your best {best}" if after.best < before.best else ""
        return f"This loss lowers your win streak {current}{also}."
    return f"This loss lowers your best win streak {best}." if after.best < before.best else ""
