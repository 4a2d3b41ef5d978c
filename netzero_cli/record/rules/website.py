"""A record from the DailyJamm website, read from the text that its Share Stats button copies."""

import re
from datetime import date
from typing import NamedTuple

_EARLIER_KEPT = 100
_MAX_DIGITS = 9
_NUMBER = r"(\d{1,3}(?:[,.\s]\d{3})+|\d+)(?![.,]?\d)"
_GAP = r"\D{0,60}?"  # a line end and an emoji, however a chat or an editor has mangled them
_STATS_TEXT = _GAP.join(
    [
        r"Net Zero Stats",
        rf"Played ?: ?{_NUMBER}",
        rf"Won ?: ?{_NUMBER}(?: ?\([^()]{{0,9}}\))?",
        rf"Pure Net Zeros ?: ?{_NUMBER}",
        rf"Streak ?: ?{_NUMBER} ?\( ?best:? ?{_NUMBER} ?\)",
    ]
)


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


def find_totals(text: str) -> set[Totals]:
    """Find the figures of every Share Stats message in the text, whatever surrounds them."""
    found = re.findall(_STATS_TEXT, " ".join(text.split()), re.IGNORECASE)
    return {Totals(*map(_figure, each)) for each in found}


def _figure(text: str) -> int:
    digits = re.sub(r"\D", "", text)
    if len(digits) > _MAX_DIGITS:
        raise OverflowError(f"it holds a figure of more than {_MAX_DIGITS} digits")
    return int(digits)
