import os
import shutil
import tomllib
from unittest.mock import Mock

import pytest
from hypothesis import given, settings

from netzero_cli import clock
from netzero_cli.daily import saves
from netzero_cli.daily.saves import GameFile, SavedGame
from tests.generators import tables
from tests.harness import netzero, play, posix_only, snapshot
from tests.reference import DATA

DAY = "--date 2026-12-25"
CLEAN = """format = 1
date = 2026-12-25
played_at = 2026-12-25T09:14:03-06:00
moves = ["draw", "swap 6C"]
"""


def edited(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new).encode()


AS_SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": edited("\n", "\r\n"),
    "UTF-16 LE": ("\ufeff" + CLEAN).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "comments": edited("\n", f"  # déjà vu {'.' * 600}\n"),
    "quoted date": edited("= 2026-12-25\n", '= " 2026/12/25 "\n'),
    "date as digits": edited("= 2026-12-25\n", "= 20261225\n"),
    "upper case": CLEAN.upper().encode(),
    "spaces": edited('"swap 6C"', '"  swap   6♣ "'),
    "no played_at": edited("played_at", "# played_at"),
    "played_at with no zone": edited("-06:00", ""),
}
DAMAGED = {
    "empty": (b"", "empty"),
    "cut off": (CLEAN[:-8].encode(), "not valid TOML"),
    "binary": (b"\x89PNG\xff\0", "not UTF-8"),
    "no format": (edited("format", "formt"), "`format` is missing"),
    "no date": (edited("date", "day"), "`date` is missing"),
    "no moves": (edited("moves", "move"), "`moves` is missing"),
    "moves twice": (edited("format = 1", "format = 1\nMOVES = []"), "given twice"),
    "format true": (edited("= 1\n", "= true\n"), "whole number"),
    "format 0": (edited("= 1\n", "= 0\n"), "no format 0"),
    "another date": (
        edited("= 2026-12-25\n", "= '2026-12-24'\n").replace(b"swap 6C", b"stand"),
        "unlike its name",
    ),
    "relative date": (edited("= 2026-12-25\n", '= "today"\n'), "not a date"),
    "bad played_at": (edited("2026-12-25T09:14:03-06:00", "0001-01-01T00:00:00+12:00"), "a time"),
    "moves as text": (edited('["draw", "swap 6C"]', '"draw"'), "should be a list"),
    "a number as a move": (edited('"draw"', "7"), "should be text"),
    "a card not held": (edited("6C", "7H"), "7H is not in your hand"),
    "four moves": (edited('"]', '", "draw", "draw"]'), "impossible move"),
    "control codes": (edited("draw", r"\u001b[2J"), "not a move"),
    "too big": (CLEAN.encode() + b"#" * 65536, "over 64 KiB"),
    "deep arrays": (CLEAN.encode() + b"x = " + b"[" * 9000 + b"]" * 9000, "nested"),
    "deep keys": (CLEAN.encode() + b"x." * 30000 + b"x = 1", "nested"),
    "many deep keys": (
        CLEAN.encode() + b"".join(b"k%d" % n + b".x" * 490 + b"=1\n" for n in range(60)),
        "nested",
    ),
    "deep quoted keys": (CLEAN.encode() + b'\'#\'."\\"".' * 3000 + b"x = 1", "nested"),
    "deep tables": (CLEAN.encode() + b"[" + b"x." * 400 + b"x]", "nested"),
    "huge number": (edited("= 1\n", f"= {'9' * 9000}\n"), "too large"),
    "huge hex number": (edited("= 1\n", f"= 0x{'f' * 9000}\n"), "too large"),
}


@pytest.mark.parametrize("data", AS_SAVED.values(), ids=AS_SAVED)
def test_a_file_reads_as_people_save_it(game_file, data):
    game_file.write_bytes(data)
    assert netzero(f"move stand {DAY} --json").json["hand"] == ["9D", "2S", "4C"]
    assert list(tomllib.loads(game_file.read_text())) == ["format", "date", "played_at", "moves"]


@pytest.mark.parametrize(("data", "cause"), DAMAGED.values(), ids=DAMAGED)
def test_a_damaged_file_is_explained_and_left_alone(game_file, data, cause):
    game_file.write_bytes(data)
    for line in ("deal", "move stand", "status", "reveal --stand"):
        assert netzero(f"{line} {DAY} --json").error == (1, "bad_file")
    message = netzero(f"status {DAY}").err
    assert all(part in message for part in (str(game_file), cause, "move it away", "netzero deal"))
    assert message.replace("\n", "").isprintable()
    assert game_file.read_bytes() == data


def test_no_cut_turns_a_game_into_another(game_file):
    play("2026-12-25", "draw", "swap 6C")
    whole = game_file.read_bytes().rstrip()
    for length in range(len(whole)):
        game_file.write_bytes(whole[:length])
        assert netzero(f"status {DAY} --json").error == (1, "bad_file")


def test_a_newer_format_asks_for_an_upgrade(game_file):
    game_file.write_text("format = 2\n")
    assert netzero(f"deal {DAY} --json").error == (1, "newer_format")
    assert "Upgrade netzero" in netzero(f"deal {DAY}").err


def test_unknown_keys_survive_a_rewrite(game_file):
    game_file.write_text(CLEAN + 'Note = "lucky"\n[sync]\ndevices = [1, 2.5]\n')
    netzero(f"move stand {DAY}")
    saved = tomllib.loads(game_file.read_text())
    assert (len(saved["moves"]), saved["Note"], saved["sync"]) == (
        3,
        "lucky",
        {"devices": [1, 2.5]},
    )


def test_a_file_is_never_rewritten_too_big_to_read(game_file):
    crowded = CLEAN + f"x = [{'1,' * 20000}]"
    game_file.write_text(crowded)
    assert netzero(f"move stand {DAY} --json").error == (1, "io_error")
    assert game_file.read_text() == crowded


@posix_only
def test_one_bad_file_never_hides_the_rest(game_file):
    play("2026-12-25", "stand", "stand", "stand")
    folder = game_file.parent
    (folder / "2026-01-01.toml").mkdir()
    os.mkfifo(folder / "2026-01-02.toml")
    (folder / "2026-01-03.toml").symlink_to("gone")
    (folder / "2026-01-04.toml").symlink_to("2026-01-04.toml")
    (folder / "2026-01-05.toml").write_text("format = 9")
    for ignored in ("notes.txt", "2026-12-25 (copy).toml", "2026-13-45.toml", "20261224.toml"):
        (folder / ignored).write_text("junk")
    stats = netzero("stats --json")
    assert (stats.json["played"], stats.err.count("Skipped")) == (1, 5)
    assert [each["path"][-7:-5] for each in stats.json["skipped"]] == ["01", "02", "03", "04", "05"]
    assert netzero("history --json").json["skipped"] == stats.json["skipped"]
    for day in ("2026-01-01", "2026-01-02"):
        assert netzero("deal --json --date", day).error == (1, "bad_file")


@posix_only
def test_links_and_permissions_stay_as_they_are(home, tmp_path):
    (tmp_path / "synced" / "games").mkdir(parents=True)
    home.symlink_to("synced")
    real = tmp_path / "real.toml"
    real.write_text(CLEAN)
    real.chmod(0o600)
    link = home / "games" / "2026-12-25.toml"
    link.symlink_to(real)
    assert netzero(f"move stand {DAY}").code == 0
    assert home.is_symlink()
    assert link.is_symlink()
    assert "stand" in real.read_text()
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_file_in_place_of_the_home(home):
    home.write_text("mine")
    assert netzero("deal --json").error == netzero("stats --json").error == (1, "io_error")


@settings(max_examples=50)
@given(table=tables())
def test_a_saved_game_replays_to_itself(table, tmp_path):
    file, now = GameFile(str(tmp_path / "game.toml")), clock.now()
    with file.update() as game:
        game.value = SavedGame(table, now)
    assert file.read() == (table, now)


def test_format_1_keeps_opening(home):
    shutil.copytree(DATA / "format-1", home)
    games = netzero("history --json").json["games"]
    assert [(game["total"], game["place"]) for game in games] == [(-10, None), (-3, 2)]
    assert netzero("stats --json").json["played"] == 61 + 1
    league = netzero("friends --json").json
    assert [(row["name"], row["points"]) for row in league["table"]] == [("Zoë", 4), ("You", 3)]
    assert league["not_on_time"] == 1  # the game of the 25th was played a day early
    status = netzero("blackjack status --json").json
    assert (status["player"], status["balance"], status["hand"]["total"]) == ("Ada", 1037.5, 16)
    assert netzero("blackjack table --json").json["naturals"] == "casino"
    assert netzero("blackjack leaders --json").json["winner"]["net"] == 37.5


@posix_only
def test_a_path_through_a_missing_folder_overwrites_nothing(game_file, tmp_path):
    game_file.write_text(CLEAN)
    (tmp_path / "notes.txt").write_text("precious")
    saved = snapshot(tmp_path)
    assert netzero(f"deal {DAY} --home one/../home --json").json["round"] == 3
    assert netzero("deal --file two/../notes.txt --json").error == (1, "bad_file")
    assert netzero("deal --file three/ --json").error == (2, "usage")
    assert snapshot(tmp_path) == saved


@posix_only
def test_no_second_record_is_started_where_a_drive_is_unplugged(game_file, tmp_path):
    game_file.symlink_to(tmp_path / "drive" / "game.toml")
    (tmp_path / "linked").symlink_to(tmp_path / "drive" / "home")
    for line in (f"deal {DAY}", "deal --home linked"):
        assert netzero(line, "--json").error == (1, "io_error")
    assert not (tmp_path / "drive").exists()


def test_a_move_replays_its_game_once(game_file, monkeypatch):
    game_file.write_text(CLEAN)
    replay = Mock(wraps=saves._replay)
    monkeypatch.setattr(saves, "_replay", replay)
    assert (netzero(f"move stand {DAY} --short").code, replay.call_count) == (0, 1)


def test_a_move_in_text_replays_its_game_again_only_for_the_streak(monkeypatch):
    netzero("deal")
    netzero("move stand")
    replay = Mock(wraps=saves._replay)
    monkeypatch.setattr(saves, "_replay", replay)
    assert (netzero("move stand").code, replay.call_count) == (0, 1)
    replay.reset_mock()
    assert (netzero("move stand").code, replay.call_count) == (0, 2)


@pytest.mark.parametrize("quotes", ['"', "'", '"' * 3, "'" * 3])
def test_dots_in_a_string_are_no_nesting(game_file, quotes):
    game_file.write_text(f"{CLEAN}note = {quotes}{'a.' * 600}{quotes}\n")
    assert netzero(f"move stand {DAY} --json").json["phase"] == "finished"


def test_deep_keys_are_refused_before_they_are_parsed(game_file, monkeypatch):
    game_file.write_bytes(DAMAGED["many deep keys"][0])
    monkeypatch.setattr(tomllib, "loads", Mock(side_effect=MemoryError))
    assert netzero(f"status {DAY} --json").error == (1, "bad_file")


@posix_only
@pytest.mark.parametrize("linked", ["home", "home/games"])
def test_a_link_to_nothing_is_not_an_empty_record(tmp_path, linked):
    (tmp_path / linked).parent.mkdir(exist_ok=True)
    (tmp_path / linked).symlink_to(tmp_path / "unplugged")
    for line in ("stats", "history", "status", "remind", "move draw", ""):
        assert netzero(line, "--json").error == (1, "io_error")
    assert "link to nothing" in netzero("stats").err


def test_a_game_that_icloud_has_evicted_is_missed_and_not_dealt_again(game_file):
    game_file.with_name(".2026-12-25.toml.icloud").write_bytes(b"bplist00")
    [skipped] = netzero("stats --json").json["skipped"]
    assert skipped["path"] == str(game_file)
    assert "iCloud" in skipped["reason"]
    assert "No finished games yet" not in netzero("stats").out
    for line in ("deal", "status", "move draw"):
        assert netzero(f"{line} {DAY} --json").error == (1, "io_error")
    assert not game_file.exists()


def test_a_move_before_the_deal_replays_only_the_latest_games(game_file, monkeypatch, clock):
    for day in (f"2026-0{month}-{number}" for month in "13" for number in range(10, 30)):
        game_file.with_stem(day).write_text(f"format = 1\ndate = {day}\nmoves = {['stand'] * 3}")
    replay = Mock(wraps=saves._replay)
    monkeypatch.setattr(saves, "_replay", replay)
    assert netzero("move draw --json").error == (3, "not_dealt")
    assert replay.call_count == 14


def test_a_merge_conflict_is_named(game_file):
    game_file.write_text("format = 1\n<<<<<<< HEAD\nmoves = []\n=======\n>>>>>>> theirs\n")
    assert "it holds a merge conflict" in netzero(f"status {DAY}").err
