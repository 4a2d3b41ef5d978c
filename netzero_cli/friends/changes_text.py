"""What `friends add` and `import` say about who is who."""

from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.friends.rules.changes import Change, ChangeKind
from netzero_cli.friends.rules.merging import Merged
from netzero_cli.friends.saves.leagues import DEFAULT_LEAGUE
from netzero_cli.render.screen import INDENT, Lines, Screen
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import count, printable

_SENTENCES: dict[ChangeKind, str] = {
    "renamed": "{detail} is now called {name}.",
    "joined": "{detail} is now part of {name}.",
    "same_name": "The new sender {name} counts as the same person as {detail}.",
    "namesake": "There is more than one {detail}, so the new one is called {name}.",
    "removed": "{name} is now removed.",
    "result_removed": "A result of {name} for {detail} is now removed.",
    "name_kept": "{name} is called {detail} in the other home, but not here.",
    "person_kept": "{name} is removed in the other home, but not here.",
    "result_kept": "The result of {name} for {detail} is removed in the other home, but not here.",
}


def changes(screen: Screen, changes: list[Change]) -> Lines:
    return [line for change in changes for line in screen.wrap(_sentence(change))]


def warn_beside_json(app: AppContext, changes: list[Change], *more: str) -> None:
    """Say the same on standard error if the output is JSON, which has only counts."""
    if app.json and (changes or more):
        terminal.warn(*map(_sentence, changes), *more)


def _sentence(change: Change) -> str:
    return _SENTENCES[change.kind].format(name=change.name, detail=change.detail)


def imported_league(screen: Screen, name: str, merged: Merged) -> Lines:
    is_default = name == DEFAULT_LEAGUE
    which = "The friends' league" if is_default else f"The league {printable(name)}"
    news = f"{which}: {count(merged.added, 'new result')}."
    if merged.conflicts:
        news += f" Yours stay in place of {count(merged.conflicts, 'different result')}."
    if not merged.changes:
        return screen.wrap(news)
    flags = {**({} if is_default else {"--league": name}), **screen.flags}
    return [
        *screen.wrap(news),
        *changes(screen, merged.changes),
        *screen.wrap("To see who is who, and how to undo a rename or a removal:"),
        2 * INDENT + command_line("friends list", flags),
    ]
