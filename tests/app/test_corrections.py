"""A date in the wrong place gets the whole corrected command."""

import pytest

from tests.harness import LOSS, netzero, play, posix_only

pytestmark = pytest.mark.usefixtures("clock")

DATE = "A date goes after --date."
MONTH = "--month takes no value: it is this month, or the month of --date."
WEEK = "--week takes no value: it is this week, or the week of --date."
UNTIL = "There is no --until: --date sets the last day that counts."


@pytest.mark.parametrize(
    ("typed", "cause", "corrected"),
    [
        ("deal yesterday", DATE, "deal --date yesterday"),
        ("status 2026-12-01", DATE, "status --date 2026-12-01"),
        ("--plain deal sun 20 dec --short", DATE, "--plain deal --date sun 20 dec --short"),
        ("deal -3", DATE, "deal --date -3"),
        ("deal yesterday # catch up", DATE, "deal --date yesterday"),
        ("yesterday", DATE, "--date yesterday"),
        ("yesterday status", DATE, "--date yesterday status"),
        ("move draw 3 days ago", DATE, "move draw --date 3 days ago"),
        ("history --last 3 monday", DATE, "history --last 3 --date monday"),
        ("friends day monday", DATE, "friends day --date monday"),
        ("review wednesday", DATE, "review --date wednesday"),
        ("stats --week 2026-12-07", WEEK, "stats --week --date 2026-12-13"),
        ("history 7 dec --week", WEEK, "history --date 2026-12-13 --week"),
        ("friends --week share monday", WEEK, "friends --week share"),
        ("stats --month 2026-12-01", MONTH, "stats --month"),
        ("stats --month 20 nov", MONTH, "stats --month --date 2026-11-30"),
        ("review --last 1 --until -3", UNTIL, "review --last 1 --date -3"),
        ("share --stats --until monday", UNTIL, "share --stats --date monday"),
        ("stats --month 2026-11", MONTH, "stats --month --date 2026-11-30"),
        ("stats --month=2", MONTH, "stats --month --date 2026-02-28"),
        ("stats --month 02/2024", MONTH, "stats --month --date 2024-02-29"),
        ("stats --month Nov. 2025 --plain", MONTH, "stats --month --date 2025-11-30 --plain"),
        ("friends --month november share", MONTH, "friends --month --date 2026-11-30 share"),
        ("stats --month dec", MONTH, "stats --month"),
        ("stats --month 1970-01", MONTH, "stats --month --date 1970-01-31"),
        ("stats --until 2026-11-30", UNTIL, "stats --date 2026-11-30"),
        ("stats --until=nov", UNTIL, "stats --date 2026-11-30"),
        (
            "history --from 1 nov --to 9 nov",
            UNTIL.replace("until", "to"),
            "history --from 1 nov --date 9 nov",
        ),
    ],
)
def test_the_corrected_command_is_given_and_works(typed, cause, corrected):
    play("2026-12-22")
    play("2026-12-23", *LOSS)
    assert netzero(typed) == (2, "", f"Error: {cause} Run:\n  netzero {corrected}\n")
    assert netzero(corrected).code == 0


def test_a_month_with_no_year_is_the_latest(clock):
    clock.move_to("2027-01-15")
    assert netzero("stats --month feb").err.endswith("--date 2026-02-28\n")


def test_a_name_that_is_also_a_date_stays_a_name():
    assert netzero("friends remove Monday sunday").err.endswith("remove Monday --date sunday\n")


@posix_only
def test_the_corrected_command_is_quoted():
    assert netzero("deal monday --home 'a b'").err.endswith("deal --date monday --home 'a b'\n")


@pytest.mark.parametrize(
    "typed",
    [
        "deal yesterday junk",
        "deal 2026-02-30",
        "deal --date monday yesterday",
        "deal --date=monday yesterday",
        "deal -3 --help",
        "move yesterday",
        "move swap -3",
        "rules yesterday",
        "yesterday rules",
        "yesterday junk",
        "simulate --until monday",
        "stats --since monday junk",
        "stats --week nov",
        "stats --since 15 monday",
        "stats --week --month monday",
        "stats --until 15 junk",
        "--until monday",
        "stats --month 13",
        "stats --month nov 12 13",
        "stats --month 2025 2026 nov",
        "stats --month 1969-12",
        "friends add monday --undo",
        "friends remove Monday --undo --league ''",
        "friends remove --league monday",
        "friends rename Sam --league monday",
        "friends rename -- monday",
        "blackjack register --table monday",
        "schema junk --home monday",
    ],
)
def test_no_command_is_suggested_that_would_fail_too(typed):
    refusal = netzero(typed)
    assert (refusal.code, refusal.out) == (2, "")
    assert "Run:" not in refusal.err


@posix_only
def test_what_follows_two_dashes_stays_there():
    assert netzero("friends remove monday -- -Sam").err.endswith("--date monday -- -Sam\n")


@pytest.mark.parametrize(
    "typed",
    [
        "history -5",
        "history --month -5",
        "review -5",
        "history monday",
        "share --stats monday",
        "friends yesterday",
        "review --until yesterday",
        "friends remove Mum --until 2026-12-20",
        "friends day --to monday",
        "deal --until monday",
    ],
)
def test_no_command_is_suggested_that_may_do_something_else(typed):
    refusal = netzero(typed)
    assert refusal.code == 2
    assert "Run:" not in refusal.err


@pytest.mark.parametrize("command", ["review", "friends remove Mum"])
def test_only_a_typo_gets_an_option_that_looks_like_it(command):
    for option in ("--until", "--to"):
        assert "Did you mean" not in netzero(f"{command} {option} monday").err
    assert "Did you mean" in netzero(f"{command} --jsno").err


@pytest.mark.parametrize("day", ["15", "5"])
def test_a_last_day_that_is_no_date_gets_the_error_about_the_date(day):
    assert netzero(f"stats --until {day}").err == (
        f"Error: '{day}' is not a date.\nWrite the year first, as in 2026-12-25.\n"
    )


@pytest.mark.parametrize("typed", ["start", "new game"])
def test_another_word_for_deal_points_to_it(typed):
    assert netzero(typed).err.splitlines() == [
        f"Error: There is no `{typed.split()[0]}`. To start the day's game, run:",
        "  netzero deal",
        "See: netzero --help",
    ]
