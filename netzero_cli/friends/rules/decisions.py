"""Renaming and removing people, and undoing that. None of it deletes a result."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from netzero_cli.errors import UnknownFriend, UsageError
from netzero_cli.friends.rules.league import League, Rename, apply_rename, is_me, key_of
from netzero_cli.friends.rules.people import ME, YOU, Person
from netzero_cli.friends.rules.results import Finish


class Renamed(NamedTuple):
    """What a rename did."""

    old: str
    person: Person
    moved: int  # posted results for days on which the person had none
    conflicts: int  # days on which the two had different results
    joined: bool
    back: list[date]  # days on which the join makes a removed result count again


class Undone(NamedTuple):
    """What undoing a rename did."""

    rename: Rename
    person: Person  # who has the old name again
    lapsed: list[Rename]  # later renames that applied to nobody else


def rename(league: League, old: str, new: str, your_games: Mapping[date, Finish]) -> Renamed:
    """Rename someone, or join them to the person called `new`, whose result for a day counts."""
    old, new = league.as_stored(old), league.as_stored(new)
    person, target = league.require(old), league.you if is_me(new) else league.named(new)
    if person is league.you and is_me(old) and target is not person:
        person = _posted_as_me(league)
    elif person is league.you:
        raise UsageError(f"{YOU} cannot be renamed: that name stands for your own games.")
    if target is person:
        target = None
    _refuse_removed(person, target)
    results, theirs = person.results, target.results if target else {}
    counted = {**theirs, **your_games} if target is league.you else theirs
    conflicts = sum(counted.get(day, finish) != finish for day, finish in results.items())
    new = target.name if target else new
    if person.name != new:
        league.add_rename(person.name, new)
    moved = len(results.keys() - theirs.keys())
    renamed, removed = league.require(new), target.removed_results if target else []
    back = [day for day, finish in removed if theirs.get(day) != finish == renamed.result_on(day)]
    return Renamed(person.name, renamed, moved, conflicts, target is not None, back)


def undo_rename(league: League, name: str, new: str | None = None) -> Undone:
    """Take back the latest rename from or to `name`; or with `new`, the one between the two."""
    position = _find_rename(league, league.as_stored(name), new and league.as_stored(new))
    undone, later = league.renames[position], league.renames[position + 1 :]
    for each in later:
        if key_of(each.new) == key_of(undone.old):
            raise UnknownFriend(
                f"{each.old} has been renamed to {each.new} since. Undo that first."
            )
    del league.renames[position:]
    people, lapsed = league.before_renames(), list[Rename]()
    for each in league.renames:
        apply_rename(people, each)
    freed = people.get(key_of(undone.old))
    # A later rename may have had only this person to act on, and must not wait for a newcomer.
    for each in later:
        if moving := people.get(key_of(each.old)):
            league.renames.append(Rename(moving.name, each.new))
        else:
            lapsed.append(each)
        apply_rename(people, each)
    league.regroup()
    if freed and not is_me(undone.old):
        freed = league.person_of(freed.senders[0])
    return Undone(undone, freed or Person(undone.old, ()), lapsed)


def remove(league: League, name: str, day: date | None) -> tuple[Person, int | None]:
    """Hide a person, or their result of one day.

    Return them, and how many results that hid: None if there was nothing to remove.
    """
    person = league.require(league.as_stored(name))
    if day is None:
        if person is league.you:
            raise UsageError(f"{YOU} cannot be removed: that name stands for your own games.")
        if person.removed:
            return person, None
        for sender in person.senders:
            sender.removed = True
        return person, len(person.results)
    if not (finish := person.result_on(day)):
        return person, None
    number = league.latest_removals().get(day, 0) + 1
    for sender in person.senders:
        if sender.has_posted(day, finish):
            sender.removed_results.setdefault((day, finish), number)
    return person, 1


def undo_removal(league: League, name: str, day: date | None) -> tuple[Person, int | None]:
    """Take back one day's latest removal, or else the person's, or else those of all their days.

    Return them, and how many results that brought back: None if nothing was removed.
    """
    person = league.require(league.as_stored(name))
    if day is None and person.removed:
        for sender in person.senders:
            sender.removed = False
        return person, len(person.results)
    numbers = [n for each, n in person.removals if day in (None, each)]
    if not numbers:
        return person, None
    before = person.results
    for sender in person.senders:
        for (each, finish), number in list(sender.removed_results.items()):
            if day is None or (each, number) == (day, max(numbers)):
                del sender.removed_results[each, finish]
    return person, 0 if person.removed else len(person.results.items() - before.items())


def _posted_as_me(league: League) -> Person:
    if not league.me.posted:
        raise UsageError(
            f"Nothing has been posted as {ME}.",
            f"To say who {ME} is in an export, add it with --name NAME.",
        )
    return Person(ME, (league.me,))


def _find_rename(league: League, name: str, new: str | None) -> int:
    """Return the position of the latest rename that fits. One from `name` to `new` fits best."""
    keys = [(key_of(old), key_of(new)) for old, new in league.renames]
    first, second = (YOU if is_me(n) and league.me_is_you else n for n in (name, new or name))
    wanted = key_of(first), key_of(second)
    found = [at for at, each in enumerate(keys) if new and each == wanted]
    found = found or [at for at, each in enumerate(keys) if set(wanted) <= set(each)]
    if not found:
        to = f" to {new}" if new else ""
        raise UnknownFriend(f"{league.require(name).name} has not been renamed{to}.")
    return found[-1]


def _refuse_removed(*people: Person | None) -> None:
    for person in people:
        if person and person.removed:
            raise UnknownFriend(f"{person.name} was removed. Undo that first, with remove --undo.")
