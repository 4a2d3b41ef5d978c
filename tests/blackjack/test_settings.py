"""A table's settings can change until its first hand, and its closing time is told in yours."""

from pathlib import Path

import pytest

from netzero_cli.blackjack.current_player import CurrentPlayer
from tests.harness import blackjack, posix_only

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


@posix_only
@pytest.mark.parametrize(("line", "typed"), [("register Sam", ""), ("play", "Sam\n")])
def test_a_new_table_says_how_to_close_on_your_clock(local_zone, line, typed):
    local_zone("Europe/London")
    closing, advice = "22:00 in America/Chicago (04:00 your time)", "table --timezone ZONE"
    welcome = blackjack(line, input=typed).prose
    assert closing in welcome
    assert advice in welcome
    assert all(closing in blackjack(each).prose for each in ("table", "rules"))
    assert advice not in blackjack("register Ola").out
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
