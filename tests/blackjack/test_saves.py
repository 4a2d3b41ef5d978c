import os
import re
import shutil
import tomllib
from itertools import count

import pytest

from tests.harness import (
    become,
    blackjack,
    finish,
    forked,
    killed_at_call,
    posix_only,
    root_only,
    snapshot,
    start,
)


@pytest.fixture
def adas_file(home, stack):
    """Ada has won 10 and holds 16 against a king; Bo has not played."""
    blackjack("register Bo")
    blackjack("register Ada")
    for mine, dealers in (("A K", "9 9"), ("10 6", "K 7")):
        stack(mine, dealers)
        blackjack("deal --bet 10")
    return next(path for path in (home / "blackjack").iterdir() if "Ada" in path.read_text())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("balance = 1015", "balance = -1"),
        ("balance = 1015", "balance = 5"),
        ("balance = 1015", "balance = nan"),
        ("balance = 1015", "balance = 1e300"),
        ("balance = 1015", "balance = 1015.25"),
        ("balance = 1015", "balance = true"),
        ('"Ada"', r'"\u001b[2JAda"'),
        ("bet = 10\nphase", 'phone = "\\u0007555"\nphase'),
        ("bet = 10\ncards", "bet = -10\ncards"),
        ('"6S"', '"6X"'),
        ('"6S"', '"KS", "QS"'),
        ('"6S"', '"AH", ' * 7 + '"2S"'),
        ('"KS"', ""),
        ("doubled = false", "doubled = true"),
        ("[hand]", "[was]"),
        ("net = 15", 'net = "1.500"'),
        ("format = 1", "format = 1\n" + "#" * 70000),
    ],
    ids=lambda text: "".join(filter(str.isalnum, text[:24])),
)
def test_a_bad_file_is_named_skipped_and_never_overwritten(adas_file, old, new):
    assert old in adas_file.read_text()
    adas_file.write_text(adas_file.read_text().replace(old, new))
    saved = snapshot(adas_file.parent)
    for line in ("stand", "reregister --yes", "status --player Ada"):
        assert blackjack(line, "--json").error == (1, "bad_file")
    boards = blackjack("leaders --json")
    assert [row["name"] for row in boards.json["overall"]] == ["Bo"]
    assert [each["path"] for each in boards.json["skipped"]] == [str(adas_file)]
    assert adas_file.name in boards.err
    assert boards.err.strip().isprintable()
    assert blackjack("status --player Bo").code == 0
    assert snapshot(adas_file.parent) == saved


def test_no_cut_sheds_a_hand_in_play(adas_file):
    whole = adas_file.read_bytes().rstrip()
    for length in range(len(whole)):
        adas_file.write_bytes(whole[:length])
        assert blackjack("status --json").error == (1, "bad_file")


@posix_only
def test_links_pipes_and_copies_at_a_table_are_skipped(adas_file, tmp_path):
    (tmp_path / "secret.toml").write_text(adas_file.read_text().replace("Ada", "Eve"))
    adas_file.with_name("link.toml").symlink_to(tmp_path / "secret.toml")
    os.mkfifo(adas_file.with_name("pipe.toml"))
    shutil.copy(adas_file, adas_file.with_name("\x1b[2J copy.toml"))
    adas_file.with_name(f".{adas_file.name}.tmp").symlink_to(tmp_path / "secret.toml")
    listing = blackjack("players --json")
    assert [player["name"] for player in listing.json["players"]] == ["Ada", "Bo"]
    assert len(listing.json["skipped"]) == 3
    assert "\x1b" not in listing.err
    assert blackjack("stand --player Ada --json").json["balance"] == 1005
    assert "Eve" in (tmp_path / "secret.toml").read_text()


def test_a_hand_saved_file_reads_as_the_clean_one(adas_file):
    clean = blackjack("status --json").json
    text = re.sub(r"\w+ =", lambda key: key[0].upper(), adas_file.read_text())
    text = "# mine\nmotto = 'hi'\n" + text.replace('"6S"', '" 6s "').replace("playing", "Playing")
    text = text.replace("= 1015", '= "1015"')
    adas_file.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert blackjack("status --json").json == clean
    blackjack("stand")
    assert 'motto = "hi"' in adas_file.read_text()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("blackjack/table.toml", 'timezone = "../../etc/passwd"\nnaturals = "house"'),
        ("seats.toml", 'players = ["../games/2026-12-25"]'),
    ],
)
def test_bad_settings_or_seats_stop_a_command_before_it_saves(adas_file, home, name, text):
    (home / name).write_text(f"format = 1\n{text}")
    saved = snapshot(home)
    for line in ("stand", "phone 555", "register Cy"):
        assert blackjack(line, "--json").error == (1, "bad_file")
    assert snapshot(home) == saved


def test_racing_commands_settle_a_hand_once(adas_file):
    outcomes = list(map(finish, [start("blackjack stand --json") for _ in range(6)]))
    [settled] = [outcome.json for outcome in outcomes if outcome.code == 0]
    assert blackjack("status --json").json["balance"] == 1015 + settled["hand"]["net"]


def test_racing_commands_register_a_name_once():
    racers = [start(f"blackjack register Ada --table club --home {n}") for n in range(6)]
    assert sorted(finish(racer).code for racer in racers) == [0, 3, 3, 3, 3, 3]
    assert sorted(path.stem.split("-")[0] for path in snapshot("club")) == ["player", "table"]


@posix_only
@pytest.mark.parametrize(
    ("setting", "zone"), [("Asia/Tokyo", "Asia/Tokyo"), ("XYZ-9:17", "America/Chicago")]
)
def test_the_real_tzlocal_is_asked(setting, zone):
    made = finish(start("blackjack register Sam", env=os.environ | {"TZ": setting}))
    assert f"22:00 in {zone}" in made.prose


def test_people_who_register_at_once_agree_on_the_zone():
    zones = ["Asia/Tokyo", "Europe/London", "Africa/Harare", "Australia/Sydney"]
    racers = [
        start(f"blackjack register P{n} --table club --home {n}", env=os.environ | {"TZ": zone})
        for n, zone in enumerate(zones)
    ]
    welcomes = [finish(each).prose for each in racers]
    zone = blackjack("table --table club --json").json["timezone"]
    assert all(f"22:00 in {zone}" in each for each in welcomes)
    assert sum("This made a new table" in each for each in welcomes) == 1


@posix_only
def test_a_kill_leaves_the_hand_unplayed_or_paid(adas_file):
    before, states = adas_file.read_bytes(), set()
    for call in count():
        adas_file.write_bytes(before)
        if forked(killed_at_call(call), "blackjack stand"):
            break
        status = blackjack("status --json").json
        states.add((status["phase"], status["balance"]))
    assert states == {("playing", 1015), ("betting", 1005)}


@posix_only
def test_no_card_is_shown_unless_it_is_saved(adas_file, stack):
    import resource

    stack("2 2 5", "K 7")
    failed = forked(lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)), "blackjack hit")
    assert failed.code == 1
    assert failed.out == ""
    assert "5S" not in failed.err


@root_only
@pytest.mark.parametrize("mode", [0o770, 0o2770, 0o3770], ids=oct)
def test_two_accounts_share_a_table(open_folder, stack, mode):
    table, group = open_folder / "table", 60000
    table.mkdir()
    os.chown(table, 0, group)
    table.chmod(mode)

    def run_as(user, line):
        def log_in():
            become(user, group)
            os.umask(0o077)

        home = open_folder / str(user)
        home.mkdir(exist_ok=True)
        os.chown(home, user, user)
        return forked(log_in, f"blackjack {line} --json --table {table} --home {home}")

    stack("A K", "9 7 5")
    assert run_as(60001, "table --naturals casino").code == 0
    assert run_as(60001, "register Ada").code == 0
    assert run_as(60002, "register ada").error == (3, "name_taken")
    assert run_as(60002, "register Bo").code == 0
    assert run_as(60002, "deal --bet 10").json["player"] == "Bo"
    boards = run_as(60001, "leaders").json
    assert [(row["name"], row["net"]) for row in boards["overall"]] == [("Bo", 15), ("Ada", 0)]


@pytest.fixture
def as_a_guest(open_folder):
    """Return a table of root's, and a way to run a command there from another account."""
    table, home = open_folder / "table", open_folder / "home"
    blackjack("register Ada --table", table)
    home.mkdir()
    os.chown(home, 60001, 60001)
    options = f"--table {table} --home {home}"
    return table, lambda line: forked(lambda: become(60001, 60001), f"blackjack {line} {options}")


@root_only
@pytest.mark.parametrize(
    ("mode", "line"), [(0o755, "register Bo"), (0o2770, "register Bo"), (0o2770, "table")]
)
def test_a_table_that_is_closed_to_you_is_named_with_how_to_get_in(as_a_guest, mode, line):
    table, run = as_a_guest
    table.chmod(mode)
    assert run(line).err.splitlines() == [
        f"Error: Cannot use {table}: Permission denied.",
        "Nothing was changed.",
        "A table's players must all be able to write to its folder.",
        "Ask its owner to let a group write to it, and to add you to that group.",
        "If you have just joined the folder's group, log in again.",
    ]


@root_only
@pytest.mark.parametrize(
    ("mode", "closed"), [(0o777, "table/table.toml"), (0o700, "home/seats.toml")]
)
def test_a_table_is_not_blamed_for_another_file(as_a_guest, open_folder, mode, closed):
    table, run = as_a_guest
    table.chmod(mode)
    (open_folder / closed).touch()
    (open_folder / closed).chmod(0o600)
    line = "register Bo" if mode == 0o777 else "status"
    assert run(line).err.splitlines() == [
        f"Error: Cannot use {open_folder / closed}: Permission denied.",
        "Nothing was changed.",
        "Check the path and its permissions, then try again.",
    ]


def test_a_home_never_falls_back_on_another_players_money(adas_file):
    adas_file.unlink()
    assert blackjack("deal --bet 500 --json").error == (3, "not_registered")


def test_money_is_never_saved_beyond_what_can_be_read(adas_file, stack):
    adas_file.write_text(adas_file.read_text().replace("= 1015", f"= {10**15}"))
    saved = snapshot(adas_file.parent)
    stack("2 2 5", "K 7")
    assert blackjack("hit --json").error == (1, "io_error")
    assert snapshot(adas_file.parent) == saved


def test_a_stray_file_is_no_player_and_no_second_line_of_error(home):
    (home / "blackjack").mkdir(parents=True)
    (home / "blackjack" / "notes.toml").write_text("todo = []")
    assert blackjack("table --naturals casino --json").json["naturals"] == "casino"
    (home / "blackjack" / "table.toml").write_text("")
    assert blackjack("leaders --json").error == (1, "bad_file")


def test_a_registration_that_the_home_cannot_record_is_taken_back(home):
    home.mkdir()
    (home / "seats.toml").write_text("format = 1\nplayers = []\nmine = '" + "x" * 65_490 + "'")
    assert blackjack("register Ada --table club --json").error == (1, "io_error")
    assert snapshot("club") == {}


def test_keys_added_to_a_hand_or_a_day_are_kept(adas_file):
    text = adas_file.read_text().replace("net = 15", "net = 15, mood = 'good'")
    adas_file.write_text(f"{text}lucky = true\n")
    blackjack("stand")
    saved = tomllib.loads(adas_file.read_text())
    assert (saved["days"][0]["mood"], saved["hand"]["phase"]) == ("good", "settled")
    assert saved["hand"]["lucky"] is True
