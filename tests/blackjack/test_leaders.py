import re
import subprocess
from datetime import date, timedelta

import pytest

from netzero_cli import clock as real_clock
from netzero_cli.blackjack.rules import settings
from netzero_cli.blackjack.rules.leaders import PlayerRecord, winner_of
from netzero_cli.blackjack.rules.player import Day
from tests.harness import ROOT, as_cron, blackjack, needs, posix_only, snapshot, spawn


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
    announcement = (
        "Blackjack winners of Fri 25 Dec 2026: Ada and Bo, with the best result, -5 ZimDolla."
    )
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
    settle("Ada", 1)
    assert winner("leaders") == ("2026-12-26", ["Bo"], 10)


def test_a_time_zone_is_taken_in_any_case_and_stored_by_its_real_name(clock, home):
    assert blackjack("table --timezone europe/LONDON --json").json["timezone"] == "Europe/London"
    file = home / "blackjack" / "table.toml"
    assert "Europe/London" in file.read_text()
    file.write_text(file.read_text().lower())
    assert blackjack("leaders --json").json["closes_at"] == "2026-12-25T22:00:00+00:00"


def test_the_week_shows_who_won_each_day(clock, settle):
    for day, ada, bo in ((18, 99, 0), (19, 10, 30), (22, 5, 5), (25, -7, 0)):
        clock.move_to(f"2026-12-{day}T12:00:00-06:00")
        for name, net in (("Ada", ada), ("Bo", bo)):
            if net:
                settle(name, net)
    assert blackjack("leaders --json").json["week"] is None
    week = blackjack("leaders --week --json").json["week"]
    assert [(day["date"][-2:], day["winners"]) for day in week if day["nets"]] == [
        ("19", ["Bo"]),
        ("22", ["Ada", "Bo"]),
        ("25", []),
    ]
    assert (len(week), week[0]["nets"]) == (
        7,
        [
            {"name": "Bo", "net": 30, "label": "Bo", "won": True},
            {"name": "Ada", "net": 10, "label": "Ada", "won": False},
        ],
    )
    assert (
        "Thu 24 Fri 25 Total Bo +30* +5* +35 Ada +10 +5* -7 +8" in blackjack("leaders --week").prose
    )
    assert "19 Dec 2026: Bo +30, Ada +10. Won by Bo." in blackjack("leaders --week --plain").prose


def noon_of(clock, day):
    clock.move_to(f"2026-12-{day}T12:00:00-06:00")


def week_rows():
    """Each player's results in the JSON of the week, by label."""
    rows = {}
    for day in blackjack("leaders --week --json").json["week"]:
        for each in day["nets"]:
            result = (int(day["date"][-2:]), each["name"], each["net"], each["won"])
            rows.setdefault(each["label"], []).append(result)
    return rows


def test_the_week_tells_namesakes_apart(clock, settle):
    for day, name in ((21, "Cy"), (22, "CY"), (23, "Cy")):
        noon_of(clock, day)
        blackjack("unregister --yes --player Cy")
        blackjack("register", name)
        settle(name, day)
    noon_of(clock, 24)
    assert week_rows() == {
        "Cy (left)": [(21, "Cy", 21, True)],
        "CY (left) #2": [(22, "CY", 22, True)],
        "Cy": [(23, "Cy", 23, True)],
    }
    rows = "Cy +23* +23 CY (left) #2 +22* +22 Cy (left) +21* +21 * won the day The day closes"
    assert rows in blackjack("leaders --week").prose
    assert "Cy (left) +21. Won by Cy (left)." in blackjack("leaders --week --plain").prose


def test_the_week_keeps_one_row_through_a_change_of_name(clock, settle):
    noon_of(clock, 22)
    settle("Ada", 5)
    settle("Bo", 1)
    noon_of(clock, 23)
    blackjack("reregister Grace --player Ada --yes")
    assert set(week_rows()) == {"Grace", "Bo"}
    blackjack("reregister Ada --player Bo --yes")
    settle("Grace", 7)
    settle("Ada", 2)
    assert week_rows() == {
        "Grace": [(22, "Ada", 5, True), (23, "Grace", 7, False)],
        "Ada": [(22, "Bo", 1, False), (23, "Ada", 2, False)],
    }
    assert (
        "Grace +5* +7 +12 Ada +1 +2 +3 * won the day "
        "Grace played as Ada before. Ada played as Bo before." in blackjack("leaders --week").prose
    )


def test_only_the_namesake_who_won_is_marked(clock, settle, home):
    settle("Ada", 5)
    settle("Bo", 1)
    for file in (home / "blackjack").glob("player-*"):  # as a repair might
        file.write_text(file.read_text().replace('"Ada"', '"Bo"'))
    noon_of(clock, 26)
    assert sorted(week_rows()) == ["Bo", "Bo #2"]
    assert re.search(
        r"Bo( #2)? \+5\* \+5 Bo( #2)? \+1 \+1 \* won", blackjack("leaders --week").prose
    )


def test_long_names_are_not_cut_down_to_the_same_words(settle):
    for net, name in enumerate(("Alexandria_Smith", "Alexandria_Smyth"), start=1):
        blackjack("register", name)
        settle(name, net)
    assert "Alexandria_Smyth +2 +2 Alexandria_Smith +1 +1" in blackjack("leaders --week").prose


@needs("jq")
def test_the_manuals_recipe_counts_the_days_won(clock, settle):
    def log_the_winner():
        with open("winners.jsonl", "a") as log:
            log.write(blackjack("winner --json").out)

    blackjack("register 'Zoë B'")
    days = {20: {"Bo": 5}, 21: {}, 22: {"Ada": 3, "Bo": 3}, 23: {"Bo": -1, "Ada": -2}}
    for day, nets in days.items():
        noon_of(clock, day)
        for name, net in nets.items():
            settle(name, net)
        noon_of(clock, day + 1)
        log_the_winner()
        log_the_winner()
    settle("'Zoë B'", 9)
    noon_of(clock, 25)
    log_the_winner()
    manual = (ROOT / "docs" / "blackjack.md").read_text("utf-8")
    assert "\nnetzero blackjack winner --json >> winners.jsonl\n" in manual
    [recipe] = re.findall(r"^jq .*? winners\.jsonl$", manual, re.DOTALL | re.MULTILINE)
    counted = subprocess.check_output(["sh", "-c", recipe], encoding="utf-8")
    assert counted == "3 Bo\n1 Ada\n1 Zoë B\n"


def test_everyone_is_told_the_winner_until_their_next_hand_is_over(clock, settle, stack):
    told = "You won Fri 25 Dec 2026, with +30 ZimDolla!"
    settle("Ada", 10)
    settle("Bo", 30)
    assert told not in blackjack("status").out
    clock.move_to("2026-12-28T09:00:00-06:00")
    assert told in blackjack("status").out
    other = "Bo won Fri 25 Dec 2026, with +30 ZimDolla. You ended on +10."
    assert other in blackjack("status --player Ada").prose
    settle("Ada", 1)
    assert "won Fri" not in blackjack("status --player Ada").out
    stack("A K", "9 9")
    assert told in blackjack("deal").out  # although it settles at once
    assert told not in blackjack("status").out


def test_the_boards_count_restarts_and_the_hands_since(settle):
    for _ in range(3):
        settle("Bo", -1000)
        blackjack("reregister --yes")
    settle("Bo", 5)
    settle("Bo", 5)
    boards = blackjack("leaders --json").json
    rows = [*boards["today"], *boards["overall"]]
    assert [(row["restarts"], row["hands"]) for row in rows] == [(3, 2), (3, 2), (0, 0)]
    text = blackjack("leaders").prose
    assert "Today Net 1 Bo +10 Overall Net Balance Hands Restarts 1 Bo +10 1,010 2 3" in text


def test_leaving_frees_the_name_and_keeps_the_days_won(clock, settle, home):
    blackjack("phone 555-0100")
    settle("Bo", 30)
    settle("Ada", 10)
    clock.move_to("2026-12-26T12:00:00-06:00")
    settle("Bo", 99)
    assert blackjack("unregister --json").error == (2, "usage")
    assert blackjack("unregister --json", input="n\n", tty=True).json["balance"] == 1129
    assert blackjack("unregister --yes --json").json == {"schema": 1, "player": "Bo"}
    assert (winner(), board("today"), board("overall")) == (
        ("2026-12-25", ["Bo"], 30),
        [],
        [(1, "Ada", 10)],
    )
    files = snapshot(home / "blackjack")
    assert sorted(path.suffix for path in files) == [".left", ".toml", ".toml"]
    assert not any(b"555-0100" in data for data in files.values())
    assert blackjack("status --json").error == (3, "not_registered")
    assert blackjack("register Bo --json").json["balance"] == 1000
    clock.move_to("2026-12-26T22:00:00-06:00")
    assert winner() is None  # the day of leaving was given up


@posix_only
@pytest.mark.parametrize(
    ("table_zone", "machine_zone", "schedule"),
    [
        ("America/Chicago", "America/Chicago", "1 22"),
        ("America/Chicago", "UTC", "1 4"),
        ("Europe/London", "Africa/Harare", "1 0"),  # 23:00 there in summer, and midnight in winter
        ("Europe/London", "America/New_York", "1 18"),  # 17:00, but for a few weeks a year
    ],
)
@pytest.mark.parametrize("shell_zone", [None, "Asia/Tokyo"])
def test_the_crontab_line_is_after_closing_all_year(
    local_zone, system_zone, table_zone, machine_zone, shell_zone, schedule
):
    system_zone(machine_zone)
    local_zone(shell_zone or machine_zone)
    blackjack("table --timezone", table_zone)
    line = blackjack("winner --cron").out
    assert line.startswith(f"{schedule} * * * ")


@posix_only
def test_the_crontab_line_announces_a_shared_tables_winner(stack, monkeypatch):
    yesterday = real_clock.now() - timedelta(days=1)
    monkeypatch.setattr(real_clock, "now", lambda: yesterday)
    stack("A K", "9 9")
    for line in ("register Ada --table 'the club'", "use --table 'the club'", "deal --bet 10"):
        assert blackjack(line).code == 0
    command = spawn("blackjack winner --cron").out.split(" ", 5)[5]
    said = subprocess.check_output(["/bin/sh", "-c", command], env=as_cron(), cwd="/", text=True)
    assert said.endswith("Ada, with +15 ZimDolla.\n")
    assert " winner --notify --table " in blackjack("winner --cron --notify").out


def test_after_a_day_with_no_play_a_terminal_is_told_the_last_winner(clock, settle):
    assert blackjack("winner", tty=True).err.count("\n") == 1
    settle("Ada", 30)
    clock.move_to("2026-12-28T09:00:00-06:00")
    said = blackjack("winner", tty=True)
    assert (said.code, said.out) == (0, "")
    assert said.err.startswith("Nobody played on the day that closed last.")
    assert "winner of Fri 25 Dec 2026: Ada" in said.err
    assert blackjack("winner") == blackjack("winner --started-by cron") == (0, "", "")


def test_every_tied_winner_is_congratulated(clock, settle):
    settle("Ada", 30)
    settle("Bo", 30)
    clock.move_to("2026-12-26T09:00:00-06:00")
    for name in ("Ada", "Bo"):
        assert "You shared the win on Fri 25 Dec" in blackjack("status --player", name).out


def test_a_player_interrupted_while_leaving_counts_once(clock, settle, home):
    settle("Bo", 30)
    clock.move_to("2026-12-26T09:00:00-06:00")
    before = snapshot(home / "blackjack")
    blackjack("unregister --yes")
    for path, data in before.items():
        path.write_bytes(data)
    assert winner() == ("2026-12-25", ["Bo"], 30)


@pytest.mark.parametrize("then", ["status", "reregister --yes", "unregister --yes"])
def test_no_winner_is_named_for_a_day_that_is_only_partly_kept(clock, settle, then):
    clock.move_to("2026-12-01T12:00:00-06:00")
    settle("Ada", 100)
    settle("Bo", -50)
    for day in range(2, 9):
        assert ("Ada won Tue 1 Dec" in blackjack("status").out) == (day > 2)
        clock.move_to(f"2026-12-0{day}T12:00:00-06:00")
        settle("Ada", 1)
    blackjack(f"{then} --player Ada")
    assert "won" not in blackjack("status").out


def test_an_old_day_that_is_wholly_kept_has_its_winner(clock, settle):
    for day in range(1, 8):
        clock.move_to(f"2026-12-0{day}T12:00:00-06:00")
        settle("Ada", 100)
        if day == 1:
            settle("Bo", -50)
    clock.move_to("2026-12-25T12:00:00-06:00")
    assert "Ada won Tue 1 Dec" in blackjack("status").out


def test_a_result_says_if_a_file_could_not_be_read(clock, settle, home):
    settle("Bo", -50)
    (home / "blackjack" / "player-0123456789abcdef.toml").write_text("damaged")
    clock.move_to("2026-12-26T12:00:00-06:00")
    assert "ZimDolla. This leaves out 1 file that could not be read." in blackjack("status").prose


@pytest.mark.parametrize("line", ["unregister --yes", "phone --remove"])
def test_a_killed_save_keeps_no_phone_number(home, line):
    blackjack("register Ada")
    [file] = (home / "blackjack").glob("player-*.toml")
    for name in (file.name, "player-0123456789abcdef.toml"):  # the second never registered
        file.with_name(f".{name}.tmp").write_text('phone = "555-0100"')
    assert blackjack(line).code == 0
    assert not any(b"555-0100" in data for data in snapshot(home).values())


@pytest.mark.parametrize(("later_days", "named"), [(5, True), (6, False)])
def test_only_a_nearly_full_record_may_have_forgotten_a_day(later_days, named):
    first = date(2026, 12, 1)
    ada = [Day(first + timedelta(back), "Ada", 1) for back in range(1, later_days + 1)]
    records = [PlayerRecord("Bo", [Day(first, "Bo", -50)]), PlayerRecord("Ada", ada)]
    assert bool(winner_of(first, records, date(2026, 12, 25))) == named


@pytest.mark.parametrize(("days_ago", "named"), [(6, True), (7, False)])
def test_no_day_of_this_weeks_board_is_taken_for_forgotten(days_ago, named):
    first = date(2026, 12, 1)
    ada = [Day(first + timedelta(later), "Ada", 1) for later in range(1, 7)]
    records = [PlayerRecord("Bo", [Day(first, "Bo", -50)]), PlayerRecord("Ada", ada)]
    assert bool(winner_of(first, records, first + timedelta(days_ago))) == named


@pytest.mark.parametrize("zone", ["localtime", "LocalTime", "Mars/Olympus", "x" * 64])
def test_a_zone_that_is_not_the_same_everywhere_is_refused(zone, monkeypatch):
    if zone != "Mars/Olympus":  # as on a machine that has a file of that name
        monkeypatch.setattr(settings, "ZoneInfo", str)
    assert f"'{zone[:40]}" in blackjack("table --timezone", zone).err


def test_the_week_has_a_total_and_fits_with_a_long_name(clock, stack):
    blackjack("register Wolfeschlegelsteinhausen")
    for _ in range(7):
        clock.tick(86_400)
        stack("K 9", "8 9")
        blackjack("deal --bet 900")
        blackjack("stand")
    header, row = blackjack("leaders --week").out.splitlines()[2:4]
    assert (header.split()[-1], row.split()[-1], len(row)) == ("Total", "+6,300", len(header))
    assert "Total: Wolfeschlegelsteinhausen +6,300." in blackjack("leaders --week --plain").prose


@pytest.mark.parametrize(
    ("ada", "bo", "told"),
    [
        ([-20], [], "You had the best result of Fri 25 Dec 2026, -20 ZimDolla."),
        ([5, -5], [], "You had the best result of Fri 25 Dec 2026, 0 ZimDolla."),
        ([-5], [-5], "You shared the best result of Fri 25 Dec 2026, -5 ZimDolla."),
        ([-9], [-5], "Bo had the best result of Fri 25 Dec 2026, -5 ZimDolla. You ended on -9."),
        ([5], [5], "You shared the win on Fri 25 Dec 2026, with +5 ZimDolla!"),
    ],
)
def test_a_day_with_no_gain_is_not_called_a_win(clock, settle, ada, bo, told):
    for name, nets in (("Ada", ada), ("Bo", bo)):
        for net in nets:
            settle(name, net)
    clock.move_to("2026-12-26T12:00:00-06:00")
    assert blackjack("status --player Ada").out.splitlines()[2] == f"  {told}"
    assert ("the best result" in blackjack("winner").out) == ("the best result" in told)
