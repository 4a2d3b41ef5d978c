"""Deciding which of a league's senders someone is, who comes from a chat or from another home."""

from collections.abc import Callable, Iterable, Mapping

from netzero_cli.friends.rules.league import League, key_of
from netzero_cli.friends.rules.people import STRANGER, Person, Sender
from netzero_cli.friends.rules.results import Author, Result


class Matching:
    """Pairs the senders of one export or league with ours, and adds those who are new.

    `arrivals` has each of those senders, with the person that it is in its source. Senders who are
    two people there are not made one person here.
    """

    def __init__(self, league: League, arrivals: Mapping[Sender, Person]) -> None:
        self._league = league
        self._arrivals = arrivals
        self._shared = {each for each in arrivals if league.is_shared(each.chat_name)}
        self._person_there: dict[Sender, Person] = {}  # for each of ours that has been paired
        self.ours: dict[Sender, Sender] = {}  # for each arrival
        self.new: set[Sender] = set()

    def pair_all(self) -> None:
        """Pair by the surest evidence first, so that a weaker match cannot take a sender."""
        self._pair_by(self._by_account, self._arrivals)
        self._pair_by(self._by_name, sorted(self._arrivals, key=self._agreement, reverse=True))
        self._pair_by(self._by_other_spelling, self._arrivals)
        self._pair_by(self._add, self._arrivals)

    def pair(self, arrival: Sender, sender: Sender) -> None:
        unknown = [each for each in arrival.accounts if each not in self._league.by_account]
        for account in [each for each in unknown if not sender.has_other_account([each])]:
            self._league.add_account(sender, account)
        self.ours[arrival] = sender
        self._person_there[sender] = self._arrivals[arrival]

    def is_someone_else(self, arrival: Sender, person: Person) -> bool:
        """Return whether the source, or an account, shows that an arrival is not this person."""
        return any(
            self._person_there[sender] is not self._arrivals[arrival]
            if sender in self._person_there
            else sender.has_other_account(arrival.accounts)
            for sender in person.senders
        )

    def _pair_by(self, find: Callable[[Sender], Sender | None], arrivals: Iterable[Sender]) -> None:
        for arrival in arrivals:
            if arrival not in self.ours and (sender := find(arrival)):
                self.pair(arrival, sender)

    def _agreement(self, arrival: Sender) -> int:
        """Count an account's results that its name already has here, to choose among namesakes."""
        known = self._league.shown_as(arrival.chat_name) if arrival.accounts else []
        return sum(len(each.results.items() & arrival.results.items()) for each in known)

    def _by_account(self, arrival: Sender) -> Sender | None:
        return next(filter(None, map(self._league.by_account.get, arrival.accounts)), None)

    def _by_name(self, arrival: Sender, name: str | None = None) -> Sender | None:
        is_shared = arrival.accounts and arrival in self._shared
        if is_shared or (arrival.namesake and not self._agreement(arrival)):
            return None
        for sender in self._league.shown_as(name or arrival.chat_name):
            person = self._league.person_of(sender)
            is_another = arrival.accounts and self.is_someone_else(arrival, person)
            if sender not in self._person_there and not is_another:
                return sender
        return None

    def _by_other_spelling(self, arrival: Sender) -> Sender | None:
        return self._by_name(arrival, _other_spelling(arrival.chat_name))

    def _add(self, arrival: Sender) -> Sender:
        """Add a sender for a newcomer, under the first name that confuses it with nobody."""
        names = (name for name in (arrival.name, arrival.chat_name) if self._is_free(arrival, name))
        name = next(names, None)
        namesake = arrival.namesake or (name is None and bool(arrival.accounts))
        name = name or self._league.numbered(arrival.chat_name.removeprefix(STRANGER))
        sender = Sender(name, arrival.chat_name, namesake=namesake)
        self._league.add_sender(sender)
        self.new.add(sender)
        return sender

    def _is_free(self, arrival: Sender, name: str) -> bool:
        is_shared = arrival.namesake or (arrival.accounts and arrival in self._shared)
        if self._league.has_sender(name) or (is_shared and name == arrival.chat_name):
            return False
        person = self._league.once_named(name)
        return not (person and self.is_someone_else(arrival, person))


def admit(league: League, authors: Mapping[Author, Iterable[Result]]) -> None:
    """Make sure that the league has a sender for each author of one export, given their results."""
    arrivals: dict[str | tuple[str], Sender] = {}
    # Contacts come first, so that a stranger of the same name does not take it.
    for author in sorted(authors, key=lambda author: author.name.startswith(STRANGER)):
        if not (is_in_doubt(league, author) or _typed_sender(league, author)):
            arrival = Sender(author.name.removeprefix(STRANGER), author.name)
            arrival.accounts += filter(None, [author.account])
            arrival = arrivals.setdefault(author.account or (key_of(author.name),), arrival)
            arrival.results.update(authors[author])
    matching = Matching(league, {each: Person(each.name, (each,)) for each in arrivals.values()})
    matching.pair_all()
    for arrival, sender in matching.ours.items():
        ids = [account.partition(":")[2] for account in arrival.accounts]
        if league.person_of(sender).name in ids and arrival.name not in ids:
            _replace_id(league, sender, arrival.name)


def sender_of(league: League, author: Author) -> Sender | None:
    """Return the sender of a message, or None if the league has none for its author."""
    if author.account:
        return league.by_account.get(author.account)
    by_name = league.shown_as(author.name) or league.shown_as(_other_spelling(author.name))
    return _typed_sender(league, author) or next(iter(by_name), None)


def is_in_doubt(league: League, author: Author) -> bool:
    """Return whether a chat's name is all there is to go by, and several accounts have it."""
    name = author.name.removeprefix(STRANGER)
    return not (author.account or author.typed) and league.is_shared(name)


def _typed_sender(league: League, author: Author) -> Sender | None:
    """Return a sender of the person who is now called by a name that was typed."""
    person = league.named(league.as_stored(author.name)) if author.typed else None
    # What is posted as Me can be moved to someone else, so it must hold nothing but that.
    if person is None or league.me in (person.senders[0], *league.shown_as(author.name)):
        return None
    return person.senders[0]


def _other_spelling(name: str) -> str:
    """Return a stranger's name as a contact's, or the other way round."""
    return name.removeprefix(STRANGER) if name.startswith(STRANGER) else STRANGER + name


def _replace_id(league: League, sender: Sender, name: str) -> None:
    """Give a real name to someone who came from an export that had only ids."""
    person, holder = league.person_of(sender), league.once_named(name)
    if holder is person:
        return
    accounts = [account for each in person.senders for account in each.accounts]
    others = holder.senders if holder else ()
    if league.is_shared(name) or any(each.has_other_account(accounts) for each in others):
        league.add_rename(person.name, league.numbered(name))
        sender.chat_name, sender.namesake = name, True
        league.regroup()
    else:
        league.add_rename(person.name, holder.name if holder else name)
