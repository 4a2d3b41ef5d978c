"""A crontab line that needs nothing from cron's bare environment."""

import os
import re
import shlex
import sys

from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import UsageError, quoted
from netzero_cli.render.json_output import encode


def print_crontab_line(app: AppContext, time_of_day: str) -> None:
    match = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", time_of_day.strip())
    if not match:
        raise UsageError(f"{quoted(time_of_day)} is not a time of day: write it as 19:30.")
    hour, minute = map(int, match.groups())
    words = [*_program(), "remind", "--home", os.path.abspath(app.home)]
    line = f"{minute} {hour} * * * {' '.join(map(_cron_word, words))}"
    if app.json:
        terminal.write([encode({"cron": line})])
    else:
        # The paths must reach cron byte for byte, whatever the output's encoding.
        sys.stdout.buffer.write(os.fsencode(line + "\n"))
        sys.stdout.flush()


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
