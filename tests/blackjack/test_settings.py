"""A table's settings can change until its first hand, and its closing time is told in yours."""

import logging
from pathlib import Path
from unittest.mock import Mock

import pytest
import tzlocal

from netzero_cli.blackjack.current_player import CurrentPlayer
from netzero_cli.blackjack.saves.defaults import DefaultsFile
from netzero_cli.blackjack.saves.tables import TableFolder
from netzero_cli.clock import local_zone_name
from netzero_cli.errors import Failure
from tests.harness import blackjack, posix_only, snapshot

pytestmark = pytest.mark.usefixtures("clock")
CHANGE = "table --timezone Europe/London"


def test_settings_change_until_a_hand_is_dealt(stack):
    stack("K 9", "8 9")
    for line in ("register Sam", "reregister Samuel --yes", "bet 5", "table --max-bet 50"):
        assert blackjack(line).code == 0
    assert blackjack(f"{CHANGE} --json").json["timezone"] == "Europe/London"
    for line in ("deal", "stand"):
        blackjack(line)
        assert blackjack("table --timezone UTC --json").error == (3, "table_in_use")
    assert blackjack(CHANGE).code == 0  # it changes nothing


def test_a_closed_day_fixes_the_settings_after_its_player_has_left(stack, clock):
    stack("K 9", "8 9")
    for line in ("register Sam", "deal --bet 5", "stand"):
        blackjack(line)
    clock.tick(86_400)
    blackjack("unregister --yes")
    assert blackjack(f"{CHANGE} --json").error == (3, "table_in_use")


def test_a_damaged_player_may_have_been_dealt_to(home):
    blackjack("register Sam")
    next(home.glob("blackjack/player-*")).write_text("damaged")
    assert "cannot be read" in blackjack(CHANGE).err


def test_a_lost_file_is_mentioned_only_when_it_is_lost():
    blackjack("register Sam")
    blackjack("deal --bet 5")
    assert "table.toml" not in blackjack(CHANGE).err
    for line in ("table --max-bet 9", "register Sam", "deal --bet 5"):
        blackjack(line, "--table", "club")
    assert "table.toml" not in blackjack(CHANGE, "--table", "club").err
    Path("club/table.toml").unlink()
    assert "Its table.toml is lost" in blackjack(CHANGE, "--table", "club").err


def test_a_deal_obeys_a_change_that_came_just_before_it(monkeypatch):
    blackjack("register Sam")
    update = CurrentPlayer.update

    def change_first(current):
        assert blackjack("table --max-bet 10").code == 0
        return update(current)

    monkeypatch.setattr(CurrentPlayer, "update", change_first)
    assert "largest bet at this table is 10" in blackjack("deal --bet 25").err


def test_a_restart_does_not_forget_that_the_file_is_lost(clock, stack):
    stack("K 9", "8 9")
    for line in ("table --max-bet 9", "register Sam", "deal --bet 5", "stand"):
        blackjack(line, "--table", "club")
    clock.tick(86_400)
    blackjack("reregister --yes --table club")
    Path("club/table.toml").unlink()
    assert "Its table.toml is lost" in blackjack(CHANGE, "--table", "club").err


@pytest.fixture
def machine_zone(monkeypatch):
    """Call it with the name that this machine's zone is to have."""
    return lambda zone: monkeypatch.setattr("netzero_cli.clock.local_zone_name", lambda: zone)


@posix_only
@pytest.mark.parametrize(
    ("setting", "found", "known"),
    [
        ("Asia/Tokyo", "Asia/Tokyo", "Asia/Tokyo"),
        ("JST-9", "Etc/UTC", None),
        ("GMT0BST,M3.5.0/1,M10.5.0", "Etc/UTC", None),
        ("UTC", None, None),
        ("UTC", "Mars/Olympus", None),
        ("UTC", KeyError("they disagree"), None),
    ],
)
def test_the_machines_zone_is_known_only_if_its_clock_agrees(
    local_zone, monkeypatch, setting, found, known
):
    local_zone(setting)
    monkeypatch.setattr(tzlocal, "get_localzone_name", Mock(side_effect=[found]))
    assert local_zone_name() == known


def test_tzlocals_advice_is_not_logged(monkeypatch, caplog):
    def complain():
        logging.getLogger("tzlocal").warning("Delete /etc/timezone.")

    monkeypatch.setattr(tzlocal, "get_localzone_name", complain)
    assert (local_zone_name(), caplog.text) == (None, "")


def zone_of_table():
    return blackjack("table --json").json["timezone"]


@pytest.mark.parametrize(
    ("line", "typed"), [("register Sam", ""), ("play", "Sam\n"), ("table --naturals house", "")]
)
def test_a_new_table_takes_this_machines_zone_and_keeps_it(machine_zone, home, line, typed):
    machine_zone("Australia/Sydney")
    assert (zone_of_table(), home.exists()) == ("Australia/Sydney", False)
    made = blackjack(line, input=typed).prose
    assert "22:00 in Australia/Sydney" in made
    assert "ZONE" not in made
    machine_zone("Asia/Tokyo")
    blackjack("register Ola")
    assert zone_of_table() == "Australia/Sydney"


def test_chicago_can_still_be_chosen(machine_zone):
    machine_zone("Asia/Tokyo")
    blackjack("table --timezone America/Chicago")
    blackjack("register Sam")
    assert zone_of_table() == "America/Chicago"


@pytest.mark.parametrize("zone", [None, "localtime", "Mars/Olympus"])
@pytest.mark.parametrize("line", ["register Sam", "table --max-bet 5"])
def test_with_no_usable_zone_it_is_chicago_and_says_how_to_change_that(machine_zone, zone, line):
    machine_zone(zone)
    made = blackjack(line).prose
    assert "22:00 in America/Chicago" in made
    assert (
        "This machine's time zone is not known. To set the table's before the first hand: "
        "netzero blackjack table --timezone ZONE"
    ) in made
    for later in ("register Ola", "table --max-bet 6", f"{CHANGE} --table club"):
        assert "ZONE" not in blackjack(later).out


@pytest.mark.parametrize("before", [[], ["unregister --yes"]])
def test_a_table_from_before_it_had_a_file_stays_in_chicago(machine_zone, home, before):
    for line in ("register Sam", *before):
        blackjack(line)
    (home / "blackjack" / "table.toml").unlink()
    machine_zone("Asia/Tokyo")
    for line in ("register Ola", "table --naturals house"):
        assert "new table" not in blackjack(line).out
    assert zone_of_table() == "America/Chicago"
    assert not (home / "blackjack" / "table.toml").exists()


def test_a_failed_registration_takes_back_only_a_table_that_it_made(home, monkeypatch):
    monkeypatch.setattr(DefaultsFile, "update", Mock(side_effect=Failure("The disk is full.")))
    assert (blackjack("register Sam").code, snapshot(home)) == (1, {})
    blackjack("table --max-bet 5")
    saved = snapshot(home)
    assert (blackjack("register Sam").code, snapshot(home)) == (1, saved)


def test_a_table_that_someone_has_joined_is_not_taken_back(home):
    blackjack("register Sam")
    table = TableFolder(str(home / "blackjack"))
    table.unmake()
    assert table.has_settings()


@posix_only
def test_another_zones_closing_is_also_told_on_your_clock(local_zone):
    local_zone("Europe/London")
    closing = "22:00 in America/Chicago (04:00 your time)"
    assert all(closing in blackjack(each).prose for each in ("register Sam", "table", "rules"))
    assert "closes at 22:00 in Europe/London." in blackjack(CHANGE).prose


@posix_only
def test_in_chicago_nothing_is_added(local_zone):
    local_zone("America/Chicago")
    assert "your time" not in blackjack("register Sam").prose
    assert "The day closes: Fri 22:00" in blackjack("leaders").out


@posix_only
def test_the_boards_name_the_tables_day_if_it_is_not_yours(local_zone):
    local_zone("Pacific/Auckland")
    blackjack("register Sam")
    assert "The table's Friday closes: Sat 17:00" in blackjack("leaders").out


def test_the_closing_is_also_given_in_seconds():
    boards = blackjack("leaders --json").json
    assert (boards["closes_at"], boards["closes_unix"]) == ("2026-12-25T22:00:00-06:00", 1798257600)


def test_a_new_table_outside_the_home_is_named():
    assert (
        f"This made a new table: {Path('club').absolute()}"
        in blackjack("register Sam --table club").prose
    )
