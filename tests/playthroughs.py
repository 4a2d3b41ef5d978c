"""Playthroughs: transcripts of commands and their whole output, which are replayed and compared.

A playthrough is a text file. You write the lines that start with `#`, `@` or `$`, and
`pytest --rewrite -k playthrough` fills in the rest. Read what it wrote: that becomes the truth.

    # A comment.
    @ 2027-03-05 12:00 Asia/Tokyo        Set the player's clock. The zone stays until it is changed.
    $ netzero deal                       Run a command. Standard error is shown after `!`.
    $ netzero deal > /dev/null           Show only its standard error and any exit code.
    $ netzero status --file - < a.toml   Give it a file as its input.
    $ printf 'd\\nq\\n' | netzero play     Give it some text.
    $ printf 'damaged' > a.toml          Write a file.
    $ export NAME=value                  Set a variable. $PWD stands for the folder of the test.
    $ rm a.toml                          Delete a file.
"""

import os
import shlex
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from tests.harness import netzero, posix_only


def beside(test_file):
    """Make a test run once for each file in the `playthroughs` folder beside it."""
    paths = sorted(Path(test_file).with_name("playthroughs").glob("*.txt"))
    # Windows cannot change the zone of a running process, and quotes paths in its own way.
    cases = [pytest.param(path, id=path.stem, marks=posix_only) for path in paths]
    return pytest.mark.parametrize("path", cases)


class Player:
    """Follows a playthrough's instructions, in the current folder."""

    def __init__(self, clock, local_zone, monkeypatch):
        self._clock = clock
        self._local_zone = local_zone
        self._monkeypatch = monkeypatch
        self._zone = "America/Chicago"
        local_zone(self._zone)
        monkeypatch.setenv("NETZERO_HOME", "home")

    def replay(self, transcript):
        """Return the transcript that its instructions give now."""
        lines = []
        for line in transcript.splitlines():
            if line.startswith("#"):
                starts_a_section = lines and lines[-1] and not lines[-1].startswith("#")
                lines += ["", line] if starts_a_section else [line]
            elif line.startswith("@ "):
                self._set_clock(*line.split()[1:])
                lines.append(line)
            elif line.startswith("$ "):
                output = self._run(shlex.split(line[2:].replace("$PWD", os.getcwd())))
                lines += [line, *output, ""] if output else [line]
        return "\n".join(lines).replace(os.getcwd(), "$PWD").rstrip("\n") + "\n"

    def _set_clock(self, day, time, zone=None):
        self._zone = zone or self._zone
        self._local_zone(self._zone)
        moment = datetime.fromisoformat(f"{day} {time}")
        self._clock.move_to(moment.replace(tzinfo=ZoneInfo(self._zone)))

    def _run(self, words):
        match words:
            case ["netzero", *arguments, "<", path]:
                return _output_of(arguments, Path(path).read_text("utf-8"))
            case ["netzero", *arguments]:
                return _output_of(arguments, "")
            case ["printf", text, "|", "netzero", *arguments]:
                return _output_of(arguments, text.replace("\\n", "\n"))
            case ["printf", text, ">", path]:
                Path(path).parent.mkdir(parents=True, exist_ok=True)
                Path(path).write_text(text.replace("\\n", "\n"), "utf-8")
            case ["export", setting]:
                self._monkeypatch.setenv(*setting.split("=", 1))
            case ["rm", path]:
                Path(path).unlink()
            case _:
                raise ValueError(f"A playthrough cannot run {words}")
        return []


def _output_of(arguments, input):
    is_quiet = arguments[-2:] == [">", "/dev/null"]
    outcome = netzero("", *(arguments[:-2] if is_quiet else arguments), input=input)
    out = [] if is_quiet else outcome.out.splitlines()
    err = [f"! {line}".rstrip() for line in outcome.err.splitlines()]
    return [*out, *err, *([f"[exit {outcome.code}]"] if outcome.code else [])]
