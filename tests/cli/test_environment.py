"""Odd terminals, encodings, pipes and variables."""

import errno
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import click
import pytest

from netzero_cli.cli import prompt, terminal
from netzero_cli.render.screen import width_of
from netzero_cli.store.home import default_home
from tests.harness import (
    PROGRAM,
    every_command,
    linux_only,
    netzero,
    play,
    posix_only,
    spawn,
    start,
    windows_only,
)

SHIFT_DAY = "--date 1970-01-01"
EVERY_SCREEN = [
    f"{SHIFT_DAY}",
    *(f"{words} {SHIFT_DAY}" for words in ("deal", "move draw", "move draw", "hint --samples 20")),
    *(f"{words} {SHIFT_DAY}" for words in ("move draw", "reveal", "review --samples 20", "share")),
    *("stats", "share --stats", "rules", "simulate --strategy greedy --days 3"),
    *(f"blackjack {words}" for words in ("register Ada", "deal --bet 5", "hint", "hit", "hit")),
    *(f"blackjack {words}" for words in ("stand", "leaders", "players", "leave")),
]


def every_screen(stack, *options, **settings):
    stack("2 3 4 5", "2 2 3 3 4 4")
    outcomes = [netzero(line, *options, **settings) for line in EVERY_SCREEN]
    assert {outcome.code for outcome in outcomes} == {0}
    return "".join(outcome.out for outcome in outcomes)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_poor_encoding_gets_readable_ascii(stack, encoding):
    text = every_screen(stack, encoding=encoding)
    text += "".join(netzero(path, "--help", encoding=encoding).out for path, _ in every_command())
    assert text.isascii()
    assert "\\" not in text
    assert "|  7S |" in text
    assert netzero("blackjack register 李", encoding=encoding).code == 0


def test_pythonioencoding_is_what_decides():
    play("2026-12-25", "draw", "swap 6C", "stand")
    shared = spawn("share --date 2026-12-25", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert shared.out.splitlines()[2] == "Final hand: -3 - 2nd place"


def test_plain_is_words_alone(stack, monkeypatch):
    monkeypatch.setenv("NETZERO_PLAIN", "1")
    text = every_screen(stack, tty=True)
    assert text.isascii()
    assert not any(drawing in text for drawing in ("|", "---", "===", "##", "\x1b"))
    for words in ("Your hand: 7S (+7), 4D (-4). Total: +3.", "Face up: 6H (-6)", "SHIFT!"):
        assert words in text


@pytest.mark.parametrize("columns", [30, 45, 60, 80])
def test_text_fits_the_terminal(stack, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    for line in every_screen(stack, "--color=always").splitlines():
        to_paste = line.lstrip().startswith(("netzero ", "🃏", "🏆")) and "#" not in line
        assert width_of(line) <= columns or to_paste, line


@pytest.mark.parametrize(
    ("tty", "variables", "options", "coloured"),
    [
        (True, {}, "", True),
        (False, {}, "", False),
        (True, {"NO_COLOR": "1"}, "", False),
        (True, {"NO_COLOR": ""}, "", True),
        (True, {"TERM": "dumb"}, "", False),
        (False, {"FORCE_COLOR": "1"}, "", True),
        (False, {"FORCE_COLOR": "1", "NO_COLOR": "1"}, "", False),
        (False, {"NO_COLOR": "1"}, "--color always", True),
        (True, {"FORCE_COLOR": "1"}, "--color never", False),
        (True, {}, "--color always --json", False),
    ],
)
def test_colour(monkeypatch, tty, variables, options, coloured):
    monkeypatch.setattr(terminal, "_enable_escape_codes", lambda: True)  # it is no real console
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert ("\x1b[" in netzero(f"deal {options}", tty=tty).out) is coloured


@pytest.mark.parametrize(("path", "command"), list(every_command()), ids=str)
def test_help_leads_with_examples(path, command):
    lines = netzero(path, "--help").out.splitlines()
    assert lines[2] == "Examples:"
    assert any(f"netzero{path}" in example for example in command.examples)
    assert max(map(len, lines)) <= 80
    assert not command.summary.endswith("...")
    assert all(p.help or p.hidden for p in command.params if isinstance(p, click.Option))


def test_the_main_help_fits_one_screen_with_the_daily_six_first():
    lines = netzero("--help").out.splitlines()
    first = lines.index("Every day:") + 1
    names = [line.split()[0] for line in lines[first : first + 6]]
    assert names == ["deal", "move", "status", "reveal", "stats", "share"]
    assert len(lines) <= 23


@posix_only
def test_no_environment_at_all():
    assert spawn("remind --check --date 9999-12-31", env={}) == (0, "", "")


@linux_only
@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"HOME": "/h", "XDG_DATA_HOME": "/data"}, "/data/netzero"),
        ({"HOME": "/h", "XDG_DATA_HOME": ""}, "/h/.local/share/netzero"),
        ({"HOME": "/h", "XDG_DATA_HOME": "relative"}, "/h/.local/share/netzero"),
        ({"HOME": ""}, "/account/.local/share/netzero"),
    ],
)
def test_the_default_home(monkeypatch, variables, expected):
    monkeypatch.setattr("pwd.getpwuid", lambda uid: type("Entry", (), {"pw_dir": "/account"}))
    monkeypatch.setattr(os, "environ", variables)
    assert default_home() == expected


def test_no_system_zone_database():
    status = spawn("status --json", env=os.environ | {"PYTHONTZPATH": ""}).json
    assert status["next_deal_at"][10:] in ("T00:00:00-05:00", "T00:00:00-06:00")


def test_python_dash_m():
    done = subprocess.run([sys.executable, "-m", "netzero_cli", "deal"], capture_output=True)
    assert b"netzero move draw" in done.stdout


@pytest.mark.parametrize(
    "line",
    [
        "deal",
        "--help",
        "man",
        "history --csv",
        "blackjack",
        "simulate --strategy stand --days 9000 --each",
    ],
)
def test_a_closed_pipe_is_silent(line):
    reader, writer = os.pipe()
    os.close(reader)
    assert spawn(line, stdout=writer) == (141, None, "")
    os.close(writer)


def test_a_pipe_that_closes_at_the_prompt_is_silent():
    game = start("play", stdin=subprocess.PIPE)
    while game.stdout.read(1) != "?" or game.stdout.read(4) != " for":
        assert game.poll() is None
    game.stdout.close()
    game.stdin.write("d\n")
    game.stdin.close()
    assert (game.wait(60), game.stderr.read()) == (141, "")
    game.stderr.close()


def test_so_is_one_that_closes_just_before_the_question(monkeypatch):
    monkeypatch.setattr(prompt, "print", Mock(side_effect=BrokenPipeError), raising=False)
    assert netzero("play")[::2] == (141, "")


@pytest.mark.parametrize(
    ("platform", "number", "code"),
    [("win32", errno.EINVAL, 141), ("win32", errno.EIO, 1), ("linux", errno.EINVAL, 1)],
)
def test_only_windows_says_einval_for_a_closed_pipe(monkeypatch, platform, number, code):
    system = Mock(platform=platform, stderr=sys.stderr)
    system.stdout.write.side_effect = OSError(number, "It failed")
    monkeypatch.setattr(terminal, "sys", system)
    monkeypatch.setattr(terminal, "abandon_output", Mock())
    assert netzero("--version").code == code


NO_FILE_SYSTEM = "The volume does not contain a recognized file system"


@pytest.fixture
def odd_drive(monkeypatch):
    """Fail to resolve any path in `drive`, as Windows does on a drive of rclone's."""

    def realpath(path, **settings):
        if "drive" in Path(path).parts:
            raise OSError(errno.EINVAL, NO_FILE_SYSTEM, path)
        return real(path, **settings)

    real = os.path.realpath
    play("2026-12-25", options=["--home", "drive"])
    monkeypatch.setattr(os.path, "realpath", realpath)


def test_einval_from_a_drive_is_no_closed_pipe(odd_drive):
    assert netzero("import drive") == (
        1,
        "",
        f"Error: Cannot use drive: {NO_FILE_SYSTEM}.\n"
        "Nothing was changed.\n"
        "Check the path and its disk, then try again.\n",
    )


def test_an_error_that_no_command_explains_names_its_path_too(monkeypatch):
    failure = OSError(errno.EINVAL, NO_FILE_SYSTEM, "drive")
    monkeypatch.setattr("netzero_cli.store.home.would_be_hidden", Mock(side_effect=failure))
    assert netzero("deal") == (
        1,
        "",
        f"Error: Input or output failed for drive: {NO_FILE_SYSTEM}.\n"
        "Check the terminal, pipe or disk that it was using, then try again.\n",
    )


@posix_only
def test_closed_streams_do_not_stop_a_move():
    script = '"$0" deal --date 2026-12-25 <&- >&- 2>&- && "$0" move draw --date 2026-12-25 >&-'
    assert subprocess.run(["sh", "-c", script, PROGRAM]).returncode == 0
    assert netzero("status --date 2026-12-25 --json").json["round"] == 2


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_move_stays_saved_if_printing_it_fails():
    play("2026-12-25")
    with open("/dev/full", "w") as full:
        failed = spawn("move draw --date 2026-12-25 --json", stdout=full)
    assert failed._replace(out="").error == (1, "io_error")
    assert netzero("status --date 2026-12-25 --json").json["round"] == 2


def test_a_stray_system_error_does_not_claim_that_a_move_was_saved(monkeypatch):
    def fail(question):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr("netzero_cli.daily.interactive.ask", fail)
    failed = netzero("play")
    assert failed.code == 1
    assert "Input/output error" in failed.err
    assert "saved" not in failed.err


@windows_only
@pytest.mark.parametrize("can_be_switched_on", [True, False])
def test_the_windows_console_is_asked_to_obey_escape_codes(monkeypatch, can_be_switched_on):
    kernel = Mock(**{"GetStdHandle.return_value": 7})
    kernel.SetConsoleMode.return_value = can_be_switched_on
    monkeypatch.setattr("ctypes.WinDLL", lambda name: kernel)
    assert ("\x1b[" in netzero("deal", tty=True).out) is can_be_switched_on
    assert kernel.SetConsoleMode.call_args.args[1] & 0x4
