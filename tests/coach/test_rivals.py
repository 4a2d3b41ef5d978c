"""review --against: the player's finished games beside a rival's."""

import re
from datetime import date, timedelta

import pytest

from netzero_cli import api
from netzero_cli.coach import match_text
from netzero_cli.coach.engine.strategies import built_in
from netzero_cli.coach.players import rival_named
from netzero_cli.render.screen import Screen
from tests.coach.bots import bot
from tests.harness import netzero, play, snapshot

DAYS = [f"2026-11-{number:02}" for number in range(1, 13)]
MANY = "review --since 2026-11-01 --samples 9"


@pytest.fixture
def games():
    for day in DAYS:
        netzero("play --strategy greedy --date", day)
    play("2026-11-13", "draw")


def test_one_game_is_shown_beside_the_rivals(home):
    play("2026-12-25", "stand", "stand", "stand")
    saved, line = snapshot(home), "review --date 2026-12-25 --samples 9 --against rule"
    simulated = netzero("simulate --from 2026-12-25 --days 1 --strategy rule --each --json").json
    assert netzero(line, "--json").json["against"] | {"schema": 1, "against": None} == simulated
    assert netzero(line).prose.endswith(
        "you 4th +8 stand, stand, stand rule 1st +1 draw, swap 2S, stand"
    )
    assert snapshot(home) == saved


def test_a_rival_spoils_no_unfinished_game():
    play("2026-12-25", "draw")
    assert netzero("review --date 2026-12-25 --against rule --json").error == (3, "not_finished")


def test_a_period_is_compared_as_a_simulation_is(games):
    simulated = netzero(
        "simulate --from 2026-11-01 --days 12 --strategy greedy --against rule --json"
    ).json
    review = netzero(f"{MANY} --against rule --json").json
    assert (review["wins"], review["against"]) == (simulated["wins"], simulated["against"])
    won = {name: [api.simulate(name, day, 1).wins for day in DAYS] for name in ("greedy", "rule")}
    assert [game["rival_won"] for game in review["games"]] == won["rule"]
    text = netzero(f"{MANY} --against rule").prose
    for name, wins, others in (("you", *won.values()), ("rule", *reversed(won.values()))):
        alone = [day for day, ours, theirs in zip(DAYS, wins, others, strict=True) if ours > theirs]
        assert re.findall(rf"Only {name} won: (.*?)\.", text) == (
            [", ".join(alone)] if alone else []
        )
    assert "Only rule won" in text
    rows = netzero(f"{MANY} --against rule --csv").out.splitlines()
    assert rows[0] == netzero(f"{MANY} --csv").out.splitlines()[0] + ",rival_won"
    assert [row.endswith(",true") for row in rows[1:]] == won["rule"]


def test_a_bot_can_be_the_rival(games):
    stands = netzero(f"{MANY} --json --against", bot("for _ in sys.stdin: print('stand')")).json
    built = netzero(f"{MANY} --json --against stand").json
    assert stands["against"] == built["against"] | {"strategy": "bot"}
    assert netzero(f"{MANY} --json --against", bot("pass")).error == (1, "bot_failed")


def test_with_no_games_there_is_nothing_to_compare():
    assert netzero(f"{MANY} --against rule --json").json["against"] is None
    assert "no finished games" in netzero(f"{MANY} --against rule").out
    assert netzero(f"{MANY} --timeout 3 --json").error == (2, "usage")


def test_a_long_record_fits_the_screen_and_says_what_it_leaves_out():
    days = [date(2026, 1, 1) + timedelta(offset) for offset in range(600)]
    ours, theirs = (list(map(built_in()[name].play, days)) for name in ("stand", "random"))
    lines = match_text.you_against(Screen(), rival_named("./" + "x" * 90), ours, theirs)
    result = api.compare("stand", "random", days[0], len(days))
    left_out = [int(number) for number in re.findall(r"(\d+)\s+earlier", " ".join(lines))]
    assert left_out == [result.only_ours - 22, result.only_theirs - 22]
    assert len(lines) <= 23
    assert Screen().fits(lines)


@pytest.mark.parametrize("period", ["", "--last 1"])
def test_a_rival_is_given_the_timeout(period):
    play("2026-12-25", "stand", "stand", "stand")
    line = f"review --date 2026-12-25 {period} --timeout 0.1 --against"
    assert "no whole line in 0.1 s" in netzero(line, bot("time.sleep(300)")).err


def test_with_no_games_no_rival_is_started():
    assert netzero(f"{MANY} --against ./no-such-bot --json").json["against"] is None


def test_as_many_dates_as_fit_leave_none_earlier():
    days = (date(2026, 1, 1) + timedelta(n) for n in range(60))
    pairs = [(built_in()["perfect"].play(day), built_in()["stand"].play(day)) for day in days]
    ours, theirs = zip(
        *[(a, b) for a, b in pairs if a.result.won and not b.result.won][:22], strict=True
    )
    lines = match_text.you_against(Screen(), rival_named("stand"), ours, theirs)
    assert lines[-1].endswith(f"{ours[-1].date}.")
