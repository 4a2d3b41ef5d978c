import pytest

from tests.harness import blackjack


@pytest.fixture
def settle(clock, stack):
    """Ada and Bo are registered. Call it to have one of them win or lose a hand."""
    blackjack("register Ada")
    blackjack("register Bo")

    def one_hand(name, net):
        stack("K Q", "10 9" if net > 0 else "10 6 5")
        blackjack(f"deal --player {name} --bet {abs(net)}")
        assert blackjack(f"stand --player {name} --json").json["hand"]["net"] == net

    return one_hand


def board(name):
    rows = blackjack("leaders --json").json[name]
    return [(row["rank"], row["name"], row["net"]) for row in rows]


def winner(command="winner"):
    first = blackjack(command, "--json").json["winner"]
    return first and (first["date"], first["names"], first["net"])


@pytest.mark.parametrize(
    ("day", "offset"),
    [
        ("2026-12-25", "-06:00"),
        ("2026-03-07", "-06:00"),
        ("2026-03-08", "-05:00"),
        ("2026-10-31", "-05:00"),
        ("2026-11-01", "-06:00"),
    ],
)
def test_the_day_closes_at_2200(clock, settle, day, offset):
    clock.move_to(f"{day}T21:59:59{offset}")
    settle("Ada", 10)
    settle("Bo", 30)
    settle("Bo", -25)
    assert (winner(), board("today")) == (None, [(1, "Ada", 10), (2, "Bo", 5)])
    assert winner("leaders") is None
    assert blackjack("leaders --json").json["closes_at"] == f"{day}T22:00:00{offset}"
    clock.tick(1)
    assert (winner(), board("today")) == ((day, ["Ada"], 10), [])
    settle("Bo", 100)
    assert (winner(), board("today")) == ((day, ["Ada"], 10), [(1, "Bo", 100)])
    assert board("overall") == [(1, "Bo", 105), (2, "Ada", 10)]


def test_a_table_closes_in_its_own_zone(clock):
    blackjack("table --timezone Africa/Harare")
    assert blackjack("leaders --json").json["closes_at"] == "2026-12-25T22:00:00+02:00"


def test_level_players_all_win_even_at_a_loss(clock, settle):
    blackjack("register Cy")
    settle("Bo", -5)
    settle("Ada", -5)
    assert board("overall") == [(1, "Cy", 0), (2, "Ada", -5), (2, "Bo", -5)]
    clock.move_to("2026-12-25T22:00:00-06:00")
    announcement = "Blackjack winners of Fri 25 Dec 2026: Ada and Bo, with -5 ZimDolla."
    assert blackjack("winner").out == announcement + "\n"
    assert announcement in blackjack("leaders").prose


def test_a_day_without_play_has_no_winner(clock, settle):
    settle("Ada", 10)
    clock.move_to("2026-12-26T22:00:00-06:00")
    assert (blackjack("winner"), winner()) == ((0, "", ""), None)
    assert winner("leaders") == ("2026-12-25", ["Ada"], 10)


def test_a_hand_belongs_to_the_day_it_is_settled_in(clock, settle, stack):
    clock.move_to("2026-12-25T21:59:00-06:00")
    stack("K Q", "10 9")
    blackjack("deal --bet 10")
    clock.tick(120)
    blackjack("stand")
    assert (winner(), board("today")) == (None, [(1, "Bo", 10)])


def test_reregistering_before_the_close_gives_up_the_day(clock, settle):
    settle("Ada", 50)
    settle("Bo", 10)
    blackjack("reregister --player Ada --yes")
    assert board("today") == [(1, "Bo", 10)]
    settle("Ada", 1)
    clock.move_to("2026-12-25T22:00:00-06:00")
    assert winner() == ("2026-12-25", ["Bo"], 10)


def test_reregistering_after_the_close_changes_no_winner(clock, settle):
    settle("Ada", 50)
    clock.move_to("2026-12-25T22:00:00-06:00")
    blackjack("reregister Grace --player Ada --yes")
    assert winner() == ("2026-12-25", ["Ada"], 50)
    assert board("overall") == [(1, "Bo", 0), (1, "Grace", 0)]


def test_the_boards_show_the_latest_winner(clock, settle):
    settle("Ada", 50)
    clock.move_to("2026-12-26T12:00:00-06:00")
    settle("Bo", 10)
    clock.move_to("2026-12-28T12:00:00-06:00")
    assert winner("leaders") == ("2026-12-26", ["Bo"], 10)


def test_a_time_zone_is_taken_in_any_case_and_stored_by_its_real_name(clock, home):
    assert blackjack("table --timezone europe/LONDON --json").json["timezone"] == "Europe/London"
    settings = home / "blackjack" / "table.toml"
    assert "Europe/London" in settings.read_text()
    settings.write_text(settings.read_text().lower())
    assert blackjack("leaders --json").json["closes_at"] == "2026-12-25T22:00:00+00:00"
