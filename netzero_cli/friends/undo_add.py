"""`friends add --undo`: taking back the latest add, and saying what that took out."""

import os

from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import AFTER_A_DRY_RUN
from netzero_cli.errors import CannotUndo
from netzero_cli.friends import json_output
from netzero_cli.friends.advice import line_to_run
from netzero_cli.friends.options import league_file, league_flags
from netzero_cli.friends.rules.changes import results_gained
from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.people import Person
from netzero_cli.friends.saves.last_add import LastAddFile, is_same
from netzero_cli.render.screen import Lines
from netzero_cli.render.words import count, listed

_NOTHING = "There is no add to undo. Only the latest one can be taken back, and only once."


def undo_add(app: AppContext, *, dry_run: bool) -> None:
    file = league_file(app)
    record = LastAddFile(file)
    if not os.path.lexists(file.path):  # the lock would make the folder
        raise CannotUndo(_NOTHING)
    with file.replace() as stored:
        league = stored.value
        if not (found := record.read(league)):
            raise CannotUndo(_NOTHING)
        before, after = found
        if not is_same(league, after):
            cause = "The league has changed since the latest add, so nothing was taken back."
            raise CannotUndo(cause, *_what_to_undo_first(app, league, after))
        before.imported = league.imported
        stored.value = league if dry_run else before
    if not dry_run:
        record.forget()
    results = results_gained(before, after)
    gone = sorted({each.name for each in after.friends} - {each.name for each in before.friends})
    news = [f"{'Would take' if dry_run else 'Took'} back the latest add."]
    whose = f", from {listed(sorted(results))}" if results else " that counted"
    news.append(f"It brought {count(sum(results.values()), 'result')}{whose}.")
    news += [f"New with it: {listed(gone)}."] if gone else []
    news.append(AFTER_A_DRY_RUN if dry_run else "To bring it back, add that chat again.")
    app.show(
        json=lambda: json_output.undone_add(results, gone),
        text=lambda: app.screen({}).wrap(" ".join(news), indent=""),
    )


def _what_to_undo_first(app: AppContext, league: League, after: League) -> Lines:
    flags, lines = league_flags(app), []
    earlier = {sender.name: sender for sender in after.senders}
    if any(s.name not in earlier or s.posted != earlier[s.name].posted for s in league.senders):
        return [
            "Results were imported, or its file was edited, and that cannot be undone.",
            "To take out one result, use `netzero friends remove NAME --date DATE`.",
        ]
    for person in league.people:  # removals come first, as their lines need the present names
        was = Person(person.name, tuple(earlier[sender.name] for sender in person.senders))
        days = [None] if person.removed and not was.removed else []
        for day in [*days, *(each[0] for each in person.removals if each not in was.removals)]:
            lines.append(line_to_run(flags, "remove", person.name, day=day, undo=True))
    later = list(league.renames)
    for rename in after.renames:
        if rename in later:
            later.remove(rename)
    lines += [line_to_run(flags, "rename", *each, undo=True) for each in reversed(later)]
    if lines:
        return ["First undo what came after it:", *lines]
    return ["If you have since undone a rename or a removal, make it again first."]
