"""Ways to run netzero: in this process, as a process of its own, or in a fork."""

import io
import json
import os
import pickle
import pkgutil
import shlex
import shutil
import subprocess
import sys
import sysconfig
from datetime import date
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

import netzero_cli
from netzero_cli.app.main import run
from netzero_cli.app.root import netzero as root
from netzero_cli.coach.engine.strategies import best_game
from tests.schemas import check_json

ROOT = Path(__file__).parent.parent
SCRIPTS = sysconfig.get_path("scripts")
PROGRAM = os.path.join(SCRIPTS, "netzero")
NOON = "2026-12-25T12:00:00-06:00"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows")
root_only = pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="needs root")


def needs(*programs):
    """Skip a test unless these Unix programs are installed."""
    if os.name != "posix":  # Windows has a bash.exe that only offers to install Linux
        return posix_only
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self
        assert self.out.count("\n") == 1, self
        assert self.out.isascii(), self
        return json.loads(self.out)

    @property
    def error(self):
        """The exit code and the error code of a command that failed with --json."""
        assert (self.out, self.err.count("\n")) == ("", 1), self
        return self.code, json.loads(self.err)["error"]["code"]

    @property
    def prose(self):
        """The output, as if it had never been wrapped or aligned."""
        return " ".join(self.out.split())


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


def netzero(line, *more, input="", encoding="utf-8", tty=False):
    """Run in this process. `line` is split as by a shell; `more` are passed as they are."""
    arguments = [*shlex.split(line), *map(str, more)]
    kind = Terminal if tty else io.TextIOWrapper
    stdin, out, err = (kind(io.BytesIO(data), encoding) for data in (input.encode(), b"", b""))
    with patch.multiple(sys, stdin=stdin, stdout=out, stderr=err):
        code = run(arguments)
    out.flush()
    err.flush()
    outcome = Outcome(code, _text_of(out), _text_of(err))
    check_json(arguments, outcome.out, outcome.err)
    return outcome


def _text_of(stream):
    return stream.buffer.getvalue().decode(stream.encoding).replace(os.linesep, "\n")


def blackjack(line, *more, **settings):
    return netzero(f"blackjack {line}", *more, **settings)


def play(day, *moves, options=()):
    """Deal a day and make some moves; the last command's outcome."""
    for line in ("deal", *(f"move {move}" for move in moves)):
        outcome = netzero(line, "--date", day, *options)
        assert outcome.code == 0, outcome
    return outcome


def start(line, *more, **settings):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    words = [PROGRAM, *shlex.split(line), *map(str, more)]
    return subprocess.Popen(words, encoding="utf-8", **pipes | settings)


def finish(process):
    out, err = process.communicate(timeout=60)
    if 0 <= process.returncode < 128:  # else its lines may be cut
        check_json(process.args[1:], out, err)
    return Outcome(process.returncode, out, err)


def spawn(line, *more, **settings):
    return finish(start(line, *more, **settings))


def as_cron():
    """Return the whole environment that a job can count on under cron."""
    return {"HOME": os.environ["HOME"]}


@cache
def _import_everything():
    """Import what a child may need, as one that gives up root may be unable to read it."""
    for module in pkgutil.walk_packages(netzero_cli.__path__, "netzero_cli."):
        import_module(module.name)
    import_module("tomli_w")


def forked(prepare, line, *more):
    """Run in a child that `prepare` has changed for good; None if the child was killed."""
    _import_everything()
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            prepare()
            os.write(writer, pickle.dumps(netzero(line, *more)))
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        report = pipe.read()
    _, status = os.waitpid(child, 0)
    return None if os.WIFSIGNALED(status) else pickle.loads(report)


def become(user, group):
    os.setgroups([group])
    os.setgid(user)
    os.setuid(user)


def killed_at_call(number):
    """Return a `prepare` that sends SIGKILL just before that call to the system or to a file."""

    def count(frame, event, function):
        nonlocal number
        if event == "c_call" and "store" in frame.f_code.co_filename:
            if function.__module__ in ("posix", "fcntl") or function.__name__ in ("write", "flush"):
                number -= 1
            if number < 0:
                os.kill(os.getpid(), 9)

    return lambda: sys.setprofile(count)


def snapshot(folder):
    """Every file's contents, apart from the empty file that Windows locks."""
    files = (path for path in Path(folder).rglob("*") if path.name != ".netzero.lock")
    return {path: path.read_bytes() for path in files if path.is_file()}


def every_command(command=root, path=""):
    """Each command, with the words that name it."""
    yield path, command
    for name, child in getattr(command, "commands", {}).items():
        yield from every_command(child, f"{path} {name}")


LOSS = ("stand", "stand", "stand")  # on the days that the tests use it


@cache
def winning_moves(day):
    return best_game(day).moves


def win(day):
    play(day, *winning_moves(date.fromisoformat(day)))
