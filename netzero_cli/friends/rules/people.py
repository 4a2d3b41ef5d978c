"""Senders and people. A sender keeps all that it posted, and a person is a group of senders."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from netzero_cli.friends.rules.results import Finish, Result

YOU = "You"
ME = "Me"  # what Signal and iMessage call the person who made the export
STRANGER = "~ "  # WhatsApp puts this before the name of someone who is not a contact
MAX_NAME_LENGTH = 256


class Sender:
    """A chat name or an account. No two in a league have the same `name`.

    `chat_name` is the name that the chat showed. A `namesake` came with a name that was another
    account's, so it is recognised only by its own account.
    """

    def __init__(self, name: str, chat_name: str | None = None, *, namesake: bool = False) -> None:
        self.name = name
        self.chat_name = chat_name or name
        self.namesake = namesake
        self.accounts: list[str] = []
        self.results: dict[date, Finish] = {}
        self.second_results: dict[date, list[Finish]] = {}  # for a day that already had another
        self.edited_away: set[Result] = set()  # so that an older export cannot bring one back
        self.removed = False
        # The removals of each day are numbered from 1, so that an undo can find the latest.
        self.removed_results: dict[Result, int] = {}

    @property
    def seconds(self) -> list[Result]:
        return [(day, each) for day, finishes in self.second_results.items() for each in finishes]

    @property
    def posted(self) -> list[Result]:
        return [*self.results.items(), *self.seconds]

    def has_posted(self, day: date, finish: Finish) -> bool:
        return self.results.get(day) == finish or finish in self.second_results.get(day, ())

    def record(self, day: date, finish: Finish, *, is_second: bool) -> None:
        """Keep a new result. It is a second one anyway if this sender has another for the day."""
        if is_second or day in self.results or day in self.second_results:
            self.second_results.setdefault(day, []).append(finish)
        else:
            self.results[day] = finish

    def correct(self, day: date, finish: Finish) -> None:
        """Put an edited result in place of the day's first, which becomes a second."""
        if (day, finish) in self.edited_away:
            return
        self.edited_away.add((day, self.results[day]))
        others = [each for each in self.second_results.get(day, ()) if each != finish]
        self.second_results[day] = [self.results[day], *others]
        self.results[day] = finish

    def has_other_account(self, accounts: Iterable[str]) -> bool:
        """Return whether this sender has a different account in the same app as one of these."""
        apps = {each.partition(":")[0] for each in accounts if each not in self.accounts}
        return any(each.partition(":")[0] in apps for each in self.accounts)


class Person(NamedTuple):
    """One row of the standings: a name, and the senders whose results count for it."""

    name: str
    senders: tuple[Sender, ...]

    @property
    def removed(self) -> bool:
        return self.name != YOU and any(sender.removed for sender in self.senders)

    @property
    def removed_results(self) -> list[Result]:
        return sorted({result for sender in self.senders for result in sender.removed_results})

    @property
    def removals(self) -> list[tuple[date, int]]:
        """List the day and the number of each removal of a result, in order."""
        return sorted({(day, n) for s in self.senders for (day, _), n in s.removed_results.items()})

    @property
    def removed_days(self) -> list[date]:
        return sorted({day for day, _ in self.removed_results})

    def has_posted(self, day: date, finish: Finish) -> bool:
        return any(sender.has_posted(day, finish) for sender in self.senders)

    def result_on(self, day: date) -> Finish | None:
        """Return the result that counts: first results before seconds, in the senders' order."""
        for sender in self.senders:
            if (first := sender.results.get(day)) and (day, first) not in sender.removed_results:
                return first
        for sender in self.senders:
            for second in sender.second_results.get(day, ()):
                if (day, second) not in sender.removed_results:
                    return second
        return None

    @property
    def results(self) -> dict[date, Finish]:
        """Work out the result that counts for each day, even if the person is removed."""
        results: dict[date, Finish] = {}
        for sender in reversed(self.senders):
            results |= sender.results
        # That is right, and quick, for every day that has no removal and no second result.
        seconds = (day for sender in self.senders for day in sender.second_results)
        for day in {*self.removed_days, *seconds}:
            if finish := self.result_on(day):
                results[day] = finish
            else:
                results.pop(day, None)
        return results

    def share_removal(self, sender: Sender, day: date, finish: Finish) -> None:
        """Keep a removed result out when another of this person's senders posts it too."""
        for other in self.senders:
            if (number := other.removed_results.get((day, finish))) and (
                self.result_on(day) != finish
            ):
                sender.removed_results[day, finish] = number
