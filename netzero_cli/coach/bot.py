"""An outside program as a strategy: a line of JSON goes in, a move comes out."""

import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

from netzero_cli.daily import json_output
from netzero_cli.daily.rules.moves import Move, parse_move
from netzero_cli.daily.rules.view import View, require_legal
from netzero_cli.errors import BotFailed, IllegalMove, UsageError, quoted
from netzero_cli.render.json_output import encode

_LONGEST_REPLY = 1024
_GRACE_SECONDS = 1.0


class Bot:
    """A running bot. Call it with a view to get its move. Leaving its `with` block ends it."""

    def __init__(self, command: str, timeout: float) -> None:
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise UsageError(f"--bot cannot be split into words: {error}.") from None
        if not words or "\0" in command:
            raise UsageError("--bot needs a command, as in --bot 'python mybot.py'.")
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
                "It is run without a shell: name a program, as in --bot 'python mybot.py'.",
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
            if error_type is None:
                self._exit_code()  # time to finish its own work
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
        try:
            reply = self._replies.get(timeout=self._timeout).decode(errors="replace")
        except Empty:
            so_far = f", only {quoted(self._heard.decode(errors='replace'))}" if self._heard else ""
            raise BotFailed(
                f"{failed} it gave no whole line in {self._timeout:g} s{so_far}.",
                "End each move with a newline and flush it (Python: flush=True; jq: --unbuffered).",
                "If it needs longer, raise --timeout.",
            ) from None
        line, _, surplus = reply.partition("\n")
        advice = "Answer each line of input with one line: a `move` from its `legal_moves`."
        if not reply:
            code = self._exit_code()
            ending = "closed its input or output" if code is None else f"exited with code {code}"
            raise BotFailed(f"{failed} it {ending} without answering.", advice)
        if surplus or len(reply) > _LONGEST_REPLY:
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
                while b"\n" not in self._heard and len(self._heard) <= _LONGEST_REPLY:
                    if not (chunk := from_bot.read(_LONGEST_REPLY)):
                        break
                    self._heard += chunk
                reply, self._heard = self._heard, b""
                self._replies.put(reply)
            to_bot.close()
            while from_bot.read(_LONGEST_REPLY):  # a parting word must not meet a broken pipe
                pass

    def _exit_code(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        return self._process.returncode


def _unquoted(line: str) -> str:
    with suppress(ValueError):
        if line.startswith('"'):
            return str(json.loads(line))
    return line
