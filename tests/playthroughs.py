"""Playthroughs: transcripts of commands and their whole output, which are replayed and compared.

A playthrough is a .txt file in a feature's `playthroughs` folder. You write the lines that start
with `#`, `@`, `$` or `<`, and `pytest --rewrite -k playthrough` fills in the rest. Read what it
wrote: that becomes the truth.

    # A comment.
    @ 2027-03-05 12:00 Asia/Tokyo        Set the player's clock. The zone stays until it is changed.
    $ netzero deal                       Run a command. Standard error is shown after `!`.
    $ netzero deal > /dev/null           Show only its standard error and any exit code.
    $ netzero status --file - < a.toml   Give it a file as its input.
    $ printf 'd\\nq\\n' | netzero play     Give it some text.
    $ printf 'damaged' > a.toml          Write a file.
    $ netzero friends add                Lines after `<` are typed or pasted at a terminal.
    < Mum: today +4 2nd
    $ cat > chat.txt                     Write such lines to a file.
    $ stack 'K Q' '9 7'                  Choose the cards of blackjack's player and dealer.
    $ export NAME=value                  Set a variable. $PWD stands for the folder of the test.
    $ rm a.toml                          Delete a file.
"""

import os
import shlex
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from tests.harness import netzero, posix_only


class Playthrough(pytest.File):
    """A transcript, which conftest.py collects as one test of its feature."""

    def collect(self):
        test = pytest.Function.from_parent(self, name="playthrough", callobj=_replay_and_compare)
        # Windows cannot change the zone of a running process, and quotes paths in its own way.
        test.add_marker(posix_only)
        yield test


def _replay_and_compare(request, clock, local_zone, monkeypatch, stack):
    path = request.node.path
    transcript = Player(clock, local_zone, monkeypatch, stack).replay(path.read_text("utf-8"))
    if request.config.getoption("--rewrite"):
        path.write_text(transcript, "utf-8")
    assert transcript == path.read_text("utf-8")


class Player:
    """Follows a playthrough's instructions, in the current folder."""

    def __init__(self, clock, local_zone, monkeypatch, stack):
        self._clock = clock
        self._local_zone = local_zone
        self._monkeypatch = monkeypatch
        self._stack = stack
        self._zone = "America/Chicago"
        local_zone(self._zone)
        monkeypatch.setenv("NETZERO_HOME", "home")
        monkeypatch.setenv("NO_COLOR", "1")

    def replay(self, transcript):
        """Return the transcript that its instructions give now."""
        lines, recorded = [], transcript.splitlines()
        for number, line in enumerate(recorded):
            if line.startswith("#"):
                starts_a_section = lines and lines[-1] and not lines[-1].startswith("#")
                lines += ["", line] if starts_a_section else [line]
            elif line.startswith("@ "):
                self._set_clock(*line.split()[1:])
                lines.append(line)
            elif line.startswith("$ "):
                typed = list(takewhile(lambda each: each[:1] == "<", recorded[number + 1 :]))
                words = shlex.split(line[2:].replace("$PWD", os.getcwd()))
                output = self._run(words, "".join(f"{each[2:]}\n" for each in typed))
                lines += [line, *typed, *output, ""] if output else [line, *typed]
        return "\n".join(lines).replace(os.getcwd(), "$PWD").rstrip("\n") + "\n"

    def _set_clock(self, day, time, zone=None):
        self._zone = zone or self._zone
        self._local_zone(self._zone)
        moment = datetime.fromisoformat(f"{day} {time}")
        self._clock.move_to(moment.replace(tzinfo=ZoneInfo(self._zone)))

    def _run(self, words, typed):
        match words:
            case ["netzero", *arguments, "<", path]:
                return _output_of(arguments, Path(path).read_text("utf-8"))
            case ["netzero", *arguments]:
                return _output_of(arguments, typed, tty=bool(typed))
            case ["printf", text, "|", "netzero", *arguments]:
                return _output_of(arguments, text.replace("\\n", "\n"))
            case ["printf", text, ">", path]:
                Path(path).parent.mkdir(parents=True, exist_ok=True)
                Path(path).write_text(text.replace("\\n", "\n"), "utf-8")
            case ["cat", ">", path]:
                Path(path).write_text(typed, "utf-8")
            case ["stack", player, dealer]:
                self._stack(player, dealer)
            case ["export", setting]:
                self._monkeypatch.setenv(*setting.split("=", 1))
            case ["rm", path]:
                Path(path).unlink()
            case _:
                raise ValueError(f"A playthrough cannot run {words}")
        return []


def _output_of(arguments, input, tty=False):
    is_quiet = arguments[-2:] == [">", "/dev/null"]
    outcome = netzero("", *(arguments[:-2] if is_quiet else arguments), input=input, tty=tty)
    out = [] if is_quiet else outcome.out.splitlines()
    err = [f"! {line}".rstrip() for line in outcome.err.splitlines()]
    return [*out, *err, *([f"[exit {outcome.code}]"] if outcome.code else [])]
