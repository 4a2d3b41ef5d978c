"""Bringing another home's league into this one. Where the two disagree, ours stays."""

from typing import NamedTuple

from netzero_cli.friends.rules.league import League, Rename, key_of, name_after
from netzero_cli.friends.rules.people import YOU, Sender
from netzero_cli.friends.rules.results import Author


class Merged(NamedTuple):
    """What came of merging one league."""

    added: int  # results that were new here
    conflicts: int  # results that differ from ours for the same person and day
    decisions: int  # renames and removals that were new here


def merge(ours: League, theirs: League) -> Merged:
    pairs = [(_admit(ours, sender), sender) for sender in theirs.senders]
    decisions_before = _count_decisions(ours)
    added = conflicts = 0
    for here, there in pairs:
        person, their_person = ours.person_of(here), theirs.person_of(there)
        # A removal must not hide results that whoever made it had never seen.
        saw_all = person.results.items() <= their_person.results.items()
        if there.removed and saw_all and _is_news(ours, "remove", here.name):
            here.removed = True
        for day, finish in there.removed_results:
            if _is_news(ours, "remove", here.name, *map(str, (day, *finish))):
                here.removed_results.add((day, finish))
        person.recount()
        for day, finish in there.posted:
            added += not here.has_posted(day, finish)
            counts_there = their_person.results.get(day) == finish
            conflicts += counts_there and person.results.get(day, finish) != finish
            person.post(here, day, finish)
    _add_renames(ours, theirs.renames, {there.name: here.name for here, there in pairs})
    return Merged(added, conflicts, _count_decisions(ours) - decisions_before)


def _admit(ours: League, sender: Sender) -> Sender:
    """Our sender for one of theirs, which is added if we have none."""
    authors = [Author(sender.chat_name, account) for account in sender.accounts]
    known = (each for each in ours.senders if set(each.accounts) & set(sender.accounts))
    first, *others = authors or [Author(sender.chat_name)]
    here = next(known, None) or ours.sender_of(first)
    for author in (first, *others):
        ours.admit(here, author)
    return here


def _add_renames(ours: League, renames: list[Rename], names: dict[str, str]) -> None:
    """`names` has our name for each of their senders."""
    theirs = [Rename(*(names.get(name, name) for name in each)) for each in renames]
    only_ours = [each for each in ours.renames if each not in theirs]
    news = {each for each in set(theirs) if _is_news(ours, "rename", *each)}
    only_theirs = [each for each in theirs if each in news and each not in ours.renames]
    for old, new in only_theirs:
        if name_after(only_ours, old) == old and key_of(old) != key_of(YOU):
            ours.renames.append(Rename(old, name_after(only_ours, new)))
    ours.regroup()


def _is_news(ours: League, *decision: str) -> bool:
    """Whether a decision of theirs comes for the first time. It is remembered from now on."""
    is_new = decision not in ours.imported
    ours.imported.add(decision)
    return is_new


def _count_decisions(league: League) -> int:
    removals = (sender.removed + len(sender.removed_results) for sender in league.senders)
    return len(league.renames) + sum(removals)
