"""An outside program as a strategy: a line of JSON goes in, a move comes out."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat
from math import ceil
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

from netzero_cli.cli import terminal
from netzero_cli.daily import json_output
from netzero_cli.daily.rules.moves import Move, parse_move
from netzero_cli.daily.rules.view import View, require_legal
from netzero_cli.errors import BotFailed, IllegalMove, UsageError, quoted
from netzero_cli.render.json_output import encode

_MAX_REPLY_BYTES = 1024
_GRACE_SECONDS = 1.0
_SLICE_SECONDS = 0.05
_EXAMPLE = '--bot "python mybot.py"'


class Bot:
    """A running bot. Call it with a view to get its move. Leaving its `with` block ends it."""

    def __init__(self, command: str, timeout: float) -> None:
        words = _split(command)
        try:
            # In a session of its own, whatever the bot starts can be ended along with it.
            self._process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            raise BotFailed(
                f"The bot {quoted(words[0], 200)} cannot be started: {error.strerror}.",
                f"It is run without a shell: name a program, as in {_EXAMPLE}.",
            ) from None
        self._timeout = timeout
        self._heard = b""  # of the reply under way
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        # Either pipe can block for good, so both are left to a thread that we need not wait for.
        Thread(target=self._relay, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *details: object) -> None:
        try:
            self._questions.put(b"")
            if error_type is None and self._exit_code(self._timeout) is None:
                terminal.warn(
                    f"The bot was still running {self._timeout:g} s after its last game, so it "
                    "was ended. If it needs longer to finish, raise --timeout."
                )
        finally:
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()

    def __call__(self, view: View) -> Move:
        failed = f"The bot failed on {view.date}, round {view.round}:"
        question = encode(json_output.game(view.date, view, next_deal=None))
        self._questions.put(f"{question}\n".encode())
        reply = self._wait_for_reply()
        if reply is None:
            so_far = f", only {quoted(self._heard.decode(errors='replace'))}" if self._heard else ""
            raise BotFailed(
                f"{failed} it gave no whole line in {self._timeout:g} s{so_far}.",
                "End each move with a newline and flush it (Python: flush=True; jq: --unbuffered).",
                "If it needs longer, raise --timeout.",
            )
        line, _, surplus = reply.replace("\r\n", "\n").partition("\n")
        advice = "Answer each line of input with one line: a `move` from its `legal_moves`."
        if not reply:
            code = self._exit_code(_GRACE_SECONDS)
            ending = "closed its input or output" if code is None else f"exited with code {code}"
            raise BotFailed(f"{failed} it {ending} without answering.", advice)
        if surplus or len(reply) > _MAX_REPLY_BYTES:
            raise BotFailed(
                f"{failed} it flooded its output, where one move was due: {quoted(reply)}.", advice
            )
        try:
            move = parse_move(_unquoted(line.strip()))
            require_legal(move, view.date, view.hand, view.moves)
        except (UsageError, IllegalMove) as error:
            raise BotFailed(f"{failed} it answered {quoted(line)}.", str(error), advice) from None
        return move

    def _relay(self) -> None:
        to_bot, from_bot = self._process.stdin, self._process.stdout
        assert to_bot is not None
        assert from_bot is not None
        with to_bot, from_bot:
            for question in iter(self._questions.get, b""):
                with suppress(OSError):  # it has exited, perhaps after a last word
                    to_bot.write(question)
                while b"\n" not in self._heard and len(self._heard) <= _MAX_REPLY_BYTES:
                    if not (chunk := from_bot.read(_MAX_REPLY_BYTES)):
                        break
                    self._heard += chunk
                reply, self._heard = self._heard, b""
                self._replies.put(reply)
            to_bot.close()
            while from_bot.read(_MAX_REPLY_BYTES):  # a parting word must not meet a broken pipe
                pass

    def _wait_for_reply(self) -> str | None:
        """The bot's line; "" if it has gone, and None if it is only silent."""
        since_exit = 0.0
        for seconds in _slices(self._timeout):
            with suppress(Empty):
                return self._replies.get(timeout=seconds).decode(errors="replace")
            # A child of the bot may hold the pipe open, so its end is not the only sign.
            since_exit += seconds if self._process.poll() is not None else 0
            if since_exit >= _GRACE_SECONDS:
                break
        return "" if since_exit else None

    def _exit_code(self, timeout: float) -> int | None:
        """Wait for the bot to exit. None if it is still running."""
        for seconds in _slices(timeout):
            with suppress(subprocess.TimeoutExpired):
                return self._process.wait(seconds)
        return None


def _slices(seconds: float) -> Iterator[float]:
    """Split a wait into short ones, so that time spent stopped by Ctrl-Z uses up only one."""
    count = ceil(seconds / _SLICE_SECONDS)
    return repeat(seconds / count, count)


def _split(command: str) -> list[str]:
    """Split a command into words as a shell would. On Windows a backslash is part of a path."""
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":
        reader.escape = ""
    try:
        words = list(reader)
    except ValueError as error:
        raise UsageError(f"--bot cannot be split into words: {error}.") from None
    if not words or "\0" in command:
        raise UsageError(f"--bot needs a command, as in {_EXAMPLE}.")
    return words


def _unquoted(line: str) -> str:
    with suppress(ValueError):
        if line.startswith('"'):
            return str(json.loads(line))
    return line
