"""--install and --uninstall, against stand-ins for each scheduler's program."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.cli import notify
from netzero_cli.schedule import job, setup
from tests.harness import PROGRAM, SCRIPTS, blackjack, needs, netzero, posix_only, snapshot

pytestmark = posix_only

ODD = 'it\'s 100% "déjà" %h \\n $HOME ${x};'
OWN_LINES = b"MAILTO=me\r\n# caf\xe9 \n\n0 1 * * * backup \\%d  \n"
PROGRAMS = {
    "systemd": {"systemctl": 'case $2 in show-environment) echo "FROM=systemd";; esac'},
    "launchd": {"launchctl": "", "crontab": ""},
    "cron": {
        "crontab": """case $1 in
            -l) [ -e "$tab" ] || { echo "no crontab for you" >&2; exit 1; }; /bin/cat "$tab";;
            -) /bin/cat > "$tab";;
        esac"""
    },
}


class Machine:
    """A PATH of stand-ins. Each logs its arguments, and fails if they hold the word in `fail`."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch = folder, monkeypatch
        self.crontab, self.log, self.fail = (folder / name for name in ("tab", "log", "fail"))
        folder.mkdir()
        self.log.touch()
        self.fail.write_text("nothing fails\n")
        for notifier in ("notify-send", "osascript"):
            self.add(notifier, 'echo "env $FROM" >> "$log"')
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{SCRIPTS}")
        monkeypatch.setenv("FROM", "the shell")
        monkeypatch.setattr(sys, "argv", [PROGRAM])

    def add(self, name, body):
        (self.folder / name).write_text(
            f"""#!/bin/sh
            log={self.log} tab={self.crontab}
            printf '%s\\n' "{name} $*" >> "$log"
            read -r word < {self.fail}
            case "{name} $* " in *"$word "*) echo "it broke" >&2; exit 1;; esac
            {body}
            """
        )
        (self.folder / name).chmod(0o755)

    def has(self, scheduler):
        for name, body in PROGRAMS[scheduler].items():
            self.add(name, body)
        system = Mock(platform="darwin" if scheduler == "launchd" else "linux")
        self.monkeypatch.setattr(setup, "sys", system)
        self.monkeypatch.setattr(notify, "sys", system)

    def calls(self, program):
        lines = self.log.read_text().splitlines()
        return [line.removeprefix(program).strip() for line in lines if line.startswith(program)]

    def state(self):
        """Every file and folder that a schedule could be in."""
        user = Path(os.environ["HOME"])
        crontab = self.crontab.read_bytes() if self.crontab.exists() else b""
        return snapshot(user), sorted(user.rglob("*")), crontab


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path / "bin", monkeypatch)


@pytest.fixture(params=PROGRAMS)
def scheduler(request, machine):
    machine.has(request.param)
    return request.param


def scheduled(scheduler, result, machine):
    """The time and the command, read back from what was written as the scheduler would read it."""
    if scheduler == "launchd":
        agent = plistlib.loads(Path(result["paths"][0]).read_bytes())
        assert agent["Label"] == Path(result["paths"][0]).stem
        return tuple(agent["StartCalendarInterval"].values()), agent["ProgramArguments"]
    if scheduler == "cron":
        [line] = re.findall(r"(?m)^# BEGIN .*\n(.*)", machine.crontab.read_text())
        minute, hour, *_, command = line.split(" ", 5)
        assert command.count("%") == command.count("\\%")
        return (int(hour), int(minute)), ["/usr/bin/env", *shlex.split(command)]
    service, timer = (Path(path).read_text() for path in result["paths"])
    command = re.search("ExecStart=(.*)", service)[1]
    assert not re.search("[%$]", re.sub(r"%%|\$\$", "", command))
    assert "Persistent=true" in timer
    at = re.search(r"OnCalendar=\*-\*-\* (..):(..):00", timer).groups()
    return tuple(map(int, at)), shlex.split(command.replace("%%", "%").replace("$$", "$"))


def test_installing_again_replaces_and_uninstalling_leaves_nothing(scheduler, machine, tmp_path):
    assert netzero("remind --uninstall --json --home", ODD).json["removed"] is False
    netzero("remind --install 8:00 --home", ODD)
    result = netzero("remind --install 19:05 --json --home", ODD).json
    at, command = scheduled(scheduler, result, machine)
    assert (result["scheduler"], at) == (scheduler, (19, 5))
    assert command[-5:] == [PROGRAM, "remind", "--notify", "--home", str(tmp_path / ODD)]
    assert sorted(machine.state()[0]) == sorted(map(Path, result["paths"]))

    removed = netzero("remind --uninstall --json --home", ODD).json
    assert (removed["removed"], removed["paths"]) == (True, result["paths"])
    files, _, crontab = machine.state()
    assert (files, crontab) == ({}, b"")


def test_the_programs_are_called_in_order(scheduler, machine):
    paths = netzero("remind --install 19:30 --json").json["paths"]
    netzero("remind --uninstall")
    if scheduler == "systemd":
        timer = Path(paths[1]).name
        assert [call.removeprefix("--user ") for call in machine.calls("systemctl")] == [
            *["list-timers", "daemon-reload", f"enable --now {timer}", "show-environment"],
            *["list-timers", f"disable --now {timer}", f"clean --what=state {timer}"],
            "daemon-reload",
        ]
    elif scheduler == "launchd":
        domain = f"gui/{os.getuid()}"
        bootout = f"bootout {domain}/{Path(paths[0]).stem}"
        assert machine.calls("launchctl") == [bootout, f"bootstrap {domain} {paths[0]}", bootout]
        assert machine.calls("crontab") == []
    else:
        assert machine.calls("crontab") == ["-l", "-", "-l", "-l", "-"]


def test_a_dry_run_shows_what_is_then_written(scheduler, machine):
    before = machine.state()
    planned = netzero("remind --install 19:30 --dry-run --json").json
    shown = netzero("remind --install 19:30 --dry-run").prose
    assert (machine.state(), machine.calls("env")) == (before, [])
    assert all(" ".join(text.split()) in shown for text in planned["written"])
    assert netzero("remind --install 19:30 --json").json == planned
    places = map(Path, planned["paths"] or [machine.crontab])
    assert [place.read_text() for place in places] == planned["written"]
    installed = machine.state()
    assert "would be removed" in netzero("remind --uninstall --dry-run").out
    assert machine.state() == installed


def test_the_first_notification_has_the_schedulers_environment(scheduler, machine):
    done = netzero("remind --install 19:30")
    assert machine.calls("env") == ["systemd" if scheduler == "systemd" else ""]
    assert done.err == ""
    assert ("Script Editor" in done.prose) == (scheduler == "launchd")
    assert ("asleep" in done.prose) == (scheduler == "cron")


def test_if_it_cannot_be_shown_the_reminder_stays(scheduler, machine):
    machine.fail.write_text("will come at 19:30.\n")
    done = netzero("remind --install 19:30")
    assert done.code == 0
    assert "No notification was shown" in done.err
    assert netzero("remind --uninstall --json").json["removed"] is True


@pytest.mark.parametrize("had_one", [False, True])
def test_a_failed_install_leaves_things_as_they_were(scheduler, machine, had_one):
    machine.crontab.write_bytes(OWN_LINES)
    if had_one:
        netzero("remind --install 8:00")
    before = machine.state()
    step = {"systemd": "enable", "launchd": "bootstrap", "cron": "crontab -"}[scheduler]
    machine.fail.write_text(f"{step}\n")
    failed = netzero("remind --install 19:30")
    assert failed.code == 1
    assert "it broke" in failed.err
    assert machine.state() == before
    if scheduler == "launchd":
        assert len([c for c in machine.calls("launchctl") if "bootstrap" in c]) == 1 + 2 * had_one


def test_jobs_do_not_disturb_each_other(scheduler, machine):
    netzero("remind --install 19:30")
    alone = machine.state()
    netzero("remind --install 7:00 --home other")
    result = blackjack("winner --install --json").json
    assert re.search("blackjack.*winner.*--notify.*--table", result["written"][0], re.DOTALL)
    assert blackjack("winner --uninstall --json").json["removed"] is True
    netzero("remind --uninstall --home other")
    assert machine.state() == alone


def test_every_other_line_of_the_crontab_stays_byte_for_byte(machine):
    machine.has("cron")
    machine.crontab.write_bytes(OWN_LINES)
    netzero("remind --install 8:00")
    machine.crontab.write_bytes(machine.crontab.read_bytes() + OWN_LINES)
    [block] = netzero("remind --install 19:30 --json").json["written"]
    assert machine.crontab.read_bytes() == OWN_LINES + block.encode() + OWN_LINES
    netzero("remind --uninstall")
    assert machine.crontab.read_bytes() == OWN_LINES * 2


@pytest.mark.parametrize("action", ["--install 9:00", "--uninstall"])
def test_a_crontab_that_cannot_be_read_or_was_edited_is_left_alone(machine, action):
    machine.has("cron")
    netzero("remind --install 8:00")
    edited = machine.crontab.read_bytes().replace(b"# END", b"0 1 * * * mine\n# END")
    machine.crontab.write_bytes(edited)
    assert "has been edited" in netzero(f"remind {action}").err
    machine.fail.write_text("-l\n")
    assert netzero(f"remind {action} --json").error == (1, "io_error")
    assert machine.crontab.read_bytes() == edited


def test_a_job_is_found_in_a_scheduler_that_this_shell_would_not_choose(machine):
    machine.has("cron")
    netzero("remind --install 8:00")
    machine.has("systemd")
    netzero("remind --install 19:30")
    assert machine.crontab.read_bytes() == b""
    machine.fail.write_text("systemctl\n")
    assert netzero("remind --uninstall --json").json["scheduler"] == "systemd"
    assert machine.state()[0] == {}


def test_with_no_scheduler_it_says_what_to_do(machine, monkeypatch):
    monkeypatch.setattr(setup, "sys", Mock(platform="linux"))
    failed = netzero("remind --install 19:30")
    assert failed.code == 1
    assert "Install cron" in failed.err
    assert netzero("remind --uninstall --json").json["scheduler"] is None


@pytest.mark.parametrize(
    "options",
    [
        "--install 25:00",
        "--install ''",
        "--install 9:00 --uninstall",
        "--install 9:00 --cron 9:00",
        "--install 9:00 --date today",
        "--install 9:00 --home 'a\nb'",
        "--install 9:00 --home 'a\udce9'",
        "--cron 9:00 --dry-run",
        "--dry-run",
    ],
    ids=ascii,
)
def test_what_makes_no_sense_is_refused(scheduler, machine, options):
    before = machine.state()
    assert netzero(f"remind --json {options}").error == (2, "usage")
    assert machine.state() == before


@needs("systemd-analyze")
@pytest.mark.parametrize("odd_program", [False, True])
def test_systemd_accepts_the_units(tmp_path, odd_program, request, monkeypatch):
    real = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
    request.getfixturevalue("machine").has("systemd")
    monkeypatch.setattr(job, "variables_for_scheduler", dict)
    if odd_program:
        Path(ODD).mkdir()
        Path(ODD, "netzero").symlink_to(PROGRAM)
        monkeypatch.setattr(sys, "argv", [f"{ODD}/netzero"])
    paths = netzero("remind --install 19:30 --json --home", ODD).json["paths"]
    words = ["systemd-analyze", "--user", "verify", *paths]
    verdict = subprocess.run(words, env=real, capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stderr
    assert "netzero-remind" not in verdict.stderr
