"""Who a command acts for, and what it says when that is not clear, or nobody is there."""

from pathlib import Path

import pytest

from netzero_cli.blackjack import membership
from netzero_cli.blackjack.current_player import load_player
from netzero_cli.blackjack.rules.leaders import PlayerRecord
from netzero_cli.blackjack.rules.player import Day, Player
from netzero_cli.blackjack.saves.tables import TableFolder
from netzero_cli.cli.context import AppContext
from netzero_cli.clock import today
from netzero_cli.errors import NotRegistered
from tests.harness import blackjack

pytestmark = pytest.mark.usefixtures("clock")


def file_of(name, folder="home/blackjack"):
    return next(path for path in Path(folder).glob("player-*") if name in path.read_text())


def test_with_no_command_a_newcomer_gets_the_help_unless_a_player_or_json_was_asked_for():
    assert blackjack("").out.startswith("Usage:")
    assert blackjack("--json").error == (3, "not_registered")
    assert blackjack("--player Cy").err.startswith("Error: Nobody called Cy is registered")


def test_the_prompt_registers_nobody_in_place_of_a_named_player(home):
    assert (blackjack("play --player Cy", input="Ada\n").code, home.exists()) == (3, False)


def test_the_prompt_says_that_a_table_is_there_to_join():
    blackjack("register Bo --table club --home bo")
    assert blackjack("play --table club").out.startswith("Give a name to join this table:\n")


def test_the_table_where_you_last_registered_is_not_called_another():
    blackjack("register Ada")
    assert "another table" not in blackjack("status --player Cy").err


def test_beside_json_only_a_table_that_was_named_is_told_of():
    assert blackjack("register Ada --json").err == ""
    assert blackjack("register Bo --json --table home/blackjack").err == ""
    assert blackjack("register Cy --table club").err == ""
    assert blackjack("register Di --json --table pub").err.startswith("This made a new table:\n")


def test_after_use_an_option_is_repeated_only_to_override_a_variable(monkeypatch):
    for line in ("register Ada", "register Bo"):
        blackjack(line)
    monkeypatch.setenv("NETZERO_PLAYER", "Bo")
    assert "deal --bet 25 --player Ada" in blackjack("use --player Ada").out


def test_a_renamed_file_cannot_be_the_default():
    blackjack("register Ada")
    file_of("Ada").rename("home/blackjack/ada.toml")
    assert "so it needs --player each time" in blackjack("use Ada").err


def test_of_several_damaged_files_the_players_own_is_named():
    blackjack("register Ada")
    file = file_of("Ada")
    file.write_text('name = "Ada"\ndamaged')
    file.with_name("player-0000000000000000.toml").write_text("damaged")
    assert file.name in blackjack("status --player Ada").err.splitlines()[0]


def test_a_damaged_backup_does_not_take_a_players_own_name():
    blackjack("register Ada")
    file_of("Ada").with_name("backup.toml").write_text('name = "Ada"\ndamaged')
    assert blackjack("reregister --yes").code == 0


def test_a_player_who_has_left_in_another_terminal_is_not_registered():
    blackjack("register Ada")
    current = load_player(AppContext())
    blackjack("unregister --yes")
    with pytest.raises(NotRegistered):
        current.change(Player.without_bet)


def test_a_player_who_is_no_longer_broke_is_not_started_over_again():
    blackjack("register Ada")
    current = load_player(AppContext())
    membership.start_over(current, None, only_if_broke=True)
    assert current.player.restarts == 0


def test_enter_is_not_offered_for_a_bet_that_the_balance_no_longer_covers(settle):
    settle("Bo", -600)
    assert "Your bet (help, q to quit):" in blackjack("play").out


def test_a_hand_of_today_reads_no_other_players_file(settle, monkeypatch):
    settle("Bo", 5)
    monkeypatch.delattr(TableFolder, "everyone")
    assert blackjack("status").code == 0


def test_a_players_latest_name_is_their_name_now_or_else_their_last():
    days = [Day(today(), "Bo", 5)]
    assert [PlayerRecord(name, days).latest_name for name in ("Bob", None)] == ["Bob", "Bo"]


def test_an_empty_default_table_points_to_the_one_where_you_registered():
    blackjack("register Ada --table club")
    assert blackjack("players").err.startswith("Nobody is at the table ")
    assert blackjack("players --json").err == blackjack("players --table home/blackjack").err == ""
    blackjack("register Bo --table home/blackjack --home bo")
    assert blackjack("players").err == ""


def test_settings_that_make_a_named_table_say_so_beside_json():
    assert blackjack("table --max-bet 5 --json").err == ""
    told = f"This made a new table: {Path('club').absolute()}\n"
    assert [blackjack(f"table --max-bet {n} --json --table club").err for n in (5, 6)] == [told, ""]


def test_a_table_with_the_usual_settings_has_lost_nothing_with_its_file(settle):
    settle("Bo", 5)
    Path("home/blackjack/table.toml").unlink()
    refusal = blackjack("table --max-bet 5")
    assert (refusal.code, "is lost" in refusal.err) == (3, False)


def test_a_damaged_file_with_any_name_keeps_the_name_that_it_holds():
    blackjack("register Bo")
    Path("home/blackjack/old.toml").write_text('name = "Ada"\ndamaged')
    assert blackjack("register Ada --json").error == (3, "name_taken")


def test_a_day_with_nobody_is_told_of_only_in_text_and_only_if_it_had_nobody(settle, clock):
    assert blackjack("winner --json", tty=True).err == ""
    settle("Bo", 5)
    clock.tick(86_400)
    assert blackjack("winner", tty=True).err == ""
