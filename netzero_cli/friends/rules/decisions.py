"""What an organiser can decide about people, and taking it back. None of it deletes a result."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from netzero_cli.errors import UnknownFriend, UsageError
from netzero_cli.friends.rules.league import League, Rename, key_of
from netzero_cli.friends.rules.people import YOU, Person
from netzero_cli.friends.rules.results import Finish


class Renamed(NamedTuple):
    """What a rename did."""

    old: str
    person: Person
    moved: int  # results that count for the person only now
    conflicts: int  # days on which the two had different results
    joined: bool


def rename(league: League, old: str, new: str, your_games: Mapping[date, Finish]) -> Renamed:
    """Rename someone, or join them to the person called `new`, whose result for a day counts."""
    person, target = league.require(old), league.named(new)
    if person is league.you:
        raise UsageError(f"{YOU} cannot be renamed: that name stands for your own games.")
    if target is person:
        target = None
    _refuse_removed(person, target)
    theirs = target.results if target else {}
    counted = {**theirs, **your_games} if target is league.you else theirs
    conflicts = sum(counted.get(day, finish) != finish for day, finish in person.results.items())
    moved = len(person.results.keys() - theirs.keys())
    if person.name != new:
        league.renames.append(Rename(person.name, target.name if target else new))
        league.regroup()
    return Renamed(person.name, league.require(new), moved, conflicts, joined=target is not None)


def undo_rename(league: League, name: str, new: str | None = None) -> tuple[Rename, Person]:
    """Take back the latest rename from or to `name`; or with `new`, the one between the two.

    Return that rename, and the person who has the old name again.
    """
    wanted = {key_of(name), key_of(new or name)}
    found = [at for at, each in enumerate(league.renames) if wanted <= set(map(key_of, each))]
    if not found:
        to = f" to {new}" if new else ""
        raise UnknownFriend(f"{league.require(name).name} has not been renamed{to}.")
    earlier, (undone, *later) = league.renames[: found[-1]], league.renames[found[-1] :]
    for each in later:
        if key_of(each.new) == key_of(undone.old):
            raise UnknownFriend(
                f"{each.old} has been renamed to {each.new} since. Undo that first."
            )
    # A later rename may have had only this person to act on, and must not wait for a newcomer.
    league.renames = earlier
    league.regroup()
    for each in later:
        if league.named(each.old):
            league.renames.append(each)
            league.regroup()
    return undone, league.require(undone.old)


def remove(league: League, name: str, day: date | None) -> tuple[Person, int]:
    """Hide a person, or their result of one day. Return them, and how many results it hid."""
    person = league.require(name)
    if day is None:
        if person is league.you:
            raise UsageError(f"{YOU} cannot be removed: that name stands for your own games.")
        hidden = len(_shown(person))
        for sender in person.senders:
            sender.removed = True
        return person, hidden
    if day not in person.results:
        return person, 0
    for sender in person.senders:
        if sender.has_posted(day, person.results[day]):
            sender.removed_results.add((day, person.results[day]))
    person.recount()
    return person, 1


def undo_removal(league: League, name: str, day: date | None) -> tuple[Person, int]:
    """Take back all their removals, or those of one day. Return them, and the results regained."""
    person = league.require(name)
    before = _shown(person)
    for sender in person.senders:
        sender.removed = sender.removed and day is not None
        sender.removed_results = {
            result for result in sender.removed_results if day not in (None, result[0])
        }
    person.recount()
    return person, len(_shown(person).items() - before.items())


def _shown(person: Person) -> dict[date, Finish]:
    return {} if person.removed else person.results


def _refuse_removed(*people: Person | None) -> None:
    for person in people:
        if person and person.removed:
            raise UnknownFriend(f"{person.name} was removed. Undo that first, with remove --undo.")
