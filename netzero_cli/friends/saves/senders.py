"""How a sender and its results are written in a league's file."""

import re
from datetime import date
from functools import cache

from netzero_cli.errors import quoted
from netzero_cli.friends.rules.people import MAX_NAME_LENGTH, Sender
from netzero_cli.friends.rules.results import Finish, Result
from netzero_cli.names import parse_name
from netzero_cli.render.words import ordinal, signed
from netzero_cli.store.documents import Document, Fields, as_count, as_flag, as_text, list_of
from netzero_cli.store.files import InvalidContent

_RESULT = re.compile(
    r"(\d{4}-\d\d-\d\d) +([+-]?\d\d?) +(1st|2nd|3rd|4th)", re.ASCII | re.IGNORECASE
)


def sender_document(sender: Sender) -> Document:
    removed = dict(sorted(sender.removed_results.items()))
    optional = {
        "chat_name": sender.chat_name != sender.name and sender.chat_name,
        "namesake": sender.namesake,
        "accounts": list(sender.accounts),
        "removed": sender.removed,
        "removed_results": list(map(_written, removed)),
        "removal_order": max(removed.values(), default=1) > 1 and list(removed.values()),
        "edited_away": list(map(_written, sorted(sender.edited_away))),
        "second_results": list(map(_written, sender.seconds)),
    }
    return {
        "name": sender.name,
        **{key: value for key, value in optional.items() if value},
        "results": list(map(_written, sorted(sender.results.items()))),
    }


def parse_sender(fields: Fields) -> Sender:
    sender = Sender(fields.required("name", as_name), fields.optional("chat_name", as_name))
    sender.namesake = fields.optional("namesake", as_flag) or False
    sender.accounts += fields.optional("accounts", list_of(as_text)) or ()
    sender.removed = fields.optional("removed", as_flag) or False
    removed = fields.optional("removed_results", list_of(_as_result)) or ()
    order = fields.optional("removal_order", list_of(as_count)) or ()
    if len(order) != len(removed) or 0 in order:  # a file from 1.2.0 has none, or a stale one
        order = (1,) * len(removed)
    sender.removed_results.update(zip(removed, order, strict=True))
    for day, finish in fields.optional("second_results", list_of(_as_result)) or ():
        sender.record(day, finish, is_second=True)
    sender.edited_away.update(fields.optional("edited_away", list_of(_as_result)) or ())
    results = fields.required("results", list_of(_as_result))
    sender.results.update(results)
    if len(sender.results) < len(results):
        raise InvalidContent(f"{quoted(sender.name)} has two results for one day")
    return sender


def as_name(value: object) -> str:
    return parse_name(as_text(value), MAX_NAME_LENGTH)


def _written(result: Result) -> str:
    day, finish = result
    return f"{day.isoformat()} {_written_finish(finish)}"


@cache
def _written_finish(finish: Finish) -> str:
    return f"{signed(finish.total)} {ordinal(finish.place)}"


def _as_result(value: object) -> Result:
    if match := _RESULT.fullmatch(as_text(value)):
        try:
            return date.fromisoformat(match[1]), _finish(match[2], match[3])
        except ValueError:
            pass
    raise InvalidContent(f"{quoted(value)} should be a result like '2026-12-25 -3 2nd'")


@cache
def _finish(total: str, place: str) -> Finish:
    return Finish(int(total), int(place[0]))
