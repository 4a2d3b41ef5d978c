import errno
import json
import os
import signal
import subprocess
import threading
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.coach import bot as bots
from tests.coach.bots import bot
from tests.harness import finish, netzero, play, posix_only, spawn, start, windows_only

RUN = "simulate --from 2026-12-25 --days 3 --json"


def test_a_bot_gets_the_game_object_and_keeps_its_standard_error():
    echo = bot("for line in sys.stdin: sys.stderr.write(line); print('\"Stand\"')\nprint('bye')")
    run = spawn(RUN, "--bot", echo)
    standing = netzero(RUN, "--strategy", "stand").json
    assert run.json == standing | {"strategy": "bot"}
    questions = [json.loads(line) for line in run.err.splitlines()]
    assert len(questions) == 9
    assert questions[0] == play("2026-12-25", options=["--json"]).json | {
        "next_deal_at": None,
        "next_deal_unix": None,
    }


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("./no-such-bot", "cannot be started"),
        (bot("sys.exit(7)"), "2026-12-25, round 1: it exited with code 7"),
        (bot("input(); print('draw')"), "2026-12-25, round 2: it exited"),
        (bot("input(); print('fold'); input()"), "it answered 'fold'"),
        (bot("input(); print('swap 7H'); input()"), "7H is not in your hand"),
        (bot("input(); os.write(1, b'\\xff\\x1b[2J\\n'); input()"), "is not a move"),
        (bot("while True: os.write(1, b'stand\\n' * 99)"), "flooded"),
        (bot("while True: os.write(1, b'x' * 99)"), "flooded"),
    ],
    ids=["missing", "exits", "stops", "nonsense", "illegal", "binary", "floods", "endless line"],
)
def test_a_failing_bot_ends_the_run(command, words):
    run = netzero(RUN, "--bot", command)
    assert run.error == (1, "bot_failed")
    assert words in run.err


def test_with_no_thread_to_be_had_the_copies_are_ended_and_fewer_advised(monkeypatch):
    started, real_popen = [], subprocess.Popen

    def popen(*words, **settings):
        started.append(real_popen(*words, **settings))
        if len(started) == 2:
            monkeypatch.setattr(threading.Thread, "start", Mock(side_effect=RuntimeError))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", popen)
    run = netzero(RUN, "--copies", 3, "--bot", bot("time.sleep(300)"))
    assert run.error == (1, "bot_failed")
    assert "fewer --copies" in run.err
    assert [each.poll() is None for each in started] == [False, False]


def test_each_has_printed_the_games_before_a_failure():
    run = netzero(RUN, "--each", "--bot", bot("for _ in range(4): input(); print('stand')"))
    assert run.code == 1
    assert run.out.count("\n") == 1
    assert "2026-12-26, round 2" in run.err


# These bots and their children hold standard error open, so its end shows that all have gone.
HANGS = bot("os.fork(); os.write(2, b'up\\n'); time.sleep(300)")


@posix_only
def test_a_silent_bot_is_ended_with_its_children():
    run = spawn(RUN, "--timeout", 0.3, "--bot", HANGS)
    assert run.code == 1
    assert "flush" in run.err
    assert "bot_failed" in run.err


@posix_only
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGQUIT", 131)])
def test_an_interrupted_run_leaves_no_bot_behind(name, code):
    def heed_the_signal():
        signal.signal(getattr(signal, name), signal.SIG_DFL)

    run = start(RUN, "--bot", HANGS, preexec_fn=heed_the_signal, stdin=subprocess.DEVNULL)
    assert run.stderr.readline() == "up\n"
    run.send_signal(getattr(signal, name))
    stopped = finish(run)
    assert (stopped.code, stopped.err.replace("up\n", "")) == (code, "")


SAVES_SLOWLY = "for _ in sys.stdin: print('stand')\ntime.sleep(1.5); open('learned', 'w').close()"


@pytest.mark.slow
def test_a_bot_has_time_to_save_its_work():
    assert (netzero(RUN, "--bot", bot(SAVES_SLOWLY)).err, os.listdir()) == ("", ["learned"])


@pytest.mark.slow
def test_a_bot_that_outstays_the_timeout_is_ended_with_a_warning():
    stays = bot("for _ in sys.stdin: print('stand')\ntime.sleep(300)")
    run = netzero(RUN, "--timeout", 3, "--bot", stays)
    assert run.json["days"] == 3
    assert "raise --timeout" in run.err


@posix_only
@pytest.mark.slow
def test_a_bot_that_exits_while_its_child_holds_the_pipe_is_said_to_have_exited():
    run = spawn(RUN, "--bot", bot("sys.exit(7) if os.fork() else time.sleep(300)"))
    assert "exited with code 7" in run.err
    assert "flush" not in run.err


@posix_only
@pytest.mark.slow
def test_time_spent_stopped_does_not_count_against_a_bot():
    stops_netzero = bot(
        "input(); time.sleep(0.1); os.kill(os.getppid(), signal.SIGSTOP); time.sleep(2.5)\n"
        "os.kill(os.getppid(), signal.SIGCONT); time.sleep(0.2); print('stand')\n"
        "for _ in sys.stdin: print('stand')"
    )
    assert spawn(RUN, "--timeout", 2, "--bot", stops_netzero).json["days"] == 3


@windows_only
def test_a_windows_path_keeps_its_backslash(tmp_path):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots" / "b.py").write_text("import sys\nfor _ in sys.stdin: print('stand')")
    assert netzero(RUN, "--bot", r"python -u bots\b.py").json["days"] == 3


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(bots, "_GRACE_SECONDS", 0.1)


@posix_only
@pytest.mark.parametrize(
    ("script", "timeout", "words"),
    [
        ("printf sta; sleep 9", 0.3, "it gave no whole line in 0.3 s, only 'sta'."),
        ("exec >&-; sleep 9", 5, "it closed its input or output without answering."),
        ("exec 3<&0; sleep 99 <&3 & exit 7", 90, "it exited with code 7 without answering."),
        ("while read -r _; do echo stand; done; sleep 9", 0.3, "was still running 0.3 s after"),
    ],
)
def test_a_bot_that_stalls_is_told_how(impatient, script, timeout, words):
    assert words in netzero(RUN, "--timeout", timeout, "--bot", f"sh -c '{script}'").err


@pytest.mark.parametrize("answer", ['"stand"', "stand".ljust(1023)], ids=["JSON", "the longest"])
def test_an_answer_may_be_a_json_string_or_padded(answer):
    answers = bot(f"for _ in sys.stdin: os.write(1, {answer.encode()!r} + bytes([10]))")
    assert netzero(RUN, "--bot", answers).json["days"] == 3


def test_results_are_sent_only_on_request_and_are_not_to_be_answered():
    counts = (
        "for line in sys.stdin: open('n', 'a').write('.'); 'finished' in line or print('stand')"
    )
    netzero(RUN, "--results", "--bot", bot(counts))
    assert Path("n").read_text() == "." * 12
    folds = bot("input(); print('fold'); input()")
    told = [
        "do not answer" in netzero(RUN + more, "--bot", folds).err for more in ("", " --results")
    ]
    assert told == [False, True]


def test_no_day_after_a_failure_is_started_by_another_copy():
    fails = bot("for line in sys.stdin: print('fold' if '12-26' in line else 'stand')")
    run = netzero("simulate --from 2026-12-25 --days 5 --each --json --copies 2 --bot", fails)
    assert [json.loads(line)["date"] for line in run.out.splitlines()] == ["2026-12-25"]


def test_with_no_process_to_be_had_fewer_copies_are_advised(monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", Mock(side_effect=OSError(errno.EMFILE, "Too many")))
    assert "Run fewer --copies" in netzero(RUN, "--bot", "mybot").err


def test_a_command_that_cannot_be_run_gets_only_the_advice_that_fits():
    assert netzero(RUN, "--bot", "a\0b").error == (2, "usage")
    Path("mybot").touch()
    assert "in this folder" not in netzero(RUN, "--bot", "./mybot").err


def test_only_windows_keeps_a_backslash(monkeypatch):
    for platform, word in (("win32", "a\\b"), ("linux", "ab")):
        monkeypatch.setattr(bots, "sys", Mock(platform=platform))
        assert bots._split("a\\b", "--bot") == [word]


@posix_only
def test_a_bots_children_end_with_it():
    script = "(sleep 0.3; touch late) >&- & while read -r _; do echo stand; done"
    netzero(RUN, "--bot", f"sh -c '{script}'")
    time.sleep(0.5)
    assert not Path("late").exists()
