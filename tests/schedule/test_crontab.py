"""The crontab is the user's: only the lines that we wrote may change."""

import getpass
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.harness import finish, linux_only, needs, netzero, posix_only, root_only, start
from tests.schedule.machine import OWN_LINES

pytestmark = posix_only


@pytest.fixture
def block(machine):
    """Install a reminder, and return its three lines."""
    machine.has("cron")
    netzero("remind --install 8:00")
    return machine.crontab.read_bytes().splitlines(keepends=True)


def install():
    return netzero("remind --install 19:30 --json").json["written"][0].encode()


def test_every_other_line_stays_byte_for_byte(machine, block):
    machine.crontab.write_bytes(OWN_LINES + b"".join(block) + OWN_LINES)
    new = install()
    assert machine.crontab.read_bytes() == OWN_LINES + new + OWN_LINES
    netzero("remind --uninstall")
    assert machine.crontab.read_bytes() == OWN_LINES * 2


def test_a_last_line_with_no_end_gets_one(machine):
    machine.has("cron")
    machine.crontab.write_bytes(b"0 1 * * * backup")
    new = install()
    assert machine.crontab.read_bytes() == b"0 1 * * * backup\n" + new


@pytest.mark.parametrize(
    "edit",
    [
        lambda line: b"0 1 * * * backup\n",
        lambda line: b"#" + line,
        lambda line: line.replace(b"* * * ", b"* * 1-5 "),
        lambda line: line.replace(b"0 8 ", b"0 8,20 "),
        lambda line: line.replace(b"* * * ", b"* * * DISPLAY=:0 "),
        lambda line: line.replace(b" PATH=", b" PATH=/opt/mine:"),
        lambda line: line.replace(b"\n", b" >> log\n"),
        lambda line: line.replace(b"\n", b";backup\n"),
        lambda line: line.replace(b"* * * ", b"* * * backup && "),
        lambda line: line.replace(b"/home ", b"/other "),
        lambda line: b"0 1 * * * echo 'open quote\n",
    ],
)
def test_a_line_of_the_users_in_place_of_ours_is_kept(machine, block, edit):
    begin, line, end = block
    assert edit(line) != line
    machine.crontab.write_bytes(begin + edit(line) + end)
    new = install()
    assert machine.crontab.read_bytes() == new + edit(line)
    machine.crontab.write_bytes(begin + edit(line) + end)
    assert netzero("remind --uninstall").code == 0
    assert machine.crontab.read_bytes() == edit(line)


@pytest.mark.parametrize("when", [b"0 10 * * 6,0 ", b"0 20 * * * "])
def test_a_second_line_in_the_block_is_kept(machine, block, when):
    begin, line, end = block
    second = line.replace(b"0 8 * * * ", when)
    machine.crontab.write_bytes(begin + line + second + end)
    new = install()
    assert machine.crontab.read_bytes() == new + second


@pytest.mark.parametrize(
    ("action", "verb"), [("--uninstall", "removes"), ("--install 9:00", "replaces")]
)
def test_when_two_lines_could_be_ours_the_one_that_goes_is_quoted(machine, block, action, verb):
    begin, line, end = block
    copy = line.replace(b"0 8 ", b"0 20 ")
    machine.crontab.write_bytes(begin + copy + line + end)
    warning = f"Two lines in the crontab could be netzero's. This {verb}:\n  {copy.decode()}"
    assert warning in netzero(f"remind {action}").err
    assert line in machine.crontab.read_bytes()


def test_our_own_line_is_not_quoted(machine, block):
    machine.crontab.write_bytes(OWN_LINES + b"".join(block))
    assert netzero("remind --uninstall").err == ""


@pytest.mark.parametrize("days", [b"1 * *", b"* 6 *", b"* * 1"])
def test_a_monthly_or_weekly_line_is_not_taken_for_a_daily_one(machine, block, days):
    machine.crontab.write_bytes(block[1].replace(b"* * *", days))
    assert "at 08:00 on some days" in netzero("remind --status").prose
    machine.crontab.write_bytes(block[1])
    assert "on some days" not in netzero("remind --status").prose


@pytest.mark.parametrize("left", [(1, 2), (0, 1), (0,), (2,), (1, 2, 0, 1, 2)])
def test_a_block_that_has_lost_lines_is_neither_doubled_nor_stuck(machine, block, left):
    damaged = OWN_LINES + b"".join(block[number] for number in left) + OWN_LINES
    machine.crontab.write_bytes(damaged)
    new = install()
    assert machine.crontab.read_bytes() == OWN_LINES + new + OWN_LINES
    machine.crontab.write_bytes(damaged)
    assert netzero("remind --uninstall --json").json["removed"] is True
    assert machine.crontab.read_bytes() == OWN_LINES * 2


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(st.integers(0, 5), max_size=7))
def test_after_any_edit_no_line_of_the_users_is_lost_and_no_job_is_hidden(machine, block, order):
    theirs = [b"0 1 * * * backup\n", b"# a note\n", b"\n"]
    lines = [[*block, *theirs][number] for number in order]
    machine.crontab.write_bytes(b"".join(lines))
    install()
    done = netzero("remind --uninstall")
    after = machine.crontab.read_bytes().splitlines(keepends=True)
    assert [each for each in after if each != block[1]] == [e for e in lines if e in theirs]
    assert ("crontab -e" in done.err) == (block[1] in after)
    assert len(netzero("remind --status --json").json["jobs"]) == after.count(block[1])


@pytest.mark.parametrize("action", ["--install 9:00", "--uninstall"])
def test_a_crontab_that_cannot_be_read_is_left_alone(machine, block, action):
    machine.fail.write_text("-l\n")
    assert netzero(f"remind {action} --json").error == (1, "io_error")
    assert machine.crontab.read_bytes() == b"".join(block)


@root_only  # BusyBox lets only root name another folder of crontabs
@needs("busybox")
def test_busybox_with_no_crontab_yet(tmp_path, request):
    busybox = shutil.which("busybox")
    if b"crontab" not in subprocess.check_output([busybox, "--list"]).split():
        pytest.skip("needs a BusyBox with crontab, such as Debian's busybox-static")
    Path("crontabs").mkdir()
    machine = request.getfixturevalue("machine")
    machine.add("crontab", f'exec {busybox} crontab -c {tmp_path}/crontabs "$@"')
    new = install()
    assert Path("crontabs", getpass.getuser()).read_bytes() == new


@pytest.mark.slow
@linux_only  # on macOS, these processes would use launchd
def test_installs_at_the_same_time_all_stay(machine):
    machine.add(
        "crontab", '[ $1 = -l ] && /bin/cat "$tab" || { /bin/sleep 0.3; /bin/cat > "$tab"; }'
    )
    machine.crontab.touch()
    running = [start("remind --install 19:30 --home", name) for name in "abc"]
    assert [finish(each).code for each in running] == [0, 0, 0]
    assert machine.crontab.read_text().count("# BEGIN") == 3
