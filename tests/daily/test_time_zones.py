"""Dates and times for a player who does not live in Chicago."""

import re
from datetime import UTC, date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from tests.harness import ROOT, netzero, posix_only

pytestmark = posix_only  # Windows cannot change the zone of a running process

ZONES = [
    *(f"Etc/GMT{hours:+}" for hours in range(-14, 13)),
    *("Pacific/Auckland", "Pacific/Chatham", "Asia/Kathmandu", "Europe/London", "America/St_Johns"),
]
# Year ends, a leap day, and the clock changes of Chicago, London and Auckland.
AROUND = ["2027-01-01", "2028-01-01", "2028-02-29", "2028-03-01", "2027-03-14", "2027-11-07"]
AROUND += ["2027-03-28", "2027-04-04", "2027-09-26"]
TOKYO_MORNING = "2026-12-29T08:30:00+09:00"


def day_of(text):
    return date.fromisoformat(netzero("status --json --date", text).json["date"])


@pytest.mark.parametrize("zone", ZONES)
def test_the_date_on_your_own_calendar_means_that_date(clock, local_zone, zone):
    local_zone(zone)
    random = Random(zone)
    for around in AROUND:
        now = datetime.fromisoformat(around).replace(tzinfo=UTC)
        now += timedelta(minutes=random.randrange(-14 * 60, 24 * 60))
        clock.move_to(now)
        own, game = (now.astimezone(ZoneInfo(each)).date() for each in (zone, "America/Chicago"))
        forms = ["%F", "%Y/%m/%d", "%Y%m%d", "%d %b %Y", "%a %d %b %Y", "%B %d, %Y", "%d %B"]
        for form in [*forms, "%b %d", "%a %d %b", "%A", "%a"]:
            assert day_of(own.strftime(form)) == own, (now, form)
        assert day_of(f"last {own - timedelta(1):%A}") == own - timedelta(1)
        for words, back in {"today": 0, "yesterday": 1, "tomorrow": -1, "3 days ago": 3}.items():
            assert day_of(words) == game - timedelta(back)

        said = re.findall(
            r"It is \w+ (\w+) in Chicago.* comes (tomorrow )?at (.....)", netzero("").out
        )
        deal = datetime.fromisoformat(netzero("status --json").json["next_deal_at"])
        deal = deal.astimezone(ZoneInfo(zone))
        expected = (f"{game:%A}", "tomorrow " if deal.date() > own else "", f"{deal:%H:%M}")
        assert said == ([] if own == game else [expected])


def test_the_two_dates_are_explained_once(clock, local_zone):
    local_zone("Asia/Tokyo")
    clock.move_to(TOKYO_MORNING)
    line = "  It is still Monday in Chicago. Tuesday's game comes at 15:00 your time.\n"
    commands = ["", "deal", "deal", "status", "move stand", "reveal --stand", "play --file new"]
    assert [each for each in commands if line in netzero(each).out] == [
        "",
        "deal",
        "play --file new",
    ]
    early = netzero("deal --date 29 Dec").out
    assert "Tue 29 Dec 2026 (early)" in early
    assert line not in early


def test_a_simulation_and_a_period_read_dates_by_the_same_rule(clock, local_zone):
    local_zone("Asia/Tokyo")
    clock.move_to(TOKYO_MORNING)
    for line in ("simulate --strategy stand --days 1", "friends"):
        assert netzero(f"{line} --from 29 Dec --json").json["from"] == "2026-12-29"


def test_the_manuals_crontab_line_plays_every_day_as_the_clocks_change(clock):
    page = (ROOT / "docs" / "bots.md").read_text("utf-8")
    minute, hour, line = re.search(r"(\d+) (\d+) \* \* \* \S+ (.*) > /dev/null", page).groups()
    days = [f"2027-{each}" for each in ("03-13", "03-14", "03-15", "11-06", "11-07", "11-08")]
    for day in days:
        clock.move_to(f"{day} {hour}:{minute:0>2}")
        netzero(line)
    games = netzero("history --json --home ~/netzero-bot").json["games"]
    assert [game["date"] for game in games] == days
    assert netzero("history").out == ""


def test_another_days_showdown_says_when_todays_game_is_still_to_play(clock, local_zone):
    local_zone("Asia/Tokyo")
    clock.move_to(TOKYO_MORNING)
    early = "play --strategy rule --date tuesday"
    assert "  Mon 28 Dec is still to play. Next deal: Tue 15:00" in netzero(early).out
    assert "still to play" not in netzero("play --strategy rule").out + netzero(early).out


@pytest.mark.parametrize("command", ["share", "reveal", "review"])
def test_after_midnight_in_chicago_your_own_days_result_is_offered(clock, local_zone, command):
    local_zone("Pacific/Honolulu")
    clock.move_to("2027-01-13T19:00:00-10:00")
    netzero("play --strategy rule")
    clock.tick(timedelta(hours=2))
    refusal = netzero(command).err
    assert "It is already Thursday in Chicago." in refusal
    assert refusal.endswith(f"netzero {command} --date 2027-01-13\n")
    assert "2027-01-13" not in netzero(command, "--date", "2027-01-14").err
