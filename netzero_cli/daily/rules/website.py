"""A player's record on the DailyJamm website, which their record here carries on."""

from datetime import date
from typing import NamedTuple

_EARLIER_KEPT = 100


class Totals(NamedTuple):
    """The five figures that the website keeps."""

    played: int
    wins: int
    pure_count: int
    current_streak: int
    best_streak: int

    @property
    def validation_error(self) -> str | None:
        """Say why these figures are impossible, or return None if they are possible."""
        if self.wins > self.played:
            return "it has more wins than games"
        if self.pure_count > self.played:
            return "it has more Pure Net Zeros than games"
        if self.current_streak > self.best_streak:
            return "its streak is above its best streak"
        if self.best_streak > self.wins:
            return "its best streak is longer than its number of wins"
        return None


class WebsiteRecord(NamedTuple):
    """The website's figures, and the day on which they were imported."""

    date: date
    totals: Totals
    earlier: tuple["WebsiteRecord", ...] = ()  # those that it replaced, the latest first

    def replacing(self, old: "WebsiteRecord") -> "WebsiteRecord":
        earlier = (old._replace(earlier=()), *old.earlier)
        return self._replace(earlier=earlier[:_EARLIER_KEPT])
