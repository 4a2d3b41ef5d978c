import json
import os
import re
from datetime import date

import pytest

from netzero_cli import api
from netzero_cli.coach.engine.strategies import best_game
from tests.harness import ROOT, netzero, play, snapshot, spawn

DAY = "--date 2026-12-25"


@pytest.mark.slow
def test_a_review_agrees_with_the_hints_given(home):
    play("2026-12-25")
    hints = []
    for move in ("draw", "swap 6C", "stand"):
        saved = snapshot(home)
        hints.append(netzero(f"hint {DAY} --json").json)
        assert snapshot(home) == saved
        netzero(f"move {move} {DAY}")
    review = spawn(f"review {DAY} --json").json
    for hint, decision in zip(hints, review["decisions"], strict=True):
        chances = {odds["move"]: odds["win"] for odds in hint["moves"]}
        assert list(chances.values()) == sorted(chances.values(), reverse=True)
        assert (decision["round"], decision["best"]) == (hint["round"], hint["best"])
        assert decision["win"] == chances[decision["move"]]
        assert decision["cost"] == decision["best_win"] - decision["win"]
    assert (review["winnable"], review["winning_line"]) == (True, ["draw", "swap 2S", "stand"])
    plain, with_skill = (netzero(f"share {DAY} {x}").out.splitlines() for x in ("", "--review"))
    assert with_skill == [*plain[:3], f"Skill: {review['skill']:.0%}", plain[3]]


def test_a_review_says_once_that_a_day_cannot_be_won():
    days = (date(2026, 1, number) for number in range(1, 32))
    day = next(day for day in days if not best_game(day).result.won)
    play(day, "stand", "stand", "stand")
    assert re.search(
        r"Luck.*Skill \d+%.* The rule of thumb came \w+\. "
        r"Seeing every card, as you could not: all 77 ways to play this day lose\.$",
        netzero("review --samples 50 --date", day).prose,
    )
    review = netzero("review --samples 50 --json --date", day).json
    assert (review["winnable"], review["winning_line"], review["ways_to_win"]) == (False, None, 0)


@pytest.mark.parametrize("day", ["2026-11-04", "2026-12-19", "2026-12-25"])
def test_a_review_says_how_hard_the_day_was(day):
    games = [api.deal(day)]
    for _ in range(3):
        games = [game.play(move) for game in games for move in game.view.legal_moves]
    wins = sum(game.view.result.won for game in games)
    place = api.simulate("rule", day, 1).places.index(1) + 1
    rule = ["won", "came 2nd", "came 3rd", "came 4th"][place - 1]
    play(day, "stand", "stand", "stand")
    review = netzero("review --samples 9 --json --date", day).json
    assert (review["ways_to_win"], review["against"]) == (wins, None)
    text = netzero("review --samples 9 --date", day).prose
    assert f"{wins} of the {len(games)} ways to play this day win" in text
    assert f"The rule of thumb {rule}." in text


def test_a_hint_says_when_it_is_too_close_to_call():
    play("2026-01-25", "draw", "draw")
    assert "Too close to call: stand and swap 2S." in netzero("hint --date 2026-01-25").prose


@pytest.mark.parametrize(
    ("strategy", "wins"), [("stand", 302), ("greedy", 1124), ("rule", 1539), ("perfect", 3159)]
)
@pytest.mark.slow
def test_ten_years_of_a_strategy(home, strategy, wins):
    summary = spawn(f"simulate --from 2026-01-01 --days 3652 --strategy {strategy} --json").json
    assert (summary["wins"], summary["places"][0], sum(summary["places"])) == (wins, wins, 3652)
    rate = summary["win_rate"]
    assert summary["margin"] == pytest.approx(1.96 * (rate * (1 - rate) / 3652) ** 0.5, rel=0.01)
    assert not home.exists()


@pytest.mark.parametrize("run", ["random --days 1600", "coach --days 6 --samples 20"])
def test_results_do_not_depend_on_the_jobs(run, tmp_path):
    line = f"simulate --from 2026-01-01 --each --strategy {run} --jobs"
    one, three = (
        spawn(line, n, env=os.environ | {"XDG_CACHE_HOME": str(tmp_path / n)}) for n in "13"
    )
    assert one == three
    assert one.out.splitlines() == sorted(one.out.splitlines()) != []


def test_the_seed_changes_the_random_strategy():
    line = "simulate --from 2026-01-01 --each --strategy random --days 9"
    assert netzero(line) != netzero(line, "--seed", 1)


def test_each_prints_finished_games():
    lines = netzero("simulate --from 9999-12-30 --days 2 --strategy stand --each --json").out
    games = [json.loads(line) for line in lines.splitlines()]
    assert [(game["date"], game["phase"], game["next_deal_at"]) for game in games] == [
        ("9999-12-30", "finished", None),
        ("9999-12-31", "finished", None),
    ]


def test_each_hides_today_in_text_until_this_home_has_finished_it(clock, game_file, monkeypatch):
    line = "simulate --from yesterday --days 3 --strategy stand --against rule --each"
    monkeypatch.setenv("NETZERO_DATE", "2026-01-01")  # which does not make that day today
    play("2026-01-01", "stand", "stand", "stand")
    hidden = netzero(line)
    assert hidden.out.splitlines()[1] == "2026-12-25  hidden until you have finished today's game"
    assert hidden.out.count("stand, stand, stand") == 2
    assert netzero(line, "--json").out.count('"finished"') == 6
    game_file.write_text("damaged")
    assert netzero(line) == hidden
    game_file.unlink()
    play("today", "stand", "stand")
    assert netzero(line) == hidden
    play("today", "stand")
    assert netzero(line).out.count("stand, stand, stand") == 3
    assert netzero(line, "--home", "elsewhere") == hidden


def test_no_example_of_simulate_starts_today():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    text = netzero("simulate --help").out + "".join(page.read_text("utf-8") for page in pages)
    examples = re.findall(r"netzero simulate -.*", text)
    assert len(examples) > 5
    assert [line for line in examples if not re.search(r"--from \d{4}-", line)] == []


def test_perfect_is_labelled_and_progress_needs_a_terminal():
    line = "simulate --strategy perfect --days 2"
    assert "sees every card" in netzero(line).out
    assert netzero(line).err == ""
    assert "Playing" in netzero(line, tty=True).err


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--strategy stand --bot cat",
        "--strategy best",
        "--strategy stand --days 0",
        "--strategy stand --from 9999-12-31 --days 2",
        "--bot ''",
        '--bot "it\'s"',
        "--bot cat --timeout nan",
    ],
)
def test_a_simulation_that_makes_no_sense(options):
    assert netzero(f"simulate --json {options}").error == (2, "usage")


def test_the_python_api():
    dealt = api.deal(date(2026, 12, 25))
    assert (dealt.play("draw").view.total, dealt.view.total) == (12, 8)
    assert api.hint(dealt.view, 20).best in dealt.view.legal_moves
    with pytest.raises(api.IllegalMove):
        dealt.play("swap 7H")
    standing = netzero("simulate --from 2026-01-01 --days 50 --strategy stand --json").json
    assert list(api.simulate(lambda view: "stand", "2026-01-01", 50).places) == standing["places"]


@pytest.mark.parametrize("samples", [-1, 0, 2.5, "9"])
def test_the_api_refuses_a_number_of_samples_that_makes_no_sense(samples):
    with pytest.raises(api.UsageError):
        api.hint(api.deal("2026-12-25").view, samples)


def test_a_day_with_one_way_to_win_names_it():
    play("2026-01-21", "draw", "draw", "draw")
    line = "review --date 2026-01-21 --samples 2"
    moves = netzero(f"{line} --json").json["winning_line"]
    assert f"ways to play this day wins, such as {', '.join(moves)}." in netzero(line).prose


def test_the_best_moves_row_is_bold():
    play("2026-12-25", "draw")
    hint = netzero("hint --date 2026-12-25 --samples 200 --color always").out
    assert ("  \x1b[1mswap 2S\x1b[0m " in hint, "\x1b[1mdraw" in hint) == (True, False)
