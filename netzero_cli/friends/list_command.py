"""The command that shows who is who in a league, and how to undo each decision."""

from __future__ import annotations

from typing import TYPE_CHECKING

from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.friends import text
from netzero_cli.friends.advice import undo_lines
from netzero_cli.friends.options import ONE_LEAGUE, league_file, league_flags
from netzero_cli.friends.rules.league import League, key_of
from netzero_cli.friends.rules.people import STRANGER, Person, Sender
from netzero_cli.friends.saves.leagues import league_names
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import count

if TYPE_CHECKING:
    from netzero_cli.friends import json_types as types


@command(ONE_LEAGUE, {"netzero friends list": "who is who"}, name="list")
def list_(app: AppContext) -> None:
    """Show who is who, and how to undo each decision.

    A sender is a name or an account in a chat. Each person is listed with the senders whose
    results count for them, and with anything of theirs that you removed.
    """
    file = league_file(app)
    league = file.read()
    people = _people(league)

    def as_text() -> Lines:
        screen = app.screen(league_flags(app))
        if not people:
            return text.empty(screen, file.name, league_names(app.home))
        undos = undo_lines(league_flags(app), league)
        return paragraphs(
            text.heading(screen, file.name, "who is who"),
            _columns(screen, people),
            ["To undo a removal or a rename (the latest rename is first):", *undos]
            if undos
            else [],
        )

    app.show(json=lambda: _as_json(people), text=as_text)


def _people(league: League) -> list[Person]:
    """Sort the people by name, without the senders You and Me until they have posted."""
    unused = [each for each in (league.yourself, league.me) if not each.posted]
    people = (Person(p.name, tuple(s for s in p.senders if s not in unused)) for p in league.people)
    return sorted((each for each in people if each.senders), key=lambda each: key_of(each.name))


def _as_json(people: list[Person]) -> types.PeopleList:
    return {
        "people": [
            {
                "name": person.name,
                "senders": [sender.name for sender in person.senders],
                "removed": person.removed,
                "removed_dates": [day.isoformat() for day in person.removed_days],
            }
            for person in people
        ]
    }


def _columns(screen: Screen, people: list[Person]) -> Lines:
    rows = [screen.header("Name", "Results", "Removed", "Senders")]
    for person in people:
        removed = count(len(person.removed_results), "result") if person.removed_results else ""
        senders = ", ".join(map(_as_shown, person.senders))
        results = f"{len(person.results):,}"
        rows.append([person.name, results, "altogether" if person.removed else removed, senders])
    return screen.columns(rows, "<><<")


def _as_shown(sender: Sender) -> str:
    return sender.chat_name if sender.chat_name.startswith(STRANGER) else sender.name
