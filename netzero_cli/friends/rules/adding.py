"""Which posted results count, and why the others do not."""

from collections.abc import Iterable, Mapping, Set
from datetime import date, timedelta
from typing import Literal, NamedTuple

from netzero_cli.friends.rules.league import ME, League
from netzero_cli.friends.rules.results import Claim, Finish, days_it_could_be
from netzero_cli.names import name_key

WhyIgnored = Literal["no_sender", "removed", "future", "impossible", "second_result"]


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
        self.ignored: list[Ignored] = []
        self.counted_me_as_you = False


def days_to_check(claims: Iterable[Claim], today: date) -> list[date]:
    """The days whose possible finishes `add_results` will need."""
    worth_checking = (claim for claim in claims if claim.sender and not _is_future(claim, today))
    return sorted({day for claim in worth_checking for day in days_it_could_be(claim)})


def add_results(
    league: League, claims: Iterable[Claim], possible: Mapping[date, Set[Finish]], today: date
) -> Report:
    """Check each claim's sender, its date, that it is possible, and that it is their first."""
    report = Report()
    for claim in claims:
        if ignored := _add(league, claim, possible, today, report):
            report.ignored.append(ignored)
    return report


def _add(
    league: League, claim: Claim, possible: Mapping[date, Set[Finish]], today: date, report: Report
) -> Ignored | None:
    if claim.sender is None or (person := league.identify(claim.sender)) is None:
        return Ignored(None, claim.date_text, "no_sender")
    if person.removed:
        return Ignored(person.name, claim.date_text, "removed")
    if _is_future(claim, today):
        return Ignored(person.name, claim.date_text, "future")
    day = next((day for day in days_it_could_be(claim) if claim.finish in possible[day]), None)
    if day is None:
        return Ignored(person.name, claim.date_text, "impossible")
    if (day, claim.finish) in person.removed_results:
        return Ignored(person.name, str(day), "removed")
    league.admit(person, claim.sender)
    if day not in person.results:
        person.results[day] = claim.finish
        report.added += 1
    elif person.results[day] == claim.finish:
        report.known += 1
    else:
        return Ignored(person.name, str(day), "second_result")
    report.people.add(person.name)
    report.counted_me_as_you |= person is league.you and name_key(claim.sender.name) == name_key(ME)
    return None


def _is_future(claim: Claim, today: date) -> bool:
    """Tomorrow is allowed, in case this machine's clock is behind."""
    return claim.date_text > str(today + timedelta(days=1))
