"""Noticing every score in some lines, and understanding those that are in a known form.

What is noticed is either counted or listed, so those patterns are broad. What is understood may
be counted, so those are narrow. finder.py decides whose each score is.

`may_hold_a_score` is a quick test that passes over talk. It must let through all that is noticed.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from itertools import accumulate
from typing import Literal, NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from netzero_cli.dates import MONTHS, RELATIVE_DAYS, WEEKDAYS, needs_today
from netzero_cli.errors import UsageError
from netzero_cli.friends.chats.headers import without_marks
from netzero_cli.friends.rules.results import Finish
from netzero_cli.keyboards import narrowed

ParseDay = Callable[[str], date]


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.ASCII | re.IGNORECASE)


def _whole_or_short(names: Sequence[str]) -> str:
    """Return a pattern for any of these names, whole or as its first three or four letters."""
    return rf"(?:{'|'.join(name[:length] for name in names for length in (None, 4, 3))})\b"


_GAME = "net ?zero"  # Net Zero, netzero

# Understood: the text that `share` and the website give.
_SHARED = _pattern(
    r"(?P<title>net\szero[\W_]{1,9}(?P<date>\d{4}-\d\d-\d\d))"  # Net Zero 2026-12-25
    r"(?:\D{0,200}?vs\.? (?P<opponents>[a-z]{1,20}(?:, ?[a-z]{1,20}){2}))?"  # vs Mandy, Jon, Josh
    r"[^a-z\d:]{0,40}"  # line ends, markup, or an emoji in any encoding
    r"(?P<score>won\swith\s(?P<winning>[+-]?\d{1,3})(?!\d)"  # Won with +1
    # Final hand: -3 - 2nd place
    r"|final\shand:\s?(?P<total>[+-]?\d{1,3})(?: ?- ?(?P<place>\d)(?:st|nd|rd|th))?)"
)

# Understood: the short form, which is a date and then one of these scores, at the end of a line.
_TOTAL = r"[+-]\d{1,3}|0"  # +4, -12, 0
_PLACE = r"(?P<place>[1-4])(?:st|nd|rd|th)(?: place)?"  # 2nd, 2nd place
_PUNCTUATION = " ,;:./|()*_-"
_SHORT_SCORES = [
    _pattern(rf"(?<=[ ,:(|]){score}(?u:[\W_]{{0,40}})\Z")
    for score in (
        # +4 2nd. The plus may be left out, but not where "- 8" could mean minus 8.
        rf"(?P<total>{_TOTAL}|(?<![+-] )\d{{1,3}})[{_PUNCTUATION}]{{1,9}}{_PLACE}",
        rf"{_PLACE}[{_PUNCTUATION}]{{1,9}}(?P<total>{_TOTAL})",  # 2nd, +4
        rf"won with (?P<total>{_TOTAL})",  # won with +1
    )
]
_START_OF_A_WORD = re.compile(r"(?<![^\W_])(?<![/.-])[^\W_]")  # the F and the 2 of "Fri 25/12"
_GAME_AT_THE_END = _pattern(rf"{_GAME}[\W_]{{0,9}}\Z")  # "my Net Zero, "
_MAX_SHORT_FORM_LENGTH = 100

# Noticed: anything like a date. Only the parser of --date says which day it is.
_DAY = r"0?[1-9]\d?(?:st|nd|rd|th)?\b"  # 5, 05, 25th
_MONTH = _whole_or_short(MONTHS)  # Sep, Sept, September
_ANY_DATE = _pattern(
    # 2026-12-25, 25.12.26, 25/12, 20261225
    r"(?<![\d+/.-])(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?/\d\d?|20\d{6})(?![\da-z]|/\d)"
    # 25th of Dec, Dec 25, 2026
    rf"|\b(?:{_DAY} (?:of )?{_MONTH}(?! [1-9]\d?\b)|{_MONTH}\.? {_DAY})(?:,? \d{{4}}\b)?"
    # Friday, or Friday 1st, unless "with" or "place" shows that 1st is a place
    rf"|\b{_whole_or_short(WEEKDAYS)}(?: [1-4](?:st|nd|rd|th)\b(?! with| place| {_MONTH}))?"
    rf"|\b(?:{'|'.join(RELATIVE_DAYS)}|\d{{1,3}} days? ago)\b"  # today, 3 days ago
)
_GAME_OR_DATE = _pattern(f"{_GAME}|{_ANY_DATE.pattern}")  # Net Zero, 25 Dec
# Words that do not say whose a result is: mine, today's, from last Sunday, Net Zero
_NO_NAME = _pattern(
    rf"\b(?:me|my|mine)\b|(?:\b(?:for|from|last) ){{0,2}}(?:{_GAME_OR_DATE.pattern})(?:['’]s)?"
)

# Noticed: a signed total or 0, together with a place, "won with" or "Final hand".
# -3 or 0, but not 2-0, +5% or 0:45
_ANY_TOTAL = r"(?:(?<![a-z\d+-])[+-]\d{1,3}|(?<![a-z\d.+-])0)(?![a-z\d%]|[.:/]\d{1,9}\b)"
# 3rd or "the 3rd place", but not "the 3rd"
_ANY_PLACE = r"(?<![a-z\d])(?:(?<!the )[1-4](?:st|nd|rd|th)(?![a-z])|[1-4][a-z]{2} place)"
_PLACE_WORDS = ("first", "second", "third", "fourth", "last")
_PLACE_IN_WORDS = rf"\b(?:{'|'.join(_PLACE_WORDS)})\b"  # common in talk, so it must be close
_ANY_SCORE = _pattern(
    rf"(?:won with|final hand)\D{{1,9}}?{_ANY_TOTAL}(?:\W{{1,9}}{_ANY_PLACE})?"  # final hand was -3
    rf"|{_ANY_TOTAL}(?:\D{{1,30}}?{_ANY_PLACE}|\D{{1,7}}?{_PLACE_IN_WORDS})"  # -3, came second
    # 2nd again, with -3
    rf"|(?:{_ANY_PLACE}\D{{1,30}}?|{_PLACE_IN_WORDS}(?: place)?\D{{1,7}}?){_ANY_TOTAL}"
)
# Noticed in typed text: a number straight after a date, which may be half of a score.
_ANY_NUMBER = _pattern(r"[\W_]{1,9}?\d{1,3}(?:st|nd|rd|th)?\b(?![:.]\d)")  # -3 or 2nd, not 9:30
# Noticed in typed text, even with no score: "Dad: 2026-12-25 won +1", but not "Mum: today's one"
_NAME_AND_DATE = _pattern(
    rf"[^:]{{1,256}}:(?u:[\W_]{{0,9}}?)(?P<title>(?:{_GAME}[\W_]{{1,9}}?)?"
    rf"(?P<date>(?:last )?(?:{_ANY_DATE.pattern})))(?!['’]s)"
)
# A row of `friends share` is no score, though it has a place, and may have a 0 or a phone number:
# "1st +1 555 010 0199 8 pts (2 games".
_ROW_OF_STANDINGS = _pattern(r"\d(?:st|nd|rd|th) .{1,260} [\d,]{1,9} pts? \([\d,]{1,9} game")

# The quick test. It looks in lower case, with 1 for each of the digits 1 to 4.
_AS_ONES = bytes.maketrans(b"234", b"111")
# Every score has one of these, or hides it in an escape such as %20. "1th" finds 4th, and also 3th.
_SIGNS = ("1st", "1nd", "1rd", "1th", "won", "final", "%", "place", *_PLACE_WORDS)
# These are enough, but not won't, wonder, finally or 5%. The others need a total too.
_SURE_SIGN = re.compile(r"1(?:st|nd|rd|th)|won(?!'?t|d)|final(?!ly)|%[\da-f]{2}")
# 0, +1, -3 or 2026-12-25-3, but nothing in the stamp 2026-12-25 08:10
_SIGN_OF_A_TOTAL = _pattern(r"0(?<!\d.)(?!\d)|\+\d|-\d(?<!\d..)|-\d{1,3}(?!-?\d|,? \d\d?[:.]\d\d)")

_PIECE_LENGTH = 200  # characters that are normalised at once
_LINES_ABOVE = 2  # as far as a shared result's title is from its score
_QUOTED_AROUND = 45  # characters on each side of a score
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014", "-----")


class Score(NamedTuple):
    """A score that was noticed. It begins at the game's name or the date, if that comes first."""

    line: int
    column: int
    last_line: int
    form: Literal["shared", "short", "other", "missing"]  # missing after a typed name and date
    text: str  # to quote
    date_text: str  # as 2026-12-25 if it can be read, else as it was written
    finish: Finish | None = None
    opponents: tuple[str, ...] = ()
    needs_today: bool = False


def may_hold_a_score(text: str) -> bool:
    """Return False for nearly all talk, quickly, and never for text that has a score."""
    # Far cheaper than `_plain`, this too sees through full-width letters and invisible marks.
    in_ascii = (text if text.isascii() else _decomposed(text)).encode("ascii", "ignore")
    letters = in_ascii.translate(_AS_ONES).decode().lower()
    for sign in _SIGNS:  # a pattern, or `any`, would take far longer
        if sign in letters:
            return bool(
                _SURE_SIGN.search(letters) or _SIGN_OF_A_TOTAL.search(_plain(decoded(text)))
            )
    return False


def _decomposed(text: str) -> str:
    """Normalise text in pieces, as `normalize` takes quadratic time on a run of combining marks."""
    if len(text) <= _PIECE_LENGTH:  # nearly always, and much quicker
        return normalize("NFKD", text)
    starts = range(0, len(text), _PIECE_LENGTH)
    return "".join(normalize("NFKD", text[start : start + _PIECE_LENGTH]) for start in starts)


def decoded(text: str) -> str:
    """Return a message's text without invisible marks, and with each %20 and the like decoded.

    A link for sharing, such as wa.me/?text=Net%20Zero..., holds a whole result in that form.
    """
    return without_marks(unquote(text))


def has_no_name(label: str) -> bool:
    """Return whether a label has only words such as "mine", a date or the game's name."""
    return not any(map(str.isalnum, _NO_NAME.sub("", _plain(label))))


def _plain(text: str) -> str:
    """Return the text with ordinary characters in place of full-width ones and dashes."""
    return text if text.isascii() else narrowed(text).translate(_DASHES)


class ScoreReader:
    """Reads the lines of one message, or of typed text.

    `parse_day` is the parser of --date. A date that needs today is read only if `knows_today`.
    """

    def __init__(
        self, lines: Sequence[str], parse_day: ParseDay, *, typed: bool, knows_today: bool
    ) -> None:
        self._lines = lines
        self._parse_day = parse_day
        self._typed = typed
        self._knows_today = knows_today
        # Each character keeps its column, so that a name can be read from the line as it was.
        self._plain = list(map(_plain, lines))
        # Scores are blanked here as they are found, so that none is found twice.
        self._unread = _blanked(_SHARED, "\n".join(self._plain)).split("\n")

    def scores(self) -> list[Score]:
        """List the scores in order."""
        scores = list(self._shared())
        for number, line in enumerate(self._unread):
            if (self._typed or may_hold_a_score(line)) and not _ROW_OF_STANDINGS.search(line):
                scores += self._on_line(number, line)
        if self._typed:
            scores += self._missing(scores)
        return sorted(scores, key=lambda score: (score.line, score.column))

    def _shared(self) -> Iterator[Score]:
        starts = [0, *accumulate(len(line) + 1 for line in self._plain)]
        for match in _SHARED.finditer("\n".join(self._plain)):
            number = bisect_right(starts, match.start()) - 1
            column = match.start() - starts[number]
            before = self._before(number, column)
            text = f"{before}{match['title']} ... {match['score']}"
            place = 1 if match["winning"] else match["place"]
            finish = Finish(int(match["winning"] or match["total"]), int(place)) if place else None
            opponents = tuple(re.findall(r"\w+", (match["opponents"] or "").lower()))
            last = bisect_right(starts, match.end()) - 1
            yield Score(number, column, last, "shared", text, match["date"], finish, opponents)

    def _missing(self, found: Sequence[Score]) -> list[Score]:
        """List the lines that start with a name and a date, and have none of the scores `found`."""
        used = {number for score in found for number in range(score.line, score.last_line + 1)}
        missing = []
        for number, line in enumerate(self._plain):
            if number not in used and (match := _NAME_AND_DATE.match(line)):
                start, end = match.span("title")
                day = self._date_text(match["date"])
                text = self._quote(number, start, end)
                missing.append(Score(number, start, number, "missing", text, day))
        return missing

    def _on_line(self, number: int, line: str) -> list[Score]:
        if short := self._short(number, line):
            scores = [*self._others(number, line[: short.column]), short]
        else:
            scores = list(self._others(number, line))
        if scores:
            self._unread[number] = ""
        return scores

    def _short(self, number: int, line: str) -> Score | None:
        """Read the short form, such as 2026-12-06 +4 2nd, if the line ends with one."""
        start = max(0, len(line) - _MAX_SHORT_FORM_LENGTH)
        for score in filter(None, (pattern.search(line, start) for pattern in _SHORT_SCORES)):
            finish = Finish(int(score["total"]), int(score.groupdict().get("place", 1)))
            # The date is the longest run of words before the score that can be read as one.
            for word in _START_OF_A_WORD.finditer(line, start, score.start()):
                written = line[word.start() : score.start()].rstrip(_PUNCTUATION)
                if found := self._read_date(written):
                    column = (_GAME_AT_THE_END.search(line, start, word.start()) or word).start()
                    text = self._quote(number, *score.span())
                    day, is_unread = found
                    return Score(number, column, number, "short", text, day, finish, (), is_unread)
        return None

    def _others(self, number: int, line: str) -> Iterator[Score]:
        """Yield the scores of a line that are in no known form."""
        nearby = range(max(0, number - _LINES_ABOVE), number + 1)
        notices_every_score = self._typed or any(
            _GAME_OR_DATE.search(self._plain[each]) for each in nearby
        )
        done = 0
        for start, end in self._spans(line):
            # "Dad: +2 3rd" may have been typed before or after a pasted chat.
            if notices_every_score or line.endswith(": ", 0, start):
                above = nearby[:-1] if done == 0 else ()
                yield self._other(number, above, done, start, end)
            done = end

    def _other(self, number: int, above: Iterable[int], done: int, start: int, end: int) -> Score:
        """Find a score's date, and where it begins: on its line after `done`, or else `above`."""
        line, begins = self._unread[number], (number, start)
        dates = _ANY_DATE.findall(line, done, end + _QUOTED_AROUND)
        if title := _GAME_OR_DATE.search(line, done, start):
            begins = number, title.start()
        else:
            for earlier in above:
                if title := _GAME_OR_DATE.search(self._unread[earlier]):
                    dates = dates or _ANY_DATE.findall(self._unread[earlier])
                    if ":" not in line[:start]:  # a label starts someone's own score
                        begins = earlier, title.start()
        written = min(dates, key=str.isalpha, default="")  # figures say more than "today" does
        day = self._date_text(written)
        return Score(*begins, number, "other", self._quote(number, start, end), day)

    def _spans(self, line: str) -> list[tuple[int, int]]:
        """List where each score of a line starts and ends."""
        without_dates = _blanked(_ANY_DATE, line)  # 3rd Dec is no place
        scores = [match.span() for match in _ANY_SCORE.finditer(without_dates)]
        if scores or not self._typed:
            return scores
        numbers = (_ANY_NUMBER.match(without_dates, day.end()) for day in _ANY_DATE.finditer(line))
        return [match.span() for match in numbers if match][-1:]

    def _date_text(self, written: str) -> str:
        """Return a date as 2026-12-25 if it can be read, or else as it was written."""
        found = self._read_date(written)
        return found[0] if found else written

    def _read_date(self, written: str) -> tuple[str, bool] | None:
        """Return a date's text for a `Score`, and whether it is left unread as it needs today."""
        try:
            day = self._parse_day(written)
        except UsageError:
            return None
        if needs_today(written) and not self._knows_today:
            return written, True
        return str(day), False

    def _quote(self, number: int, start: int, end: int) -> str:
        return self._before(number, start) + self._lines[number][start : end + _QUOTED_AROUND]

    def _before(self, number: int, column: int) -> str:
        """Return the text before a score, cut so that a quote has room for the score itself."""
        start = max(0, column - _QUOTED_AROUND)
        return ("..." if start else "") + self._lines[number][start:column]


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Put spaces in place of each match, so that all else keeps its line and column."""
    return pattern.sub(lambda match: "\n".join(" " * len(s) for s in match[0].split("\n")), text)
