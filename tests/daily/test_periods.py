"""Dates as people say them, and periods that mean the same in every command."""

import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netzero_cli.daily.rules.deck import DECK
from netzero_cli.daily.rules.moves import ACTIONS
from netzero_cli.dates import Period, parse_day, parse_month, words_in_date
from netzero_cli.render.words import long_date, short_date
from tests.friends.chats import add, play_on_its_day, standing_on, whatsapp
from tests.harness import LOSS, every_command, netzero, play

pytestmark = pytest.mark.usefixtures("clock")
DAYS = ["2026-11-30", "2026-12-01", "2026-12-20", "2026-12-21", "2026-12-25"]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("monday", 21),
        ("MON", 21),
        ("fri", 25),
        ("saturday", 19),
        ("3 days ago", 22),
        ("1 day ago", 24),
        ("-3", 22),
        ("-0", 25),
        ("Sun 20 Dec 2026", 20),
        ("Sunday, December 20th, 2026", 20),
        ("20 December", 20),
        ("the 2nd of Dec.", 2),
        ("dec 20", 20),
        ("dec 25", 25),
        ("December 20, 2026", 20),
        ("31 dec 2026", 31),
        ("2 weeks ago", 11),
        ("A Week Ago", 18),
        ("last monday", 21),
        ("last fri", 18),
    ],
)
def test_a_day_as_people_say_it(text, day):
    assert parse_day(text, date(2026, 12, 25)) == date(2026, 12, day)
    expected, simulate = f"2026-12-{day:02}", "simulate --strategy stand --days 1 --json"
    assert netzero("status --json --date", text).json["date"] == expected
    assert netzero(f"status --date {text} --json").json["date"] == expected
    assert netzero(f"--date={text} status --json").json["date"] == expected
    assert netzero(f"{simulate} --from", text).json["from"] == expected
    assert netzero(f"{simulate} --from {text}").json["from"] == expected


def test_a_date_without_quotes_leaves_the_words_after_it_alone():
    play("2026-12-20")
    assert netzero("move --date dec 20 draw --json").json["round"] == 2
    assert netzero("friends --date dec 20 day --json").json["date"] == "2026-12-20"
    assert netzero("friends --date 1 day ago day --json").json["date"] == "2026-12-24"
    assert netzero("--date 2026-12-20 # sun 3").code == 0
    assert len(netzero("history --since 1 week ago --date last sun --json").json["games"]) == 1


def test_no_move_or_command_is_taken_for_part_of_a_date():
    commands = " ".join(path for path, _ in every_command()).split()
    for word in [*map(str, DECK), "TH", "1S", "d", "s", *ACTIONS, *commands]:
        assert words_in_date(["dec", "20", word]) == 2, word


def test_only_a_date_is_joined():
    assert netzero("blackjack register 3 days ago --json").error == (2, "usage")
    assert netzero("blackjack register --json -- --date=3 days ago").error == (2, "usage")
    assert netzero("blackjack --player May register June --json").json["player"] == "June"


@given(day=st.dates(date(1970, 1, 1)), days_later=st.integers(0, 364))
def test_every_date_that_we_print_reads_back(day, days_later):
    assert parse_day(long_date(day), date(2026, 12, 25)) == day
    today = day + min(timedelta(days=days_later), date.max - day)
    assert parse_day(short_date(day), today) == day


@pytest.mark.parametrize(
    ("text", "today", "day"),
    [
        ("dec 26", "2026-12-25", "2025-12-26"),
        ("Sun 20 Dec", "2027-01-02", "2026-12-20"),
        ("29 feb", "2026-12-25", "2024-02-29"),
        ("29 feb", "2028-02-28", "2024-02-29"),
        ("29 feb", "2028-02-29", "2028-02-29"),
        ("29 feb", "2104-01-01", "2096-02-29"),
    ],
)
def test_with_no_year_it_is_the_latest_such_day(text, today, day):
    assert str(parse_day(text, date.fromisoformat(today))) == day


@pytest.mark.parametrize(
    ("text", "advice"),
    [("Fri 1 Jan", "add the year that you mean"), ("Fri 1 Jan 2026", "leave out the weekday")],
)
def test_a_wrong_weekday_is_to_be_left_out_only_if_the_year_is_given(text, advice):
    assert netzero(f"deal --date {text}").err.splitlines() == [
        "Error: --date: 1 Jan 2026 is a Thursday, not a Friday.",
        f"Correct the date, or {advice}.",
        "See: netzero deal --help",
    ]


def test_a_date_may_have_dots():
    assert netzero("status --json --date 2026.12.5").json["date"] == "2026-12-05"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Mon 20 Dec 2026", "20 Dec 2026 is a Sunday, not a Monday."),
        ("sat 26 dec", "26 Dec 2025 is a Friday, not a Saturday."),
        ("12/11", "'12/11' is ambiguous"),
        ("12/11/2026", "'12/11/2026' is ambiguous"),
        ("25/12", "'25/12' does not start with the year"),
        ("2026-12", "'2026-12' has no day"),
        ("2026.12", "'2026.12' has no day"),
        ("12.11.2026", "'12.11.2026' is ambiguous"),
        ("29 Feb 2026", "The calendar has no '29 Feb 2026'"),
        ("31 april", "The calendar has no '31 april'"),
        ("1 Jan 1969", "'1 Jan 1969' is too early"),
        ("9999 weeks ago", "'9999 weeks ago' is too early"),
        *(
            (text, f"'{text}' is not a date")
            for text in ("20 dec 26", "dec 2026", "last 20 dec", "next monday", "last week")
        ),
        ("3 months ago", "'3 months ago' is not a date"),
    ],
)
def test_a_doubtful_date_is_refused_with_or_without_quotes(text, cause):
    for refused in (netzero("status --date", text), netzero(f"status --date {text}")):
        assert (refused.code, refused.out) == (2, "")
        assert cause in refused.err


@pytest.mark.parametrize("text", ["mo", "-", "-3.5", "3 hours ago", "-" + "9" * 5000])
def test_what_only_looks_like_a_day(text):
    assert netzero("history --json --since", text).error == (2, "usage")


@pytest.mark.parametrize(
    ("day", "last"), [("2028-02-10", 29), ("9999-12-31", 31), ("2026-11-01", 30)]
)
def test_a_month_runs_to_its_last_day(day, last):
    day = date.fromisoformat(day)
    assert Period.month_of(day) == (day.replace(day=1), day.replace(day=last))


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ("--week", DAYS[3:]),
        ("--month", DAYS[1:]),
        ("--since sunday", DAYS[2:]),
        ("--last 4", DAYS[1:]),
        ("--last 9 --since -5", DAYS[2:]),
        ("--last 1 --week", DAYS[4:]),
        ("--last 2 --date 2026-12-20", DAYS[1:3]),
        ("--month --date 2026-11-30", DAYS[:1]),
    ],
)
def test_a_period_means_the_same_everywhere(options, chosen, clock):
    for day in DAYS:
        play_on_its_day(clock, day, *LOSS)
    add(whatsapp(*(("Ola", standing_on(day)) for day in DAYS)))
    for line in ("history", "review --samples 2"):
        assert [
            game["date"] for game in netzero(f"{line} {options} --json").json["games"]
        ] == chosen
    assert netzero(f"stats {options} --json").json["played"] == len(chosen)
    standings = netzero(f"friends {options} --json").json["table"]
    assert [row["played"] for row in standings] == [len(chosen)] * 2


@pytest.mark.parametrize(("last", "named"), [(2, DAYS[2::2]), (9, DAYS[::2])])
def test_stats_names_each_damaged_game_that_last_could_have_counted(home, last, named):
    for day in DAYS[1::2]:
        play(day, *LOSS)
    for day in DAYS[::2]:
        (home / "games" / f"{day}.toml").write_text("damaged")
    stats = netzero(f"stats --last {last} --json").json
    assert stats["played"] == 2
    assert [Path(each["path"]).stem for each in stats["skipped"]] == named


@pytest.mark.parametrize("command", ["stats", "history", "review", "friends", "friends share"])
def test_an_empty_week_says_how_to_see_the_one_before(command):
    play("2026-12-20", *LOSS)
    add(whatsapp(("Ola", standing_on("2026-12-20"))))
    empty = netzero(f"{command} --week")
    line = re.search(r"netzero (.*--week --date 2026-12-20)", empty.out + empty.err)[1]
    before = netzero(line)
    assert (before.code, before.err) == (0, "")
    assert "week before" not in before.out
    assert netzero(f"{command} --week --month --json").error == (2, "usage")


@pytest.mark.parametrize("output", ["", "--json", "--last 3"])
@pytest.mark.parametrize(
    "command",
    [path for path, each in every_command() if any("--last" in p.opts for p in each.params)],
)
def test_a_period_that_ends_before_it_starts_gets_one_warning(command, output):
    play("2026-12-20", *LOSS)
    add(whatsapp(("Ola", standing_on("2026-12-20"))))
    backwards = netzero(f"{command} --since monday --date sunday {output}")
    assert (backwards.code, backwards.err.count("ends before it starts")) == (0, 1)
    assert "--since is Mon 21 Dec 2026,\nbut --date is Sun 20 Dec 2026." in backwards.err
    assert netzero(f"{command} --since sunday --date sunday {output}").err == ""


def test_a_week_ends_on_its_sunday_or_on_the_date_that_is_named():
    for day in ("2026-12-22", "2026-12-27", "2026-12-28"):
        play(day, *LOSS)
    assert netzero("stats --week --json").json["played"] == 2
    assert netzero("stats --week --date 2026-12-26 --json").json["played"] == 1


def test_no_month_is_suggested_before_the_first():
    assert "month before" not in netzero("stats --month --date 1970-01-31").out


def test_the_warning_names_the_variable_that_ends_the_period(monkeypatch):
    monkeypatch.setenv("NETZERO_DATE", "2026-12-20")
    assert "but NETZERO_DATE is Sun 20 Dec 2026" in netzero("stats --since monday").err


@pytest.mark.parametrize(
    ("text", "month"),
    [
        ("2025-11", "2025-11"),
        ("03/2027", "2027-03"),
        ("Nov. 2025", "2025-11"),
        ("1970-1", "1970-01"),
        ("6", "2026-06"),
        ("july", "2025-07"),
        ("1969-12", None),
        ("13", None),
        ("2025", None),
        ("20 nov", None),
        ("nov 2025 2026", None),
    ],
)
def test_a_month_as_people_write_it(text, month):
    found = parse_month(text, date(2026, 6, 15))
    assert (found and f"{found:%Y-%m}") == month


def test_days_ago_reach_back_to_the_first_day():
    assert parse_day("-9", date(1970, 1, 10)) == date(1970, 1, 1)


def test_the_days_that_two_periods_share():
    wide, narrow = Period(date(2026, 1, 1), date(2026, 12, 31)), Period.month_of(date(2026, 6, 1))
    for other in (wide, Period()):
        assert narrow.within(other) == other.within(narrow) == narrow


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-25T10:00:00",
        "2026-12-25t10:00Z",
        "2026-12-25 10:00",
        "20261225T1000",
        "25 Dec 9:30",
    ],
)
def test_a_date_with_a_time_is_to_lose_the_time(text):
    assert netzero("status --date", text) == (
        2,
        "",
        f"Error: --date: '{text}' has a time of day.\n"
        "Leave out the time, as in 2026-12-25.\nSee: netzero status --help\n",
    )
