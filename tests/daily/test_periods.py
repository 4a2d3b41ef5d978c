"""Dates as people say them, and periods that mean the same in every command."""

import re
from datetime import date
from pathlib import Path

import pytest

from netzero_cli.dates import Period, parse_day
from tests.friends.chats import add, standing_on, whatsapp
from tests.harness import LOSS, netzero, play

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
    ],
)
def test_a_day_as_people_say_it(text, day):
    assert parse_day(text, date(2026, 12, 25)) == date(2026, 12, day)
    assert netzero("status --json --date", text).json["date"] == f"2026-12-{day}"
    assert (
        netzero("simulate --strategy stand --days 1 --json --from", text).json["from"]
        == f"2026-12-{day}"
    )


def test_days_ago_needs_no_quotes():
    assert netzero("status --date 3 days ago --json").json["date"] == "2026-12-22"
    assert netzero("--date=3 days ago status --json").json["date"] == "2026-12-22"


@pytest.mark.parametrize("text", ["mo", "-", "-3.5", "3 weeks ago", "-" + "9" * 5000])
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
def test_a_period_means_the_same_everywhere(options, chosen):
    for day in DAYS:
        play(day, *LOSS)
    add(whatsapp(*(("Ola", standing_on(day)) for day in DAYS)))
    for line in ("history", "review --samples 2"):
        assert [
            game["date"] for game in netzero(f"{line} {options} --json").json["games"]
        ] == chosen
    assert netzero(f"stats {options} --json").json["played"] == len(chosen)
    table = netzero(f"friends {options} --json").json["table"]
    assert [row["played"] for row in table] == [len(chosen)] * 2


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
