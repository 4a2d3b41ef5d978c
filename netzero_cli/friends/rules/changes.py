"""Finding what adding or importing has changed about who is who, so that all of it is reported."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.people import ME, STRANGER, YOU, Person

ChangeKind = Literal[
    "renamed",
    "joined",
    "same_name",
    "namesake",
    "removed",
    "result_removed",
    "name_kept",
    "person_kept",
    "result_kept",
]


class Change(NamedTuple):
    """Something that happened to the person now called `name`. `detail` is a name or a date."""

    kind: ChangeKind
    name: str
    detail: str = ""


class Before:
    """Who was who in a league, to compare with once the league has changed."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._names = {sender: league.person_of(sender).name for sender in league.senders}
        self._removed = {sender for sender in league.senders if league.person_of(sender).removed}
        self._removed_results = {sender: set(sender.removed_results) for sender in league.senders}

    def changes(self) -> list[Change]:
        found = (each for person in self._league.people for each in self._changes_to(person))
        return list(dict.fromkeys(found))

    def _changes_to(self, person: Person) -> Iterator[Change]:
        name, known = person.name, [each for each in person.senders if each in self._names]
        were = {sender: self._names.get(sender, sender.name) for sender in person.senders}
        if were.get(self._league.me) == YOU != name:  # the rest of You has not moved
            were[self._league.me] = ME
        for sender, was in were.items():
            plain = sender.chat_name.removeprefix(STRANGER)
            if sender not in known and sender.name != plain:
                yield Change("namesake", sender.name, plain)
            if was != name:
                yield Change("joined" if len(set(were.values())) > 1 else "renamed", name, was)
            elif sender not in known and name in map(were.get, known):
                yield Change("same_name", name, known[0].name)
        if person.removed and not self._removed.issuperset(known or person.senders):
            yield Change("removed", name)
        for result in person.removed_results:
            if not any(result in self._removed_results[sender] for sender in known):
                yield Change("result_removed", name, str(result[0]))


def results_gained(before: League, after: League) -> dict[str, int]:
    """Count the results that count for each person in `after`, and did not in `before`."""
    earlier = {sender.name: before.person_of(sender) for sender in before.senders}
    gained = {}
    for person in [after.you, *after.friends]:
        were = {earlier[each.name] for each in person.senders if each.name in earlier}
        had = {result for each in were for result in each.results.items()}
        gained[person.name] = len(person.results.items() - had)
    return {name: number for name, number in gained.items() if number}
