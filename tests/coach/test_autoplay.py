"""A strategy or a bot plays the real game."""

import errno
import json
import time
from unittest.mock import Mock

import pytest

from netzero_cli.coach import autoplay
from netzero_cli.coach.engine.strategies import STRATEGIES
from netzero_cli.store import files
from tests.coach.bots import bot
from tests.harness import linux_only, netzero, play, snapshot, spawn

DAY = "--date 2026-12-25"
SIMULATE = "simulate --from 2026-12-25 --days 1 --each --json"


def moves_in(game):
    return [event["action"] for event in game["events"] if event.get("seat") == 0]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=pytest.mark.slow) if n == "coach" else n for n in STRATEGIES]
)
def test_a_strategy_plays_as_it_does_in_a_simulation_and_the_game_counts(name, clock):
    game = netzero(f"play --strategy {name} --json").json
    assert game == netzero("reveal --json").json
    assert game["events"] == netzero(f"{SIMULATE} --strategy {name}").json["events"]
    assert netzero("stats --json").json["played"] == 1


def test_a_bot_sees_what_it_sees_in_a_simulation_and_needs_no_terminal():
    echo = bot("for line in sys.stdin: sys.stderr.write(line); print('draw')")
    run = spawn(f"play {DAY} --json --bot", echo)
    assert moves_in(run.json) == ["draw"] * 3
    assert run.err == spawn(f"{SIMULATE} --bot", echo).err
    assert [json.loads(line)["round"] for line in run.err.splitlines()] == [1, 2, 3]


@pytest.mark.parametrize("name", ["stand", "PERFECT"])
def test_only_the_remaining_moves_are_made(name):
    play("2026-12-25", "draw")
    game = netzero(f"play {DAY} --strategy {name} --json").json
    assert (moves_in(game)[0], game["result"]["won"]) == ("draw", name == "PERFECT")


@pytest.mark.parametrize("player", ["--strategy rule", "--bot ./no-such-bot"])
def test_a_finished_game_is_shown_and_not_changed(home, player):
    play("2026-12-25", "stand", "stand", "stand")
    saved = snapshot(home)
    shown = netzero(f"play {DAY} {player}")
    assert (shown.code, snapshot(home)) == (0, saved)
    assert "showdown" in shown.out
    assert shown.out.count("\n") <= 23


def test_a_file_keeps_the_game_out_of_the_home(home):
    assert netzero(f"play {DAY} --strategy rule --file try.toml --json").json["phase"] == "finished"
    assert not home.exists()
    assert "--file keeps" in netzero("play --help").prose


@pytest.mark.parametrize("then", ["print('fold')", "sys.exit(1)"])
def test_a_failing_bot_leaves_its_moves_saved(then):
    run = netzero(f"play {DAY} --json --bot", bot(f"input(); print('draw'); input(); {then}"))
    assert run.error == (1, "bot_failed")
    assert "are saved" in run.err
    assert moves_in(netzero(f"status {DAY} --json").json) == ["draw"]


def test_a_silent_bot_is_given_the_timeout():
    run = netzero(f"play {DAY} --json --timeout 0.1 --bot", bot("time.sleep(300)"))
    assert run.error == (1, "bot_failed")
    assert "in 0.1 s" in run.err


@pytest.mark.slow
def test_a_move_for_a_round_that_another_command_has_played_is_refused():
    meddles = bot(f"input(); os.system('netzero move draw {DAY} >' + os.devnull); print('stand')")
    assert netzero(f"play {DAY} --json --bot", meddles).error == (3, "wrong_round")
    assert moves_in(netzero(f"status {DAY} --json").json) == ["draw"]


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ("", (2, "usage")),
        ("--strategy best", (2, "usage")),
        ("--strategy rule --bot cat", (2, "usage")),
        ("--bot ''", (2, "usage")),
        ("--bot cat --timeout 0", (2, "usage")),
        ("--bot ./no-such-bot", (1, "bot_failed")),
    ],
)
def test_a_game_that_cannot_be_played_is_not_dealt(home, options, error):
    assert netzero(f"play --json {options}").error == error
    assert not home.exists()


def test_a_timeout_needs_a_bot():
    assert "add --bot" in netzero("play --timeout 5").err


@linux_only
def test_an_extra_answer_is_not_saved_as_the_next_move():
    twice = "while read l; do echo draw; sleep 0.3; echo stand; sleep 0.3; done"
    run = netzero(f"play {DAY} --json --bot", f"sh -c '{twice}'")
    assert run.error == (1, "bot_failed")
    assert "'stand' before it was asked" in run.err
    assert moves_in(netzero(f"status {DAY} --json").json) == ["draw"]


@linux_only
def test_nor_is_one_that_is_waiting_when_the_next_question_is_asked(monkeypatch):
    make_move = autoplay.make_move
    monkeypatch.setattr(autoplay, "make_move", lambda *move: time.sleep(1) or make_move(*move))
    twice = bot("for _ in sys.stdin: print('draw'); time.sleep(0.2); print('stand')")
    assert netzero(f"play {DAY} --json --bot", twice).error == (1, "bot_failed")
    assert moves_in(netzero(f"status {DAY} --json").json) == ["draw"]


@pytest.mark.parametrize("line", [f"play {DAY} --json", "simulate --days 1 --json"])
def test_an_answer_that_is_left_over_at_the_end_fails_the_run(line):
    run = netzero(line, "--bot", bot("for _ in sys.stdin: print('draw')\nprint('stand')"))
    assert run.error == (1, "bot_failed")
    assert "The bot wrote one more answer, 'stand', as its input ended.\\nAnswer each" in run.err
    assert ("status --path" in run.err) == line.startswith("play")


@pytest.mark.parametrize("saves", [0, 3])
@pytest.mark.parametrize(
    "player",
    [["--strategy", "stand"], ["--bot", bot("for _ in sys.stdin: print('stand')")]],
    ids=["strategy", "bot"],
)
def test_a_full_disk_says_whether_moves_were_saved(monkeypatch, player, saves):
    full = OSError(errno.ENOSPC, "No space left on device")
    monkeypatch.setattr(files, "_copy_access", Mock(side_effect=[*[None] * saves, full]))
    run = netzero(f"play {DAY}", *player)
    assert (run.code, "Free some space" in run.err) == (1, True)
    assert ("Nothing was changed" in run.err, "are saved" in run.err) == (not saves, bool(saves))
