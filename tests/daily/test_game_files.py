"""Where a game is looked for: in a --file, on a pipe, or among the files of a home."""

import os
from pathlib import Path
from unittest.mock import Mock

import click
import pytest

from netzero_cli.daily.saves import SavedGames
from netzero_cli.store import home as homes
from tests.harness import LOSS, linux_only, netzero, play, posix_only, snapshot

pytestmark = pytest.mark.usefixtures("clock")
GAME = 'format = 1\ndate = 2026-12-25\nmoves = ["draw"]\n'
FINISHED = GAME.replace('"draw"', '"draw", "stand", "stand"')


@pytest.mark.parametrize(
    "line",
    [
        "deal",
        "move draw",
        "reveal --stand",
        "play",
        "play --strategy rule",
        "status --path",
    ],
)
@pytest.mark.parametrize("game", [GAME, FINISHED])
def test_a_command_that_needs_a_real_file_refuses_standard_input(tmp_path, line, game):
    refusal = netzero(line, "--file", "-", input=game)
    assert (refusal.code, refusal.out, snapshot(tmp_path)) == (2, "", {})
    assert "write ./-" in refusal.err


def test_a_file_can_still_be_called_a_dash():
    play("today", "draw", options=["--file", "./-"])
    assert netzero("status --short --file ./-").out == "round 2: +12\n"
    assert Path("-").exists()


@pytest.mark.parametrize(
    "line", ["", "status", "reveal", "share", "remind", "hint --samples 9", "review --samples 9"]
)
@pytest.mark.parametrize("game", ["", "damaged", GAME, FINISHED])
def test_no_command_is_suggested_for_a_piped_game(line, game):
    outcome = netzero(line, "--file", "-", input=game)
    assert "netzero " not in (outcome.out + outcome.err).replace("netzero --help", "")


def test_standard_input_has_the_size_limit_of_a_file():
    full = GAME.ljust(64 * 1024)
    assert netzero("status --file - --json", input=full).json["round"] == 2
    assert "it is over 64 KiB" in netzero("status --file -", input=full + " ").err


def test_a_terminal_is_not_waited_for():
    assert "nothing is piped in" in netzero("status --file -", input=GAME, tty=True).err


@posix_only
def test_a_named_pipe_leads_to_standard_input():
    os.mkfifo("pipe")
    assert netzero("status --file pipe").err.endswith("give --file -\n")


def test_a_file_of_blank_lines_is_empty_too():
    Path("game.toml").write_bytes("\r\n".encode("utf-16"))  # as PowerShell's "" > game.toml
    assert netzero("deal --file game.toml --short").out == "round 1: +8\n"


def test_an_empty_file_in_the_home_is_damaged(game_file):
    game_file.touch()
    assert netzero("deal --json").error == (1, "bad_file")


@pytest.fixture
def usual_home(monkeypatch, tmp_path):
    """Play a game in the usual home, and then set XDG_DATA_HOME as a snap does."""
    monkeypatch.delenv("NETZERO_HOME")
    play("yesterday", *LOSS)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "snap"))
    return tmp_path / "user" / ".local" / "share" / "netzero"


@linux_only
def test_a_record_that_xdg_data_home_hides_is_pointed_out(usual_home):
    notice = (
        f"XDG_DATA_HOME points to a home with no games. Yours are in {usual_home}. "
        "To use that home, set NETZERO_HOME to it, or add --home:"
    )
    assert netzero("status").prose == (
        f"Net Zero · Fri 25 Dec 2026 · not dealt yet {notice} netzero status --home {usual_home} "
        "netzero deal # start the game of Fri 25 Dec"
    )
    assert netzero("stats").prose.endswith(f"{notice} netzero stats --home {usual_home}")
    assert netzero("deal").err.split() == f"{notice} netzero deal --home {usual_home}".split()
    assert "XDG" not in netzero("stats").out + netzero("status --date tomorrow").out


@linux_only
@pytest.mark.parametrize("options", ["--home elsewhere", "--file try.toml"])
def test_a_home_or_a_file_that_was_named_gets_no_such_notice(usual_home, options):
    assert "XDG" not in netzero(f"status {options}").out


@linux_only
def test_a_newcomer_who_has_xdg_data_home_is_still_greeted(usual_home):
    (usual_home / "games" / "2026-12-24.toml").unlink()
    assert "new here" in netzero("status").out


def test_only_a_toml_file_that_starts_with_a_date_is_a_game_or_a_copy(home, game_file):
    for name in ("2026-12-25.toml", "2026-12-25 2.TOML", "2026-12-25.txt", "2026-W52-4.toml"):
        game_file.with_name(name).write_text(GAME)
    games = SavedGames(str(home))
    assert list(map(str, games.days())) == ["2026-12-25"]
    assert [Path(copy.path).name for copy in games.copies()] == ["2026-12-25 2.TOML"]


def test_a_game_with_no_time_was_not_played_on_time(game_file):
    game_file.write_text(GAME)
    assert netzero("history --json").json["games"][0]["on_time"] is False


def test_only_linux_follows_xdg_data_home(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(homes, "sys", Mock(platform="darwin"))
    assert homes.default_home() == click.get_app_dir("netzero")
