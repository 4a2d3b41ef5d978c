"""Whatever is netzero's in a folder, an import takes it or names it."""

import os
import shutil
from pathlib import Path

import pytest

from netzero_cli.render.shell import shell_word
from tests.harness import netzero, play, posix_only
from tests.record.importing import counts, moves_by_day
from tests.reference import STATS_TEXT

pytestmark = pytest.mark.usefixtures("clock")


def skipped_names(report):
    return [Path(each["path"]).name for each in report["skipped"]]


def fill_with_games(folder):
    """Save a dated game, three under other names, and some files that are no games."""
    play("2026-10-01", options=["--file", f"{folder}/2026-10-01.toml"])
    play("2026-10-01", "draw", options=["--file", f"{folder}/further.toml"])
    for day, name in enumerate(["GAME-2.TOML", "2026-10-03.toml.bak", ".draft.toml"], start=2):
        play(f"2026-10-0{day}", options=["--file", f"{folder}/{name}"])
    for name in ("settings.toml", "notes.txt"):
        Path(folder, name).write_text("colour = true")


def test_a_plain_folders_games_are_imported_whatever_they_are_called():
    fill_with_games("other")
    planned = netzero("import other --dry-run --json").json
    assert netzero("import other --json").json == planned
    assert (counts(planned), skipped_names(planned)) == ((3, 0, 0), ["settings.toml"])
    assert moves_by_day() == {"01": ["draw"], "02": [], "03": []}


@pytest.mark.parametrize("source", ["other", "other/games", "other/games/.", "flat"])
def test_a_home_gives_only_its_record_and_its_other_games_are_named(source):
    fill_with_games("other/games")
    shutil.copytree("other/games", "flat")
    netzero("import --home flat", input=STATS_TEXT)
    planned = netzero("import --dry-run --json", source).json
    assert netzero("import --json", source).json == planned
    assert skipped_names(planned) == [
        "2026-10-03.toml.bak",
        "GAME-2.TOML",
        "further.toml",
        "settings.toml",
    ]
    assert planned["skipped"][-1]["reason"] == "`format` is missing"
    assert moves_by_day() == {"01": []}


@pytest.mark.parametrize("folder", ["other/games", "plain"])
def test_a_days_own_file_is_taken_before_one_whose_name_sorts_first(folder):
    play("today", "draw", options=["--file", f"{folder}/2026-12-25.toml"])
    play("today", "stand", options=["--file", f"{folder}/1.toml"])
    netzero("import", folder)
    assert moves_by_day() == {"25": ["draw"]}


@pytest.mark.parametrize("name", ["games/2026-12-25.toml.bak", "2026-12-25.toml"])
def test_a_game_that_was_moved_out_of_the_record_stays_out_until_it_is_named(home, name):
    play("today", "draw")
    moved = (home / "games" / "2026-12-25.toml").rename(home / name)
    assert netzero("import", home).err == (
        f"Skipped {moved}: its home does not count it.\n"
        f"To import it anyway:\n  netzero import {shell_word(str(moved))}\n"
    )
    assert moves_by_day() == {}
    netzero("import", moved)
    assert moves_by_day() == {"25": ["draw"]}


def test_a_folder_needs_one_game_under_any_name():
    Path("folder").mkdir()
    Path("folder/settings.toml").write_text("colour = true")
    assert "holds no games" in netzero("import folder").err
    netzero("deal --file folder/game.toml")
    assert netzero("import folder --json").json["added"] == 1
    Path("folder/game.toml").unlink()
    Path("folder/2026-12-01.toml").write_text("damaged")
    assert len(netzero("import folder --json").json["skipped"]) == 2


def save_game(path, day="2026-12-01"):
    play(day, options=["--file", path])


def save_league(path):
    netzero("friends add --home maker", input="Mum: 2026-12-25 +1 1st")
    write(path, Path("maker/friends/league.toml").read_text())


def write(path, text=" "):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def named(source):
    return skipped_names(netzero("import --json", source).json)


@pytest.mark.parametrize("source", ["mine/games", "mine"])
def test_a_games_folder_with_no_file_named_for_a_day_gives_every_game(source):
    save_game("mine/games/first.toml")
    save_game("mine/games/second", "2026-12-02")
    write("mine/games/2026-12-03.txt")
    report = netzero("import --json", source).json
    assert (counts(report), report["skipped"]) == ((2, 0, 0), [])


def test_games_beside_such_a_folder_are_taken_too():
    save_game("mine/loose.toml")
    Path("mine/games").mkdir()
    assert counts(netzero("import mine --json").json) == (1, 0, 0)


@pytest.mark.parametrize(
    "line", ["import", "friends add", "blackjack table --max-bet 5"], ids=lambda line: line[:6]
)
def test_the_other_signs_of_a_home_need_no_game_in_its_record(line):
    typed = STATS_TEXT if line == "import" else "Mum: 2026-12-25 +1 1st"
    netzero(line, "--home", "other", input=typed)
    save_game("other/games/bot.toml")
    assert (named("other"), moves_by_day()) == (["bot.toml"], {})


def test_our_own_home_with_no_games_folder_gives_its_loose_games(home):
    save_game(home / "mine.toml")
    assert counts(netzero("import --json", home).json) == (1, 0, 0)


@pytest.mark.parametrize(
    ("save", "path"),
    [
        (save_game, "games/2026-12-01.toml"),
        (save_game, "2026-12-01 2.toml"),
        (save_game, "any name"),
        (save_league, "friends/league-work.toml"),
        (save_league, "league.toml"),
    ],
)
def test_a_folder_inside_is_offered_or_named_and_is_not_read(save, path):
    save(f"backup/inner/{path}")
    refusal = netzero("import backup")
    assert refusal.code == 1
    assert (
        refusal.err.splitlines()[-1].replace('"', "") == f"  netzero import {Path('backup/inner')}"
    )
    save_game("backup/loose.toml", "2026-12-02")
    assert (named("backup"), moves_by_day()) == (["inner"], {"02": []})
    assert netzero("import backup/inner").code == 0


def test_a_folder_called_friends_is_like_any_other_outside_a_home():
    save_game("mine/loose.toml")
    save_game("mine/friends/ola.toml")
    assert named("mine") == ["friends"]


def test_no_other_folder_is_named():
    save_game("other/games/2026-12-01.toml")
    netzero("blackjack register Ada --home other")
    save_league("other/friends/league.toml")
    save_game("other/.hidden/2026-12-02.toml")
    save_game("other/two/down/2026-12-02.toml")
    save_game("other/drafts/.2026-12-02.toml.tmp")
    write("other/code/pyproject.toml", "[project]")
    write("other/code/games/level.toml", "format = 1")
    assert named("other") == []


@pytest.mark.parametrize(
    ("path", "is_named"),
    [
        ("games/2026-12-21.toml.nextcloud", True),
        ("games/2026-12-21.TOML.cloudf", True),
        ("games/2026-12-01.toml:Zone.Identifier", False),
        ("games/2026-12-01.toml~", False),
        ("games/.2026-12-21.toml.tmp", False),
        ("games/desktop.ini", False),
        ("friends/league-work.toml.nextcloud", True),
        ("friends/league (conflicted copy).toml", True),
        ("friends/league-LAPTOP.toml", True),
        ("friends/league.toml.undo", False),
        ("friends/league.toml (conflicted copy).undo", False),
        ("friends/league-gone.toml.undo.new", False),
        ("friends/league.toml:Zone.Identifier", False),
        ("league.toml", True),
    ],
)
@pytest.mark.parametrize("options", [[], ["--home", "other"]], ids=["theirs", "ours"])
def test_a_file_that_is_not_taken_is_named_unless_it_is_litter(path, is_named, options):
    save_game("other/games/2026-12-01.toml")
    save_league("other/friends/league.toml")
    write(f"other/{path}")
    report = netzero("import other --json", *options).json
    assert skipped_names(report) == ([Path(path).name] if is_named else [])


def test_a_game_that_only_adds_a_suffix_is_still_named():
    save_game("other/games/2026-12-01.toml")
    save_game("other/games/2026-12-01.toml.bak")
    assert named("other") == ["2026-12-01.toml.bak"]


@pytest.mark.parametrize("source", ["other", "other/games"])
def test_a_home_that_is_all_placeholders_names_each(source):
    write("other/games/2026-12-21.toml.nextcloud")
    write("other/games/2026-12-21.toml.nextcloud~")
    assert named(source) == ["2026-12-21.toml.nextcloud"]


def test_a_game_may_be_called_league():
    save_game("mine/league.toml")
    assert counts(netzero("import mine --json").json) == (1, 0, 0)
    assert counts(netzero("import mine/league.toml --json").json) == (0, 0, 1)


@posix_only
@pytest.mark.parametrize("dry_run", ["", " --dry-run"])
def test_each_skipped_game_league_and_folder_gets_its_whole_line(dry_run):
    for path in ("games/2026-12-01.toml", "games/bot.toml", "friends/ola.toml", "old/a.toml"):
        save_game(f"other/{path}")
    save_league("other/league.toml")
    write("other/friends/notes.toml")
    said = netzero(f"import other --home 'new home'{dry_run}").err.splitlines()
    assert [line for line in said if "netzero" in line] == [
        f"  netzero import{dry_run} other/{path} --home 'new home'"
        for path in ("games/bot.toml", "friends/ola.toml", "league.toml", "old")
    ]
    assert "Skipped other/friends/notes.toml: its home does not count it." in said


@pytest.mark.parametrize(
    ("save", "path"),
    [
        (save_game, "games/2025/2026-12-01.toml"),
        (save_game, "friends/old/2026-12-01.toml"),
        (save_league, "friends/old/league.toml"),
    ],
)
def test_a_folder_inside_games_or_friends_is_named_even_if_it_is_all_there_is(save, path):
    save(f"other/{path}")
    write("other/games/photos/cat.jpg")
    inner = Path("other", path).parent
    refusal = netzero("import other")
    assert refusal.code == 1
    assert refusal.err.splitlines()[2:] == [f"  netzero import {shell_word(str(inner))}"]
    save_game("other/games/2026-12-02.toml", "2026-12-02")
    assert (named("other"), moves_by_day()) == ([inner.name], {"02": []})


@pytest.mark.parametrize("beside", [[], ["2026-12-01.toml"], ["games/2026-12-01.toml"]])
def test_any_folder_names_a_placeholder_that_is_named_for_a_day(beside):
    for path in beside:
        save_game(f"mine/{path}")
    write("mine/2026-12-21.toml.nextcloud")
    write("mine/notes.toml.nextcloud")
    assert named("mine") == ["2026-12-21.toml.nextcloud"]


def test_a_file_that_is_too_large_to_be_a_game_is_not_opened(monkeypatch):
    save_game("Downloads/largest")
    Path("Downloads/largest").write_bytes(Path("Downloads/largest").read_bytes().ljust(64 * 1024))
    for path in ("Downloads/a.jpg", "Downloads/photos/b.jpg"):
        write(path, " " * (64 * 1024 + 1))
    opened, open_file = [], os.open
    monkeypatch.setattr(os, "open", lambda p, *more: opened.append(p) or open_file(p, *more))
    assert counts(netzero("import Downloads --json").json) == (1, 0, 0)
    assert [path for path in opened if path.endswith(".jpg")] == []
