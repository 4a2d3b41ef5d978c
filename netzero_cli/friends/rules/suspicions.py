"""Signs that a league has it wrong about who is who. They are only reported, never acted on."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from datetime import date
from itertools import combinations

from netzero_cli.friends.rules.league import League, Rename, nearest_names, phone_digits
from netzero_cli.friends.rules.people import ME, YOU, Person, Sender
from netzero_cli.friends.rules.results import Finish

Posted = Mapping[Sender, Mapping[date, Finish]]  # what each sender has in the chats just added

ENOUGH_DAYS = 4  # two people often share one result, and anyone may post a wrong one


def look_alikes(
    league: League, posted: Posted, exports: Sequence[Set[Sender]]
) -> list[tuple[Rename, int]]:
    """List the renames that would join two people with the same results, and on how many days.

    One of the two is in an export and the other is not, as after a change of name.
    """
    found: dict[frozenset[str], tuple[Rename, int]] = {}
    for senders in exports:
        in_export = {each: posted[each] for each in senders if each in posted}
        found |= {frozenset(each[0]): each for each in _look_alikes(league, in_export)}
    return list(found.values())


def _look_alikes(league: League, posted: Posted) -> Iterator[tuple[Rename, int]]:
    people = [person for person in league.people if person is not league.you]
    people.append(Person(YOU, tuple(each for each in league.you.senders if each is not league.me)))
    if league.me_is_you:
        people.append(Person(ME, (league.me,)))
    absent = {each: each.results for each in people if posted.keys().isdisjoint(each.senders)}
    for person in (each for each in people if not each.removed):
        results = {day: each for s in person.senders for day, each in posted.get(s, {}).items()}
        accounts = [account for sender in person.senders for account in sender.accounts]
        for other in absent if len(results) >= ENOUGH_DAYS else ():
            days = results.keys() & absent[other].keys()
            if (
                len(days) >= ENOUGH_DAYS
                and all(other.has_posted(day, results[day]) for day in days)
                and not any(sender.has_other_account(accounts) for sender in other.senders)
                and {person.name, other.name} != {ME, YOU}
            ):
                yield _joining(person.name, other.name), len(days)


def _joining(newer: str, older: str) -> Rename:
    """Return the rename that joins two people. It keeps You, or a name before a phone number."""
    has_only_a_number = phone_digits(older) and newer != ME
    keeps_newer = newer == YOU or older == ME or has_only_a_number
    return Rename(older, newer) if keeps_newer else Rename(newer, older)


def near_names(league: League, typed: Set[str], new: Set[str]) -> Iterator[Rename]:
    """Yield a rename for each `typed` name that is close to that of a friend who is not `new`."""
    known = [person for person in league.friends if person.name not in new]
    for name in sorted(typed):
        for near in nearest_names(name, known, cutoff=0.6)[:1]:
            yield Rename(name, near)


def shared_names(league: League) -> dict[Sender, int]:
    """Return those who may be two people, and on how many days they posted different results."""
    found = {}
    for sender in (each for each in league.senders if each.second_results):
        kept = Counter(
            result[0] for result in sender.posted if result not in sender.removed_results
        )
        days = sum(number > 1 for number in kept.values())
        if days >= ENOUGH_DAYS and not league.person_of(sender).removed:
            found[sender] = days
    return found


def joined_but_different(
    league: League, posted: Posted, exports: Sequence[Set[Sender]]
) -> Iterator[tuple[Sender, Sender]]:
    """Yield two senders of one person who are in one export, with different results for a day."""
    for person in (each for each in league.people if not each.removed):
        for first, second in combinations((s for s in person.senders if s in posted), 2):
            days = posted[first].keys() & posted[second].keys()
            differ = any(posted[first][day] != posted[second][day] for day in days)
            if differ and any({first, second} <= each for each in exports):
                yield first, second
