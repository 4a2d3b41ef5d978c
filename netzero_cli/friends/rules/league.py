"""A league: its senders, and the renames that group them into people.

The promises about who is who are listed, and checked, in tests/friends/test_five_rules.py.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from netzero_cli.errors import UnknownFriend
from netzero_cli.friends.rules.people import ME, YOU, Person, Sender
from netzero_cli.names import name_key

Decision = tuple[str, ...]  # a rename or a removal in words, as in ("rename", "Tom", "Dad")
People = dict[str, Person]  # by the keys of their names

STORED_ME = "Me (in a chat)"  # the name that Me has in a league's file


class Rename(NamedTuple):
    """Whoever was called `old` became `new`, and so joined anyone who was called that."""

    old: str
    new: str


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Return a key that is the same for all the ways to write one name."""
    key = name_key(name)
    return name_key(ME) if key == name_key(STORED_ME) else key


def is_me(name: str) -> bool:
    return key_of(name) == key_of(ME)


def phone_digits(name: str) -> str | None:
    """Return the digits of a name that is a phone number, or None for any other name."""
    digits = re.sub(r"[\s+()./\u2010-\u2015-]", "", name)
    return digits if digits.isdecimal() else None


def nearest_names(name: str, people: Iterable[Person], *, cutoff: float) -> list[str]:
    """List the names that hold this one, and then those at least `cutoff` alike, from 0 to 1."""
    from difflib import get_close_matches

    key, names = key_of(name), {key_of(person.name): person.name for person in people}
    close = [other for other in names if key in other]
    close += get_close_matches(key, names, cutoff=cutoff)
    return [names[other] for other in dict.fromkeys(close)]


def apply_rename(people: People, rename: Rename) -> None:
    if moving := people.pop(key_of(rename.old), None):
        staying = people.get(key_of(rename.new), Person(rename.new, ()))
        name = YOU if key_of(rename.new) == key_of(YOU) else rename.new
        people[key_of(name)] = Person(name, staying.senders + moving.senders)


class League:
    """Senders and renames. The people follow from them, so any rename can be taken back.

    It changes in place. Call `regroup` after a change to `renames`.
    """

    def __init__(
        self,
        senders: Iterable[Sender] = (),
        renames: Iterable[Rename] = (),
        imported: Iterable[Decision] = (),
    ) -> None:
        self.senders = list(senders)
        self.renames = list(renames)
        self.imported = set(imported)  # so that importing again never overturns an undo
        self.yourself, self.me = self._built_in(YOU), self._built_in(ME)
        self.regroup()

    @property
    def history(self) -> list[Rename]:
        """List the renames, after one that makes Me part of You unless Me was renamed."""
        return [Rename(ME, YOU), *self.renames] if self.me_is_you else self.renames

    def before_renames(self) -> People:
        return {key_of(sender.name): Person(sender.name, (sender,)) for sender in self.senders}

    def regroup(self) -> None:
        self._people = self.before_renames()
        for rename in self.history:
            apply_rename(self._people, rename)
        self._person_of = {sender: person for person in self.people for sender in person.senders}
        self._used_names = set(map(key_of, chain(*self.history)))
        self._by_name: dict[str, Sender] = {}
        self._by_chat_name: dict[str, list[Sender]] = defaultdict(list)
        self.by_account: dict[str, Sender] = {}
        for sender in self.senders:
            self._index(sender)

    def add_sender(self, sender: Sender) -> None:
        self.senders.append(sender)
        if key_of(sender.name) in self._used_names:
            self.regroup()
        else:  # no rename applies, so nobody else is affected
            person = Person(sender.name, (sender,))
            self._people[key_of(sender.name)] = self._person_of[sender] = person
            self._index(sender)

    def add_account(self, sender: Sender, account: str) -> None:
        sender.accounts.append(account)
        self.by_account[account] = sender

    def add_rename(self, old: str, new: str) -> None:
        self.renames.append(Rename(old, new))
        self.regroup()

    @property
    def people(self) -> list[Person]:
        return list(self._people.values())

    @property
    def you(self) -> Person:
        return self._people[key_of(YOU)]

    @property
    def friends(self) -> list[Person]:
        """List everyone but you who has a result to show."""
        return [p for p in self.people if p is not self.you and not p.removed and p.results]

    @property
    def me_is_you(self) -> bool:
        return not any(is_me(old) for old, _ in self.renames)

    @property
    def your_name(self) -> str | None:
        """Return the name that was last renamed to You, if any was."""
        return next((old for old, new in reversed(self.renames) if new == YOU), None)

    @property
    def name_to_share(self) -> str:
        """Return what you are called in standings that are shared."""
        return self.your_name if self.your_name and not self.named(self.your_name) else ME

    def as_stored(self, typed: str) -> str:
        """Return a typed name, or if it is a phone number, the one name here with its digits."""
        if key_of(typed) in self._used_names or not (digits := phone_digits(typed)):
            return typed
        names = {*(sender.name for sender in self.senders), *chain(*self.renames)}
        found = [name for name in names if phone_digits(name) == digits]
        return found[0] if len(found) == 1 else typed

    def person_of(self, sender: Sender) -> Person:
        return self._person_of[sender]

    def named(self, name: str) -> Person | None:
        return self.you if is_me(name) and self.me_is_you else self._people.get(key_of(name))

    def once_named(self, name: str) -> Person | None:
        """Return the person whom the renames make of a sender with this name, if there is one."""
        for old, new in self.history:
            if key_of(name) == key_of(old):
                name = new
        return self.named(name)

    def require(self, name: str) -> Person:
        if person := self.named(name):
            return person
        if renamed := self.once_named(name):
            raise UnknownFriend(f"{name} is now called {renamed.name}.")
        nearest = nearest_names(name, self.people, cutoff=0.5)[:3]
        advice = [f"The nearest names: {', '.join(nearest)}"] if nearest else []
        raise UnknownFriend(f"Nobody in your league is called {name}.", *advice)

    def has_sender(self, name: str) -> bool:
        return key_of(name) in self._by_name

    def shown_as(self, chat_name: str) -> list[Sender]:
        """List the senders that a chat's name can stand for, which leaves out namesakes."""
        return [each for each in self._by_chat_name[key_of(chat_name)] if not each.namesake]

    def is_shared(self, chat_name: str) -> bool:
        """Return whether a second account has this name, and is still known by a number."""
        return bool(self.numbered_namesakes(chat_name))

    def numbered_namesakes(self, chat_name: str) -> list[str]:
        senders = self._by_chat_name[key_of(chat_name)]
        names = (self.person_of(each).name for each in senders if each.namesake)
        return [name for name in names if re.search(r" \(\d+\)$", name)]

    def numbered(self, name: str) -> str:
        """Return a name like "Sam (2)" that no sender and no rename has."""
        first = max(2, len(self._by_chat_name[key_of(name)]) + 1)
        names = (f"{name} ({number})" for number in count(first))
        return next(each for each in names if key_of(each) not in self._used_names)

    def latest_removals(self) -> dict[date, int]:
        """Return the number of each day's latest removal."""
        return dict(sorted(removal for person in self.people for removal in person.removals))

    def _built_in(self, name: str) -> Sender:
        """Return the sender You or Me, which is added if it is missing."""
        for sender in self.senders:
            if key_of(sender.name) == key_of(name):
                sender.name = sender.chat_name = name
                return sender
        self.senders.append(Sender(name))
        return self.senders[-1]

    def _index(self, sender: Sender) -> None:
        self._used_names.add(key_of(sender.name))
        self._by_name[key_of(sender.name)] = sender
        self._by_chat_name[key_of(sender.chat_name)].append(sender)
        self.by_account |= dict.fromkeys(sender.accounts, sender)
