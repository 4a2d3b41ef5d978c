"""Whoever keeps the league gains nothing by it: their games stop where its results do."""

from datetime import date, timedelta
from random import Random

import pytest

from tests.friends.chats import add, standing_on, standings, totals, whatsapp
from tests.harness import LOSS, netzero, play

pytestmark = pytest.mark.usefixtures("clock")


def played():
    return {row["name"]: row["played"] for row in standings()}


@pytest.fixture
def exported_on_the_6th():
    for day in range(1, 13):
        play(f"2026-12-{day}", *LOSS)
    add(whatsapp(*(("Mum", standing_on(f"2026-12-0{day}")) for day in range(1, 7))))


def test_the_standings_name_their_last_day_and_your_waiting_games(exported_on_the_6th):
    table = netzero("friends --json").json
    assert (table["to"], table["last_result"], table["waiting"]) == (None, "2026-12-06", 6)
    assert netzero("friends").out.splitlines()[-2:] == [
        "  The league has results up to Sun 6 Dec 2026.",
        "  6 later games of yours are waiting, to count once you add a newer export.",
    ]
    assert "1 later game of yours is waiting" in netzero("friends --date 2026-12-07").out
    assert netzero("friends --date 2026-12-06").out.endswith("up to Sun 6 Dec 2026.\n")
    for options, day in (("", "Sun 6"), ("--date 2026-12-09", "Sun 6"), ("--date 3 dec", "Thu 3")):
        title = netzero(f"friends share {options}").out.splitlines()[0]
        assert title == f"Net Zero league up to {day} Dec 2026"
    assert list(totals("2026-12-12")) == ["You"]


def test_a_period_after_the_last_result_says_why_it_is_empty(exported_on_the_6th):
    assert netzero("friends --since 2026-12-11").out.splitlines() == [
        "Net Zero · friends · from Fri 11 Dec 2026",
        "",
        "  Nobody has a result in this period.",
        "  The league has results up to Sun 6 Dec 2026.",
        "  2 later games of yours are waiting, to count once you add a newer export.",
    ]
    assert netzero("friends share --since 2026-12-11").out.splitlines() == [
        "Net Zero league from Fri 11 Dec 2026",
        "Nobody has a result in this period.",
        "The league has results up to Sun 6 Dec 2026.",
    ]


def test_an_empty_league_has_no_last_day():
    play("today", *LOSS)
    table = netzero("friends --json").json
    assert (table["last_result"], table["waiting"]) == (None, 0)
    assert netzero("friends share").out == "Net Zero league\nNobody has a result in this period.\n"


def test_your_own_post_moves_the_last_day_and_a_removed_result_does_not(exported_on_the_6th):
    add(standing_on("2026-12-08"), "--name", "You")
    assert played() == {"You": 8, "Mum": 6}
    add(whatsapp(("Ola", standing_on("2026-12-11"))))
    assert played()["You"] == 11
    netzero("friends remove Ola")
    assert played()["You"] == 8


def test_games_before_the_league_or_far_ahead_neither_count_nor_wait():
    add(whatsapp(("Ola", standing_on("2026-12-20"))))
    add(standing_on("2026-12-18"), "--name", "You")
    for day in ("2026-12-19", "2026-12-20", "2026-12-26", "2026-12-27", "2030-01-01"):
        play(day, *LOSS)
    assert played() == {"Ola": 1, "You": 2}
    assert netzero("friends --json").json["waiting"] == 1


def test_your_games_keep_up_with_results_that_a_wrong_clock_let_in(clock):
    clock.move_to("2030-01-01 18:00")
    add(whatsapp(("Ola", standing_on("2030-01-01"))))
    play("today", *LOSS)
    clock.move_to("2026-12-25 18:00")
    assert played() == {"Ola": 1, "You": 1}


@pytest.mark.parametrize("seed", range(15))
def test_a_friend_who_posts_your_results_has_your_points(seed):
    random = Random(seed)
    month = [date(2026, 12, 25) - timedelta(back) for back in range(35)]
    yours = {day: random.choice(["stand", "draw"]) for day in random.sample(month, 12)}
    for day, move in yours.items():
        play(day, move, "stand", "stand")
    posts = [(day, "Mum", standing_on(str(day), move)) for day, move in yours.items()]
    posts += [(day, "Ola", standing_on(str(day))) for day in random.sample(month, 4)]
    for exported_on in sorted(random.sample(month, 3)):
        add(whatsapp(*((name, text) for day, name, text in sorted(posts) if day <= exported_on)))
        since, last = sorted(random.sample(month, 2))
        for period in ("", "--week", "--month", "--last 3", f"--since {since}"):
            for end in ("", f"--date {last}"):
                points = {row["name"]: row["points"] for row in standings(f"{period} {end}")}
                assert points.get("Mum") == points.get("You"), (exported_on, period, end)
