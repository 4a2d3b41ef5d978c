"""Bringing another home's league into this one. Where the two disagree, ours stays."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from netzero_cli.friends.rules.changes import Before, Change
from netzero_cli.friends.rules.league import League, Rename, apply_rename, is_me, key_of
from netzero_cli.friends.rules.matching import Matching
from netzero_cli.friends.rules.people import ME, YOU, Person, Sender

_THEIR_ME = "Me in another home"


class Merged(NamedTuple):
    """What came of merging one league."""

    added: int  # results that were new here
    conflicts: int  # results in whose place ours stay, for the same person and day
    decisions: int  # renames and removals that were new here
    changes: list[Change]  # to who is who, and then their decisions that do not hold here


def merge(ours: League, theirs: League) -> Merged:
    before, decisions_before = Before(ours), _count_decisions(ours)
    merger = _Merger(ours, theirs)
    added = merger.take_results()
    merger.take_renames()
    merger.take_removed_results()
    merger.take_removed_people()
    changes = before.changes() + list(dict.fromkeys(merger.differences()))
    decisions = _count_decisions(ours) - decisions_before
    return Merged(added, merger.count_conflicts(), decisions, changes)


class _Merger:
    """The steps of one merge. `here` is always one of our senders, and `there` one of theirs."""

    def __init__(self, ours: League, theirs: League) -> None:
        self._ours, self._theirs = ours, theirs
        self._seen_before = frozenset(ours.imported)
        self._matching = Matching(ours, {each: theirs.person_of(each) for each in theirs.senders})
        self._matching.pair(theirs.yourself, ours.yourself)
        # Their Me may be a relative, while ours is you.
        has_more = not all(theirs.me.has_posted(*result) for result in ours.me.posted)
        if theirs.me_is_you or not (ours.me_is_you and has_more):
            self._matching.pair(theirs.me, ours.me)
        else:
            if not ours.has_sender(_THEIR_ME):
                ours.add_sender(their_me := Sender(_THEIR_ME))
                self._matching.new.add(their_me)
            self._matching.pair(theirs.me, ours.shown_as(_THEIR_ME)[0])
        self._matching.pair_all()
        self._here = self._matching.ours
        self._names = {key_of(there.name): here.name for there, here in self._here.items()}
        counted = {person: person.results for person in ours.people}
        self._counted_before = {each: counted[ours.person_of(each)] for each in ours.senders}

    def take_results(self) -> int:
        """Add what their senders posted. Return how many results were new."""
        added = 0
        for there, here in self._here.items():
            person = self._ours.person_of(here)
            here.edited_away |= there.edited_away
            for day, finish in there.posted:
                differs = self._counted_before[here].get(day, finish) != finish
                if not here.has_posted(day, finish):
                    added += 1
                    person.share_removal(here, day, finish)
                    here.record(day, finish, is_second=differs or there.results.get(day) != finish)
        return added

    def count_conflicts(self) -> int:
        """Count their results in whose place one of ours stays, now that the merge is done."""
        conflicts = 0
        for there, here in self._here.items():
            person, their_person = self._ours.person_of(here), self._theirs.person_of(there)
            for day, theirs in there.posted:
                differs = self._counted_before[here].get(day, theirs) != theirs
                if differs and their_person.result_on(day) == theirs:
                    ours = {self._counted_before[sender].get(day) for sender in person.senders}
                    conflicts += person.result_on(day) in ours - {theirs, None}
        return conflicts

    def take_renames(self) -> None:
        """Replay their renames, and make those here that come for the first time."""
        made_here = Counter(tuple(map(key_of, each)) for each in self._ours.renames)
        made_there = Counter[tuple[str, ...]]()
        people = self._theirs.before_renames()
        for rename in self._theirs.renames:
            old, new = (self._our_name(name) for name in rename)
            made_there[keys := (key_of(old), key_of(new))] += 1
            repeat = [str(made_there[keys])] if made_there[keys] > 1 else []
            decision = ("rename", old, new, *repeat)
            moving, staying = (people.get(key_of(name)) for name in rename)
            if moving and decision not in self._seen_before and made_there[keys] > made_here[keys]:
                self._rename(rename, moving, staying)
            self._ours.imported.add(decision)
            apply_rename(people, rename)

    def _rename(self, rename: Rename, moving: Person, staying: Person | None) -> None:
        """Make one of their renames here, unless it goes against what this league knows."""
        ours, here = self._ours, self._here[moving.senders[0]]
        person = ours.person_of(here)
        if is_me(rename.old) and here is ours.me and ours.me_is_you:
            person = Person(ME, (here,))
        same_names = key_of(rename.old), key_of(self._our_name(rename.old))
        if person is ours.you or key_of(person.name) not in same_names:
            return  # we have given them another name
        target = ours.named(rename.new)
        if staying:
            target = ours.person_of(self._here[staying.senders[0]])
        if target and target is not person:
            is_newcomer = self._matching.new.issuperset(person.senders)
            is_another = any(self._matching.is_someone_else(s, target) for s in moving.senders)
            # If the rename joined nobody there, all that the two have in common is a name.
            may_join = staying or (is_newcomer and not is_another)
            if target is ours.you and self._is_you_someone_else(moving):
                may_join = False
            if not may_join or person.removed != target.removed:
                return
        new = target.name if target and key_of(target.name) != key_of(rename.new) else rename.new
        if new != person.name and not (target is ours.you and here in target.senders):
            ours.add_rename(person.name, new)

    def _is_you_someone_else(self, their_you: Person) -> bool:
        """Return whether one of the senders that are You here is someone else in their league."""
        named_you = tuple(each for each in self._ours.you.senders if each is not self._ours.me)
        return self._matching.is_someone_else(their_you.senders[0], Person(YOU, named_you))

    def take_removed_results(self) -> None:
        latest = self._ours.latest_removals()
        for there, here in self._here.items():
            for (day, finish), number in there.removed_results.items():
                decision = ("remove", here.name, *map(str, (day, *finish)))
                if decision not in self._seen_before:
                    here.removed_results.setdefault((day, finish), latest.get(day, 0) + number)
                self._ours.imported.add(decision)

    def take_removed_people(self) -> None:
        for there, here in self._here.items():
            person, their_person = self._ours.person_of(here), self._theirs.person_of(there)
            if not there.removed or person is self._ours.you:
                continue
            # A removal must not hide results that whoever made it had never seen.
            if all(their_person.has_posted(*result) for result in person.results.items()):
                here.removed |= ("remove", here.name) not in self._seen_before
                self._ours.imported.add(("remove", here.name))

    def differences(self) -> Iterator[Change]:
        """Yield their decisions that do not hold here, now that the merge is done."""
        for there, here in self._here.items():
            person, their_person = self._ours.person_of(here), self._theirs.person_of(there)
            their_name = their_person.name
            was_renamed = key_of(their_name) != key_of(there.name)
            if was_renamed and person.name not in (their_name, self._our_name(their_name)):
                yield Change("name_kept", person.name, their_name)
            if their_person.removed and not person.removed:
                yield Change("person_kept", person.name)
            for day, finish in there.removed_results:
                if person.result_on(day) == finish != their_person.result_on(day):
                    yield Change("result_kept", person.name, str(day))

    def _our_name(self, name: str) -> str:
        return self._names.get(key_of(name), name)


def _count_decisions(league: League) -> int:
    removals = (sender.removed + len(sender.removed_results) for sender in league.senders)
    return len(league.renames) + sum(removals)
