import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.cli import notify
from tests.harness import as_cron, linux_only, needs, netzero, play, posix_only, spawn, windows_only

pytestmark = pytest.mark.usefixtures("no_desktop")


@pytest.fixture
def no_desktop(monkeypatch, tmp_path):
    """No test may reach the real desktop."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))


@pytest.fixture
def desktop(monkeypatch):
    """Start a real session bus. Yield a function that runs a cron line and returns its notices."""
    from jeepney import MessageType, new_method_return
    from jeepney.bus_messages import message_bus
    from jeepney.io.blocking import open_dbus_connection

    def shown_by(crontab_line):
        command = crontab_line.split(" ", 5)[5]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        cron = subprocess.Popen(["/bin/sh", "-c", command], env=as_cron(), cwd="/", **pipes)
        while True:
            call = listener.receive(timeout=30)
            if call.header.message_type == MessageType.method_call:
                if call.body:  # Notify; the question before it has no arguments
                    break
                listener.send(new_method_return(call, "ssss", ("test", "test", "1", "1.2")))
        listener.send(new_method_return(call, "u", (1,)))
        printed = cron.communicate(timeout=30)[0]
        assert bool(printed) == bool(cron.returncode)
        return *call.body[3:5], cron.returncode

    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        words = ["dbus-daemon", "--session", f"--address=unix:path={folder}/bus", "--print-address"]
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as bus:
            try:
                with open_dbus_connection(bus.stdout.readline().strip()) as listener:
                    listener.send_and_get_reply(
                        message_bus.RequestName("org.freedesktop.Notifications")
                    )
                    yield shown_by
            finally:
                bus.kill()


@linux_only
@needs("dbus-daemon", "notify-send")
def test_the_crontab_line_notifies_with_no_environment(desktop):
    Path("déjà <b> \\n").mkdir()
    line = spawn("remind --cron 19:30 --notify --home", "déjà <b> \\n")
    assert line.err == ""
    title, text, code = desktop(line.out)
    assert (title, code) == ("Net Zero", 0)
    assert re.fullmatch(r"Net Zero \S+ is waiting, [\w ]+ left\.", text)

    today = Path("déjà <b> \\n", "games", f"{text.split()[2]}.toml")
    today.parent.mkdir(parents=True)
    today.write_text("damaged")
    title, text, code = desktop(line.out)
    assert (title, code) == ("Net Zero failed", 1)
    assert "/déjà &lt;b&gt; \\n/games/" in text


@linux_only
@pytest.mark.parametrize(
    ("address", "warns"),
    [("unix:path={}/bus,guid=1", False), ("unix:abstract=/tmp/dbus-x", True), ("", False)],
)
def test_a_line_that_would_miss_this_shells_bus_says_so(monkeypatch, tmp_path, address, warns):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address.format(tmp_path))
    line = netzero("remind --cron 19:30 --notify")
    assert line.out.count("\n") == 1
    assert ("session bus" in line.err) == warns


@linux_only
def test_the_usual_bus_needs_no_variable(monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", f"/run/user/{os.getuid()}")
    assert "XDG_RUNTIME_DIR" not in netzero("remind --cron 19:30 --notify").out
    monkeypatch.delenv("XDG_RUNTIME_DIR")
    monkeypatch.setattr(os.path, "exists", lambda path: True)
    address = notify._missing_variables(os.environ)["DBUS_SESSION_BUS_ADDRESS"]
    assert address == f"unix:path=/run/user/{os.getuid()}/bus"


@pytest.mark.skipif(sys.platform == "darwin", reason="it would show a notification")
@pytest.mark.parametrize("installed", [True, False])
def test_with_no_desktop_the_line_is_printed_with_the_reason(monkeypatch, clock, installed):
    if not installed:
        monkeypatch.setattr(shutil, "which", lambda *args, **settings: None)
    reminder = netzero("remind --notify")
    assert (reminder.code, reminder.out) == (0, netzero("remind").out)
    assert reminder.err.startswith("No notification was shown: ")


def test_macos_gets_the_text_as_an_argument_and_only_when_the_game_is_due(monkeypatch, clock):
    run = Mock(return_value=Mock(returncode=0))
    monkeypatch.setattr(notify, "sys", Mock(platform="darwin"))
    monkeypatch.setattr(subprocess, "run", run)
    assert netzero("remind --notify") == (0, "", "")
    play("today", "stand", "stand", "stand")
    assert (netzero("remind --notify"), run.call_count) == ((0, "", ""), 1)
    Path("x & do shell script").touch()
    assert netzero("remind --notify --home", "x & do shell script").code == 1
    program, *script, title, text = run.call_args.args[0]
    assert program.endswith("osascript")
    assert title == "Net Zero failed"
    assert "do shell script" in text
    assert "do shell script" not in " ".join(script)


@posix_only
def test_plain_cron_says_what_it_needs():
    line = netzero("remind --cron 19:30")
    assert line.out.count("\n") == 1
    assert "mail" in line.err
    assert "asleep" in line.err


@windows_only
@pytest.mark.parametrize("flag", ["--cron", "--install"])
def test_windows_is_told_what_to_use_in_place_of_cron(flag):
    assert netzero("remind --uninstall --json").json["removed"] is False
    refusal = netzero("remind", flag, "19:30")
    assert "AC power" in refusal.err
    assert "as soon as possible after a scheduled start is missed" in refusal.err
    assert netzero("remind --status --json").json["jobs"] == []
    assert refusal.code == 2
    assert refusal.out == ""
    assert "Task Scheduler" in refusal.err
