"""A crontab line that needs nothing from cron's bare environment."""

import os
import re
import shlex
import sys
from collections.abc import Mapping
from datetime import time
from itertools import chain

from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.notify import variables_for_cron
from netzero_cli.errors import UsageError, quoted
from netzero_cli.render.json_output import cron_line, encode
from netzero_cli.render.screen import INDENT
from netzero_cli.render.shell import command_line


def parse_time_of_day(text: str) -> time:
    match = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", text.strip())
    if not match:
        raise UsageError(f"{quoted(text)} is not a time of day: write it as 19:30.")
    return time(int(match[1]), int(match[2]))


def print_crontab_line(
    app: AppContext, at: time, words: str, flags: Mapping[str, str], *, notify: bool
) -> None:
    """Print the line that runs `netzero WORDS FLAGS` daily, by this machine's clock."""
    if sys.platform == "win32":
        raise UsageError(
            "Windows has no cron.",
            f"In Task Scheduler, make a daily task for {at:%H:%M} that opens a window with:",
            f"{INDENT}cmd /k {command_line(words, flags)}",
            f"Or put `netzero {words}` in your PowerShell profile, to see it in each new window.",
        )
    variables = variables_for_cron() if notify else {}
    command = [*_program(), *words.split(), *["--notify"] * notify, *chain(*flags.items())]
    line = " ".join(
        [
            f"{at.minute} {at.hour} * * *",
            *(f"{name}={_cron_word(value)}" for name, value in variables.items()),
            *map(_cron_word, command),
        ]
    )
    if app.json:
        terminal.write([encode(cron_line(line))])
    else:
        terminal.write_bytes(os.fsencode(line + "\n"))  # paths must reach cron byte for byte
    if not notify:
        terminal.warn(
            "cron sends this by local mail, which most laptops lack: add --notify to see it.",
            "cron skips it if the machine is asleep at that time.",
        )


def _program() -> list[str]:
    script = os.path.abspath(sys.argv[0])
    if os.path.basename(script) == "netzero" and os.access(script, os.X_OK):
        return [script]
    return [sys.executable, "-P", "-m", "netzero_cli"]


def _cron_word(word: str) -> str:
    r"""Quote for the shell, then for cron, which ends a command at a bare %.

    Each \% stands outside the quotes, so the line also works pasted into a shell. No two
    backslashes touch, as some crons would read them as one.
    """
    if re.search(r"[\x00-\x1f\x7f-\x9f]", word):
        raise UsageError(f"A crontab cannot hold the control character in {quoted(word, 200)}.")
    pieces = filter(None, re.split(r"([%\\])", word))
    return "".join(r"\%" if piece == "%" else shlex.quote(piece) for piece in pieces)
