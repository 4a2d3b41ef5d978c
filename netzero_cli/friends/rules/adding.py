"""Which posted results count, and why the others do not."""

from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import date
from typing import Literal, NamedTuple

from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.people import ME, Sender
from netzero_cli.friends.rules.results import Claim, Finish, days_it_could_be, last_day_that_counts
from netzero_cli.names import name_key

WhyIgnored = Literal[
    "forwarded", "no_sender", "removed", "unclear", "future", "impossible", "second_result"
]
Possible = Mapping[date, Set[Finish]]


class Ignored(NamedTuple):
    """A posted result that does not count."""

    name: str | None
    date: str
    reason: WhyIgnored


class Report:
    """What became of the results in some chats."""

    def __init__(self) -> None:
        self.added = 0
        self.known = 0
        self.people: set[str] = set()  # whose results count
        self.new: set[str] = set()  # those of them who had none before
        self.ignored: list[Ignored] = []
        self.counted_me_as_you = False


def days_to_check(claims: Iterable[Claim], today: date) -> list[date]:
    """The days whose possible finishes `add_results` will need."""
    worth_checking = (claim for claim in claims if claim.author and not _is_future(claim, today))
    return sorted({day for claim in worth_checking for day in days_it_could_be(claim)})


def add_results(league: League, claims: Sequence[Claim], possible: Possible, today: date) -> Report:
    """Check each claim's sender, its date, that it is possible, and that it is their first."""
    report, seen = Report(), set[tuple[Sender, date]]()
    for claim in claims:
        if ignored := _add(league, claim, _day_of(claim, possible), today, report, seen):
            report.ignored.append(ignored)
    return report


def date_with_different_results(claims: Iterable[Claim]) -> str | None:
    """If there is one, these claims are most likely not all one person's."""
    first: dict[str, Finish] = {}
    for claim in claims:
        finish = None if claim.forwarded else claim.finish
        if finish and first.setdefault(claim.date_text, finish) != finish:
            return claim.date_text
    return None


def _add(
    league: League,
    claim: Claim,
    day: date | None,
    today: date,
    report: Report,
    seen: set[tuple[Sender, date]],
) -> Ignored | None:
    """`seen` has the days for which each sender has a result earlier in these chats."""
    author, finish = claim.author, claim.finish
    if author is None or league.is_in_doubt(author):
        return Ignored(None, claim.date_text, "forwarded" if claim.forwarded else "no_sender")
    sender = league.sender_of(author)
    if claim.forwarded or finish is None or day is None or _is_future(claim, today):
        person = league.person_of(sender)
        reason = "removed" if person.removed else _fault_of(claim, today)
        return Ignored(person.name, claim.date_text, reason)
    person = league.admit(sender, author)
    is_new, before = not person.results, person.results.get(day)
    # The result from an earlier import has gone from the chat, and an edited one stands there.
    if claim.edited and (sender, day) not in seen and sender.results.get(day, finish) != finish:
        person.correct(sender, day, finish)
    seen.add((sender, day))
    if not person.post(sender, day, finish) or person.removed:
        return Ignored(person.name, str(day), "removed")
    if person.results[day] != finish:
        return Ignored(person.name, str(day), "second_result")
    report.known += before == finish
    report.added += before != finish
    report.people.add(person.name)
    if person is league.you:
        report.counted_me_as_you |= name_key(author.name) == name_key(ME)
    elif is_new:
        report.new.add(person.name)
    return None


def _day_of(claim: Claim, possible: Possible) -> date | None:
    days = days_it_could_be(claim)
    return next((day for day in days if claim.finish in possible.get(day, ())), None)


def _fault_of(claim: Claim, today: date) -> WhyIgnored:
    if claim.forwarded:
        return "forwarded"
    if claim.finish is None:
        return "unclear"
    return "future" if _is_future(claim, today) else "impossible"


def _is_future(claim: Claim, today: date) -> bool:
    return claim.day is not None and claim.day > last_day_that_counts(today)
