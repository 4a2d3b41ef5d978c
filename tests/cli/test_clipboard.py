import os
import subprocess

import pyperclip
import pytest

from tests.harness import PROGRAM, linux_only, needs, netzero, spawn, win


@pytest.mark.parametrize(
    "line", ["share", "share --stats", "share --review", "share --plain", "friends share"]
)
def test_what_is_copied_is_printed_too(clock, monkeypatch, line):
    win("2026-12-25")
    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    printed = netzero(line)
    assert netzero(line, "--copy") == printed
    assert copied == [printed.out.removesuffix("\n")]


def test_the_clipboard_gets_emoji_that_the_console_cannot_show(clock, monkeypatch):
    win("2026-12-25")
    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    assert netzero("share --copy", encoding="cp1252").out.isascii()
    assert "🏆" in copied[0]


@linux_only
def test_with_no_clipboard_it_names_what_to_install():
    failed = spawn("share --stats --copy", env={"HOME": os.environ["HOME"], "PATH": ""})
    assert (failed.code, failed.out) == (1, "")
    assert "install xclip" in failed.err


@pytest.fixture
def x_server(monkeypatch):
    words = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield server
        server.terminate()


@needs("Xvfb", "xclip")
@pytest.mark.slow
def test_a_real_xclip_keeps_the_emoji_and_does_not_hold_a_pipe_open(x_server):
    line = ["sh", "-c", '"$0" share --stats --copy 2>&1 | cat', PROGRAM]
    printed = subprocess.check_output(line, encoding="utf-8", timeout=30)
    pasted = subprocess.check_output(["xclip", "-selection", "c", "-o"], encoding="utf-8")
    assert "🔥" in pasted
    assert printed == pasted + "\n"

    x_server.terminate()
    x_server.wait()
    failed = spawn("share --stats --copy")
    assert (failed.code, failed.out) == (1, "")
    assert "open display" in failed.err
