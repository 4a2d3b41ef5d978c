"""A job that its owner has edited is their work."""

from datetime import timedelta
from pathlib import Path

import pytest

from netzero_cli.schedule import runs
from netzero_cli.schedule.task import REMINDER, Task
from tests.harness import netzero, posix_only
from tests.schedule.machine import ODD

pytestmark = posix_only

WEEKLY = {
    "systemd": ("*-*-*", "Mon *-*-*"),
    "launchd": ("<key>Hour</key>", "<key>Weekday</key><integer>1</integer><key>Hour</key>"),
    "cron": ("* * * ", "* * 1 "),
}


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new, 1))
    return " ".join(Path(path).read_text().split())


@pytest.mark.parametrize(
    "action", ["--install 9:00", "--install 9:00 --dry-run", "--uninstall", "--uninstall --dry-run"]
)
@pytest.mark.parametrize(
    ("scheduler", "file", "change"),
    [
        ("systemd", 1, WEEKLY["systemd"]),
        ("systemd", 0, ("Type=", "Environment=DISPLAY=:0\nType=")),
        ("systemd", 0, ("--notify", "--notify --plain")),
        ("systemd", 0, ("/usr/bin/env", "/usr/bin/env DISPLAY=:0")),
        ("launchd", 0, WEEKLY["launchd"]),
        ("launchd", 0, ("<key>Label", "<!-- mine --><key>Label")),
    ],
    indirect=["scheduler"],
)
def test_an_edited_file_is_quoted_in_full(scheduler, file, change, action):
    path = netzero("remind --install 19:30 --json").json["paths"][file]
    text = edit(path, *change)
    done = netzero(f"remind {action}")
    assert done.code == 0
    assert f"{path} held: {text}" in " ".join(done.err.split())
    assert ("This would re" in done.err) == ("--dry-run" in action)


def test_a_job_as_it_was_written_is_replaced_in_silence(scheduler, machine, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
        patch.setenv("XDG_RUNTIME_DIR", str(tmp_path / "run"))
        netzero("remind --install 19:30 --home", ODD)
    for action in ("--install 9:00", "--uninstall"):
        assert netzero(f"remind {action} --home", ODD).err == ""
    assert machine.state() == ({}, b"")


def test_a_weekly_job_is_never_overdue(scheduler, machine, home):
    paths = netzero("remind --install 19:30 --json").json["paths"] or [machine.crontab]
    task = Task(REMINDER, str(home))
    long_ago = runs.read(task).installed_at - timedelta(days=6)
    runs.save(task, installed_at=long_ago, ran_at=long_ago)
    assert "not run for 6 days" in netzero("remind --status").out
    edit(paths[-1], *WEEKLY[scheduler])
    assert "Problem" not in netzero("remind --status").out
    assert netzero("deal", tty=True).err == ""


@pytest.mark.parametrize("when", ["@daily", "@midnight", "@hourly", "@weekly", "@reboot"])
def test_a_line_with_a_nickname_is_overdue_only_if_it_runs_daily(machine, home, clock, when):
    machine.has("cron")
    machine.crontab.write_text(f"{when} netzero remind --home {home};true\n")
    netzero("remind --started-by cron")
    clock.tick(timedelta(days=4))
    assert ("4 days" in netzero("remind --status").out) == (when not in ("@weekly", "@reboot"))
