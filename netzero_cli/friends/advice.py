"""The lines to paste that rename or remove someone, or undo that."""

from collections.abc import Mapping
from datetime import date

from netzero_cli.render.screen import INDENT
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
