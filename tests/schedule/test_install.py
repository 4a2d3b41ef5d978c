"""--install and --uninstall, against stand-ins for each scheduler's program."""

import os
import plistlib
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from netzero_cli.schedule import cron, job, setup
from tests.harness import PROGRAM, blackjack, linux_only, needs, netzero, posix_only
from tests.schedule.machine import ODD, OWN_LINES, command_in

pytestmark = posix_only

GREETING = "Notifications like this one will come at 19:30."


def scheduled(scheduler, result, machine):
    """Read the time and the command back from what was written, as the scheduler would."""
    if scheduler == "cron":
        [line] = re.findall(r"(?m)^# BEGIN .*\n(.*)", machine.crontab.read_text())
        minute, hour, *_, command = line.split(" ", 5)
        assert command.count("%") == command.count("\\%")
        return (int(hour), int(minute)), shlex.split(command)
    path = Path(result["paths"][0])
    if scheduler == "launchd":
        agent = plistlib.loads(path.read_bytes())
        assert agent["Label"] == path.stem
        when = agent["StartCalendarInterval"]
        return (when["Hour"], when["Minute"]), command_in(path)
    timer = Path(result["paths"][1])
    assert (timer.parent / "timers.target.wants" / timer.name).is_symlink()
    assert "Persistent=true" in timer.read_text()
    at = re.search(r"OnCalendar=\*-\*-\* (..):(..):00", timer.read_text()).groups()
    return tuple(map(int, at)), command_in(path)


def test_installing_again_replaces_and_uninstalling_leaves_nothing(scheduler, machine, tmp_path):
    assert netzero("remind --uninstall --json --home", ODD).json["removed"] is False
    assert netzero("remind --install 8:00 --json --home", ODD).json["replaced"] is None
    assert "It replaces the one at 08:00." in netzero("remind --install 9am --home", ODD).prose
    result = netzero("remind --install 19:05 --json --home", ODD).json
    at, command = scheduled(scheduler, result, machine)
    assert (result["scheduler"], result["replaced"], at) == (scheduler, "09:00", (19, 5))
    words = [
        PROGRAM,
        "remind",
        "--notify",
        "--home",
        str(tmp_path / ODD),
        "--started-by",
        scheduler,
    ]
    assert command[-7:] == words

    removed = netzero("remind --uninstall --json --home", ODD).json
    assert (removed["removed"], removed["paths"]) == (True, result["paths"])
    assert machine.state() == ({}, b"")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("7pm", "0 19"),
        ("7:30pm", "30 19"),
        ("' 7.30 P.M. '", "30 19"),
        ("07:05am", "5 7"),
        ("12am", "0 0"),
        ("12:15pm", "15 12"),
    ],
)
def test_a_time_may_be_on_the_twelve_hour_clock(typed, meant):
    assert netzero(f"remind --cron {typed}").out.startswith(f"{meant} * * * ")


def test_two_paths_to_one_home_have_one_job(scheduler, machine):
    Path("real").mkdir()
    Path("link").symlink_to("real")
    netzero("remind --install 8:00 --home link")
    assert netzero("remind --install 9:00 --home real --json").json["replaced"] == "08:00"
    assert netzero("remind --uninstall --home link --json").json["removed"] is True
    assert machine.state() == ({}, b"")


def test_the_programs_are_called_in_order(scheduler, machine):
    paths = netzero("remind --install 19:30 --json").json["paths"]
    netzero("remind --uninstall")
    if scheduler == "systemd":
        service, timer = (Path(path).name for path in paths)
        calls = [call for call in machine.calls("systemctl --user") if call != "show -p UnitPath"]
        assert calls == [
            *["show-environment", "show-environment"],
            *["daemon-reload", f"enable --now {timer}", f"start {service}"],
            *["show-environment", f"stop {timer} {service}", f"reset-failed {service}"],
            *[f"clean --what=state {timer}", "daemon-reload"],
        ]
    elif scheduler == "launchd":
        domain = f"gui/{os.getuid()}"
        agent = f"{domain}/{Path(paths[0]).stem}"
        assert machine.calls("launchctl") == [
            *[
                f"bootout {agent}",
                f"enable {agent}",
                f"bootstrap {domain} {paths[0]}",
                f"kickstart {agent}",
            ],
            f"bootout {agent}",
        ]
        assert machine.calls("crontab") == []
    else:
        assert machine.calls("crontab") == ["-l", "-l", "-"] * 2


def test_a_dry_run_shows_what_is_then_written(scheduler, machine, home):
    before = machine.state()
    planned = netzero("remind --install 19:30 --dry-run --json").json
    shown = netzero("remind --install 19:30 --dry-run").prose
    assert (machine.state(), machine.calls("shown"), home.exists()) == (before, [], False)
    assert all(" ".join(text.split()) in shown for text in planned["written"])
    assert netzero("remind --install 19:30 --json").json == planned
    places = map(Path, planned["paths"] or [machine.crontab])
    assert [place.read_text() for place in places] == planned["written"]
    installed = machine.state()
    assert "would be removed" in netzero("remind --uninstall --dry-run").out
    assert "would replace the job at 19:30" in netzero("remind --install 8am --dry-run").out
    assert machine.state() == installed


def test_the_scheduler_itself_sends_one_first_notification(scheduler, machine):
    done = netzero("remind --install 19:30")
    assert machine.calls("shown") == [GREETING]
    assert machine.calls("env") == ["" if scheduler == "cron" else scheduler]
    assert done.err == ""
    assert "will notify you at 19:30" in done.prose
    assert ("Script Editor" in done.prose) == (scheduler == "launchd")
    assert ("asleep" in done.prose) == (scheduler == "cron")


def test_if_it_cannot_be_shown_the_reminder_stays(scheduler, machine):
    machine.fail.write_text(f"{GREETING}\n")
    done = netzero("remind --install 19:30")
    assert done.code == 0
    assert "No notification was shown" in done.err
    assert "will notify" not in done.prose
    [job] = netzero("remind --status --json").json["jobs"]
    assert "it broke" in job["problem"]


@pytest.mark.parametrize(
    ("scheduler", "program", "cause"),
    [
        ("systemd", "bin/netzero", "journalctl --user -u netzero-remind-"),
        ("launchd", "bin/netzero", "Allow in the Background"),
        ("launchd", "Documents/venv/netzero", "installed in Documents"),
    ],
    indirect=["scheduler"],
)
def test_a_job_that_does_not_start_is_reported(scheduler, machine, monkeypatch, program, cause):
    link = Path(os.environ["HOME"], program)
    link.parent.mkdir(parents=True)
    link.symlink_to(PROGRAM)
    monkeypatch.setattr(sys, "argv", [str(link)])
    monkeypatch.setattr(sys, "prefix", str(link.parent))
    machine.ignores_start()
    done = netzero("remind --install 19:30")
    assert (done.code, machine.calls("shown")) == (0, [GREETING])
    assert cause in " ".join(done.err.split())
    assert "will notify" not in done.prose
    [job] = netzero("remind --status --json").json["jobs"]
    assert (job["last_run"], cause in job["problem"]) == (None, True)
    netzero(f"remind --notify --started-by {scheduler}")
    assert "is waiting" in machine.calls("shown")[1]


def test_a_first_run_that_fails_says_why_once(scheduler, machine, home):
    home.write_text("a file where the home belongs")
    done = netzero("remind --install 19:30")
    assert (done.code, len(machine.calls("shown"))) == (0, 1)
    assert str(home) in done.err
    assert "did not run" not in done.err


@linux_only
@pytest.mark.parametrize(
    ("process", "warns"),
    [(b"crond -n", False), (b"/bin/busybox crond", False), (b"less /etc/cron.d", True)],
)
def test_cron_needs_its_daemon(machine, process, warns):
    machine.has("cron")
    machine.processes["cmdline"] = [process.split()]
    done = netzero("remind --install 19:30")
    assert ("No cron daemon" in done.err, "will notify" not in done.prose) == (warns, warns)
    assert ("sudo service cron start" in netzero("remind --status").out) == warns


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
    stopped = had_one and scheduler == "launchd"  # where putting it back needs the same step
    assert ("could not be started again" in failed.err) == stopped
    assert ("as it was" in failed.err) != stopped


def test_launchd_is_given_a_moment_to_unload_the_old_agent(machine):
    machine.has("launchd")
    netzero("remind --install 8:00")
    (machine.folder / "launchctl").rename(machine.folder / "real")
    busy_twice = '[ -e "$bin/2" ] || { : > "$bin/$([ -e "$bin/1" ] && echo 2 || echo 1)"; exit 5; }'
    machine.add("launchctl", f'if [ $1 = bootstrap ]; then {busy_twice}; fi; "$bin/real" "$@"')
    assert netzero("remind --install 19:30").err == ""
    [job] = netzero("remind --status --json").json["jobs"]
    assert (job["at"], job["problem"], (machine.folder / "2").exists()) == ("19:30", None, True)


def test_jobs_do_not_disturb_each_other(scheduler, machine):
    netzero("remind --install 19:30")
    alone = machine.state()
    netzero("remind --install 7:00 --home other")
    result = blackjack("winner --install --json").json
    assert re.search("blackjack.*winner.*--notify.*--table", result["written"][0], re.DOTALL)
    assert blackjack("winner --uninstall --json").json["removed"] is True
    netzero("remind --uninstall --home other")
    assert machine.state() == alone


def test_a_mistyped_table_is_not_made(scheduler):
    assert "does not exist" in blackjack("winner --install --table typo").err
    assert not Path("typo").exists()


def test_a_job_is_found_in_a_scheduler_that_this_shell_would_not_choose(machine):
    machine.has("cron")
    netzero("remind --install 8:00")
    machine.has("systemd")
    netzero("remind --install 19:30")
    assert machine.crontab.read_bytes() == b""
    machine.fail.write_text("systemctl\n")
    assert netzero("remind --uninstall --json").json["scheduler"] == "systemd"
    assert machine.state()[0] == {}


@pytest.mark.parametrize("systemctl", [None, "exit 0", "echo systemd is not running here"])
def test_with_no_scheduler_it_says_what_to_do(machine, systemctl):
    if systemctl:
        machine.add("systemctl", systemctl)
    failed = netzero("remind --install 19:30")
    assert failed.code == 1
    assert re.search(r"(?s)no scheduler.*Install cron.*\n  netzero remind --home", failed.err)
    assert netzero("remind --uninstall --json").json["scheduler"] is None


@pytest.mark.parametrize(
    "options",
    [
        "--install 25:00",
        "--install ''",
        "--install 9:00 --uninstall",
        "--install 9:00 --cron 9:00",
        "--install 9:00 --date today",
        pytest.param("--install 9:00 --home 'a\nb'", id="a line break in the home"),
        pytest.param("--install 9:00 --home 'a\udce9'", id="a home that is not UTF-8"),
        "--cron 9:00 --dry-run",
        "--dry-run",
        "--install 13pm",
        "--install 0am",
        "--status --uninstall",
        "--status --check",
    ],
)
def test_what_makes_no_sense_is_refused(scheduler, machine, options):
    before = machine.state()
    assert netzero(f"remind --json {options}").error == (2, "usage")
    assert machine.state() == before


@needs("systemd-analyze")
@pytest.mark.parametrize("odd_program", [False, True])
def test_systemd_accepts_the_units(tmp_path, odd_program, request, monkeypatch):
    real = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
    machine = request.getfixturevalue("machine")
    machine.has("systemd")
    machine.ignores_start()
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


def test_a_disabled_agent_is_enabled_and_a_failure_gives_its_likely_cause(machine):
    machine.has("launchd")
    (machine.folder / "disabled").touch()
    assert netzero("remind --install 19:30").err == ""
    machine.fail.write_text("bootstrap\n")
    assert "Allow in the Background" in netzero("remind --install 19:30").err


def test_only_its_owner_may_write_to_a_plist(machine):
    machine.has("launchd")
    umask = os.umask(0o002)
    try:
        [path] = netzero("remind --install 19:30 --json").json["paths"]
    finally:
        os.umask(umask)
    assert os.stat(path).st_mode & 0o777 == 0o644


def test_units_go_where_systemd_looks_and_runs_are_recorded_where_we_do(
    machine, monkeypatch, tmp_path
):
    machine.has("systemd")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "the shell's"))
    (machine.folder / "config").write_text(str(tmp_path / "the manager's"))
    machine.desktop(daemon=True, variables="XDG_STATE_HOME=/elsewhere\n")
    service = Path(netzero("remind --install 19:30 --json").json["paths"][0])
    assert service.parent == tmp_path / "the manager's" / "systemd" / "user"
    assert f"XDG_STATE_HOME={os.environ['HOME']}/.local/state" in command_in(service)
    assert netzero("remind --uninstall").err == ""
    assert not service.exists()


@linux_only
def test_cron_needs_no_daemon_if_it_has_just_run_or_is_systemd_cron(machine, clock, monkeypatch):
    machine.has("cron")
    machine.processes["cmdline"] = []
    netzero("remind --install 19:30")
    netzero("remind --started-by cron")
    assert netzero("remind --install 19:30").err == ""
    assert "Problem" not in netzero("remind --status").out
    clock.tick(2 * 86_400)
    assert "No cron daemon" in netzero("remind --status").out
    monkeypatch.setattr(cron, "_SYSTEMD_CRON", __file__)
    assert "Problem" not in netzero("remind --status").out


@pytest.mark.parametrize("options", ["", "--notify"])
def test_a_crontab_line_notifies_only_if_asked_and_is_the_same_in_json(options):
    line = netzero(f"remind --cron 19:30 {options}").out
    assert ("--notify" in line) == bool(options)
    assert netzero(f"remind --cron 19:30 {options} --json").json["cron"] + "\n" == line


@pytest.mark.parametrize("option", ["--install", "--cron"])
def test_windows_is_told_how_to_make_the_task(machine, monkeypatch, home, option):
    machine.platform = "win32"
    monkeypatch.setattr(setup, "sys", machine)
    refusal = netzero(f"remind {option} 7:30pm")
    assert (refusal.code, refusal.out) == (2, "")
    assert f"for 19:30 that starts cmd with:\n  /c netzero remind --home {home} 2>&1" in refusal.err


def test_a_dry_run_takes_no_lock_and_so_makes_no_folder(scheduler):
    os.rmdir(os.environ["HOME"])
    assert netzero("remind --install 19:30 --dry-run --json").json["removed"] is False
    assert not os.path.exists(os.environ["HOME"])


@linux_only
def test_only_cron_is_said_to_need_its_daemon(scheduler, machine):
    machine.processes["cmdline"] = []
    warning = netzero("remind --install 19:30").err
    assert ("sudo service cron start" in warning) == (scheduler == "cron")
