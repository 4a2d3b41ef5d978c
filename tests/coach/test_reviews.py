import os
import re
import signal
import time
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.coach import habit_text, past_games, review_text, saves
from netzero_cli.coach.engine.habits import mistakes
from netzero_cli.coach.engine.review import Decision, Review
from netzero_cli.coach.engine.review import review as review_game
from netzero_cli.daily.rules.moves import parse_move
from netzero_cli.render.screen import Screen
from netzero_cli.render.words import chance, signed
from tests.harness import finish, netzero, play, posix_only, snapshot, spawn, start
from tests.reference import table_at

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
    """Count the reviews that are worked out, and keep the work in this process."""
    monkeypatch.setattr(past_games.workers, "core_count", lambda: 1)
    monkeypatch.setattr(past_games, "review", Mock(wraps=past_games.review))
    return past_games.review


def test_each_decision_has_its_position_its_luck_and_reasons_if_it_was_a_mistake(games):
    review = netzero(f"review --date 2026-12-25 {FEW} --json").json
    first, second, third = decisions = review["decisions"]
    assert (second["hand"], second["face_up"]) == (["6C", "2S", "4C"], "9D")
    assert first["reasons"] == []
    best, made = f"{second['best_win']:.1%}", f"{second['win']:.1%}"
    assert second["reasons"] == [
        f"The chance of winning was {best} with swap 2S, and {made} with swap 6C."
    ]
    assert (first["luck"], third["luck"]) == (second["best_win"] - first["win"], -third["win"])
    assert sum(each["luck"] for each in decisions) == pytest.approx(review["luck"])


@pytest.mark.parametrize("day", GAMES)
def test_each_chance_stands_beside_its_move_and_luck_leads_to_the_next(games, day):
    rows = netzero(f"review --date {day} {FEW}").out.splitlines()[3:6]
    decisions = netzero(f"review --date {day} {FEW} --json").json["decisions"]
    for row, each in zip(rows, decisions, strict=True):
        best = (
            "yours"
            if each["move"] == each["best"]
            else f"{each['best']} {chance(each['best_win'])}"
        )
        luck = round(100 * (each["win"] + each["luck"])) - round(100 * each["win"])
        expected = f"{each['move']} {chance(each['win'])} {best} {signed(luck)}"
        assert " ".join(row.split()).removesuffix("*").endswith(expected)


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
    reviews = [review_game(table_at(day, *moves).view(), 300) for day, moves in GAMES.items()]
    made = [each.decision for each in mistakes(reviews)]
    assert (costs, sum(costs)) == (
        sorted(costs)[::-1],
        pytest.approx(sum(m.cost for m in made)),
    )
    opening = next(habit for habit in many["habits"] if habit["round"] == 1)
    assert (opening["played"], opening["better"], opening["count"]) == ("stand", "draw", 2)
    text = netzero(f"review --last 9 {FEW}").prose
    assert "swapping the wrong card in round 2 (once, for a cost of 0." in text
    assert "standing in round 1 when a draw was better (twice," in text
    assert "over time" not in text
    expected, luck, cost, wins = wins_in(text)
    assert expected == pytest.approx(sum(r["decisions"][0]["best_win"] for r in own), abs=0.05)
    assert cost == pytest.approx(-sum(game["cost"] for game in many["games"]), abs=0.05)
    assert luck == pytest.approx(many["luck"], abs=0.1)
    assert (wins, expected + luck + cost) == (3, pytest.approx(3))


def wins_in(text):
    rows = r"deals (\S+) The cards \w+ (\S+) Your moves gave up (\S+) You won (\S+)"
    return map(float, re.search(rows, text).groups())


def test_a_lost_game_adds_up_in_wins_that_can_exist():
    play("2026-10-09", "draw", "draw", "swap 9C")
    text = netzero(f"review --last 1 {FEW}").prose
    expected, luck, cost, wins = wins_in(text)
    assert 0 < expected < 1
    assert (wins, expected + luck + cost) == (0, pytest.approx(0))
    assert ("The cards added" if luck >= 0 else "The cards took") in text


def made_up_review(day, *decisions):
    """Build a review from decisions: (move, best, what it cost, whether it is a mistake)."""
    moves = [move for move, *_ in decisions]
    return Review(
        table_at(day, *moves).view(),
        tuple(
            Decision(number, parse_move(move), parse_move(best), 0.5 - cost, 0.5, 0.3, mistake)
            for number, (move, best, cost, mistake) in enumerate(decisions, start=1)
        ),
    )


BEST = ("stand", "stand", 0, False)


def many_as_text(reviews):
    return " ".join(" ".join(habit_text.many_reviews(Screen(plain=True), reviews, [])).split())


def test_each_row_of_the_chart_has_its_own_skill_and_ten_games_or_more():
    worst = ("stand", "draw", 0.2, True)
    reviews = [made_up_review(f"2026-01-{n:02}", *[worst] * 3) for n in range(1, 11)]
    reviews += [made_up_review(f"2026-02-{n:02}", BEST, BEST, BEST) for n in range(1, 12)]
    assert "over time: 1 Jan to 10 Jan 0% 1 Feb to 11 Feb 100%" in many_as_text(reviews)
    assert "over time" not in many_as_text(reviews[:19])
    assert many_as_text(reviews * 9).count(" to ") == 5


@pytest.mark.parametrize(
    ("bests", "where"),
    [
        (["draw"], "there."),
        (["draw", "draw"], "in every one of your mistakes."),
        (["draw", "swap 6C"], "in 1 of your 2 mistakes."),
        (["swap 6C"], None),
    ],
)
def test_the_rule_of_thumb_is_compared_with_the_best_move(bests, where):
    # The rule draws in the first round of this day.
    reviews = [made_up_review("2026-12-25", ("stand", b, 0.1, True), BEST, BEST) for b in bests]
    said = re.search(r"finds the best move (.*?\.)", many_as_text(reviews))
    assert (said and said[1]) == where


@pytest.mark.parametrize(
    ("move", "best", "lesson"),
    [
        ("stand", "draw", "Draw more often: a draw was better"),
        ("swap 6C", "draw", "Draw more often: a draw was better"),
        ("draw", "swap 6C", "Draw less often: standing or a swap was better than your draw"),
        ("stand", "swap 6C", "Swap more often: a swap was better than standing"),
        ("swap 6C", "stand", "Stand more often: standing was better than your swap"),
        ("swap 6C", "swap 2S", "Look at every swap: swapping another card was better"),
    ],
)
def test_many_reviews_lead_with_the_lesson(move, best, lesson):
    review = made_up_review("2026-12-25", (move, best, 0.1, True), BEST, BEST)
    assert f"games {lesson} in 3 of your 3 mistakes. That cost you 0.30 wins." in many_as_text(
        [review] * 3
    )
    assert "game Your costliest mistake" in many_as_text([review])  # once is no habit


def test_the_lesson_adds_up_habits_of_every_round_and_fits_the_screen():
    small, large = ("stand", "draw", 0.1, True), ("draw", "stand", 0.2, True)
    reviews = [made_up_review("2026-12-25", small, small, small)] * 60
    reviews += [made_up_review("2026-12-25", large, BEST, BEST)] * 40
    assert (
        "Draw more often: a draw was better in 180 of your 220 mistakes. That cost you 18.00 wins. "
        "Your costliest habit: drawing in round 1"
    ) in many_as_text(reviews)
    assert len(habit_text.many_reviews(Screen(), reviews, [])) <= 23


def test_only_a_move_that_is_no_mistake_is_too_close_to_call():
    close, mistake = ("stand", "draw", 0.04, False), ("stand", "draw", 0.02, True)
    lines = review_text.review(Screen(), made_up_review("2026-12-25", close, mistake, close))
    assert "  In rounds 1 and 3, your move and the best were too close to call." in lines


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("day", ["2026-12-25", "2054-07-09", "1970-01-01"])
def test_the_fullest_review_takes_at_most_17_lines(plain, day):
    review = made_up_review(day, *[("draw", "swap 10C", 0.1, True)] * 3)
    lines = review_text.review(Screen(plain=plain), review)
    best = "swap 10C, had 50%" if plain else "swap 10C 50%"
    assert " ".join(" ".join(lines).split()).count(best) == 3
    assert len(lines) <= 17
    assert Screen().fits(lines)


def test_a_winning_line_is_labelled_as_hindsight_and_a_win_needs_none(games):
    lost, won = (netzero(f"review --date 2026-12-{day} {FEW}").prose for day in (25, 19))
    assert re.search(r"Seeing every card[^.]* 77 ways [^.]*such as draw, swap 2S, stand\.$", lost)
    assert "such as" not in won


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
    empty = {"games": [], "skill": None, "wins": 0, "luck": 0, "habits": [], "against": None}
    assert many == {"schema": 1, **empty}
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


def test_mistakes_come_costliest_first():
    costs = {"2026-12-23": 0.1, "2026-12-24": 0.2, "2026-12-25": 0.05}
    reviews = [made_up_review(d, ("stand", "draw", c, True), BEST, BEST) for d, c in costs.items()]
    assert [each.position.date.day for each in mistakes(reviews)] == [24, 23, 25]


def test_csv_with_json_is_refused_before_any_game_is_reviewed(games, reviewed):
    assert (netzero(MANY, "--csv").error, reviewed.call_count) == ((2, "usage"), 0)


def test_a_review_with_no_mistake_says_so_and_offers_no_practice():
    text = many_as_text([made_up_review("2026-12-25", BEST, BEST, BEST)])
    assert "No mistakes: every move was the best, or too close to it to call. Skill 100%" in text
    assert "practice" not in text


def test_a_mistake_made_twice_is_no_habit_yet_and_can_be_practised():
    text = many_as_text(
        [made_up_review("2026-12-25", ("stand", "draw", 0.1, True), BEST, BEST)] * 2
    )
    assert "Your costliest mistake: standing in round 1 when a draw was better (twice," in text
    assert text.endswith("netzero practice --mistakes # try the costliest again")


def test_the_chart_gives_years_when_it_spans_two():
    reviews = [made_up_review(day, BEST, BEST, BEST) for day in ("2025-12-31", "2026-01-01")]
    assert "2025-12-31 to 2025-12-31 100%" in many_as_text(
        sorted(reviews * 10, key=lambda each: each.view.date)
    )


def test_no_luck_is_not_called_a_loss():
    view = made_up_review("2026-12-25", BEST, BEST, BEST)
    hopeless = [each._replace(win=0, best_win=0) for each in view.decisions]
    assert "The cards added +0.0" in many_as_text([view._replace(decisions=tuple(hopeless))])
