"""Finding the results in a message, whatever chat it came from."""

import re
from collections.abc import Iterator

from netzero_cli.friends.chats.headers import FORWARD, find_header, without_marks
from netzero_cli.friends.chats.messages import Message
from netzero_cli.friends.rules.results import Claim, Finish

# Only the words are matched. Between them may be line ends, markup, or an emoji in any spelling.
_RESULT = re.compile(
    r"net zero\W{1,9}(?P<date>\d{4}-\d\d-\d\d)[\W_]{1,20}"
    r"vs\.? (?P<opponents>[a-z]{1,20}, ?[a-z]{1,20}, ?[a-z]{1,20})\D{1,40}?"
    r"(?:won with (?P<winning>[+-]?\d{1,3})(?!\d)"
    r"|final hand: ?(?P<total>[+-]?\d{1,3}) ?- ?(?P<place>\d)(?:st|nd|rd|th) place)",
    re.ASCII,
)
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")


def find_results(message: Message) -> Iterator[Claim]:
    if "zero" not in message.text.lower():
        return
    for text, is_own in _parts(message.text):
        words = " ".join(text.lower().split()).translate(_DASHES)
        for match in _RESULT.finditer(words):
            opponents = tuple(match["opponents"].replace(" ", "").split(","))
            finish = Finish(int(match["winning"] or match["total"]), int(match["place"] or 1))
            yield Claim(message.sender if is_own else None, match["date"], opponents, finish)


def _parts(text: str) -> Iterator[tuple[str, bool]]:
    """Split a message at quotes, which are dropped, and say whether each part is the sender's own.

    What follows a header inside a message was pasted from elsewhere, so it is not.
    """
    lines: list[str] = []
    is_own = True
    for line in without_marks(text).splitlines():
        start = line.strip()
        if start.startswith(">>>") or FORWARD.fullmatch(start):  # all the rest is someone else's
            break
        if start.startswith(">"):
            yield "\n".join(lines), is_own
            lines = []
        elif found := find_header(start.lstrip("`|")):
            before, header = found
            yield "\n".join([*lines, before]), is_own
            lines, is_own = [header.rest], False
        else:
            lines.append(line)
    yield "\n".join(lines), is_own
