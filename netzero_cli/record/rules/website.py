"""Reading the text that the Share Stats button on the DailyJamm website copies."""

import re

from netzero_cli.daily.rules.website import Totals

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


def find_totals(text: str) -> set[Totals]:
    """Find the figures of every Share Stats message in the text, whatever surrounds them."""
    found = re.findall(_STATS_TEXT, " ".join(text.split()), re.IGNORECASE)
    return {Totals(*map(_figure, each)) for each in found}


def _figure(text: str) -> int:
    digits = re.sub(r"\D", "", text)
    if len(digits) > _MAX_DIGITS:
        raise OverflowError(f"it holds a figure of more than {_MAX_DIGITS} digits")
    return int(digits)
