"""A run that a scheduler starts: waiting for the desktop, and the record that it leaves."""

import os
import shutil
import subprocess
from datetime import timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.schedule import announce, desktop, runs
from netzero_cli.schedule.programs import of_each_process
from netzero_cli.schedule.task import REMINDER, Task
from tests.harness import LOSS, ROOT, blackjack, linux_only, netzero, play, posix_only

pytestmark = posix_only

JOB = "remind --notify --started-by systemd"


@pytest.fixture
def events(machine, clock, monkeypatch, home):
    """Before the desktop is up. Map a number of seconds to what happens after that wait."""
    machine.has("systemd")
    machine.desktop(daemon=False)
    home.mkdir()
    planned, start = {}, clock()

    def sleep(seconds):
        clock.tick(timedelta(seconds=seconds))
        planned.pop((clock() - start).seconds, lambda: None)()

    monkeypatch.setattr(announce, "time", Mock(sleep=Mock(side_effect=sleep)))
    return planned


def waited():
    return sum(call.args[0] for call in announce.time.sleep.call_args_list)


def record(home):
    return runs.read(Task(REMINDER, str(home)))


@pytest.mark.parametrize(
    "comes_up",
    [
        lambda machine: machine.desktop(daemon=False, variables="DISPLAY=:0\n"),
        lambda machine: machine.desktop(daemon=False, variables="WAYLAND_DISPLAY=wayland-1\n"),
        lambda machine: machine.desktop(daemon=True),
        lambda machine: machine.processes["environ"].append([b"TERM=xterm", b"DISPLAY=:0"]),
    ],
)
def test_a_missed_reminder_comes_once_when_the_desktop_does(machine, events, home, comes_up):
    events[120] = lambda: comes_up(machine)
    assert netzero(JOB) == (0, "", "")
    assert len(machine.calls("notify-send")) == 1
    assert machine.calls("shown") == ["Net Zero 2026-12-25 is waiting, 11 h 58 min left."]
    assert (waited(), record(home).shown, record(home).problem) == (120, True, None)


@pytest.mark.parametrize(
    ("of_systemd", "of_a_process", "is_up", "pauses"),
    [
        ("", b"TERM=xterm", False, 0),
        ("DISPLAY=\n", b"OLD_DISPLAY=:0", False, 0),
        ("DISPLAY=:0\n", b"DISPLAY=:0", True, 0),
        ("", b"WAYLAND_DISPLAY=wayland-1", True, 1),
    ],
)
def test_only_a_display_counts_as_a_desktop(machine, of_systemd, of_a_process, is_up, pauses):
    machine.has("systemd")
    machine.desktop(daemon=False, variables=of_systemd)
    machine.processes["environ"].append([of_a_process])
    assert (desktop.is_up(), desktop.time.sleep.call_count) == (is_up, pauses)
    assert machine.calls("busctl") == [
        "--user call org.freedesktop.DBus /org/freedesktop/DBus org.freedesktop.DBus"
        " NameHasOwner s org.freedesktop.Notifications"
    ]


@linux_only
def test_the_words_and_variables_of_real_processes_are_read():
    with subprocess.Popen(
        ["/bin/sh", "-c", "echo started; read line"],
        env={"DISPLAY": ":77"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        process.stdout.readline()
        assert any(b"DISPLAY=:77" in words for words in of_each_process("environ"))
        assert any(b"echo started; read line" in words for words in of_each_process("cmdline"))


def test_the_winner_waits_too(machine, events, clock, stack):
    stack("A K", "9 9")
    blackjack("register Ada")
    blackjack("deal --bet 10")
    clock.tick(timedelta(days=1))
    events[30] = lambda: machine.desktop(daemon=True)
    assert blackjack("winner --notify --started-by systemd") == (0, "", "")
    [shown] = machine.calls("shown")
    assert (waited(), "Ada" in shown) == (30, True)


def test_a_daemon_that_is_still_starting_is_tried_again(machine, events):
    machine.desktop(daemon=True)
    machine.fail.write_text("notify-send\n")
    events[20] = lambda: machine.fail.write_text("nothing fails\n")
    assert (netzero(JOB), len(machine.calls("shown"))) == ((0, "", ""), 1)


@pytest.mark.slow
def test_with_no_desktop_it_gives_up_after_half_an_hour(machine, events, home):
    done = netzero(JOB)
    assert (done.code, waited(), machine.calls("notify-send")) == (0, 30 * 60, [])
    assert "is waiting" in done.out
    assert record(home).shown is False
    assert record(home).problem == done.err.strip()


def test_a_game_that_is_finished_meanwhile_ends_the_wait(machine, events, home):
    events[10] = lambda: play("today", *LOSS)
    assert netzero(JOB) == (0, "", "")
    assert (waited(), machine.calls("shown"), record(home).problem) == (10, [], None)


def test_a_typed_command_neither_waits_nor_counts_as_a_run(machine, events, home, monkeypatch):
    monkeypatch.setenv("SYSTEMD_EXEC_PID", str(os.getppid()))  # as under a desktop's terminal
    machine.fail.write_text("notify-send\n")
    assert (netzero("remind --notify").code, waited(), record(home).ran_at) == (0, 0, None)


@pytest.mark.parametrize("scheduler_name", ["cron", "launchd"])
def test_only_systemd_waits(machine, events, home, scheduler_name):
    machine.fail.write_text("notify-send\n")
    assert (netzero("remind --notify --started-by", scheduler_name).code, waited()) == (0, 0)
    assert "it broke" in record(home).problem


@pytest.mark.parametrize("variable", ["SYSTEMD_EXEC_PID", "XPC_SERVICE_NAME"])
def test_a_job_of_1_2_0_is_known_by_what_its_scheduler_sets(machine, home, monkeypatch, variable):
    machine.has("systemd")
    monkeypatch.setenv(variable, str(os.getpid()) if "PID" in variable else "netzero-remind-0")
    netzero("remind --notify")
    assert record(home).shown is True


def test_installing_with_no_desktop_does_not_wait_for_one(machine):
    machine.has("systemd")
    machine.desktop(daemon=False)
    machine.fail.write_text("notify-send\n")  # in case the tests themselves have a display
    assert "No notification was shown" in netzero("remind --install 19:30").err


def test_a_run_names_a_folder_that_has_gone_and_does_not_make_it(machine, home):
    (home / "blackjack").mkdir(parents=True)
    netzero("remind --started-by cron")
    blackjack("winner --cron --notify")
    shutil.rmtree(home)
    netzero("remind --notify --started-by cron")
    blackjack("winner --notify --started-by cron")
    assert [f"{home}" in text and "does not exist" in text for text in machine.calls("shown")] == [
        True,
        True,
    ]
    assert (home.exists(), record(home).shown) == (False, True)


def test_a_failed_run_is_shown_and_recorded(machine, clock, home, game_file):
    game_file.write_text("damaged")
    assert netzero("remind --notify --started-by cron").code == 1
    assert str(game_file) in machine.calls("shown")[0]
    assert str(game_file) in record(home).problem


def test_a_record_that_cannot_be_kept_does_not_stop_the_reminder(machine, home):
    Path(os.environ["HOME"], ".local").write_text("a file where a folder belongs")
    done = netzero("remind --notify --started-by cron")
    assert (done.code, len(machine.calls("shown"))) == (0, 1)
    assert "cannot be recorded" in done.err


def test_the_job_records_where_this_shell_looks(machine, monkeypatch, tmp_path):
    machine.has("systemd")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    assert netzero("remind --install 19:30").err == ""
    assert len(list((tmp_path / "state" / "netzero").iterdir())) == 1


def test_format_1_opens_and_a_damaged_record_is_replaced(machine, home, clock):
    netzero("remind --started-by cron")
    path = runs.path(Task(REMINDER, str(home)))
    shutil.copy(ROOT / "tests/data/format-1-run/run.toml", path)
    assert record(home).ran_at.isoformat() == "2026-12-24T19:30:00-06:00"
    assert (record(home).installed_at.day, record(home).shown) == (20, False)
    Path(path).write_text("format = 1\nran_at = 'soon'")
    assert "should be a date and a time" in record(home).problem
    netzero("remind --started-by cron")
    assert (record(home).ran_at.day, record(home).problem) == (25, None)
