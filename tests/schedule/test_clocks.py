"""A scheduler goes by the system's clock, whatever TZ says in the player's shell."""

import pytest

from netzero_cli.clock import system_zone as zone_of_the_system
from tests.harness import blackjack, netzero, posix_only, windows_only

pytestmark = pytest.mark.usefixtures("clock")


def note(at, own):
    return (
        "Jobs run by the system's clock, and your TZ differs from it. "
        f"So {at} is now {own} on your own clock."
    )


def words(text):
    return " ".join(text.split())


@pytest.fixture
def cron(machine):
    machine.has("cron")
    return machine


@posix_only
def test_the_winner_is_announced_after_closing_on_the_systems_clock(cron, local_zone):
    local_zone("America/New_York")
    blackjack("table --timezone America/New_York")
    installed = blackjack("winner --install")
    assert "\n1 3 * * * " in cron.crontab.read_text()
    assert words(installed.err) == f"Warning: {note('03:01', '22:01')}"


@posix_only
@pytest.mark.parametrize(
    "options", ["--install 19:30", "--install 19:30 --dry-run", "--notify --cron 19:30"]
)
@pytest.mark.parametrize(
    ("zone", "own"), [("America/New_York", "13:30"), ("Asia/Kolkata", "00:00")]
)
def test_a_reminder_keeps_its_time_and_says_what_yours_is(
    cron, local_zone, system_zone, options, zone, own
):
    system_zone("Europe/Paris")
    local_zone(zone)
    outcome = netzero(f"remind {options} --json")
    assert "30 19 * * * " in outcome.out + cron.state()[1].decode()
    assert words(outcome.err) == f"Warning: {note('19:30', own)}"


@posix_only
def test_the_status_says_it_for_each_job_that_has_a_time(cron, local_zone, home):
    local_zone("America/New_York")
    netzero("remind --install 19:30")
    assert netzero("remind --status") == (
        0,
        "netzero remind at 19:30, through cron\n"
        f"  For {home}\n"
        "  Jobs run by the system's clock, and your TZ differs from it. So 19:30 is now\n"
        "  14:30 on your own clock.\n"
        "  No run has been recorded yet.\n",
        "",
    )
    cron.crontab.write_text(cron.crontab.read_text() + "0 * * * * netzero remind\n")
    assert netzero("remind --status --json").err == note("19:30", "14:30") + "\n"
    assert "clock" not in netzero("remind --uninstall").err


@posix_only
@pytest.mark.parametrize("zone", [None, "Europe/London", "Africa/Accra"])
def test_nothing_is_said_with_no_tz_or_one_that_agrees_now(cron, local_zone, system_zone, zone):
    system_zone("Europe/London" if zone else "Asia/Kathmandu")
    if zone:
        local_zone(zone)
    for line in ("--install 19:30", "--notify --cron 19:30", "--status", "--status --json"):
        outcome = netzero(f"remind {line}")
        assert (outcome.err, "own clock" in outcome.prose) == ("", False)


@posix_only
def test_a_damaged_zone_file_means_utc(cron, local_zone, tmp_path):
    (tmp_path / "localtime").write_text("damaged")
    local_zone("Asia/Tokyo")
    assert note("19:30", "04:30") in words(netzero("remind --cron 19:30").err)


@windows_only
def test_windows_has_no_zone_file(monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    assert zone_of_the_system() is None
