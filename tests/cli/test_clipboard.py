import os
import shutil
import subprocess
import time
from unittest.mock import Mock

import pyperclip
import pytest

from netzero_cli.cli import clipboard
from netzero_cli.errors import Failure
from tests.harness import PROGRAM, linux_only, needs, netzero, spawn, win


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    for variable in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(variable, raising=False)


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


def raising(error):
    return Mock(side_effect=error)


@pytest.mark.parametrize("line", ["share", "share --stats", "friends share"])
@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (pyperclip.PyperclipException(), "There is no clipboard to copy to."),
        (FileNotFoundError("no clip.exe"), "The text was not copied: 'no clip.exe'."),
        (Exception(), "The text was not copied: 'Exception'."),
    ],
)
def test_any_failure_ends_with_the_text(clock, monkeypatch, line, error, cause):
    win("2026-12-25")
    monkeypatch.setattr(pyperclip, "copy", raising(error))
    monkeypatch.setattr(shutil, "which", lambda program: program == "xclip")
    assert netzero(line, "--copy") == (
        1,
        "",
        f"Error: {cause}\n"
        "--copy needs a desktop, and over ssh or in a container there is usually none.\n"
        f"To copy it by hand, select this text:\n\n{netzero(line).out}",
    )


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_only_linux_is_told_to_install_a_program(monkeypatch, platform):
    monkeypatch.setattr(pyperclip, "copy", raising(pyperclip.PyperclipException()))
    monkeypatch.setattr(shutil, "which", lambda program: None)
    monkeypatch.setattr(clipboard, "sys", Mock(platform=platform))
    monkeypatch.setattr(clipboard, "signal", None if platform == "win32" else Mock())  # no SIGHUP
    with pytest.raises(Failure, match="There is no clipboard") as failure:
        clipboard.copy("text")
    assert ("install xclip" in str(failure.value)) == (platform == "linux")


@linux_only
@pytest.mark.parametrize("error", [pyperclip.PyperclipException(), Exception("no display")])
@pytest.mark.parametrize(
    ("desktop", "installed", "advice"),
    [
        ("DISPLAY", "wl-copy", "On X11, install xclip."),
        ("WAYLAND_DISPLAY", "xclip", "On Wayland, install wl-clipboard."),
        ("DISPLAY", "xclip", clipboard._ON_A_DESKTOP),
        ("WAYLAND_DISPLAY", "wl-copy", clipboard._ON_A_DESKTOP),
    ],
)
def test_the_program_that_this_desktop_lacks_is_named(
    monkeypatch, error, desktop, installed, advice
):
    monkeypatch.setenv(desktop, "nowhere")
    monkeypatch.setattr(pyperclip, "copy", raising(error))
    monkeypatch.setattr(shutil, "which", lambda program: program == installed)
    with pytest.raises(Failure) as failure:
        clipboard.copy("text")
    assert failure.value.advice == [advice]


def test_a_warning_is_no_failure_if_the_text_was_copied(monkeypatch):
    monkeypatch.setattr(pyperclip, "copy", lambda text: os.write(2, b"a warning"))
    monkeypatch.setattr(pyperclip, "paste", lambda: netzero("share --stats").out.rstrip())
    assert netzero("share --stats --copy", tty=True).err == "Copied to the clipboard.\n"
    monkeypatch.setattr(pyperclip, "paste", raising(Exception("no powershell")))
    assert "not copied: 'no powershell'" in netzero("share --stats --copy").err


def test_the_text_to_select_is_one_that_the_console_can_show(clock, monkeypatch):
    win("2026-12-25")
    monkeypatch.setattr(pyperclip, "copy", raising(Exception()))
    assert "\nWon with +1\n" in netzero("share --copy", encoding="cp1252").err


@pytest.fixture
def x_server(monkeypatch):
    words = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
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
    assert "install" not in failed.err


@needs("Xvfb", "xclip")
@pytest.mark.slow
def test_a_real_xclip_keeps_the_text_when_our_window_closes(x_server):
    import pty

    # As in a new tmux window: netzero leads a session, and its exit hangs up on what it started.
    assert pty.spawn([PROGRAM, "share", "--stats", "--copy"]) == 0
    time.sleep(0.2)  # for the signal to arrive
    pasted = subprocess.check_output(["xclip", "-selection", "c", "-o"], encoding="utf-8")
    assert pasted.startswith("Net Zero Stats")
