import errno
import json
import os
import re
import shutil
import tomllib
from itertools import count
from pathlib import Path

import pytest

from netzero_cli.cli import progress
from netzero_cli.store import files, lock
from tests.friends.chats import WON, whatsapp
from tests.harness import (
    LOSS,
    forked,
    killed_at_call,
    netzero,
    play,
    posix_only,
    snapshot,
    win,
)
from tests.record.importing import counts, moves_by_day
from tests.reference import STATS_TEXT

pytestmark = pytest.mark.usefixtures("clock")
THEIRS = ["--home", "other"]
FOR_A_CHAT = "For a chat, use `netzero friends add`."
FIGURES = {"played": 61, "wins": 19, "pure_count": 4, "current_streak": 2, "best_streak": 5}


@pytest.fixture
def two_homes():
    play("2026-12-01", "draw", options=THEIRS)
    for day, ours, theirs in [
        ("2026-12-02", ["draw"], ["draw", "stand", "stand"]),
        ("2026-12-03", ["draw", "stand"], ["draw"]),
        ("2026-12-04", ["stand"], ["draw", "draw"]),
    ]:
        play(day, *ours)
        play(day, *theirs, options=THEIRS)


MERGED = {
    "01": ["draw"],
    "02": ["draw", "stand", "stand"],
    "03": ["draw", "stand"],
    "04": ["stand"],
}


@pytest.mark.parametrize("source", ["other", "other/games"])
def test_the_further_game_wins_and_a_conflict_is_reported(two_homes, tmp_path, source):
    before = snapshot(tmp_path)
    report = netzero("import --dry-run --json", source).json
    assert snapshot(tmp_path) == before
    assert report == {
        "schema": 1,
        "added": 1,
        "advanced": 1,
        "unchanged": 1,
        "conflicts": [{"date": "2026-12-04", "kept": ["stand"], "other": ["draw", "draw"]}],
        "website": None,
        "replaced": None,
        "table_copied": False,
        "left_behind": [],
        "default_table": None,
        "leagues": [],
        "skipped": [],
    }
    assert netzero("import --json", source).json == report
    assert moves_by_day() == MERGED
    after = snapshot(tmp_path)
    assert all(after[path] == data for path, data in snapshot(tmp_path / "other").items())
    assert counts(netzero("import --json", source).json) == (0, 0, 3)
    assert "2026-12-04 stand draw, draw" in netzero("import", source).prose
    assert snapshot(tmp_path) == after


def test_times_and_unknown_keys_come_along(game_file):
    start = "format = 1\ndate = 2026-12-25\n"
    game_file.write_text(f"{start}moves = []\nmine = 1\nboth = 'ours'")
    Path("one").write_text(f"{start}played_at = 2026-12-27T09:00:00Z\nmoves = ['draw']\nboth = 2")
    assert counts(netzero("import one --json").json) == (0, 1, 0)
    saved = tomllib.loads(game_file.read_text())
    assert (saved["mine"], saved["both"], saved["played_at"].day) == (1, 2, 27)
    Path("2026-12-24.toml").write_text("format = 1\ndate = 2026-12-24\nmoves = []")
    netzero("import 2026-12-24.toml")
    assert "played_at" not in game_file.with_stem("2026-12-24").read_text()


def test_a_damaged_file_on_either_side_is_skipped(two_homes, home):
    ours = home / "games" / "2026-12-02.toml"
    ours.write_text("damaged")
    Path("other/games/2026-12-03.toml").write_text("format = 9")
    report = netzero("import other --json").json
    assert [each["path"][-7:-5] for each in report["skipped"]] == ["02", "03"]
    assert (counts(report), ours.read_text()) == ((1, 0, 0), "damaged")
    assert len(netzero("import --json", home).json["skipped"]) == 1


@pytest.mark.parametrize("suffix", [" (conflicted copy)", ".sync-conflict-20261225-101500-ABCDEFG"])
def test_a_sync_tools_copy_is_pointed_out_and_settled(game_file, home, suffix):
    play("today")
    dealt = game_file.read_bytes()
    win("2026-12-25")
    copy = game_file.rename(game_file.with_name(f"2026-12-25{suffix}.toml"))
    game_file.write_bytes(dealt)
    stats = netzero("stats --json")
    assert stats.json["wins"] == 0
    assert copy.name in stats.err
    assert "netzero import " in stats.err
    assert counts(netzero("import --json", home).json) == (0, 1, 0)
    stats = netzero("stats --json")
    assert stats.json["wins"] == 1
    assert stats.err == ""
    assert copy.exists()


@posix_only
def test_an_import_killed_at_any_point_is_finished_by_running_it_again(two_homes, home):
    shutil.copytree(home, "before")
    for call in count(0, 3):
        shutil.rmtree(home)
        shutil.copytree("before", home)
        if forked(killed_at_call(call), "import other"):
            break
        assert netzero("history --json").json["skipped"] == []
        netzero("import other")
        assert moves_by_day() == MERGED
    assert call > 30


def test_a_long_import_shows_progress_on_a_terminal(two_homes, monkeypatch):
    assert netzero("import other --dry-run", tty=True).err == ""
    monkeypatch.setattr(progress, "time", type("Time", (), {"monotonic": count().__next__}))
    assert "Importing" in netzero("import other", tty=True).err


AS_PASTED = {
    "as copied": STATS_TEXT.encode(),
    "UTF-16 and CRLF": STATS_TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": STATS_TEXT.encode("utf-16-le"),
    "emoji lost": STATS_TEXT.encode("cp1252", "replace"),
    "one line": " ".join(STATS_TEXT.split()).encode(),
    "quoted in a chat": (
        "[25/12, 21:05] Ola: look!\n> " + STATS_TEXT.replace("\n", "\n> ")
    ).encode(),
    "from a terminal log": STATS_TEXT.replace(": ", ": \x1b[1m").encode(),
    "twice": STATS_TEXT.encode() * 2,
}


@pytest.mark.parametrize("data", AS_PASTED.values(), ids=AS_PASTED)
def test_the_websites_text_reads_however_it_was_saved(data):
    Path("stats.txt").write_bytes(data)
    assert netzero("import stats.txt --json").json["website"] == {"date": "2026-12-25", **FIGURES}
    assert netzero("share --stats").out == STATS_TEXT


def test_a_terminal_is_asked_to_paste(home):
    assert netzero("import --dry-run", input=STATS_TEXT).code == 0
    assert not home.exists()
    pasted = netzero("import", input=STATS_TEXT, tty=True)
    assert "Paste" in pasted.err
    assert "61 games, 19 wins" in pasted.prose


def test_the_websites_record_counts_with_the_games_here(clock):
    play("2026-12-22", *LOSS)
    win("2026-12-24")
    netzero("import -", input=STATS_TEXT)
    assert "Win streak 2." in netzero("remind").out
    win("2026-12-25")
    stats = netzero("stats --json").json
    assert [stats[key] for key in ("played", "wins", "current_streak", "best_streak")] == [
        64,
        21,
        3,
        5,
    ]
    assert (stats["win_rate"], sum(stats["places"]), stats["days_in_a_row"]) == (21 / 64, 3, 2)
    assert stats["imported"] == {"date": "2026-12-25", **FIGURES}
    assert "count only games played here" in netzero("stats").prose
    for options in ("--since 2026-01-01", "--on-time", "--date yesterday"):
        stats = netzero(f"stats --json {options}").json
        assert (stats["imported"]) is None
        assert stats["played"] <= 3


def test_a_new_import_replaces_the_last_and_the_same_one_keeps_its_day(clock):
    netzero("import", input=STATS_TEXT)
    clock.move_to("2026-12-28T12:00:00-06:00")
    assert netzero("import --json", input=STATS_TEXT).json["website"]["date"] == "2026-12-25"
    netzero("import", input=STATS_TEXT.replace("61", "1,061"))
    stats = netzero("stats --json").json
    assert (stats["played"], stats["imported"]["date"]) == (1061, "2026-12-28")


def test_another_homes_website_record_comes_only_if_there_is_none_here():
    netzero("import", *THEIRS, input=STATS_TEXT)
    assert netzero("import other --json").json["website"]["played"] == 61
    netzero("import", *THEIRS, input=STATS_TEXT.replace("61", "62"))
    assert netzero("import other --json").json["website"] is None
    assert netzero("stats --json").json["played"] == 61


def test_a_damaged_website_file_is_skipped_and_never_overwritten(home):
    netzero("import", input=STATS_TEXT)
    (home / "website.toml").write_text("format = 1")
    assert len(netzero("stats --json").json["skipped"]) == 1
    assert netzero("import --json", input=STATS_TEXT).error == (1, "bad_file")
    assert "`played` is missing" in netzero("import", home / "website.toml", *THEIRS).err
    assert netzero("remind").code == 0


@pytest.mark.parametrize(
    ("source", "text", "cause"),
    [
        ("nowhere", "", "no such file"),
        ("empty", "", "holds no games"),
        ("-", "", "Net Zero Stats"),
        ("-", "I won 19 of 61 at Net Zero!", "Net Zero Stats"),
        ("-", STATS_TEXT[: STATS_TEXT.index("5)") + 1], "Net Zero Stats"),
        ("-", STATS_TEXT.replace("61", "6.1"), "Net Zero Stats"),
        ("-", STATS_TEXT.replace("61", "18"), "more wins than games"),
        ("-", STATS_TEXT.replace("best 5", "best 1"), "above its best"),
        ("-", STATS_TEXT + STATS_TEXT.replace("61", "62"), "several different"),
        ("-", None, "would count twice"),
        ("-", STATS_TEXT.replace("61", "9" * 5000), "more than 9 digits"),
        ("-", STATS_TEXT.replace("61", "9" + ",999" * 5000), "more than 9 digits"),
        ("-", STATS_TEXT.replace("Zeros: 4", "Zeros: 62"), "more Pure Net Zeros than games"),
        ("-", STATS_TEXT.replace("best 5", "best 20"), "longer than its number of wins"),
        ("-", "Net Zero 2026-12-20\nvs Jon\nWon with +1", "netzero play --date 2026-12-20"),
    ],
    ids=range(15),
)
def test_bad_input_is_explained_and_changes_nothing(home, source, text, cause):
    os.mkdir("empty")
    win("2026-12-24")
    saved = snapshot(home)
    pasted = netzero("share --stats").out if text is None else text
    refusal = netzero("import --json", source, input=pasted)
    assert refusal.error == (1, "bad_file")
    assert cause in refusal.err
    assert snapshot(home) == saved


def test_a_move_made_while_an_import_waits_for_the_lock_is_kept(monkeypatch):
    def let_a_move_go_first(descriptor, folder):
        monkeypatch.setattr(lock, "_wait_for", wait_for)
        play("today", "stand")
        wait_for(descriptor, folder)

    play("today")
    play("today", "draw", options=THEIRS)
    wait_for = lock._wait_for
    monkeypatch.setattr(lock, "_wait_for", let_a_move_go_first)
    assert len(netzero("import other --json").json["conflicts"]) == 1
    assert moves_by_day() == {"25": ["stand"]}


def test_any_text_that_this_home_could_have_shared_is_refused(clock, home):
    def share():
        clock.tick(60)
        texts.update(netzero(f"share --stats {x}").out for x in ("", "--date 2026-12-22"))

    texts = set()
    win("2026-12-19")
    share()
    netzero("import", input=STATS_TEXT)
    for day in ("2026-12-24", "2026-12-21", "2030-01-01"):
        win(day)
        share()
    play("2026-12-22", *LOSS)
    share()
    netzero("import", input=STATS_TEXT.replace("61", "80"))
    share()
    win("2026-12-23")
    saved = snapshot(home)
    assert len(texts) == 8
    for text in texts:
        assert "would count twice" in netzero("import", input=text).err, text
    assert snapshot(home) == saved
    assert netzero("import", input=STATS_TEXT.replace("61", "66")).code == 0


def test_a_text_shared_before_older_games_were_imported_is_refused(clock, home):
    play("2026-12-22", *LOSS, options=THEIRS)
    clock.tick(60)
    win("2026-12-24")
    os.utime(home / "games" / "2026-12-24.toml", (0, 0))
    text = netzero("share --stats").out
    netzero("import other")
    assert "would count twice" in netzero("import", input=text).err


@pytest.mark.parametrize("source", ["-", "other/website.toml"])
def test_a_replaced_record_is_shown_and_can_be_brought_back(source):
    newer = STATS_TEXT.replace("61", "70")
    netzero("import", *THEIRS, input=newer)
    assert netzero("import --json", input=STATS_TEXT).json["replaced"] is None
    shown = netzero("import --dry-run", source, input=newer).prose
    assert "replaces the record of 2026-12-25: 61 games, 19 wins, 4 Pure Net Zeros" in shown
    report = netzero("import --json", source, input=newer).json
    assert (report["website"]["played"], report["replaced"]["played"]) == (70, 61)
    assert netzero("import --json", input=STATS_TEXT).json["replaced"]["played"] == 70


def test_a_full_disk_halfway_says_what_was_saved(monkeypatch):
    def fill_up(descriptor):
        if len(os.listdir("home/games")) > 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    for day in range(1, 6):
        play(f"2026-12-0{day}", options=THEIRS)
    monkeypatch.setattr(files, "_sync", fill_up)
    failure = netzero("import other")
    saved = len(moves_by_day())
    assert failure.code == 1
    assert 0 < saved < 5
    assert f"It had already saved {saved} game" in failure.err
    assert "Nothing was changed" not in failure.err
    assert "Nothing was changed" in netzero("import other").err


def test_a_busy_folder_halfway_says_what_was_saved(monkeypatch):
    def is_free(descriptor):
        return not list(Path("home/games").glob("*.toml"))

    for day in (1, 2):
        play(f"2026-12-0{day}", options=THEIRS)
    netzero("blackjack table --max-bet 5", *THEIRS)
    monkeypatch.setattr(lock, "_try_lock", is_free)
    monkeypatch.setattr(lock, "WAIT_SECONDS", 0)
    failure = netzero("import other")
    assert re.search(r"(?s)busy.*Let it finish.*It had already saved", failure.err)
    assert "Nothing was changed" not in failure.err


def test_what_is_not_imported_is_named(tmp_path):
    netzero("blackjack table --max-bet 5", *THEIRS)
    netzero("blackjack register Ada", *THEIRS)
    netzero("blackjack register Bo")
    netzero("friends add", *THEIRS, input="Mum: 2026-12-25 +1 1st")
    table = tmp_path / "other" / "blackjack"
    assert netzero("import other --json").json["left_behind"] == [str(table)]
    assert "table stays as it is" in netzero("import other").prose
    assert f"import again: {tmp_path / 'home' / 'blackjack'}" in netzero("import other").prose
    assert netzero("import other --json", *THEIRS).json["left_behind"] == []
    for path in (*table.glob("*.toml"), "other/seats.toml"):
        assert "belongs to blackjack" in netzero("import", path).err


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "bztar", "xztar"])
@pytest.mark.parametrize("size", [0, 2**20 + 1])
def test_an_archive_is_to_be_unpacked(kind, size):
    play("2026-12-25", options=THEIRS)
    Path("other/photo").write_bytes(os.urandom(size))
    archive = shutil.make_archive("laptop", kind, "other")
    assert netzero("import", archive).err.splitlines() == [
        f"Error: Cannot read {archive}: it is an archive.",
        "Unzip it, and name the home that is in it.",
        *([FOR_A_CHAT] if kind == "zip" else []),
    ]


@pytest.mark.parametrize(
    ("source", "talk"), [("chat/_chat.txt", 0), ("chat/_chat.txt", 2**20), ("chat", 0)]
)
def test_a_chat_is_sent_to_friends_add(source, talk):
    Path("chat").mkdir()
    Path("chat/_chat.txt").write_text(whatsapp(("Ola", WON), ("Bo", "a" * talk)), "utf-8")
    assert netzero("import", source).err.splitlines()[-1] == FOR_A_CHAT


EXPORTS = {
    "CSV": ("--csv", str.encode),
    "CSV from a spreadsheet": ("--csv", lambda text: text.replace(",", ";").encode("utf-8-sig")),
    "CSV in quotes": ("--csv", lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text).encode()),
    "CSV over 1 MB": ("--csv", lambda text: text.encode() * 10_000),
    "JSON": ("--json", str.encode),
    "JSON from PowerShell": ("--json", lambda text: text.encode("utf-16")),
    "JSON from jq -S": (
        "--json",
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode(),
    ),
}


@pytest.mark.parametrize(("flag", "as_saved"), EXPORTS.values(), ids=EXPORTS)
def test_an_export_is_refused_as_one(flag, as_saved):
    play("today", *LOSS)
    Path("export").write_bytes(as_saved(netzero("history", flag).out))
    assert netzero("import export") == (
        1,
        "",
        "Error: Cannot read export: it is an export of games, which cannot be imported.\n"
        "Name the home that it was made from, or a copy of that.\n",
    )


def test_the_pasted_text_may_be_a_megabyte_and_may_hold_a_days_result_too():
    text = f"Net Zero 2026-12-01\n{STATS_TEXT}".encode("ascii", "ignore").decode().ljust(2**20)
    assert netzero("import --json", input=text).json["website"]["played"] == 61
    assert "it is over 1 MB" in netzero("import", input=text + " ").err


def test_a_file_is_known_by_its_keys_whatever_its_name():
    netzero("import", *THEIRS, input=STATS_TEXT)
    assert "earlier" not in Path("other/website.toml").read_text()
    Path("backup").write_text(Path("other/website.toml").read_text() + "people = 2")
    assert netzero("import backup --json").json["website"]["played"] == 61
    Path("game").write_text("format = 1\ndate = 2026-12-01\nmoves = []\npeople = 2\ndays = 3")
    assert netzero("import game --json").json["added"] == 1
    Path("cut.toml").write_text("format = 1\ndate = 2026-12-01")
    assert "`moves` is missing" in netzero("import cut.toml").err


def test_a_record_with_impossible_figures_is_damaged(home):
    netzero("import", input=STATS_TEXT)
    file = home / "website.toml"
    file.write_text(file.read_text().replace("played = 61", "played = 6"))
    assert "more wins than games" in netzero("stats").err


def test_a_home_with_only_a_league_is_imported_and_leaves_no_record(home):
    netzero("friends add", *THEIRS, input="Mum: 2026-12-25 +1 1st")
    report = netzero("import other --json").json
    assert (report["leagues"][0]["added"], report["website"]) == (1, None)
    assert not (home / "website.toml").exists()


def test_our_own_record_is_known_when_its_games_were_saved_in_another_order(home, clock):
    win("2026-12-20")
    win("2026-12-21")
    shared = netzero("share --stats").out
    clock.tick(60)
    play("2026-12-01", *LOSS)
    os.utime(home / "games" / "2026-12-01.toml", (0, 0))
    assert "this home's own record" in netzero("import", input=shared).err


@posix_only
def test_an_imported_game_is_no_more_open_than_its_file(home):
    play("today", options=THEIRS)
    os.chmod("other/games/2026-12-25.toml", 0o600)
    netzero("import other")
    assert (home / "games" / "2026-12-25.toml").stat().st_mode & 0o777 == 0o600
