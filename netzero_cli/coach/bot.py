"""An outside program as a strategy: a line of JSON goes in, a move comes out."""

import errno
import json
import os
import shlex
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from datetime import date
from itertools import repeat
from math import ceil
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Self

from netzero_cli.cli import terminal
from netzero_cli.coach.engine.strategies import STRATEGIES
from netzero_cli.daily import json_output
from netzero_cli.daily.rules.moves import Move, parse_move
from netzero_cli.daily.rules.table import Table, deal
from netzero_cli.daily.rules.view import ROUNDS, View, require_legal
from netzero_cli.errors import BotFailed, IllegalMove, UsageError, quoted
from netzero_cli.render.json_output import encode
from netzero_cli.render.words import listed

_MAX_REPLY_BYTES = 1024
_GRACE_SECONDS = 1.0
_SLICE_SECONDS = 0.05
_EXAMPLE = '"python mybot.py"'
_ONE_LINE = "Answer each line of input with one line: a `move` from its `legal_moves`."
_NO_LAST_ANSWER = "Answer each line of input once, and exit without answering when the input ends."
_DO_NOT_ANSWER = "With --results, do not answer a line whose `phase` is finished."
_USE_FEWER = "Run fewer --copies, or raise the limits on memory, processes and open files."
_EXHAUSTED = (errno.ENOMEM, errno.EAGAIN, errno.EMFILE, errno.ENFILE)


class Bot:
    """One or more running copies of a bot. Leaving its `with` block ends them.

    `option` is the flag that named it. With `send_results` it is also sent each finished game.
    """

    def __init__(
        self, command: str, option: str, *, copies: int, timeout: float, send_results: bool
    ) -> None:
        words = _split(command, option)
        self._timeout = timeout
        self._send_results = send_results
        self._who = "The rival" if option == "--against" else "The bot"
        with ExitStack() as stack:
            self._copies = [
                stack.enter_context(closing(_Process(words, self._who, timeout)))
                for _ in range(copies)
            ]
            self._end_all = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *details: object) -> None:
        with self._end_all:
            for copy in self._copies:
                copy.close_input()
            time_left = _slices(self._timeout)
            if error_type is None and any(c.exit_code(time_left) is None for c in self._copies):
                terminal.warn(
                    f"{self._who} was still running {self._timeout:g} s after its last game, so it "
                    "was ended. If it needs longer to finish, raise --timeout."
                )
            for copy in self._copies if error_type is None else ():
                copy.require_no_more_answers()

    def choose(self, view: View) -> Move:
        """Ask for one move."""
        self._copies[0].send(view)
        return self._copies[0].answer(view)

    def play(self, dates: Iterator[date]) -> Iterator[View]:
        """Play each date to its end, in order. The copies think about different days at once.

        If a copy fails, the earlier days are finished first, as they would be by a single copy.
        """
        games: deque[tuple[_Process, Table]] = deque()
        failure = None

        def ask(copy: _Process, table: Table) -> None:
            copy.send(table.view())
            games.append((copy, table))

        for copy, day in zip(self._copies, dates, strict=False):
            ask(copy, deal(day))
        while games:
            copy, table = games.popleft()
            try:
                table = table.play(copy.answer(table.view()))
            except BotFailed as error:
                failure = error.advise(_DO_NOT_ANSWER) if self._send_results else error
                games = deque(game for game in games if game[1].date < table.date)
                continue
            if len(table.moves) < ROUNDS:
                ask(copy, table)
                continue
            finished = table.view()
            if self._send_results:
                copy.send(finished)
            if failure is None and (next_day := next(dates, None)):
                ask(copy, deal(next_day))
            yield finished
        if failure:
            raise failure


class _Process:
    """One copy of a bot."""

    def __init__(self, words: list[str], who: str, timeout: float) -> None:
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
            cause = f"{who} {quoted(words[0], 200)} cannot be started: {error.strerror}."
            advice = [_USE_FEWER] if error.errno in _EXHAUSTED else _how_to_start(words[0])
            raise BotFailed(cause, *advice) from None
        self._who = who
        self._timeout = timeout
        self._heard = b""  # of the reply under way
        # Each line, and whether it is to be answered. None closes the bot's input.
        self._to_send: SimpleQueue[tuple[bytes, bool] | None] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._unasked = False  # whether it is known to have written before it was asked
        # Either pipe can block for good, so both are left to a thread that we need not wait for.
        self._thread = Thread(target=self._relay, daemon=True)
        try:
            self._thread.start()
        except RuntimeError:
            with self._process:  # which closes its pipes
                self.close()
            cause = f"{who} cannot be started: there is no memory or thread left for it."
            raise BotFailed(cause, _USE_FEWER) from None

    def close_input(self) -> None:
        self._to_send.put(None)

    def close(self) -> None:
        self.close_input()
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()

    def send(self, view: View) -> None:
        line = encode(json_output.game(view.date, view, next_deal=None))
        self._to_send.put((f"{line}\n".encode(), view.result is None))

    def answer(self, view: View) -> Move:
        """Wait for the move in the position that was sent."""
        failed = f"{self._who} failed on {view.date}, round {view.round}:"
        reply = self._wait_for_reply()
        if reply is None:
            so_far = f", only {quoted(self._heard.decode(errors='replace'))}" if self._heard else ""
            raise BotFailed(
                f"{failed} it gave no whole line in {self._timeout:g} s{so_far}.",
                "End each move with a newline and flush it (Python: flush=True; jq: --unbuffered).",
                "Run mawk with -W interactive. If the bot needs longer, raise --timeout.",
            )
        line, _, surplus = reply.replace("\r\n", "\n").partition("\n")
        if not reply:
            code = self.exit_code(_slices(_GRACE_SECONDS))
            ending = "closed its input or output" if code is None else f"exited with code {code}"
            raise BotFailed(f"{failed} it {ending} without answering.", _ONE_LINE)
        if surplus or len(reply) > _MAX_REPLY_BYTES:
            raise BotFailed(
                f"{failed} it flooded its output, where one move was due: {quoted(reply)}.",
                _ONE_LINE,
            )
        if self._unasked:
            raise BotFailed(f"{failed} it wrote {quoted(line)} before it was asked.", _ONE_LINE)
        try:
            move = parse_move(_unquoted(line.strip()))
            require_legal(move, view.date, view.hand, view.moves)
        except (UsageError, IllegalMove) as error:
            raise BotFailed(
                f"{failed} it answered {quoted(line)}.", str(error), _ONE_LINE
            ) from None
        return move

    def require_no_more_answers(self) -> None:
        """Fail if a move is among the last words of a bot whose input is closed."""
        self._thread.join(_GRACE_SECONDS)
        for line in self._heard.decode(errors="replace").splitlines():
            with suppress(UsageError):
                move = parse_move(_unquoted(line.strip()))
                cause = f"{self._who} wrote one more answer, '{move}', as its input ended."
                raise BotFailed(cause, _NO_LAST_ANSWER)

    def _relay(self) -> None:
        to_bot, from_bot = self._process.stdin, self._process.stdout
        assert to_bot is not None
        assert from_bot is not None
        with to_bot, from_bot:
            has_answered, sent = False, 0  # and the bytes sent since then
            for line, wants_answer in iter(self._to_send.get, None):
                self._unasked |= has_answered and _bytes_waiting(from_bot) > 0
                sent += len(line)
                with suppress(OSError):  # it has exited, perhaps after a last word
                    to_bot.write(line)
                if not wants_answer:
                    continue
                while b"\n" not in self._heard and len(self._heard) <= _MAX_REPLY_BYTES:
                    if not (chunk := from_bot.read(_MAX_REPLY_BYTES)):
                        break
                    self._heard += chunk
                # It had read every earlier line, but none of these, so this is no answer to them.
                self._unasked |= has_answered and _bytes_waiting(to_bot) == sent
                reply, self._heard, has_answered, sent = self._heard, b"", True, 0
                self._replies.put(reply)
            to_bot.close()
            while chunk := from_bot.read(_MAX_REPLY_BYTES):  # or it would meet a broken pipe
                self._heard = (self._heard + chunk)[:_MAX_REPLY_BYTES]

    def _wait_for_reply(self) -> str | None:
        """Wait for the bot's line. Return "" if it has gone, and None if it is only silent."""
        since_exit = 0.0
        for seconds in _slices(self._timeout):
            with suppress(Empty):
                return self._replies.get(timeout=seconds).decode(errors="replace")
            # A child of the bot may hold the pipe open, so its end is not the only sign.
            since_exit += seconds if self._process.poll() is not None else 0
            if since_exit >= _GRACE_SECONDS:
                break
        return "" if since_exit else None

    def exit_code(self, time_left: Iterator[float]) -> int | None:
        """Return the bot's exit code, or None if it is still running when the time is up.

        `time_left` yields the seconds to wait, a few at a time. Several copies may share it.
        """
        for seconds in time_left:
            with suppress(subprocess.TimeoutExpired):
                return self._process.wait(seconds)
        return self._process.poll()


def _bytes_waiting(pipe: IO[bytes]) -> int:
    """Return how much is unread in a pipe, or 0 if the system does not say."""
    if sys.platform != "win32":
        import fcntl
        import termios

        with suppress(OSError):
            return int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder)
    return 0


def _slices(seconds: float) -> Iterator[float]:
    """Split a wait into short ones, so that time spent stopped by Ctrl-Z uses up only one."""
    count = ceil(seconds / _SLICE_SECONDS)
    return repeat(seconds / count, count)


def _split(command: str, option: str) -> list[str]:
    """Split a command into words as a shell would. On Windows a backslash is part of a path."""
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":
        reader.escape = ""
    try:
        words = list(reader)
    except ValueError as error:
        raise UsageError(f"{option} cannot be split into words: {error}.") from None
    if not words or "\0" in command:
        raise UsageError(f"{option} needs a command, as in {option} {_EXAMPLE}.")
    return list(map(os.path.expanduser, words))


def _how_to_start(program: str) -> list[str]:
    advice = [f"It is run without a shell: name a program, as in {_EXAMPLE}."]
    if not os.path.dirname(program) and os.path.isfile(program):
        advice.append(f"To run the file in this folder, write {os.path.join(os.curdir, program)}")
    elif program.isalpha():
        advice.append(f"The built-in strategies are {listed(STRATEGIES)}.")
    return advice


def _unquoted(line: str) -> str:
    with suppress(ValueError):
        if line.startswith('"'):
            return str(json.loads(line))
    return line
