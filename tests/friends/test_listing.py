"""Which of the lines that do not count are shown, and under whose name."""

import re
from pathlib import Path

import pytest

from tests.friends.chats import SECOND, SHORT, WON, add, standing_on, telegram, whatsapp
from tests.harness import netzero

pytestmark = pytest.mark.usefixtures("clock")


def december(*days):
    """Return a chat with a line that does not count on each day, and then a result that does."""
    return "".join(
        whatsapp(
            ("Kate", f"Milo: 2026-12-{day:02} +1 1st"), ("Ann", standing_on(f"2026-12-{day:02}"))
        )
        for day in days
    )


def shown(text, *options):
    """Add some text. Return the day of each line that is shown, and how many are not."""
    out = netzero("friends add", *options, input=text).out
    hidden = re.search(r"Not shown: (\d+)", out)
    return [int(day) for day in re.findall(r'"\w+: 2026-12-(\d\d)', out)], hidden and int(hidden[1])


def test_each_weekly_export_shows_its_own_weeks_lines_and_shows_them_again():
    assert shown(december(1, 7)) == ([1, 7], None)
    assert shown(december(1, 7, 8, 14)) == ([8, 14], 2)
    for _ in range(2):
        assert shown(december(1, 7, 8, 14, 15, 21)) == ([15, 21], 4)
    assert len(add(december(1, 7, 8, 14, 15, 21)).json["ignored"]) == 6


def test_nothing_is_old_after_the_first_new_result():
    add(december(1, 3))
    assert shown(december(1, 2, 3, 21)) == ([2, 3, 21], 1)


def test_a_result_that_was_pasted_during_the_week_hides_nothing():
    add(december(15))
    assert shown(december(15, 21)) == ([15, 21], None)


def test_a_line_is_old_only_by_its_own_export_and_by_an_earlier_add():
    for name, days in (("a.txt", (1, 14)), ("b.txt", (1, 14, 21)), ("c.txt", (1,))):
        Path(name).write_text(december(*days), "utf-8")
    assert shown("", "a.txt", "b.txt") == ([1, 14, 1, 14, 21], None)
    assert shown("", "c.txt", "b.txt") == ([1, 21], 2)


def test_a_typed_line_is_never_old():
    typed = f"Ann: {standing_on('2026-12-01')}\nAnn: {standing_on('2026-12-21')}\n"
    add(typed)
    assert shown(f"Dad: 2026-12-02 won +1\n{typed}") == ([2], None)
    assert shown(f"Dad: 2026-12-02 +1 1st\n{december(1, 21)}") == ([2, 21], 1)


@pytest.mark.parametrize(("lines", "hidden"), [(30, None), (31, 1)])
def test_up_to_thirty_lines_are_shown_and_they_are_the_last(lines, hidden):
    text = "\n".join(f"Dad: 2026-12-{day:02} won +1" for day in range(1, lines + 1))
    assert shown(text) == (list(range(lines - 29, lines + 1)), hidden)


def test_old_lines_alone_are_counted_and_get_no_advice():
    second = whatsapp(*(("Me", standing_on("2026-12-01", move)) for move in ("stand", "draw")))
    chat = second + whatsapp(*(("Ann", standing_on(f"2026-12-{day}")) for day in (11, 21)))
    add(chat, "--name", "Mum")
    assert netzero("friends add --name Mum", input=chat).out.split("\n\n")[1:-1] == [
        "  Added 0 results. 3 were here already. From Ann and Mum.",
        "  Not shown: 1 earlier line that did not count. --json lists them all.",
        "  If one of these is you, put that name in place of NAME:\n"
        "    netzero friends rename NAME You",
    ]


def test_each_line_has_its_posters_name_and_its_whole_score():
    add(whatsapp(("+1 555", WON)))
    netzero("friends rename '+1 555' Kate")
    chat = whatsapp(
        ("+1 555", f"Milo:\nat last\n{WON}"),
        ("~ Sam", f"Sam's: {SHORT}"),
        ("Me", f"And this one is from my Gran:\n{SECOND}"),
        ("Unknown", SHORT),
    )
    assert netzero("friends add --name Mum", input=chat).out.split("\n\n")[2].splitlines() == [
        "  Not counted, as it is not certain whose it is:",
        '    Kate: "Milo: Net Zero 2026-12-25 ... Won with +1"',
        '    Sam: "Sam\'s: 2026-12-25 -3 2nd"',
        '    Mum: "And this one is from my Gran: Net Zero 2026-12-25 ... Final hand: -3',
        '      - 2nd"',
        '    "2026-12-25 -3 2nd"',
        "  To add one by hand, run this, and type a line like Mum: 2026-12-06 +4 2nd",
        "    netzero friends add",
    ]
    listed = [(each["name"], each["poster"]) for each in add(chat).json["ignored"]]
    assert listed == [(None, "Kate"), (None, "Sam"), (None, "You"), (None, None)]


def test_a_typed_line_is_shown_with_the_name_that_it_was_given():
    assert (
        '    Dad: "2026-12-25 +9 1st"'
        in netzero("friends add --name Dad", input="2026-12-25 +9 1st").out.splitlines()
    )


def test_a_poster_whose_name_two_accounts_have_is_not_taken_for_either():
    add(telegram(("Sam", "user1", WON), ("Sam", "user2", SECOND)))
    netzero("friends rename Sam Samuel")
    assert add(whatsapp(("Sam", WON))).json["ignored"][0]["poster"] == "Sam"
