"""What to do next in a league: rename or remove someone, undo that, or merge a copy."""

from collections.abc import Mapping
from datetime import date

from netzero_cli.friends.rules.league import League, key_of
from netzero_cli.friends.rules.people import Person
from netzero_cli.friends.saves.copies import Copy
from netzero_cli.render.screen import INDENT, Lines
from netzero_cli.render.shell import command_line, shell_word


def line_to_run(
    flags: Mapping[str, str],
    verb: str,
    *names: str,
    day: date | str | None = None,
    undo: bool = False,
) -> str:
    """Return an indented line for a `friends` command, with these names as typed."""
    flags = {"--date": str(day), **flags} if day else flags
    words, option = " ".join(map(shell_word, names)), " --undo" if undo else ""
    if any(name.startswith("-") or name == "#" for name in names):  # an option, or a note
        return f"{INDENT}{command_line(f'friends {verb}{option}', flags)} -- {words}"
    return INDENT + command_line(f"friends {verb} {words}".rstrip() + option, flags)


def undo_lines(flags: Mapping[str, str], league: League, since: League | None = None) -> Lines:
    """Return a line to undo each decision, or each that was made `since` an earlier league."""
    since, lines = since or League(), []
    earlier = {sender.name: sender for sender in since.senders}
    # The removals come first, as their lines need the names that people have now.
    for person in sorted(league.people, key=lambda each: key_of(each.name)):
        was = Person(
            person.name, tuple(earlier[s.name] for s in person.senders if s.name in earlier)
        )
        days = [None] if person.removed and not was.removed else []
        for day in [*days, *(each[0] for each in person.removals if each not in was.removals)]:
            lines.append(line_to_run(flags, "remove", person.name, day=day, undo=True))
    renames = list(league.renames)
    for rename in (each for each in since.renames if each in renames):
        renames.remove(rename)
    return lines + [line_to_run(flags, "rename", *each, undo=True) for each in reversed(renames)]


def how_to_rename_a_copy(copy: Copy) -> Lines:
    return [
        f'If it is a copy of {copy.original}, rename it to "{copy.new_name}".',
        "Then repeat your command, which will give the line that merges it.",
    ]
