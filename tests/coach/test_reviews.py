import os
import re
import signal
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.coach import past_games, saves
from tests.harness import finish, netzero, play, posix_only, snapshot, spawn, start

GAMES = {
    "2026-12-19": ("draw", "swap 7D", "stand"),  # no mistake, and a win
    "2026-12-20": ("stand", "stand", "stand"),  # three mistakes, and a win by luck
    "2026-12-23": ("stand", "swap 5D", "stand"),
    "2026-12-25": ("draw", "swap 6C", "stand"),
}
FEW = "--samples 300"
MANY = f"review --last 9 {FEW} --json"


@pytest.fixture
def games():
    for day, moves in GAMES.items():
        play(day, *moves)
    play("2026-12-24", "draw")


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache" / "netzero" / "reviews"


@pytest.fixture
def reviewed(monkeypatch):
    """Counts the reviews that are worked out, and keeps the work in this process."""
    monkeypatch.setattr(past_games.workers, "core_count", lambda: 1)
    monkeypatch.setattr(past_games, "review", Mock(wraps=past_games.review))
    return past_games.review


def test_each_decision_has_its_position_its_luck_and_reasons_if_it_was_a_mistake(games):
    review = netzero(f"review --date 2026-12-25 {FEW} --json").json
    first, second, third = decisions = review["decisions"]
    assert (second["hand"], second["face_up"]) == (["6C", "2S", "4C"], "9D")
    assert first["reasons"] == []
    assert "Swap 2S leaves +1" in second["reasons"][0]
    assert (first["luck"], third["luck"]) == (second["best_win"] - first["win"], -third["win"])
    assert sum(each["luck"] for each in decisions) == pytest.approx(review["luck"])


@pytest.mark.parametrize("day", GAMES)
def test_the_rounded_figures_add_up(games, day):
    text = netzero(f"review --date {day} {FEW}").out
    rows = re.findall(r"^  (?:\d|End) .* (\d+)% .* (\S+) +(\S+)$", text, re.MULTILINE)
    chances, choices, lucks = ([int(cell) for cell in column] for column in zip(*rows, strict=True))
    assert len(rows) == 4
    for number in range(3):
        assert chances[number] + choices[number] + lucks[number] == chances[number + 1]
    assert (sum(choices[:3]), sum(lucks[:3])) == (choices[3], lucks[3])
    lessons = re.findall(r"Round (\d): .* was better, (\d+)% against (\d+)%", text)
    assert all(int(ours) - int(best) == choices[int(n) - 1] for n, best, ours in lessons)


def test_a_win_after_blunders_is_told_in_plain_words(games):
    text = netzero(f"review --date 2026-12-20 {FEW}").prose
    assert re.search(r"cost you \d+ points, \d+ of them in round 2. The cards gave that back", text)


def test_many_reviews_agree_with_each_games_own(games):
    many = spawn(MANY).json
    own = [netzero(f"review --date {day} {FEW} --json").json for day in GAMES]
    for game, review in zip(many["games"], own, strict=True):
        assert [game[key] for key in ("date", "skill", "luck")] == [
            review[key] for key in ("date", "skill", "luck")
        ]
        assert game["cost"] == sum(decision["cost"] for decision in review["decisions"])
    assert (many["wins"], many["luck"]) == (3, pytest.approx(sum(r["luck"] for r in own)))
    worst = sum(game["cost"] / (1 - game["skill"]) for game in many["games"] if game["cost"])
    assert 1 > many["skill"] > 1 - sum(game["cost"] for game in many["games"]) / worst
    costs = [habit["cost"] for habit in many["habits"]]
    mistakes = [each for review in own for each in review["decisions"] if each["reasons"]]
    assert (costs, sum(costs)) == (
        sorted(costs)[::-1],
        pytest.approx(sum(m["cost"] for m in mistakes)),
    )
    opening = next(habit for habit in many["habits"] if habit["round"] == 1)
    assert (opening["played"], opening["better"], opening["count"]) == ("stand", "draw", 2)
    text = netzero(f"review --last 9 {FEW}").prose
    assert "swapping the wrong card in round 2. Once in 4 games" in text
    assert "standing in round 1 when a draw was better (twice," in text
    assert f"You won 3 of 4. Luck gave you {many['luck']:.1f} wins more than" in text


@pytest.mark.parametrize(
    ("options", "days"),
    [
        ("--last 2", [23, 25]),
        ("--last 2 --date 2026-12-22", [19, 20]),
        ("--since 2026-12-21", [23, 25]),
    ],
)
def test_which_games_are_reviewed(games, options, days):
    found = netzero(f"review {options} --samples 9 --json").json["games"]
    assert [game["date"] for game in found] == [f"2026-12-{day}" for day in days]


def test_with_no_games_the_lists_are_empty(game_file):
    game_file.write_text("damaged")
    many = netzero(MANY).json
    assert len(many.pop("skipped")) == 1
    assert many == {"schema": 1, "games": [], "skill": None, "wins": 0, "luck": 0, "habits": []}
    assert netzero(MANY, "--file", "x").error == (2, "usage")


@pytest.mark.slow
def test_the_cache_is_keyed_by_all_that_a_review_depends_on(games, home, reviewed, monkeypatch):
    first = netzero(MANY).json
    assert (netzero(MANY).json, reviewed.call_count) == (first, 4)
    netzero("review --last 1 --samples 10")
    game = home / "games" / "2026-12-25.toml"
    game.write_text(game.read_text().replace("6C", "2S"))
    assert (netzero(MANY).json["wins"], reviewed.call_count) == (4, 6)
    monkeypatch.setattr(saves, "_coach_version", lambda: b"a later coach")
    assert (netzero(MANY).code, reviewed.call_count) == (0, 10)


@pytest.mark.slow
def test_a_damaged_or_unwritable_cache_costs_only_time(games, cache, reviewed, monkeypatch):
    first = netzero(MANY)
    edited, cut, blocked, _ = sorted(cache.iterdir())
    edited.write_bytes(edited.read_bytes().replace(b"0.", b"1."))
    cut.write_bytes(cut.read_bytes()[:90])
    blocked.unlink()
    blocked.mkdir()
    assert (netzero(MANY), reviewed.call_count) == (first, 7)
    Path("file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", os.path.abspath("file"))
    assert netzero(MANY) == first


def test_progress_needs_a_terminal(games, reviewed):
    assert "Reviewing" in netzero(MANY, tty=True).err


@posix_only
@pytest.mark.slow
def test_ctrl_c_stops_quietly_and_keeps_what_is_cached(home, cache):
    for day in range(1, 29):
        play(f"2026-02-{day}", "stand", "stand", "stand")
    saved = snapshot(home)
    run = start(
        "review --last 30",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not list(cache.glob("2026*")) and run.poll() is None:
        time.sleep(0.01)
    os.killpg(run.pid, signal.SIGINT)
    assert finish(run) == (130, "", "")
    assert 0 < len(list(cache.glob("2026*"))) < 28
    assert snapshot(home) == saved


def test_a_shift_is_shown_beside_the_luck_that_it_brought():
    play("1970-01-01", "draw", "stand", "stand")
    rows = netzero("review --date 1970-01-01 --samples 20").out.splitlines()[3:6]
    assert [row.endswith("Shift") for row in rows] == [True, False, False]
