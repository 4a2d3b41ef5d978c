"""What happens at a table that several people share for a week."""

import os
import re
import shlex
import shutil
import tomllib

import pytest

from tests.harness import blackjack, netzero, snapshot


def file_of(home, name):
    return next(
        path for path in (home / "blackjack").glob("player-*") if name in path.read_text("utf-8")
    )


def names(command="players", key="players"):
    return [row["name"] for row in blackjack(command, "--json").json[key]]


def use_line(text):
    return shlex.split(re.search(r"netzero (blackjack use .*)", text)[1])


def test_registering_at_another_table_shows_how_to_stay_there(home):
    welcome = blackjack("register Grace --table club")
    assert "new table" in welcome.out
    assert "not your default table" in welcome.prose
    refusal = blackjack("deal --bet 5")
    assert refusal.code == 3
    assert str(home / "blackjack") in refusal.err
    assert use_line(refusal.err) == use_line(welcome.out) == use_line(blackjack("leaders").err)
    assert (blackjack("").code, use_line(blackjack("").err)) == (0, use_line(welcome.out))
    assert netzero("--json", *use_line(refusal.err)).json["player"] == "Grace"
    assert blackjack("table --json").json["path"] == os.path.abspath("club")
    assert blackjack("bet 5").code == 0
    assert not ((home / "blackjack").exists())
    assert "table" not in blackjack("register Ada").out.replace("This table's", "")


def test_use_chooses_the_player_and_can_go_back_to_the_homes_table(home):
    for line in ("register Ada", "register Bo", "register Cy --table club", "use --table club"):
        blackjack(line)
    assert blackjack("use Ada --json").error == (3, "not_registered")
    blackjack("use ada --table", home / "blackjack")
    assert blackjack("status --json").json["player"] == "Ada"
    assert "table" not in tomllib.loads((home / "seats.toml").read_text("utf-8"))
    assert blackjack("status --table club --json").json["player"] == "Cy"


def test_a_mistyped_table_is_pointed_out():
    blackjack("register Grace --table club")
    for line in ("leaders", "players", "winner", "table", "rules"):
        outcome = blackjack(f"{line} --table clbu --json")
        assert outcome.code == 0
        assert "clbu does not exist" in outcome.err
    refusal = blackjack("deal --table clbu --json")
    assert refusal.error == (3, "not_registered")
    assert "clbu does not exist" in refusal.err
    assert not os.path.exists("clbu")
    assert "new table" in blackjack("table --naturals casino --table clbu").out
    assert "new table" in blackjack("register Grace --table clubb --json").err


@pytest.mark.parametrize(
    "copy", ["{} (conflicted copy)", "{}.sync-conflict-20261225", "Copy of {}"]
)
def test_a_copy_is_never_a_player(home, clock, stack, copy):
    blackjack("table --naturals casino")
    blackjack("register Ada")
    stack("A K", "9 9")
    blackjack("deal --bet 10")
    for path in list(snapshot(home / "blackjack")):
        shutil.copy(path, path.with_stem(copy.format(path.stem)))
    blackjack("reregister Grace --yes")
    clock.move_to("2026-12-25T22:00:00-06:00")
    boards = blackjack("leaders --json")
    assert (boards.json["winner"], boards.json["skipped"], boards.err) == (None, [], "")
    assert (names(), blackjack("register Ada").code) == (["Grace"], 0)


def test_a_file_of_another_name_is_still_a_player(home):
    blackjack("register Ada")
    file_of(home, "Ada").rename(home / "blackjack" / "tablet.toml")
    assert blackjack("status --player Ada --json").json["player"] == "Ada"


@pytest.mark.parametrize(
    "damage", [lambda text: text + "\n[", lambda text: ""], ids=["cut", "empty"]
)
def test_a_damaged_file_keeps_its_name_and_is_missed_by_winner(home, clock, settle, damage):
    settle("Ada", 50)
    settle("Bo", 10)
    file = file_of(home, "Ada")
    file.write_text(damage(file.read_text()))
    for line in ("register ada", "reregister Ada --yes"):
        assert blackjack(line, "--json").error == (3, "name_taken")
    assert blackjack("register Cy").code == 0
    clock.move_to("2026-12-25T22:00:00-06:00")
    assert [each["path"] for each in blackjack("winner --json").json["skipped"]] == [str(file)]
    assert "leaves out 1 file" in blackjack("winner").out


def test_if_a_repair_brings_back_a_second_ada_neither_vanishes(home, tmp_path):
    blackjack("register Ada")
    first = file_of(home, "Ada")
    first.rename(tmp_path / "away")
    blackjack("register Ada")
    (tmp_path / "away").rename(first)
    assert names("leaders", "overall") == ["Ada", "Ada"]
    stranger = blackjack("status --player Ada --json --home other --table", first.parent)
    assert stranger.error == (3, "name_taken")
    blackjack("reregister Ada2 --player Ada --yes")
    assert names() == ["Ada", "Ada2"]
    assert "Ada2" not in first.read_text()


def test_damaged_settings_are_to_be_repaired_and_not_moved_away(home):
    blackjack("table --timezone Africa/Harare")
    blackjack("register Ada")
    settings = home / "blackjack" / "table.toml"
    settings.write_text("damaged")
    advice = blackjack("status").err
    assert "move it away" not in advice
    lines = re.findall(r'\w+ = (?:1|"[\w/]+")', advice)
    settings.write_text("\n".join(lines).replace("America/Chicago", "Africa/Harare"))
    assert blackjack("table --json").json["timezone"] == "Africa/Harare"


def test_an_older_files_spellings_are_read_and_no_longer_written(home, clock):
    name, plainer = "\U0001faf9\U0001fadf Mo", "[1FAF9][1FADF] Mo"
    blackjack("register Mo")
    file = file_of(home, "Mo")
    file.write_text(
        f'format = 1\nname = "{plainer}"\nspellings = [["{plainer}", "{name}"]]\nbalance = 1015\n'
        f'phase = "betting"\ndays = [{{ date = 2026-12-24, name = "{plainer}", net = 15 }}]',
        "utf-8",
    )
    for _ in ("as it was", "once saved"):
        assert (names(), blackjack("winner --json").json["winner"]["names"]) == ([name], [name])
        assert blackjack("bet 5 --json --player", name).json["player"] == name
    assert "spellings" not in file.read_text("utf-8")
