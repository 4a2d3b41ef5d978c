"""Command lines for the reader to paste into a shell."""

import sys
from collections.abc import Mapping

from netzero_cli.render.words import printable


def command_line(words: str, flags: Mapping[str, str]) -> str:
    options = (f"{flag} {shell_word(value)}" for flag, value in flags.items())
    return " ".join(["netzero", words, *options])


def shell_word(text: str) -> str:
    """Text as one harmless word of a command that the reader may paste."""
    if text.replace("-", "").isalnum():
        return text
    if sys.platform == "win32":
        return f'"{printable(text)}"'
    import shlex

    return shlex.quote(printable(text))
