"""Your own game counts only if you played it on its day, and someone has a result for that day."""

from datetime import date, timedelta
from random import Random

import pytest

from tests.friends.chats import (
    LAST,
    SECOND,
    WON,
    add,
    ignored,
    play_on_its_day,
    standing_on,
    standings,
    totals,
    whatsapp,
)
from tests.harness import LOSS, netzero, play

pytestmark = pytest.mark.usefixtures("clock")


def played():
    return {row["name"]: row["played"] for row in standings()}


def points(options=""):
    return {row["name"]: row["points"] for row in standings(options)}


def not_counted(options=""):
    table = netzero(f"friends --json {options}").json
    return table["waiting"], table["not_on_time"]


@pytest.fixture
def exported_on_the_6th(clock):
    for day in range(1, 13):
        play_on_its_day(clock, f"2026-12-{day:02}", *LOSS)
    add(whatsapp(*(("Mum", standing_on(f"2026-12-0{day}")) for day in range(1, 7))))


def test_the_standings_name_their_last_day_and_your_games_that_do_not_count(exported_on_the_6th):
    table = netzero("friends --json").json
    assert (table["to"], table["last_result"], not_counted()) == (None, "2026-12-06", (6, 0))
    play("2026-12-13", *LOSS)
    assert netzero("friends").out.splitlines()[-3:] == [
        "  The league has results up to Sun 6 Dec 2026.",
        "  Not counted for you: 6 games from days with no result in the league, and 1",
        "  game played late or early. A game counts once you post it.",
    ]
    assert not_counted("--date 2026-12-07") == (1, 0)
    assert netzero("friends --date 2026-12-06").out.endswith("up to Sun 6 Dec 2026.\n")
    for options, day in (("", "Sun 6"), ("--date 2026-12-09", "Sun 6"), ("--date 3 dec", "Thu 3")):
        title = netzero(f"friends share {options}").out.splitlines()[:2]
        assert title == ["Net Zero league", f"up to {day} Dec 2026"]
    assert list(totals("2026-12-12")) == ["You"]


def test_a_period_after_the_last_result_says_why_it_is_empty(exported_on_the_6th):
    assert netzero("friends --since 2026-12-11").out.splitlines() == [
        "Net Zero · friends · from Fri 11 Dec 2026",
        "",
        "  Nobody has a result in this period.",
        "  The league has results up to Sun 6 Dec 2026.",
        "  Not counted for you: 2 games from days with no result in the league. A game",
        "  counts once you post it.",
    ]
    assert netzero("friends share --since 2026-12-11").out.splitlines() == [
        "Net Zero league",
        "from Fri 11 Dec 2026",
        "Nobody has a result in this period.",
        "The league has results up to Sun 6 Dec 2026.",
    ]


def test_an_empty_league_has_no_last_day():
    play("today", *LOSS)
    assert (netzero("friends --json").json["last_result"], not_counted()) == (None, (0, 0))
    assert netzero("friends share").out == "Net Zero league\nNobody has a result in this period.\n"


def test_a_result_brings_in_only_its_own_day_until_it_is_removed(exported_on_the_6th):
    add(standing_on("2026-12-08"), "--name", "You")
    assert played() == {"You": 7, "Mum": 6}
    add(whatsapp(("Ola", standing_on("2026-12-11"))))
    assert (played()["You"], not_counted(), not_counted("--last 1")) == (8, (4, 0), (1, 0))
    netzero("friends remove Ola")
    assert played()["You"] == 7


def test_nothing_is_said_of_games_before_the_league_or_unfinished_ones(clock):
    add(whatsapp(("Ola", standing_on("2026-12-20"))))
    play_on_its_day(clock, "2026-12-19", *LOSS)
    play("2026-12-18", *LOSS)
    play("today", "stand")
    assert (played(), not_counted()) == ({"Ola": 1}, (0, 0))


def test_a_late_game_counts_once_it_is_posted_and_replaces_no_post(clock):
    add(whatsapp(("Ola", WON)))
    clock.move_to("2026-12-27 18:00")
    play("2026-12-25", *LOSS)
    assert (points(), not_counted(), totals()["You"]) == ({"Ola": 4}, (0, 1), 8)
    day = "friends day --date 2026-12-25"
    assert netzero(day).prose.endswith("so the standings count no game of yours.")
    add(whatsapp(("Ada", SECOND)))
    assert netzero("friends rename Ada You --json").json["conflicts"] == 0
    assert (points()["You"], not_counted(), totals()["You"]) == (3, (0, 0), 8)
    assert netzero(day).prose.endswith("so the standings count what you posted, -3 2nd.")


def test_a_game_of_its_own_day_replaces_what_you_posted():
    play("today", *LOSS)
    add(WON, "--name", "You")
    assert points() == {"You": 1}
    assert "another day" not in netzero("friends day").out


@pytest.mark.parametrize("you", ["You", "Me"])
def test_joining_a_name_to_yours_says_where_your_game_differs(you):
    play("today", *LOSS)
    add(whatsapp(("Ada", WON)))
    assert netzero(f"friends rename Ada {you} --json").json["conflicts"] == 1


@pytest.mark.parametrize("seed", range(12))
def test_the_rule_on_random_histories(seed, clock):
    random = Random(seed)
    days = [str(date(2026, 12, 26) - timedelta(back)) for back in range(20)]
    random.shuffle(days)
    other_days = [day for day in days[:5] if day != "2026-12-25"]  # to play late or early
    on_time = {day: random.choice(["stand", "draw"]) for day in days[5:14]}
    for day, move in on_time.items():
        play_on_its_day(clock, day, move, "stand", "stand")
    for day in other_days[:2]:
        play(day, *LOSS)

    for day in random.sample(list(on_time), 4):
        add(whatsapp(("Mum", standing_on(day, on_time[day]))))
        since, last = sorted(random.sample(days, 2))
        for period in ("", "--week", "--last 3", f"--since {since} --date {last}"):
            table = points(period)
            assert table.get("Mum") == table.get("You"), period

    for day in random.sample(days, 6):
        before = played()["You"]
        add(whatsapp((random.choice(["Ola", "Sam"]), standing_on(day))))
        assert played()["You"] - before in ((0, 1) if day in on_time else (0,))

    add(whatsapp(*(("Ola", standing_on(day)) for day in other_days)))
    before = standings()
    for day in other_days[2:]:
        play(day, *LOSS)
    assert standings() == before


def test_shared_standings_keep_their_ties_and_are_neither_counted_nor_listed_later():
    names = ["+1 555 010 0199", "Agent 0", "2026-12-25 +1 1st", "A very long name for a phone"]
    add(whatsapp(*zip(names, [WON, WON, SECOND, LAST], strict=True)))
    shared = netzero("friends share --week").out
    assert shared.splitlines() == [
        "Net Zero league",
        "Mon 21 Dec 2026 to Fri 25 Dec 2026",
        "1st +1 555 010 0199 4 pts (1 game, 1 win)",
        "1st Agent 0 4 pts (1 game, 1 win)",
        "3rd 2026-12-25 +1 1st 3 pts (1 game, 0 wins)",
        "4th A very long name fo... 1 pt (1 game, 0 wins)",
    ]
    ours = shared + netzero("share --stats").out
    for text in (whatsapp(("Ada", ours), ("Agent 0", WON)), f"{ours}Agent 0: {WON}"):
        report = add(text)
        assert (report.json["added"], ignored(report)) == (0, [])
