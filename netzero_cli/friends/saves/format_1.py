"""Reading format 1 of a league, which kept each person's results but not who had sent them."""

import re

from netzero_cli.friends.rules.league import key_of
from netzero_cli.friends.rules.people import Sender
from netzero_cli.friends.saves.senders import as_name, parse_sender, sender_document
from netzero_cli.store.documents import Document, Fields, as_count, list_of
from netzero_cli.store.files import InvalidContent


def upgrade(fields: Fields) -> Document:
    """Turn each chat name into a sender, renamed to its person. The first gets the results."""
    people = fields.tables("people", _parse_person)
    if len(people) != fields.required("people_count", as_count):
        raise InvalidContent(f"`people_count` does not agree with the {len(people)} people in it")
    if len({key_of(person.name) for person, _, _ in people}) < len(people):
        raise InvalidContent("two people have the same name")
    # The first person to list a chat name has it.
    owners = {key_of(name): person for person, names, _ in reversed(people) for name in names}
    senders: list[Document] = []
    renames, last_renames = [], []
    for person, chat_names, unknown_keys in people:
        name = person.name
        if owners.get(key_of(name), person) is not person:  # it is free once they are renamed
            name = f"{name[:200]} (renamed)"
            last_renames.append([name, person.name])
        own = {key_of(each): each for each in chat_names if owners[key_of(each)] is person}
        first, *others = group = _senders_of(person, list(own.values()) or [name])
        senders += [unknown_keys | sender_document(first), *map(sender_document, others)]
        renames += [[sender.name, name] for sender in group if sender.name != name]
    upgraded = {"sender_count": len(senders), "renames": renames + last_renames, "senders": senders}
    return fields.rest | upgraded


def _parse_person(fields: Fields) -> tuple[Sender, tuple[str, ...], Document]:
    """Read a person as a sender, their chat names, and the keys that are not known."""
    person = parse_sender(fields)
    chat_names = fields.optional("chat_names", list_of(as_name)) or ()
    numbered = re.fullmatch(r"(.+) \(\d+\)", person.name)
    # An account without `chat_names` marks a duplicate name.
    if numbered and person.accounts and not chat_names:
        person.chat_name, person.namesake = numbered[1], True
    return person, chat_names, fields.rest


def _senders_of(person: Sender, names: list[str]) -> list[Sender]:
    senders = list(map(Sender, names))
    first = senders[0]
    if person.namesake:
        first.chat_name, first.namesake = person.chat_name, True
    first.results, first.removed = person.results, person.removed
    first.removed_results = person.removed_results
    for day, finish in sorted(person.removed_results):
        first.record(day, finish, is_second=True)
    # A join added to the names and to the accounts in the same order.
    paired = len(person.accounts) == len(senders)
    for position, account in enumerate(person.accounts):
        senders[position if paired else 0].accounts.append(account)
    return senders
