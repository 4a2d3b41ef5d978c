"""Making chats, and looking at the league that they give."""

import json
from datetime import date
from functools import partial
from pathlib import Path

from netzero_cli.dates import parse_day
from netzero_cli.friends.chats.finder import find_results
from netzero_cli.friends.chats.formats import ChatReader, syntax_of
from netzero_cli.record import share_text
from tests.harness import NOON, netzero, play
from tests.reference import DATA, table_at

CHATS = DATA / "chats"
SAMPLES = sorted(CHATS.iterdir())

_START = "Net Zero 2026-12-25\nvs Mandy, Madelyn, Caleb\n"
WON = f"{_START}🏆 Won with +1\ndailyjamm.com/netzero/"
SECOND = f"{_START}🃏 Final hand: -3 - 2nd place\ndailyjamm.com/netzero/"
LAST = f"{_START}🃏 Final hand: +8 - 4th place\ndailyjamm.com/netzero/"
SHORT = "2026-12-25 -3 2nd"
NOBODY = [(None, "no_sender")]
TALK = ["+1, see you on the 3rd", "net zero by 2050", "Net Zero 2026-11-20 was hard"]


def whatsapp(*messages):
    return "".join(f"25/12/2026, 08:15 - {name}: {text}\n" for name, text in messages)


def write(files):
    """Write files into the folder `chats`."""
    for name, text in files.items():
        path = Path("chats", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())


def claims_in(text):
    """List the results that are claimed in some text, as it is read on 2026-12-25."""
    parse = partial(parse_day, today=date(2026, 12, 25))
    messages = ChatReader().read(syntax_of(text), text, [])
    return [claim for each in messages for claim in find_results(each, parse, at_terminal=False)]


def add(text, *options, **settings):
    return netzero("friends add --json", *options, input=text, **settings)


def totals(day="2026-12-25"):
    results = netzero("friends day --json --date", day).json["results"]
    return {result["name"]: result["total"] for result in results}


def ignored(report):
    return [(each["name"], each["reason"]) for each in report.json["ignored"]]


def standing_on(day, first_move="stand"):
    """Return the result of standing in every round, or in all but the first."""
    return "\n".join(
        share_text.result(table_at(day, first_move, "stand", "stand").view(), emoji=True)
    )


def play_on_its_day(clock, day, *moves):
    clock.move_to(f"{day} 18:00")
    play(day, *moves)
    clock.move_to(NOON)


def telegram(*messages):
    entries = [{"type": "message", "from": n, "from_id": i, "text": t} for n, i, t in messages]
    return json.dumps({"messages": entries})


def standings(options=""):
    return netzero(f"friends --json {options}").json["table"]
