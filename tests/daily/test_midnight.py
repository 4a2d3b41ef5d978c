from datetime import datetime

import pytest

from tests.harness import netzero, play, posix_only

# Windows cannot change the zone of a running process.
ZONES = ["UTC", "Pacific/Kiritimati", "America/Los_Angeles"]


@pytest.mark.parametrize("zone", [None, *(pytest.param(zone, marks=posix_only) for zone in ZONES)])
@pytest.mark.parametrize(
    ("utc", "day", "next_deal"),
    [
        ("2026-03-08 05:59:59", "2026-03-07", "2026-03-08T00:00:00-06:00"),
        ("2026-03-08 06:00:00", "2026-03-08", "2026-03-09T00:00:00-05:00"),
        ("2026-03-09 04:59:59", "2026-03-08", "2026-03-09T00:00:00-05:00"),
        ("2026-03-09 05:00:00", "2026-03-09", "2026-03-10T00:00:00-05:00"),
        ("2026-11-01 04:59:59", "2026-10-31", "2026-11-01T00:00:00-05:00"),
        ("2026-11-01 05:00:00", "2026-11-01", "2026-11-02T00:00:00-06:00"),
        ("2026-11-02 05:59:59", "2026-11-01", "2026-11-02T00:00:00-06:00"),
        ("2026-11-02 06:00:00", "2026-11-02", "2026-11-03T00:00:00-06:00"),
    ],
)
def test_the_day_turns_at_midnight_in_chicago(clock, local_zone, zone, utc, day, next_deal):
    if zone:
        local_zone(zone)
    clock.move_to(utc)
    status = netzero("status --json").json
    assert (status["date"], status["next_deal_at"]) == (day, next_deal)
    assert status["next_deal_unix"] == datetime.fromisoformat(next_deal).timestamp()


@pytest.mark.parametrize(("utc", "left"), [("2026-03-08 06:00", 23), ("2026-11-01 05:00", 25)])
def test_the_time_left_is_real_time(clock, utc, left):
    clock.move_to(utc)
    assert f" {left} h left" in netzero("remind").out


@posix_only
def test_the_next_deal_is_given_in_local_time(clock, local_zone):
    local_zone("JST-9")
    assert "Next deal: Sat 15:00 JST, in 12 h." in play("today", "stand", "stand", "stand").out


def test_a_game_dealt_at_2359_is_continued_by_its_date(clock):
    clock.move_to("2026-12-25T23:59:00-06:00")
    netzero("deal")
    clock.move_to("2026-12-26T00:01:00-06:00")
    assert netzero("move draw --json").error == (3, "not_dealt")
    assert "netzero move draw --date 2026-12-25\n" in netzero("move draw").err
    assert "netzero status --date 2026-12-25" in netzero("status").out
    assert netzero("move draw --date 2026-12-25 --json").json["round"] == 2
    assert netzero("history --json").json["games"][0]["on_time"] is False
