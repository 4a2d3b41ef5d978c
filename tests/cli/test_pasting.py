"""Every line that netzero offers works when it is pasted whole, note and all."""

import os
import re
import subprocess

import pytest

from tests.harness import blackjack, every_command, needs, netzero, play, windows_only

SHELLS = [
    pytest.param(["bash", "--norc"], marks=needs("bash"), id="bash"),
    pytest.param(["zsh", "-fi"], marks=needs("zsh"), id="zsh"),  # interactive, so # is no comment
    pytest.param(["fish", "--no-config"], marks=needs("fish"), id="fish"),
    pytest.param(["cmd"], marks=windows_only, id="cmd"),
]
ODD_FOLDER = "it's (50) & a; b" if os.name == "nt" else '=it\'s "100%" $vu \\\\ é! {a,b} *\\'


def paste(shell, line):
    if shell == ["cmd"]:
        return subprocess.run(line, shell=True, capture_output=True, encoding="utf-8")
    return subprocess.run(shell, input=f"{line}\n", capture_output=True, encoding="utf-8")


def offered(text, words):
    return next(line for line in text.splitlines() if line.startswith(f"  netzero {words}"))


@pytest.mark.parametrize("shell", SHELLS)
def test_a_game_can_be_pasted_from_start_to_finish(shell):
    screen = play("2026-12-25").out
    for words in ("move draw", "move swap 6C", "move stand", "share"):
        line = offered(screen, words)
        assert " # " in line
        screen = paste(shell, line).stdout
    assert "Final hand: -3 - 2nd place" in screen


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("folder", [ODD_FOLDER, "O'Brien (old)"], ids=["odd", "apostrophe"])
def test_an_odd_path_survives_the_paste(shell, folder):
    screen = play("2026-12-25", options=["--home", folder]).out
    assert "round 2 of 3" in paste(shell, offered(screen, "move draw")).stdout


def test_notes_hold_nothing_that_a_shell_reads(stack):
    stack("2 3 4", "A 9")
    lines = [f"{path} --help" for path, _ in every_command()]
    lines += [
        "",
        "rules",
        "deal",
        "hint --samples 9",
        "reveal",
        "reveal --stand",
        "blackjack leaders",
    ]
    lines += [f"blackjack {x}" for x in ("register Ada", "deal --bet 1", "insurance no", "stand")]
    shown = "".join("".join(netzero(line)[1:]) for line in lines)
    noted = re.findall(r"^(.*) # (.*)$", shown, re.MULTILINE)
    assert len(noted) > 60
    for command, note in noted:
        assert re.fullmatch(r"\w[\w +,.:-]*", note), note
        assert re.fullmatch(r" +netzero[^|&>$']*", command), command


@pytest.mark.parametrize(
    "line",
    [
        "register '#1 fan'",
        "register '#'",
        "register '#' --phone 555",
        "register -- '#'",
        "register '#' # and a note",
    ],
)
def test_a_hash_can_still_be_a_name(line):
    name = re.search("'(.*)'", line)[1]
    assert blackjack(f"--json {line}").json["player"] == name
    assert blackjack("--json --player", name, "status", "#", "a note").json["player"] == name


def test_a_note_may_follow_a_group_or_a_flag():
    assert netzero("--json # the status").json["phase"] == "not_dealt"
    assert netzero("--home '#' deal --json # start it").json["round"] == 1
    assert os.listdir() == ["#"]


@pytest.mark.parametrize(
    ("line", "as_json"),
    [
        ("friends rename Nobody -- --json", False),
        ("blackjack status --player=--json", False),
        ("blackjack --player=--json status", False),
        ("--home=--json reveal", False),
        ("blackjack status --player -- --json", False),
        ("reveal # try --json", False),
        ("nonsense -- --json", False),
        ("friends rename --json Nobody -- --json", True),
        ("--json friends rename -- Nobody Else", True),
        ("-- friends rename Nobody Else --json", True),
        ("blackjack status --player --json", True),
        ("blackjack --player --json status", True),
        ("--home --json reveal", True),
        ("blackjack status --player=Ada --json", True),
        ("--color purple deal --json", True),
        ("--nonsense deal --json", True),
        ("nonsense more --json", True),
    ],
)
def test_an_error_is_json_only_if_json_is_given_as_a_flag(line, as_json):
    assert netzero(line).err.startswith('{"schema": 1, "error"' if as_json else "Error: ")


def test_json_can_be_a_name():
    assert "Welcome, --json." in blackjack("register -- --json").out
    assert blackjack("status --player=--json --json").json["player"] == "--json"
    assert blackjack("status --player --json --json").error == (2, "usage")


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("option", ["--file=--json", "--home=--my games"])
def test_a_path_that_starts_like_an_option_survives_the_paste(shell, option):
    screen = play("2026-12-25", options=[option]).out
    assert "round 2 of 3" in paste(shell, offered(screen, "move draw")).stdout
