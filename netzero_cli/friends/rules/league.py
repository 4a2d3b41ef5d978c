"""The people in a league, and their results."""

from collections.abc import Iterable
from datetime import date
from itertools import count

from netzero_cli.errors import UnknownFriend, UsageError
from netzero_cli.friends.rules.results import Finish, Sender
from netzero_cli.names import name_key

YOU = "You"
ME = "Me"  # what Signal's export calls the person who made it
MAX_NAME_LENGTH = 256


class Person:
    """One person. Renaming changes `name`; their `chat_names` and `accounts` still find them."""

    def __init__(self, name: str, chat_names: Iterable[str] = ()) -> None:
        self.name = name
        self.chat_names = list(chat_names)
        self.accounts: list[str] = []
        self.results: dict[date, Finish] = {}
        self.removed = False  # if so, all that they post is ignored
        self.removed_results: set[tuple[date, Finish]] = set()

    def has_another_account(self, account: str) -> bool:
        """Whether they are known by a different account in the same app."""
        app = account.partition(":")[0]
        return any(each != account and each.startswith(f"{app}:") for each in self.accounts)


class League:
    """Everyone who has posted a result. It changes in place; `you` is always there."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.people = list(people)
        self._index()
        if name_key(YOU) not in self._by_name:
            self._add(Person(YOU))
        self.you = self._by_name[name_key(YOU)]

    @property
    def friends(self) -> list[Person]:
        """Everyone else who has a result."""
        return [person for person in self.people if person is not self.you and person.results]

    def identify(self, sender: Sender) -> Person | None:
        """The person who sent a message. A newcomer is not in the league until `admit`.

        None if the name is all there is to go by, and several people have it.
        """
        if sender.account in self._by_account:
            return self._by_account[sender.account]
        key = name_key(sender.name)
        person = self._by_chat_name.get(key) or self._named(sender.name)
        if person is None:
            return Person(sender.name, [sender.name])
        has_namesakes = self._named(f"{sender.name} (2)") is not None
        if sender.account is None:
            return None if has_namesakes and not sender.named_by_you else person
        if not has_namesakes and not person.has_another_account(sender.account):
            return person
        start = self._namesakes.get(key, 2)
        free = next(n for n in count(start) if not self._named(f"{sender.name} ({n})"))
        self._namesakes[key] = free
        return Person(f"{sender.name} ({free})")

    def admit(self, person: Person, sender: Sender) -> None:
        """Remember the person that `identify` gave for this sender."""
        if sender.account and sender.account not in self._by_account:
            person.accounts.append(sender.account)
            self._by_account[sender.account] = person
        if name_key(person.name) not in self._by_name:
            self._add(person)

    def rename(self, old: str, new: str) -> tuple[Person, int]:
        """Rename someone, or join them to the person called `new`, whose result for a day stays.

        Return the person, and how many results were moved.
        """
        person, target = self.require(old), self._named(new)
        if person is self.you:
            raise UsageError(f"{YOU} cannot be renamed: that name stands for your own games.")
        for each in (person, target):
            if each and each.removed:
                raise UnknownFriend(f"{each.name} was removed. Undo that first, with --undo.")
        if name_key(person.name) not in self._by_chat_name:
            person.chat_names.append(person.name)
        if target is None or target is person:
            person.name, target, moved = new, person, len(person.results)
        else:
            moved = len(person.results.keys() - target.results.keys())
            target.results = person.results | target.results
            target.chat_names += person.chat_names
            target.accounts += person.accounts
            target.removed_results |= person.removed_results
            self.people.remove(person)
        self._index()
        return target, moved

    def remove(self, name: str, day: date | None) -> tuple[Person, int]:
        """Delete someone's results, or the one of a day, and ignore them from now on.

        Return the person, and how many results were deleted.
        """
        person = self.require(name)
        before = len(person.results)
        if day is None:
            if person is self.you:
                raise UsageError(f"{YOU} cannot be removed: that name stands for your own games.")
            person.removed, person.results = True, {}
        elif day in person.results:
            person.removed_results.add((day, person.results.pop(day)))
        return person, before - len(person.results)

    def undo_removal(self, name: str, day: date | None) -> Person:
        person = self.require(name)
        person.removed = person.removed and day is not None
        person.removed_results = {
            each for each in person.removed_results if day not in (None, each[0])
        }
        return person

    def require(self, name: str) -> Person:
        if person := self._named(name):
            return person
        from difflib import get_close_matches

        key = name_key(name)
        close = [other for other in self._by_name if key in other]
        close += get_close_matches(key, self._by_name, cutoff=0.5)
        nearest = [self._by_name[other].name for other in dict.fromkeys(close)][:3]
        advice = [f"The nearest names: {', '.join(nearest)}"] if nearest else []
        raise UnknownFriend(f"Nobody in your league is called {name}.", *advice)

    def _named(self, name: str) -> Person | None:
        key = name_key(name)
        return self._by_name.get(name_key(YOU) if key == name_key(ME) else key)

    def _add(self, person: Person) -> None:
        self.people.append(person)
        self._add_to_index(person)

    def _index(self) -> None:
        self._by_name: dict[str, Person] = {}
        self._by_chat_name: dict[str, Person] = {}
        self._by_account: dict[str | None, Person] = {}
        self._namesakes: dict[str, int] = {}  # the number in the latest "Sam (2)" of each name
        for person in self.people:
            self._add_to_index(person)

    def _add_to_index(self, person: Person) -> None:
        self._by_name[name_key(person.name)] = person
        self._by_account |= dict.fromkeys(person.accounts, person)
        for name in person.chat_names:
            self._by_chat_name.setdefault(name_key(name), person)
