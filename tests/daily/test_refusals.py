import os

import pytest

from tests.harness import netzero, play, snapshot

pytestmark = pytest.mark.usefixtures("clock")
DEALT, PLAYING, OVER = [], ["draw"], ["draw", "stand", "stand"]


@pytest.mark.parametrize(
    ("moves", "line", "error", "cause", "next_step"),
    [
        (None, "move draw", (3, "not_dealt"), "No game is dealt", "netzero deal"),
        (None, "reveal --stand", (3, "not_dealt"), "No game is dealt", "netzero deal"),
        (None, "share", (3, "not_dealt"), "No game is dealt", "netzero deal"),
        (None, "hint", (3, "not_dealt"), "No game is dealt", "netzero deal"),
        (DEALT, "move swap 7H", (3, "illegal_move"), "not in your hand", "netzero move swap 6C"),
        (DEALT, "move swap 1", (2, "usage"), "rank or a position", "netzero move swap 2S"),
        (DEALT, "move swap -3", (2, "usage"), "rank or a position", "netzero move swap 2S"),
        (DEALT, "move swap KS", (2, "usage"), "is not a card", "netzero move swap 6C"),
        (DEALT, "move swap", (2, "usage"), "needs the card", "netzero move swap 6C"),
        (DEALT, "move", (2, "usage"), "No move", "netzero move stand"),
        (DEALT, "move draw twice", (2, "usage"), "is not a move", "netzero move draw"),
        (DEALT, "move draw --shrot", (2, "usage"), "No such option", "--short"),
        (DEALT, "move -x=1 draw", (2, "usage"), "No such option", "netzero move --help"),
        (OVER, "share --on-time", (2, "usage"), "add --stats", "netzero share --help"),
        (OVER, "status --path --short", (2, "usage"), "only the path", "netzero status --help"),
        (DEALT, "draw", (2, "usage"), "belongs to `move`", "netzero move draw"),
        (DEALT, "swap 6C", (2, "usage"), "belongs to `move`", "netzero move swap 6C"),
        (DEALT, "hit", (2, "usage"), "belongs to `blackjack`", "netzero blackjack hit"),
        (DEALT, "deal --date someday", (2, "usage"), "is not a date", "3 days ago"),
        (DEALT, "deal --date -99999", (2, "usage"), "1970 to 9999", "netzero deal --help"),
        (DEALT, "remind --cron=9:00 --check=1", (2, "usage"), "--check", "netzero remind --help"),
        (DEALT, "deal --date 12/25/2026", (2, "usage"), "start with the year", "2026-12-25"),
        (DEALT, "reveel", (2, "usage"), "No such command", "'reveal'"),
        (DEALT, "move draw --round 4", (2, "usage"), "--round", "netzero move --help"),
        (PLAYING, "move stand --round 1", (3, "wrong_round"), "you chose draw", "netzero move"),
        (PLAYING, "move draw --round 3", (3, "wrong_round"), "It is round 2", "netzero move"),
        (PLAYING, "reveal", (3, "not_finished"), "round 2 of 3", "netzero reveal --stand"),
        (PLAYING, "share", (3, "not_finished"), "round 2 of 3", "netzero move stand"),
        (PLAYING, "review", (3, "not_finished"), "round 2 of 3", "netzero move stand"),
        (OVER, "move draw", (3, "game_over"), "is over", "netzero reveal"),
        (OVER, "move swap 7H", (3, "game_over"), "is over", "netzero reveal"),
        (OVER, "hint", (3, "game_over"), "is over", "netzero reveal"),
        (OVER, "share --stats --review", (2, "usage"), "--review", "netzero share --help"),
        (OVER, "--file x stats", (2, "usage"), "--file has no meaning", "netzero stats --help"),
        (DEALT, "deal --date 01/02/2026", (2, "usage"), "ambiguous", "2026-12-25"),
        (DEALT, "deal --date 2026-02-30", (2, "usage"), "calendar has no", "netzero deal --help"),
        (DEALT, "deal --date 1969-12-31", (2, "usage"), "1970 to 9999", "netzero deal --help"),
        (DEALT, "deal --home ''", (2, "usage"), "needs a path", "netzero deal --help"),
    ],
)
def test_a_refusal_explains_itself_and_changes_nothing(home, moves, line, error, cause, next_step):
    if moves is not None:
        play("today", *moves)
    saved = snapshot(home)
    refusal = netzero(line)
    assert (refusal.code, refusal.out) == (error[0], "")
    assert cause in refusal.err
    assert next_step in refusal.err
    assert netzero(line, "--json").error == error
    assert (snapshot(home), home.exists()) == (saved, moves is not None)


def test_a_forgotten_date_is_pointed_out():
    play("2026-01-05", "draw")
    assert "netzero move stand --date 2026-01-05\n" in netzero("move stand").err
    assert "netzero move draw --round 1 --date 2026-01-05\n" in netzero("move draw --round 1").err
    assert "netzero status --date 2026-01-05\n" in netzero("move swap 7H").err


@pytest.mark.parametrize("line", ["move X", "deal --date X", "status X", "X", "move draw --file X"])
def test_control_codes_are_never_echoed(line):
    refusal = netzero(line.replace("X", "\x1b]0;title\x07\x9b\u202e"))
    assert refusal.code != 0
    assert refusal.err.replace("\n", "").isprintable()


def test_a_refusal_fits_a_narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "36")
    play("today")
    lines = netzero("reveal", tty=True).err.splitlines()
    assert max(map(len, lines)) <= 36
    assert "  netzero move swap 6C" in lines


def test_the_unfinished_game_saved_last_is_the_one_suggested(home):
    for age, day in enumerate(["2026-01-06", "2026-01-07", "2026-01-05"]):
        play(day)
        os.utime(home / "games" / f"{day}.toml", (2e9 - age * 100, 2e9 - age * 100))
    assert "netzero move stand --date 2026-01-06\n" in netzero("move stand").err


@pytest.mark.parametrize("line", ["move draw", "move draw --round 1", "reveal --stand", "hint"])
def test_a_named_date_never_leads_to_another_game(line, monkeypatch):
    play("2030-01-01")
    play("2026-03-02")
    suggested = netzero(line, "--date", "2026-03-03").err.splitlines()
    assert [each for each in suggested if each.startswith("  ")] == [
        "  netzero deal --date 2026-03-03",
        "  netzero practice --date 2026-03-03",
    ]
    monkeypatch.setenv("NETZERO_DATE", "2026-03-03")
    assert netzero(line).err.splitlines() == suggested


def test_yesterdays_game_is_suggested_before_one_saved_later(home):
    play("yesterday")
    play("2030-01-01")
    os.utime(home / "games" / "2030-01-01.toml", (2e9, 2e9))
    assert "netzero move draw --date 2026-12-24\n" in netzero("move draw").err


def test_advice_to_stand_to_the_end_says_that_it_counts():
    play("yesterday")
    for line in ("reveal --date yesterday", "reveal --stand"):
        assert "counts as a played game:\n  netzero reveal --stand" in netzero(line).err
    netzero("deal --file try.toml")
    assert "counts" not in netzero("reveal --file try.toml").err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("status --short --json", "--short and --json are two different outputs"),
        ("status --path --json", "--path prints only the path"),
        ("play --json", "--json has no meaning at a prompt"),
        ("play --timeout 5", "--timeout has no meaning at a prompt"),
        ("play --bot ''", "--bot needs a command"),
    ],
)
def test_options_that_do_not_go_together(line, cause):
    refusal = netzero(line)
    assert (refusal.code, refusal.out) == (2, "")
    assert cause in refusal.err
