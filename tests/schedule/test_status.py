"""`remind --status`, and the other places where a broken job is mentioned."""

import os
import shutil
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from netzero_cli.store.home import default_home
from tests.harness import PROGRAM, ROOT, as_cron, blackjack, netzero, posix_only
from tests.schedule.machine import ODD, OWN_LINES

pytestmark = posix_only


def jobs():
    return netzero("remind --status --json").json["jobs"]


def paste_the_remedy():
    line = netzero("remind --status").out.splitlines()[-1].strip()
    assert netzero(line.removeprefix("netzero")).code == 0


def test_every_job_is_listed_for_any_home_or_table(scheduler, home, tmp_path):
    assert "remind --install 19:30" in netzero("remind --status").out
    netzero("remind --install 7:30pm")
    netzero("remind --install 7:00 --home", ODD)
    blackjack("winner --install")
    found = {job["folder"]: job for job in jobs()}
    assert {folder: job["command"] for folder, job in found.items()} == {
        str(home): "remind",
        str(tmp_path / ODD): "remind",
        str(home / "blackjack"): "blackjack winner",
    }
    assert (found[str(home)]["at"], found[str(tmp_path / ODD)]["at"]) == ("19:30", "07:00")
    for job in found.values():
        assert (job["scheduler"], job["problem"]) == (scheduler, None)
        assert (job["last_run"] is None) == (scheduler == "cron")
        ran_at = job["last_run"] and datetime.fromisoformat(job["last_run"]).timestamp()
        assert job["last_run_unix"] == ran_at


def test_the_text_says_what_runs_when_and_whether_it_has(machine, home, clock, local_zone):
    local_zone("UTC")
    machine.has("cron")
    netzero("remind --install 19:30")
    heading = ["netzero remind at 19:30, through cron", f"  For {home}"]
    assert netzero("remind --status").out.splitlines() == [
        *heading,
        "  No run has been recorded yet.",
    ]
    netzero("remind --notify --started-by cron")
    clock.tick(timedelta(days=3))
    assert netzero("remind --status").out.splitlines() == [
        *heading,
        "  It last ran on Fri 25 Dec 2026 at 18:00.",
        "  Problem: It has not run for 3 days.",
        "  To install it again, and try it at once:",
        f"    netzero remind --install 19:30 --home {home}",
    ]


def test_a_broken_line_of_the_users_is_theirs_to_replace(machine, home):
    machine.has("cron")
    home.mkdir()
    machine.crontab.write_text(f"@daily /gone/netzero remind --home {home}\n")
    assert netzero("remind --status").out.splitlines() == [
        "netzero remind, through a line of your own in the crontab",
        f"  For {home}",
        "  This line does not record its runs. One from --install would.",
        "  Problem: The program that it runs is gone: /gone/netzero",
        "  To replace it, delete its line and install:",
        "    crontab -e",
        f"    netzero remind --install 19:30 --home {home}",
    ]


def test_on_windows_it_points_to_task_scheduler(machine):
    machine.platform = "win32"
    assert "Look in Task Scheduler" in netzero("remind --status").out


def test_a_job_of_1_2_0_is_listed_and_can_be_removed(scheduler, machine):
    old, user = ROOT / "tests/data/jobs-1.2.0", Path(os.environ["HOME"])
    if scheduler == "cron":
        shutil.copy(old / "crontab", machine.crontab)
    else:
        is_mac = scheduler == "launchd"
        folder = user / ("Library/LaunchAgents" if is_mac else ".config/systemd/user")
        folder.mkdir(parents=True)
        for path in old.glob("netzero-*"):
            if (path.suffix == ".plist") == is_mac:
                shutil.copy(path, folder)
    [job] = jobs()
    assert (job["folder"], job["at"], job["last_run"]) == ("/srv/ada/100% net zero", "19:30", None)
    assert "edited" not in netzero("remind --uninstall --dry-run --home", job["folder"]).err
    paste_the_remedy()
    assert machine.state() == ({}, b"")


@pytest.mark.parametrize("options", ["", "--notify"])
def test_a_pasted_line_is_listed_and_mentioned_but_never_removed(scheduler, machine, home, options):
    home.mkdir()
    if scheduler == "systemd":
        machine.has("cron")
    crontab = OWN_LINES + netzero(f"remind --cron 6:05 {options}").out.encode()
    machine.crontab.write_bytes(crontab)
    [job] = jobs()
    assert (job["folder"], job["at"], job["scheduler"]) == (str(home), "06:05", "cron")
    assert job["problem"] is None
    for action in ("--install 19:30", "--uninstall"):
        assert ("crontab -e" in netzero(f"remind {action}").err) == (scheduler != "launchd")
    assert machine.crontab.read_bytes() == crontab


@pytest.mark.parametrize(
    ("line", "at", "folder"),
    [
        ("30 19 * * * netzero remind --notify", "19:30", None),
        ("@daily python3 -m netzero_cli remind --home=$HOME/x >> log", None, "x"),
        ("0 */2 * * * NETZERO_HOME=x netzero blackjack winner", None, "x/blackjack"),
    ],
)
def test_a_line_written_by_hand_is_listed(machine, line, at, folder):
    machine.has("cron")
    machine.crontab.write_text(f"{line}\n# {line}\n0 9 * * * netzero deal\n")
    [job] = jobs()
    expected = os.path.join(os.environ["HOME"], folder) if folder else default_home()
    assert (job["at"], job["folder"]) == (at, expected)


def test_a_moved_home_is_noticed_and_its_job_can_be_removed(scheduler, machine):
    netzero("remind --install 19:30 --home", ODD)
    Path(ODD).rename("moved")
    assert "does not exist" in jobs()[0]["problem"]
    assert "netzero remind --uninstall --home" in netzero("remind --uninstall --home moved").err
    paste_the_remedy()
    assert (machine.state(), Path(ODD).exists()) == (({}, b""), False)


@pytest.mark.parametrize("what_goes", ["netzero", "python"])
def test_a_moved_venv_is_noticed_and_repaired(scheduler, monkeypatch, tmp_path, what_goes):
    Path("python").write_text(f'#!/bin/sh\nshift; exec "{PROGRAM}" "$@"\n')
    Path("netzero").write_text(f"#!{tmp_path}/python\n")
    for name in ("python", "netzero"):
        Path(name).chmod(0o755)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["netzero"])
        netzero("remind --install 8:15")
    Path(what_goes).unlink()
    assert f"is gone: {tmp_path}/netzero" in jobs()[0]["problem"]
    paste_the_remedy()
    assert [(job["at"], job["problem"]) for job in jobs()] == [("08:15", None)]


@pytest.mark.parametrize("scheduler", ["systemd", "launchd"], indirect=True)
def test_a_job_that_was_switched_off_or_damaged_is_noticed(scheduler, machine):
    path = Path(netzero("remind --install 19:30 --json").json["paths"][0])
    machine.fail.write_text("is-active\n" if scheduler == "systemd" else "print\n")
    assert "not switched on" in jobs()[0]["problem"]
    path.write_text("<?xml damaged\nExecStart='")
    assert [job["folder"] for job in jobs()] == [None]
    assert str(path) in netzero("remind --status").out
    assert netzero("remind --uninstall --json").json["removed"] is True


def test_a_scheduler_that_cannot_be_read_is_named(machine):
    machine.has("cron")
    machine.fail.write_text("-l\n")
    assert "cron were passed over" in netzero("remind --status").err


def test_deal_warns_on_a_terminal_after_three_days_with_no_run(machine, clock):
    machine.has("cron")
    netzero("remind --install 19:30")
    clock.tick(timedelta(days=3, seconds=-1))
    assert (netzero("deal", tty=True).err, jobs()[0]["problem"]) == ("", None)
    clock.tick(timedelta(seconds=1))
    warning = "Your reminder has not run for 3 days. See: netzero remind --status\n"
    assert netzero("deal", tty=True).err == warning
    assert jobs()[0]["problem"] == "It has not run for 3 days."
    assert netzero("deal").err == netzero("deal --home other", tty=True).err == ""
    assert netzero("move stand", tty=True).err == ""
    netzero("remind --notify --started-by cron")
    assert netzero("deal", tty=True).err == ""
    clock.tick(timedelta(days=4))
    assert "for 4 days" in netzero("deal", tty=True).err
    machine.crontab.write_text("")
    assert netzero("deal", tty=True).err == ""


def test_a_newcomer_who_pastes_the_line_is_told_to_deal(machine, monkeypatch):
    machine.has("cron")
    monkeypatch.delenv("NETZERO_HOME")
    line = netzero("remind --cron 19:30 --notify").out
    machine.crontab.write_text(line + blackjack("winner --cron --notify").out)
    job = ["/bin/sh", "-c", line.split(" ", 5)[5]]
    subprocess.run(job, env=as_cron(), check=True)
    blackjack("winner --notify --started-by cron")
    [shown] = machine.calls("shown")
    assert shown.endswith("left. To start, run: netzero deal")
    assert [each["problem"] for each in jobs()] == [None, None]
    assert netzero("remind --status").out.count("To start, run: netzero deal\n") == 1

    netzero("deal")
    subprocess.run(job, env=as_cron(), check=True)
    shutil.rmtree(default_home())
    assert "does not exist" in jobs()[0]["problem"]
