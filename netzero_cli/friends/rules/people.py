"""A sender keeps all that it posted, and a person is a group of senders. So no join loses any."""

from datetime import date

from netzero_cli.friends.rules.results import Finish, Result

YOU = "You"
ME = "Me"  # what Signal and iMessage call the person who made the export
MAX_NAME_LENGTH = 256


class Sender:
    """A chat name or an account. No two in a league have the same `name`.

    `chat_name` is the name that the chat showed. A `namesake` came with a name that was another
    account's, so only its own account finds it.
    """

    def __init__(self, name: str, chat_name: str | None = None, *, namesake: bool = False) -> None:
        self.name = name
        self.chat_name = chat_name or name
        self.namesake = namesake
        self.accounts: list[str] = []
        self.results: dict[date, Finish] = {}
        self.second_results: list[Result] = []  # posted for a day that already had another
        self.removed = False
        self.removed_results: set[Result] = set()

    @property
    def posted(self) -> list[Result]:
        return [*self.results.items(), *self.second_results]

    def has_posted(self, day: date, finish: Finish) -> bool:
        return self.results.get(day) == finish or (day, finish) in self.second_results


class Person:
    """One row of the table. Where their senders differ about a day, the earlier sender counts."""

    def __init__(self, name: str, senders: list[Sender]) -> None:
        self.name = name
        self.senders = senders
        self.results: dict[date, Finish] = {}
        self.recount()

    @property
    def removed(self) -> bool:
        """If so, their results are kept but not shown."""
        return self.name != YOU and any(sender.removed for sender in self.senders)

    def recount(self) -> None:
        """Work out the result that counts for each day."""
        firsts = [(sender, list(sender.results.items())) for sender in self.senders]
        seconds = [(sender, sender.second_results) for sender in self.senders]
        self.results = dict(
            result
            for sender, results in reversed(firsts + seconds)
            for result in reversed(results)
            if result not in sender.removed_results
        )

    def post(self, sender: Sender, day: date, finish: Finish) -> bool:
        """Keep a result that one of their senders posted. Return False if it was removed."""
        if not sender.has_posted(day, finish):
            counted = self.results.get(day)
            is_their_first = day not in sender.results and all(
                day != other for other, _ in sender.second_results
            )
            if is_their_first and counted in (None, finish):
                sender.results[day] = finish
            else:
                sender.second_results.append((day, finish))
            if counted != finish and any((day, finish) in s.removed_results for s in self.senders):
                sender.removed_results.add((day, finish))
        if (day, finish) in sender.removed_results:
            return False
        self.results.setdefault(day, finish)
        return True

    def correct(self, sender: Sender, day: date, finish: Finish) -> None:
        """Put an edited result in place of the sender's first, which becomes a second."""
        others = [result for result in sender.second_results if result != (day, finish)]
        sender.second_results = [(day, sender.results[day]), *others]
        sender.results[day] = finish
        self.recount()

    def has_another_account(self, account: str) -> bool:
        """Whether they are known by a different account in the same app."""
        app = account.partition(":")[0]
        accounts = (each for sender in self.senders for each in sender.accounts)
        return any(each != account and each.startswith(f"{app}:") for each in accounts)
