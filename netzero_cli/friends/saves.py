"""The league's file. It holds names, account ids and results, and never a word of a chat.

It is one file, so that an import or a rename is saved in one step.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date

from netzero_cli.errors import quoted
from netzero_cli.friends.rules.league import MAX_NAME_LENGTH, YOU, League, Person
from netzero_cli.friends.rules.results import Finish
from netzero_cli.names import name_key, parse_name
from netzero_cli.render.words import ordinal, signed
from netzero_cli.store.documents import (
    Document,
    Fields,
    FileKind,
    as_count,
    as_flag,
    as_text,
    list_of,
)
from netzero_cli.store.files import InvalidContent

LEAGUE_FILES = {"HOME/friends/league.toml": "The league: names, account ids and results."}

_RESULT = re.compile(
    r"(\d{4}-\d\d-\d\d) +([+-]?\d\d?) +(1st|2nd|3rd|4th)", re.ASCII | re.IGNORECASE
)


class LeagueFile:
    """A home's league."""

    def __init__(self, home: str) -> None:
        self.path = os.path.join(home, "friends", "league.toml")

    def read(self) -> League:
        return _FILES.read(self.path) or League()

    @contextmanager
    def update(self) -> Iterator[League]:
        """Under the lock, yield the league and then save it, if it has changed."""
        with _FILES.update(self.path, League()) as league:
            yield league.value


def _document(league: League) -> Document:
    # The count comes first and each person's results last, so that a truncated file is rejected.
    return {
        "people_count": len(league.people),
        "people": list(map(_person_document, league.people)),
    }


def _person_document(person: Person) -> Document:
    optional = {
        "chat_names": list(person.chat_names),
        "accounts": list(person.accounts),
        "removed": person.removed,
        "removed_results": [_written(*each) for each in sorted(person.removed_results)],
    }
    return {
        "name": person.name,
        **{key: value for key, value in optional.items() if value},
        "results": [_written(*each) for each in sorted(person.results.items())],
    }


def _written(day: date, finish: Finish) -> str:
    return f"{day} {signed(finish.total)} {ordinal(finish.place)}"


def _parse_league(fields: Fields) -> League:
    people = fields.tables("people", _parse_person, by="name")
    if len(people) != fields.required("people_count", as_count):
        raise InvalidContent(f"`people_count` does not agree with the {len(people)} people in it")
    if len({name_key(person.name) for person in people}) < len(people):
        raise InvalidContent("two people have the same name")
    return League(people)


def _parse_person(fields: Fields) -> Person:
    name = fields.required("name", _as_name)
    person = Person(YOU if name_key(name) == name_key(YOU) else name)
    person.chat_names += fields.optional("chat_names", list_of(_as_name)) or ()
    person.accounts += fields.optional("accounts", list_of(as_text)) or ()
    person.removed = fields.optional("removed", as_flag) or False
    person.removed_results.update(fields.optional("removed_results", list_of(_as_result)) or ())
    results = fields.required("results", list_of(_as_result))
    person.results.update(results)
    if len(person.results) < len(results):
        raise InvalidContent(f"{quoted(name)} has two results for one day")
    return person


def _as_name(value: object) -> str:
    return parse_name(as_text(value), MAX_NAME_LENGTH)


def _as_result(value: object) -> tuple[date, Finish]:
    if match := _RESULT.fullmatch(as_text(value)):
        with suppress(ValueError):
            return date.fromisoformat(match[1]), Finish(int(match[2]), int(match[3][0]))
    raise InvalidContent(f"{quoted(value)} should be a result like '2026-12-25 -3 2nd'")


# 30 people who play every day for ten years take about 3 MB.
_FILES = FileKind(
    _parse_league,
    _document,
    "Repair it in an editor, or move it away and add your chats again.",
    format=1,
    max_bytes=16 * 2**20,
)
