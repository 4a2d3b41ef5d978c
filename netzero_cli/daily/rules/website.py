"""A player's record on the DailyJamm website, which their record here carries on."""

from datetime import date
from typing import NamedTuple


class Totals(NamedTuple):
    """The five figures that the website keeps."""

    played: int
    wins: int
    pure_count: int
    current_streak: int
    best_streak: int

    @property
    def losses(self) -> int:
        return self.played - self.wins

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

    @property
    def imports(self) -> tuple["WebsiteRecord", ...]:
        """List this import and the earlier ones, each without its own `earlier`."""
        return self._replace(earlier=()), *self.earlier

    @property
    def replayed(self) -> list["WebsiteRecord"]:
        """List the imports that count in the win streak, latest first. Corrected ones do not."""
        kept = [self._replace(earlier=())]
        for record in self.earlier:
            if kept[-1].continues(record):
                kept.append(record)
        return kept

    def continues(self, other: "WebsiteRecord") -> bool:
        """Return whether this is from a later day, and more games could have led to its figures."""
        new, old = self.totals, other.totals
        return (
            self.date > other.date
            and new.wins >= old.wins
            and new.losses >= old.losses
            and new.pure_count >= old.pure_count
            and new.best_streak >= old.best_streak
        )

    def replacing(self, old: "WebsiteRecord | None") -> "WebsiteRecord":
        """Return the record to keep when this one is imported into a home that has `old`."""
        if old is None:
            return self
        is_the_same = (self.date, self.totals) == (old.date, old.totals)
        latest = old if is_the_same else self._replace(earlier=old.imports)
        return latest.with_imports_of(self)

    def with_imports_of(self, other: "WebsiteRecord") -> "WebsiteRecord":
        """Return this record, after those of another home's imports that its oldest continues."""
        theirs = list(filter(self.replayed[-1].continues, other.replayed))
        if not theirs:
            return self
        # Our own come again at the end, as they were. They are not replayed there, but a text that
        # `share --stats` printed from them can still be recognised.
        return self._replace(earlier=(*self.earlier, *theirs, *self.imports))
