"""Finding the results in a message, whatever chat it came from, and whose they are.

A result has an author only where that is certain. Any other has none, and is listed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from netzero_cli.friends.chats.headers import FORWARD, has_header, is_a_time_stamp, parse_header
from netzero_cli.friends.chats.messages import Message, author_named
from netzero_cli.friends.chats.scores import ParseDay, Score, ScoreReader, decoded, may_hold_a_score
from netzero_cli.friends.rules.results import Author, Claim, Finish

_LINK_OR_EMOJI = re.compile(r"\]\([^()\s]{1,300}\)|:(?:[a-z_][a-z_\d-]{2,40}|\+1):|<br ?/?>|\\n")
# WhatsApp's mark is translated, so only its brackets are matched.
_EDITED = re.compile(r"(?:<[^<>:/|]{5,60}>|\(edited\))\Z")
_MARKUP = r"(?:[^\w:：]|_){0,40}+"  # emoji too
_NO_WORDS = re.compile(rf"{_MARKUP}(?:\d\d?[.)] {_MARKUP})?")  # the number of a list is no word
_END_OF_A_LABEL = re.compile(r"(?:[:：]|\w[*_`]{0,3} ?[-–—])[ *_`|]{0,9}[^\w\x00-\x7f]{0,2} ?\Z")
_NAME = re.compile(
    r"[ *_`#•-]{0,9}+(?:\d\d?[.)] [*_`]{0,3}+)?"
    rf'([^:：<>{{"]{{1,256}}?)[*_`]{{0,3}}[:：]{_MARKUP}'
)
_LONGER_THAN_A_LABEL = 400


class _Owner(NamedTuple):
    author: Author | None
    forwarded: bool
    bare: bool = False


def find_results(message: Message, parse_day: ParseDay, *, at_terminal: bool) -> list[Claim]:
    """List a message's results. `parse_day` is the parser of --date."""
    typed = message.hand_written
    if not (typed or may_hold_a_score(message.text)):
        return []
    text, marks_of_an_edit = _EDITED.subn("", decoded(message.text).rstrip())
    lines = _own_lines(text)
    scores = ScoreReader(lines, parse_day, typed=typed, knows_today=typed and at_terminal).scores()
    owners = _by_name(lines, scores) if typed else _by_sender(lines, scores, message.author)
    claims = [
        Claim(
            owner.author,
            score.date_text,
            score.opponents,
            score.finish,
            forwarded=owner.forwarded,
            edited=message.edited or bool(marks_of_an_edit),
            text=_with_its_label(lines, score),
            needs_today=score.needs_today,
            hand_written=typed,
            bare=owner.bare,
        )
        for score, owner in zip(scores, owners, strict=True)
    ]
    if typed:
        return claims
    disputed = dates_with_different_results(claims)
    return [
        claim._replace(author=None) if claim.date_text in disputed else claim for claim in claims
    ]


def dates_with_different_results(claims: Sequence[Claim]) -> list[str]:
    """List the dates that have two different results, which cannot both be one person's."""
    finishes: dict[str, set[Finish]] = defaultdict(set)
    for claim in claims:
        if claim.finish and not claim.forwarded:
            finishes[claim.date_text].add(claim.finish)
    return [day for day in finishes if len(finishes[day]) > 1]


def _own_lines(text: str) -> list[str]:
    """Split a message into tidy lines, without its quotes. Only the first line may be empty."""
    lines = [" ".join(_LINK_OR_EMOJI.sub(" ", line).split()) for line in text.splitlines()]
    kept: list[str] = []
    follows_a_quote = False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if line.startswith(">>>"):  # all the rest is a quote
            break
        # Telegram for macOS writes a header as if it were a quote, with the message straight after.
        has_a_message = following[:1] not in ("", ">")
        if line.startswith(">") and not (has_a_message and parse_header(line)):
            follows_a_quote = True
        elif line.strip("`|") or not kept:
            kept.append(line)
    # Signal leaves the first line empty before a quote, and the message starts after the quote.
    if follows_a_quote and kept[:1] == [""]:
        del kept[0]
    return kept or [""]


def _by_sender(lines: list[str], scores: list[Score], sender: Author | None) -> Iterator[_Owner]:
    """Say whose each score of a message is.

    It is the sender's if it begins on the first line, or begins a later line of its own. But all
    that follows a header, a later label or an uncertain score may be someone else's.
    """
    forwarded, unread = False, 0
    for score in scores:
        for number in range(unread, score.line + 1):
            line = lines[number]
            forwarded = forwarded or FORWARD.match(line) is not None
            is_a_label = 0 < number < score.line and (_is_label(line) or is_a_time_stamp(line))
            if is_a_label or has_header(line.lstrip("`|")):
                sender = None
        unread = score.line + 1
        before = _before(lines, score)
        # "Gran: 2026-11-21 -8 3rd" is how one passes on a result, even on the first line.
        is_an_opening = score.line == 0 and (
            score.form == "shared" or (score.form == "other" and not _is_label(before))
        )
        if not (is_an_opening or _has_no_words(before)):
            sender = None
        yield _Owner(sender, forwarded)


def _by_name(lines: list[str], scores: list[Score]) -> Iterator[_Owner]:
    """Say whose each score of typed text is. It has a name if that alone stands before it."""
    is_a_copy = any(map(is_a_time_stamp, lines))  # from an app whose headers we cannot read
    unread = 0
    for score in scores:
        above, before = lines[unread : score.line], _before(lines, score)
        forwarded = bool(FORWARD.search(before) or (above and FORWARD.fullmatch(above[-1])))
        labels_above = list(filter(_is_label, above))
        if is_a_copy or score.line < unread:
            yield _Owner(None, forwarded)
        elif not _has_no_words(before):
            yield _Owner(_named_by(FORWARD.sub("", before)), forwarded)
        elif labels_above:
            yield _Owner(_named_by(above[-1]) if len(labels_above) == 1 else None, forwarded)
        else:
            yield _Owner(None, forwarded, bare=True)
        unread = score.last_line + 1


def _named_by(label: str) -> Author | None:
    name = _NAME.fullmatch(label)
    return author_named(name[1], typed=True) if name else None


def _before(lines: list[str], score: Score) -> str:
    return lines[score.line][: min(score.column, _LONGER_THAN_A_LABEL)]


def _has_no_words(text: str) -> bool:
    """Return whether text is only markup, emoji or the mark of a forward."""
    return _NO_WORDS.fullmatch(FORWARD.sub("", text, count=1)) is not None


def _is_label(text: str) -> bool:
    """Return whether text ends as a name before a result does, as in "Bob:" or "Bob -"."""
    return _END_OF_A_LABEL.search(text[-20:]) is not None


def _with_its_label(lines: list[str], score: Score) -> str:
    """Return a score's text to quote, after the line above if that is a label."""
    above = lines[score.line - 1] if score.line else ""
    return f"{above[-40:]} {score.text}" if _is_label(above) else score.text
