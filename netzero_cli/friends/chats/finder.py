"""Finding the results in a message, whatever chat it came from, and whose they are.

A result has an author only where that is certain. Any other has none, and is listed.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from netzero_cli.friends.chats.headers import FORWARD, has_header, is_a_time_stamp, parse_header
from netzero_cli.friends.chats.labels import is_label, may_be_a_name
from netzero_cli.friends.chats.messages import Message, author_named
from netzero_cli.friends.chats.scores import (
    ParseDay,
    Score,
    ScoreReader,
    decoded,
    may_hold_a_score,
)
from netzero_cli.friends.rules.results import Author, Claim, Finish

_LINK_OR_EMOJI = re.compile(r"\]\([^()\s]{1,300}\)|:(?:[a-z_][a-z_\d-]{2,40}|\+1):|<br ?/?>|\\n")
_EMOJI_AS_A_LABEL = re.compile(r"\A ?(?::[\w+-]{1,41}:){1,3}:(?!\S)")  # as Slack writes 👵:
# WhatsApp's mark is translated, so only its brackets are matched.
_EDITED = re.compile(r"(?:<[^<>:/|]{5,60}>|\(edited\))\Z")
_MARKUP = r"(?:[^\w:：]|_){0,40}+"  # emoji too
_NO_WORDS = re.compile(rf"{_MARKUP}(?:\d\d?[.)] {_MARKUP})?")  # the number of a list is no word
_NAME = re.compile(
    r"[ *_`#•-]{0,9}+(?:\d\d?[.)] [*_`]{0,3}+)?"
    rf'([^:：<>{{"]{{1,256}}?)[*_`]{{0,3}}[:：]{_MARKUP}'
)
_LONGER_THAN_A_LABEL = 400
_QUOTED_OF_A_LABEL = 40  # characters


class _Owner(NamedTuple):
    author: Author | None
    forwarded: bool
    labels: Sequence[str] = ()  # the earlier lines that name them, or that put them in doubt
    bare: bool = False


def find_results(message: Message, parse_day: ParseDay, *, at_terminal: bool) -> list[Claim]:
    """List a message's results. `parse_day` is the parser of --date."""
    typed = message.hand_written
    if not (typed or may_hold_a_score(message.text)):
        return []
    text, marks_of_an_edit = _EDITED.subn("", decoded(message.text).rstrip())
    # The codes of emoji are dropped below, which would leave nothing of such a label.
    lines = _own_lines(text if typed else _EMOJI_AS_A_LABEL.sub("[emoji]:", text))
    scores = ScoreReader(lines, parse_day, typed=typed, knows_today=typed and at_terminal).scores()
    if not scores:
        return []
    owners = _by_name(lines, scores) if typed else _by_sender(lines, scores, message.author)
    is_a_message = not (typed or message.before_the_chat)
    opening = _opening(lines, scores[0]) if is_a_message else ""
    claims = [
        Claim(
            owner.author,
            score.date_text,
            score.opponents,
            score.finish,
            forwarded=owner.forwarded,
            edited=message.edited or bool(marks_of_an_edit),
            text=_quote(score, opening, owner.labels),
            words_before=_words_of(opening if score.line > 0 else _before(lines, score)),
            needs_today=score.needs_today,
            hand_written=typed,
            bare=owner.bare,
            has_a_score=score.form != "missing",
            poster=message.author,
            before_the_chat=message.before_the_chat,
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


def _opening(lines: list[str], first_score: Score) -> str:
    """Return a message's first line, up to any result in it, without markup or a forward's mark."""
    has_a_result = first_score.line == 0 and first_score.finish is not None
    line = _before(lines, first_score) if has_a_result else lines[0][:_LONGER_THAN_A_LABEL]
    return FORWARD.sub("", line).strip(" *_`|")


def _words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


def _by_sender(lines: list[str], scores: list[Score], sender: Author | None) -> Iterator[_Owner]:
    """Say whose each score of a message is.

    It is the sender's if it begins on the first line, or begins a later line of its own. But all
    that follows a name, a header, a later label or an uncertain score may be someone else's.
    """
    forwarded, unread, labels = False, 0, list[str]()
    for score in scores:
        if unread == 1 and score.line > 0:
            unread = 0  # after a score of its own, the first line may still end with a name
        numbers = range(unread, score.line + 1)
        unread = score.line + 1
        forwarded = forwarded or any(FORWARD.match(lines[number]) for number in numbers)
        doubts_above = [lines[number] for number in numbers[:-1] if _casts_doubt(lines, number)]
        before = _before(lines, score)
        is_pasted = score.line in numbers and _is_a_header(lines[score.line])
        is_in_doubt = is_pasted or not (_has_no_words(before) or _opens_the_message(score, before))
        if doubts_above or is_in_doubt:
            sender, labels = None, doubts_above
        yield _Owner(sender, forwarded, labels)
        if is_in_doubt:
            labels = [before.strip()]  # to quote with the scores below


def _casts_doubt(lines: list[str], number: int) -> bool:
    """Return whether the results below a line of a message may be someone else's."""
    line = lines[number]
    if _is_a_header(line):
        return True
    if number == 0:
        return may_be_a_name(line)
    is_a_time = is_a_time_stamp(line) and not _is_a_puzzles_time(line, above=lines[number - 1])
    return is_a_time or is_label(line)


def _opens_the_message(score: Score, before: str) -> bool:
    """Return whether a score is the sender's on the first line, though words stand before it."""
    if score.line > 0 or score.form == "short":  # the short form needs a line to itself
        return False
    return not (may_be_a_name(before) if score.form == "shared" else is_label(before))


def _by_name(lines: list[str], scores: list[Score]) -> Iterator[_Owner]:
    """Say whose each score of typed text is. It has a name if that alone stands before it."""
    is_a_copy = any(map(is_a_time_stamp, lines))  # from an app whose headers we cannot read
    unread = 0
    for score in scores:
        before = _before(lines, score)
        if score.form == "missing":  # it may be a remark, so it has no say in whose the next is
            yield _Owner(None if is_a_copy else _named_by(before), forwarded=False)
            continue
        above = lines[unread : score.line]
        forwarded = bool(FORWARD.search(before) or (above and FORWARD.fullmatch(above[-1])))
        labels_above = list(filter(is_label, above))
        if is_a_copy or score.line < unread:
            yield _Owner(None, forwarded, labels_above)
        elif not _has_no_words(before):
            yield _Owner(_named_by(FORWARD.sub("", before)), forwarded)
        elif labels_above:
            author = _named_by(above[-1]) if len(labels_above) == 1 else None
            yield _Owner(author, forwarded, labels_above)
        else:
            yield _Owner(None, forwarded, bare=True)
        unread = score.last_line + 1


def _named_by(label: str) -> Author | None:
    name = _NAME.fullmatch(label)
    return author_named(name[1], typed=True) if name else None


def _before(lines: list[str], score: Score) -> str:
    return lines[score.line][max(0, score.column - _LONGER_THAN_A_LABEL) : score.column]


def _has_no_words(text: str) -> bool:
    """Return whether text is only markup, emoji or the mark of a forward."""
    return _NO_WORDS.fullmatch(FORWARD.sub("", text, count=1)) is not None


def _is_a_header(line: str) -> bool:
    return has_header(line.lstrip("`|"))


def _is_a_puzzles_time(time: str, *, above: str) -> bool:
    """Return whether a time alone is another puzzle's score: 0:45, or 9:53 under "Pips #95"."""
    has_words = any(map(str.isalpha, time))  # such as AM or Today, which no puzzle's time has
    return not has_words and (time.startswith("0:") or "#" in above)


def _quote(score: Score, opening: str, labels: Sequence[str]) -> str:
    """Return a score's text, after its message's `opening` and the first and last of its labels."""
    first_and_last = [labels[0], labels[-1]] if len(labels) > 1 else labels
    quote = " ".join([*map(_shortened, first_and_last), score.text])
    has_the_opening = score.line == 0 or any(opening in label for label in first_and_last)
    if has_the_opening or not opening:
        return quote
    return f"{_shortened(opening).removesuffix('...')} ... {quote}"


def _shortened(line: str) -> str:
    """Cut a long line. A name ends a label or a possessive, but is near the start of a header."""
    if len(line) <= _QUOTED_OF_A_LABEL:
        return line
    end = line[-_QUOTED_OF_A_LABEL:]
    if is_label(end) or may_be_a_name(end):
        return f"...{end}"
    return f"{line[:_QUOTED_OF_A_LABEL]}..."
