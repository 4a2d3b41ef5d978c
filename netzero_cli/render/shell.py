"""Command lines for the reader to paste into bash, zsh, fish, cmd or PowerShell."""

import re
import sys
from collections.abc import Mapping

from netzero_cli.render.words import printable


def command_line(words: str, flags: Mapping[str, str]) -> str:
    options = (option_with_value(flag, value) for flag, value in flags.items())
    return " ".join(["netzero", words, *options])


def option_with_value(flag: str, value: str) -> str:
    """Write an option and its value. One that starts with -- is refused as a word of its own."""
    separator = "=" if value.startswith("--") else " "
    return f"{flag}{separator}{shell_word(value)}"


def command_for_path(
    words: str, path: str, flags: Mapping[str, str], *, dry_run: bool = False
) -> str:
    """Write a command line whose argument is a path, which must not be read as an option."""
    words = f"{words} --dry-run" if dry_run else words
    argument = shell_word(f"./{path}" if path.startswith("-") else path)
    return command_line(f"{words} {argument}", flags)


def shell_word(text: str) -> str:
    """Quote text so that the reader's shell passes it on as one word, unchanged."""
    if text.replace("-", "").isalnum():
        return text
    text = printable(text)
    if sys.platform == "win32":
        # Windows reads backslashes before a quote in pairs.
        return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", text) + '"'
    if re.fullmatch(r"[\w./:+-]+", text):
        return text
    if "'" in text and not re.search(r'["$`!\\]', text):
        return f'"{text}"'  # the only way to write an apostrophe that PowerShell reads too
    # fish treats a backslash inside single quotes as an escape, so backslashes stay outside.
    pieces = filter(None, re.split(r"(['\\])", text))
    return "".join(f"\\{p}" if p in "'\\" else f"'{p}'" for p in pieces) or "''"


def can_end_in_note(line: str) -> bool:
    """Return whether `# a note` can safely follow this command line.

    Stock zsh and cmd have no comments, and pass the note to the last program on the line. netzero
    drops it (see cli/command.py), but another program would not.
    """
    return line.startswith("netzero") and " | " not in line and " > " not in line
