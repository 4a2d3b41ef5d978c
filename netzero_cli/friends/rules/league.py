"""A league: its senders, the renames that group them into people, and whose a message is."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from netzero_cli.errors import UnknownFriend
from netzero_cli.friends.rules.people import ME, YOU, Person, Sender
from netzero_cli.friends.rules.results import Author
from netzero_cli.names import name_key

Decision = tuple[str, ...]  # a rename or a removal in words, as in ("rename", "Tom", "Dad")


class Rename(NamedTuple):
    """Whoever was called `old` became `new`, and so joined anyone who was called that."""

    old: str
    new: str


@lru_cache
def key_of(name: str) -> str:
    """The same for all the ways to write one person's name."""
    key = name_key(name)
    return name_key(YOU) if key == name_key(ME) else key


def name_after(renames: Iterable[Rename], name: str) -> str:
    for old, new in renames:
        if key_of(name) == key_of(old):
            name = new
    return name


class League:
    """Its people follow from its senders and its renames, so any rename can be taken back.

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
        if not any(key_of(sender.name) == key_of(YOU) for sender in self.senders):
            self.senders.append(Sender(YOU))
        self.regroup()

    def regroup(self) -> None:
        groups = {key_of(sender.name): (sender.name, [sender]) for sender in self.senders}
        for old, new in self.renames:
            if key_of(old) in groups:
                _, moving = groups.pop(key_of(old))
                _, staying = groups.get(key_of(new), (new, []))
                groups[key_of(new)] = new, staying + moving
        self._people = {key: Person(*group) for key, group in groups.items()}
        self.you = self._people[key_of(YOU)]
        self.you.name = YOU
        self._taken = set(map(key_of, chain(*self.renames)))
        self._sender_names: set[str] = set()
        self._by_chat_name: dict[str, Sender] = {}
        self._by_account: dict[str | None, Sender] = {}
        self._namesakes: dict[str, list[Sender]] = defaultdict(list)
        for sender in self.senders:
            self._index(sender)

    @property
    def people(self) -> list[Person]:
        return list(self._people.values())

    @property
    def friends(self) -> list[Person]:
        """Everyone else who has a result to show."""
        return [p for p in self.people if p is not self.you and p.results and not p.removed]

    @property
    def your_name(self) -> str | None:
        """The name that was last renamed to You, if any was."""
        return next((old for old, new in reversed(self.renames) if new == YOU), None)

    def named(self, name: str) -> Person | None:
        return self._people.get(key_of(name))

    def require(self, name: str) -> Person:
        if person := self.named(name):
            return person
        if renamed := self.named(name_after(self.renames, name)):
            raise UnknownFriend(f"{name} is now called {renamed.name}.")
        from difflib import get_close_matches

        key = key_of(name)
        close = [other for other in self._people if key in other]
        close += get_close_matches(key, self._people, cutoff=0.5)
        nearest = [self._people[other].name for other in dict.fromkeys(close)][:3]
        advice = [f"The nearest names: {', '.join(nearest)}"] if nearest else []
        raise UnknownFriend(f"Nobody in your league is called {name}.", *advice)

    def person_of(self, sender: Sender) -> Person:
        """A newcomer's is not in the league until `admit`."""
        name = name_after(self.renames, sender.name)
        return self.named(name) or Person(name, [])

    def sender_of(self, author: Author) -> Sender:
        """The sender of a message, who may be a newcomer."""
        if author.account in self._by_account:
            return self._by_account[author.account]
        if author.typed and (person := self.named(author.name)):
            return person.senders[0]
        return self._sender_by_name(author)

    def is_in_doubt(self, author: Author) -> bool:
        """Whether a chat's name is all there is to go by, and several accounts have it."""
        return not (author.account or author.typed) and self._has_namesakes(author.name)

    def admit(self, sender: Sender, author: Author) -> Person:
        """Remember the sender that `sender_of` gave for this author."""
        if author.account and author.account not in self._by_account:
            sender.accounts.append(author.account)
            self._by_account[author.account] = sender
        person = self.person_of(sender)
        if key_of(sender.name) not in self._sender_names:
            self.senders.append(sender)
            self._index(sender)
            person.senders.append(sender)
            self._people[key_of(person.name)] = person
        elif author.account and author.name != person.name == author.account.partition(":")[2]:
            self._replace_id(sender, author)
            return self.person_of(sender)
        return person

    def _replace_id(self, sender: Sender, author: Author) -> None:
        """Give a real name to someone who came from an export that had only ids."""
        named = self._sender_by_name(author)
        if named.namesake:
            renamed = {sender.name: named.name}
            self.renames = [Rename(*(renamed.get(n, n) for n in each)) for each in self.renames]
            sender.name, sender.chat_name, sender.namesake = named.name, named.chat_name, True
        else:
            self.renames.append(Rename(sender.name, self.person_of(named).name))
        self.regroup()

    def _sender_by_name(self, author: Author) -> Sender:
        name, key = author.name, key_of(author.name)
        sender = self._by_chat_name.get(key) or Sender(
            self._numbered(name) if key in self._sender_names else name, name
        )
        if author.account and (
            self._has_namesakes(name) or self.person_of(sender).has_another_account(author.account)
        ):
            return Sender(self._numbered(name), name, namesake=True)
        return sender

    def _has_namesakes(self, name: str) -> bool:
        """Renaming a namesake says that the plain name means the other one."""
        namesakes = self._namesakes[key_of(name)]
        return any(self.person_of(each).name == each.name for each in namesakes)

    def _numbered(self, name: str) -> str:
        names = (f"{name} ({n})" for n in count(len(self._namesakes[key_of(name)]) + 2))
        return next(each for each in names if key_of(each) not in self._taken)

    def _index(self, sender: Sender) -> None:
        self._taken.add(key_of(sender.name))
        self._sender_names.add(key_of(sender.name))
        self._by_account |= dict.fromkeys(sender.accounts, sender)
        if sender.namesake:
            self._namesakes[key_of(sender.chat_name)].append(sender)
        else:
            self._by_chat_name.setdefault(key_of(sender.chat_name), sender)
