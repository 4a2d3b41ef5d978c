import re
from datetime import date
from itertools import pairwise

import pytest
from wcwidth import wcswidth

from netzero_cli.daily.rules.moves import parse_move
from netzero_cli.friends import text
from netzero_cli.friends.rules.results import Finish, lines_by_finish
from netzero_cli.friends.rules.standings import DayResult
from netzero_cli.render.screen import Screen
from tests.friends.chats import (
    LAST,
    SECOND,
    WON,
    add,
    ignored,
    play_on_its_day,
    standing_on,
    standings,
    telegram,
    totals,
    whatsapp,
)
from tests.harness import blackjack, netzero, play, snapshot
from tests.reference import SITE_GAMES, table_at

pytestmark = pytest.mark.usefixtures("clock")


def test_every_result_recorded_on_the_website_is_possible(clock):
    games = [game for game in SITE_GAMES if game["date"] < "9000"][::3]
    clock.move_to("9000-01-01")
    report = add(whatsapp(*((f"P{n}", game["share"]) for n, game in enumerate(games)))).json
    assert (report["added"], report["ignored"]) == (len(games), [])


def test_each_check_has_its_reason():
    report = add(
        whatsapp(
            ("Ola", WON.replace("+1", "+29")),
            ("Ola", WON.replace("Mandy", "Peter")),
            ("Ola", WON.replace("12-25", "02-30")),
            ("Ola", standing_on("2026-12-27")),
            ("Ola", standing_on("2026-12-26")),
            ("Ola", SECOND),
            ("OLA", WON),
            ("Ola", SECOND),
        )
    )
    reasons = [reason for _, reason in ignored(report)]
    assert reasons == ["impossible", "impossible", "impossible", "future", "second_result"]
    assert (report.json["added"], report.json["known"], totals()) == (2, 1, {"Ola": -3})
    shown = netzero("friends add", input=whatsapp(("Sam", WON.replace("+1", "+29"))))
    assert shown.code == 0
    assert "may be a typo" in shown.prose


def test_a_result_shared_after_midnight_counts_for_the_day_before():
    add(whatsapp(("Ola", WON.replace("12-25", "12-26"))))
    assert (totals(), totals("2026-12-26")) == ({"Ola": 1}, {})


def test_a_result_dated_after_tomorrow_is_not_taken_for_the_day_before():
    tomorrows = standing_on("2026-12-26")
    report = add(whatsapp(("Sam", tomorrows), ("Ola", tomorrows.replace("12-26", "12-27"))))
    assert (ignored(report), report.json["people"]) == ([("Ola", "future")], ["Sam"])


def test_accounts_tell_namesakes_apart_and_follow_a_change_of_name():
    chat = telegram(("Sam", "user1", WON), ("sam", "user2", SECOND), ("Sam", "user3", LAST))
    add(chat)
    assert add(chat).json["known"] == 3
    add(telegram(("Samuel", "user2", standing_on("2026-12-24"))))
    assert totals() == {"Sam": 1, "sam (2)": -3, "Sam (3)": 8}
    assert list(totals("2026-12-24")) == ["sam (2)"]


def test_the_standings_and_your_record_against_each(clock):
    play("2026-12-25", "draw", "swap 6C", "stand")
    play_on_its_day(clock, "2026-12-24", "stand", "stand", "stand")
    add(whatsapp(("Zoë", WON), ("Ola", SECOND), ("Sam", LAST), ("Sam", standing_on("2026-12-24"))))
    rows = standings()
    assert [(row["rank"], row["name"], row["points"]) for row in rows] == [
        (1, "You", 6),
        (2, "Zoë", 4),
        (2, "Sam", 4),
        (4, "Ola", 3),
    ]
    versus = [[row[key] for key in ("ahead", "level", "behind")] for row in rows]
    assert versus == [[None] * 3, [0, 0, 1], [1, 1, 0], [0, 1, 0]]
    assert "2 Sam 4 2 0 3.0 1-1-0 2 4" in netzero("friends").prose
    assert netzero("friends --csv").out.splitlines()[:3] == [
        "rank,name,points,played,wins,pure_count,average_place,ahead,level,behind",
        "1,You,6,2,0,0,2.0,,,",
        "2,Zoë,4,1,1,0,1.0,0,0,1",
    ]


@pytest.mark.parametrize(
    ("options", "first", "last", "played"),
    [
        ("", None, None, 5),
        ("--week", "2026-12-21", None, 2),
        ("--month", "2026-12-01", None, 4),
        ("--since 2026-12-20", "2026-12-20", None, 3),
        ("--last 2", "2026-12-21", None, 2),
        ("--month --last 9", "2026-12-01", None, 4),
        ("--week --date 2026-12-20", "2026-12-14", "2026-12-20", 1),
        ("--month --date 2026-12-19", "2026-12-01", "2026-12-19", 1),
    ],
)
def test_periods(options, first, last, played):
    days = ["2026-11-30", "2026-12-01", "2026-12-20", "2026-12-21", "2026-12-25"]
    add(whatsapp(*(("Ola", standing_on(day)) for day in days), ("Old", standing_on("2026-01-05"))))
    league = netzero(f"friends --json {options}").json
    assert (league["from"], league["to"], league["table"][0]["played"]) == (first, last, played)
    assert len(league["table"]) == (1 if options else 2)


@pytest.mark.parametrize("options", ["--week --month", "--csv", "--week day", "add --name ''"])
def test_options_that_make_no_sense(options):
    assert netzero(f"friends --json {options}").error == (2, "usage")


def test_an_empty_league_says_how_to_start(home):
    assert "netzero friends add" in netzero("friends").out
    assert standings() == []
    assert netzero("friends rename Ola Sam").code == 3
    assert not (home.exists())


def test_a_days_moves_are_hidden_until_you_have_played():
    add(whatsapp(("Zoë", WON), ("Ola", SECOND), ("Sam", SECOND)))
    hidden = netzero("friends day --json").json
    assert (hidden["ways"], [each["lines"] for each in hidden["results"]]) == (None, [None] * 3)
    assert "swap" not in netzero("friends day").out
    revealed = netzero("friends day --reveal --json").json
    for result in revealed["results"]:
        ends = [table_at("2026-12-25", *line).view() for line in result["lines"]]
        assert {(end.total, end.result.place) for end in ends} == {
            (result["total"], result["place"])
        }
    winners = [
        f for f, lines in lines_by_finish(date(2026, 12, 25)).items() for _ in lines if f.place == 1
    ]
    assert revealed["ways"] == {"won": len(winners), "of": 77}
    play("today", "stand", "stand", "stand")
    after = netzero("friends day --json").json
    assert [(each["rank"], each["name"]) for each in after["results"]] == [
        (1, "Zoë"),
        (2, "Ola"),
        (2, "Sam"),
        (4, "You"),
    ]
    assert after["results"][:3] == revealed["results"]
    assert "You 4th +8 stand, stand, stand" in netzero("friends day").prose


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["draw, swap 2S, stand", "draw, stand, stand"], "draw, ?, stand"),
        (["draw, swap 2S, stand", "swap 2S, draw, draw"], "?, ?, ?"),
    ],
)
def test_the_text_shows_what_the_ways_have_in_common(lines, told):
    finish = Finish(1, 1)
    ways = {finish: [tuple(map(parse_move, line.split(", "))) for line in lines]}
    screen = text.day(Screen(), date(2026, 12, 25), [DayResult(1, "Ola", finish)], ways, None)
    assert screen[3].endswith(f"+1  {told}")


def test_a_rename_joins_people_and_holds_for_later_chats():
    chat = whatsapp(("+1 555", LAST), ("+1 555", standing_on("2026-12-24")), ("Noor", WON))
    add(chat)
    assert netzero("friends rename '+1 555' noor --json").json == {
        "schema": 1,
        "name": "Noor",
        "results": 1,
        "conflicts": 1,
    }
    assert ignored(add(chat)) == [("Noor", "second_result")]
    netzero("friends rename Noor 'Noor A'")
    add(whatsapp(("+1 555", standing_on("2026-12-23")), ("Noor", standing_on("2026-12-22"))))
    assert [(row["name"], row["played"]) for row in standings()] == [("Noor A", 4)]
    assert totals() == {"Noor A": 1}


def test_you_are_your_games_and_what_you_posted_on_other_days():
    play("today", "stand", "stand", "stand")
    chat = whatsapp(("Ada", WON), ("Ada", standing_on("2026-12-24")), ("Ola", SECOND))
    assert "friends rename NAME You" in netzero("friends add", input=chat).out
    netzero("friends rename Ada you")
    assert "rename" not in netzero("friends add", input=chat).out
    assert (totals()["You"], list(totals("2026-12-24"))) == (8, ["You"])
    me = netzero("friends add", input=whatsapp(("Me", standing_on("2026-12-23"))))
    assert "posted as Me" in me.prose
    assert standings()[0]["played"] == 3
    for line in ("rename You Ada", "remove You"):
        assert netzero(f"friends {line} --json").error == (2, "usage")


def test_a_removed_person_stays_out_until_it_is_undone(monkeypatch):
    chat = whatsapp(("Sam", WON), ("Sam", standing_on("2026-12-24")))
    add(chat)
    monkeypatch.setenv("NETZERO_DATE", "2026-12-25")
    assert netzero("friends remove sam --json").json == {"schema": 1, "name": "Sam", "results": 2}
    assert (ignored(add(chat)), standings()) == ([("Sam", "removed")] * 2, [])
    assert "removed" not in netzero("friends add", input=chat).out
    assert netzero("friends remove Sam --undo --json").json["results"] == 2
    assert add(chat).json["known"] == 2


def test_removing_one_result_lets_the_next_count():
    chat = whatsapp(("Sam", WON), ("Sam", SECOND))
    add(chat)
    assert netzero("friends remove Sam --date today --json").json["results"] == 1
    assert (ignored(add(chat)), totals()) == ([("Sam", "removed")], {"Sam": -3})


def test_an_unknown_name_gets_the_nearest(home):
    add(whatsapp(("Tariro Moyo", WON)))
    saved = snapshot(home)
    for line in ("remove Tariro", "rename 'Tarrio Moyo' T"):
        refusal = netzero(f"friends {line} --json")
        assert refusal.error == (3, "unknown_friend")
        assert "Tariro Moyo" in refusal.err
    assert snapshot(home) == saved


ODD_NAMES = ["👍🏽 Al", "🩷 Mo", "👨‍👩‍👧 Us", "🇿🇼 Tariro", "李小龙", "Zoe\u0308", "=1+1", "../x"]


def test_names_line_up_in_every_table():
    add(whatsapp(*((name, WON) for name in [*ODD_NAMES, "長" * 99])))
    for name in ODD_NAMES:
        assert blackjack("register", name).code == 0
    for line, mark, rows in (("friends", "1.0", 9), ("blackjack leaders", "1,000", 8)):
        lines = [each for each in netzero(line).out.splitlines() if mark in each]
        assert (len(lines), len(set(map(wcswidth, lines)))) == (rows, 1)
        assert wcswidth(lines[0]) <= 80
    assert ",'=1+1," in netzero("friends --csv").out


def test_control_codes_are_dropped_from_a_name():
    add(telegram(("\u202eO\x07l\x9ba\tN\n", "user1", WON)))
    assert totals() == {"Ola N": 1}


def test_with_two_sams_a_name_alone_is_not_enough():
    add(telegram(("Sam", "user1", standing_on("2026-12-24")), ("Sam", "user2", WON)))
    assert ignored(add(whatsapp(("Sam", WON), ("~ Sam", WON)))) == [(None, "no_sender")] * 2
    assert add(SECOND, "--name", "Sam").json["people"] == ["Sam"]


def test_undoing_one_day_does_not_bring_a_removed_person_back():
    add(whatsapp(("Sam", WON)))
    netzero("friends remove Sam")
    assert "still removed" in netzero("friends remove Sam --undo --date today").out
    assert ignored(add(whatsapp(("Sam", WON)))) == [("Sam", "removed")]


def test_results_go_by_place_then_distance_then_plus_before_minus():
    best_first = [Finish(9, 1), Finish(1, 2), Finish(-1, 2), Finish(2, 2), Finish(0, 3)]
    assert all(better.order < worse.order for better, worse in pairwise(best_first))


def test_a_join_keeps_the_accounts():
    add(telegram(("Tom", "user1", WON), ("Dad", "user2", standing_on("2026-12-24"))))
    netzero("friends rename Tom Dad")
    assert add(telegram(("Thomas", "user1", standing_on("2026-12-23")))).json["people"] == ["Dad"]


def test_a_join_keeps_the_removed_results():
    chat = whatsapp(("Tom", WON), ("Dad", standing_on("2026-12-24")))
    add(chat)
    netzero("friends remove Tom --date today")
    netzero("friends rename Tom Dad")
    assert (ignored(add(chat)), totals()) == ([("Dad", "removed")], {})


def test_your_own_games_keep_to_the_period(clock):
    for day in ("2026-12-20", "2026-12-21"):
        add(whatsapp(("Ola", standing_on(day))))
        play_on_its_day(clock, day, "stand", "stand", "stand")
    assert {row["name"]: row["played"] for row in standings("--week")} == {"You": 1, "Ola": 1}


def test_a_key_added_to_a_person_is_kept(home):
    add(whatsapp(("Ola", WON)))
    file = home / "friends" / "league.toml"
    file.write_text(file.read_text().replace('name = "Ola"', 'name = "Ola"\nbirthday = "May"'))
    add(whatsapp(("Sam", SECOND), ("Ola", standing_on("2026-12-24"))))
    assert file.read_text().count("birthday") == 1
    assert re.search(r'name = "Ola"\n(.+\n)*birthday = "May"', file.read_text())


@pytest.mark.parametrize("words", ["friends", "friends share"])
def test_an_empty_week_says_how_to_see_the_one_before(words):
    add(whatsapp(("Ola", standing_on("2026-12-20"))), "--league", "work")
    shown = netzero(f"{words} --week --league work")
    assert f"netzero {words} --week --date 2026-12-20 --league work" in shown.out + shown.err


def test_the_standings_can_be_posted_and_change_nothing_when_they_come_back(home):
    play("today", "stand", "stand", "stand")
    chat = whatsapp(("Mum", WON), ("Mum", standing_on("2026-12-24")), ("Ola", SECOND))
    add(chat)
    shared = netzero("friends share --week --json").json["text"]
    assert shared.splitlines() == [
        "Net Zero league",
        "Mon 21 Dec 2026 to Fri 25 Dec 2026",
        "1st Mum 7 pts (2 games, 1 win)",
        "2nd Ola 3 pts (1 game, 0 wins)",
        "3rd Me 1 pt (1 game, 0 wins)",
    ]
    saved = snapshot(home)
    assert ignored(add(chat + whatsapp(("Ada", shared)))) == []
    assert snapshot(home) == saved
    netzero("friends rename Ola You")
    assert netzero("friends share").out.splitlines()[2:] == [
        "1st Mum 7 pts (2 games, 1 win)",
        "2nd Ola 1 pt (1 game, 0 wins)",
    ]


def test_a_dry_run_names_who_is_new_and_changes_nothing(home):
    chat = whatsapp(("Ola", SECOND), ("Stranger", WON))
    assert add(chat, "--dry-run").json["added"] == 2
    assert not home.exists()
    add(whatsapp(("Ola", standing_on("2026-12-24"))))
    saved = snapshot(home)
    shown = netzero("friends add --dry-run", input=chat).prose
    assert "Would add 2 results. From Ola. New in the league: Stranger." in shown
    assert snapshot(home) == saved


@pytest.mark.parametrize("name", ["Work", "../../x", "a/b", "CON", "семья", ".", "a%2Fb"])
def test_a_second_league_is_kept_apart_and_its_name_is_no_path(name, home, monkeypatch):
    add(whatsapp(("Ola", SECOND)))
    add(whatsapp(("Zoë", WON)), "--league", name)
    assert totals() == {"Ola": -3}
    assert {path.parent for path in snapshot(home.parent)} == {home / "friends"}
    assert name.lower() in netzero("friends --league typo").prose
    monkeypatch.setenv("NETZERO_LEAGUE", name.upper())
    assert totals() == {"Zoë": 1}
    assert [row["name"] for row in standings("--league default")] == ["Ola"]


@pytest.mark.parametrize("name", ["", "\x1b", "x" * 41, "한" * 40])
def test_a_league_needs_a_name_that_can_be_kept(name):
    assert netzero("friends --json --league", name).error == (2, "usage")


def test_csv_is_utf_8_in_any_locale():
    add(whatsapp(("李", WON)))
    assert "李" in netzero("friends --csv", encoding="latin-1").out.encode("latin-1").decode()


def test_your_name_and_each_win_stand_out_in_colour():
    add(whatsapp(("Ola", SECOND), ("Me", WON)))
    you, ola = netzero("friends --color always").out.splitlines()[3:5]
    assert (re.findall("\x1b\\[(\\d+)m(\\w+)", you), "\x1b" in ola) == (
        [("1", "You"), ("32", "1")],
        False,
    )


def test_your_posted_result_has_its_moves_worked_out_like_anyones():
    add(whatsapp(("Ola", SECOND), ("Me", SECOND)))
    ola, you = netzero("friends day --reveal").out.splitlines()[3:5]
    assert ola.replace("Ola", "You") == you
