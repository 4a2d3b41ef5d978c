"""Text with no app's headers: whose each result is, and the short form."""

import pytest

from tests.friends.chats import (
    NOBODY,
    SECOND,
    SHORT,
    TALK,
    WON,
    add,
    ignored,
    standing_on,
    totals,
    whatsapp,
)
from tests.harness import netzero

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize(
    "text",
    [
        f"Sunday: Mum: {SECOND}",
        f"Mum:\nmy go:\n{SECOND}",
        f"Mum:\nmorning\n{SECOND}",
        f"Mum: look at Dad's {SECOND}",
        f"Mum - {SHORT}",
        f"Mum\n9:05 PM\nmy go:\n{SECOND}",
        f"my go:\n{SECOND}\nMum\n21:05\nwell done",
        f"Mum\n9:05 PM\n{SECOND}",
        f"Mum  9:05 PM\nmy go:\n{SECOND}",
        f"Mum Berg [21:05]\n{SECOND}",
    ],
    ids=range(10),
)
@pytest.mark.parametrize("options", [(), ("--name", "Dad")])
def test_it_is_nobodys_unless_one_name_alone_stands_before_it(text, options):
    assert (ignored(add(text, *options)), totals()) == (NOBODY, {})


@pytest.mark.parametrize("first", ["2026-12-25 +1 1st", WON.rpartition("\n")[0]])
def test_another_result_on_the_line_is_no_part_of_a_name(first):
    report = add(f"Ann: {first} Bob: {SHORT}")
    assert (ignored(report)[-1:], totals().keys() - {"Ann"}) == (NOBODY, set())


@pytest.mark.parametrize("text", ["Results:\nMum: {}", "Mum:\n```\n{}", "Mum： 🎉 {}"])
def test_a_heading_or_markup_is_no_second_name(text):
    assert add(text.format(SHORT)).json["people"] == ["Mum"]


def test_name_is_for_bare_results_and_never_replaces_another(home):
    text = f"Mum: {SHORT}\n{standing_on('2026-12-24')}"
    refusal = netzero("friends add --name Dad", input=text)
    assert (refusal.code, home.exists()) == (2, False)
    assert refusal.err.splitlines() == [
        "Error: A result in the pasted text is under the name Mum, but --name says Dad.",
        'Leave out --name, and put a name before each result, as in "Ola: ".',
        "See: netzero friends add --help",
    ]
    assert add(f"Mum: {SHORT}\n{WON}", "--name", "Mum").error == (2, "usage")
    report = add(f"{text}\nEd 2026-12-25 +1 1st", "--name", "mum")
    assert (report.json["added"], ignored(report)) == (2, NOBODY)


def test_nobody_is_asked_for_where_a_name_would_count_nothing():
    for text in ("came 2nd with -3", f"{SHORT} again"):
        assert ignored(add(text)) == [(None, "unclear")]
    assert ignored(add(f"[Forwarded]\n{WON}")) == [(None, "forwarded")]


def test_a_forward_covers_only_its_own_result():
    report = add(f"Ann: [Forwarded] {WON}\nBob: {SHORT}")
    assert (ignored(report), totals()) == ([("Ann", "forwarded")], {"Bob": -3})


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-25 1st +1",
        "2026-12-25: 1st place, +1!",
        "2026-12-25 won with +1 🏆",
        "2026-12-25 - +1 - 1st",
        "2026-12-25 (1, 1st)",
        "Net Zero 2026-12-25 +1 1st",
        "net zero, Fri 25 Dec 2026, Won with +1.",
        "December 25th, 2026 +1/1st",
        "20261225 +1 1st",
        "2026.12.25 +1 1st",
    ],
)
def test_the_short_form_is_read_as_people_write_it(text):
    add(f"Mum: {text}")
    add(whatsapp(("Dad", text)))
    assert totals() == {"Mum": 1, "Dad": 1}


@pytest.mark.parametrize(
    "text",
    [
        "-3 2nd",
        "2026-12-25 - 3 2nd",
        "2026-12-25 2nd",
        "2026-12-25 -3",
        "25/12/2026 -3 2nd",
        "2026-12-32 -3 2nd",
        "Net Zero 25 Dec\nvs Mandy, Madelyn, Caleb\nFinal hand: -3 - 2nd place",
    ],
)
def test_every_other_score_is_listed_even_if_the_day_has_a_result(text):
    assert ignored(add(f"Mum: {SHORT}\nMum: {text}")) == [("Mum", "unclear")]


def test_each_score_of_a_line_is_listed_with_its_own_date():
    report = add("Mum: 2026-12-23 +1 1st, 2026-12-24 -3 2nd, 2026-12-25 +8 4th").json
    assert [each["date"][-2:] for each in report["ignored"]] == ["23", "24", "25"]


def test_talk_is_silent():
    assert ignored(add("\n".join([f"Mum: {SHORT}", *TALK, "25/12/2026 at 9:30"]))) == []


@pytest.mark.parametrize("day", ["25 Dec", "Fri 25 Dec", "friday", "today", "0 days ago"])
def test_a_date_that_needs_today_counts_only_when_typed_at_a_terminal(day, tmp_path):
    (tmp_path / "list.txt").write_text(line := f"Mum: {day} -3 2nd\n")
    chat = whatsapp(("Mum", f"{day} -3 2nd"))
    for report in (add(line), add("", "list.txt", tty=True), add(chat, tty=True)):
        assert ignored(report) == [("Mum", "relative_date")]
        assert report.json["ignored"][0]["date"] == day
    assert (ignored(add(line, tty=True)), totals()) == ([], {"Mum": -3})


def test_an_unclear_line_alone_is_listed():
    assert ignored(add("Mum: 2026-12-25 -3")) == [("Mum", "unclear")]


def test_a_bare_result_in_a_folder_is_listed_and_not_asked_about(tmp_path):
    (tmp_path / "chats").mkdir()
    (tmp_path / "chats" / "note.txt").write_text(SHORT)
    assert ignored(add("", "chats")) == NOBODY


@pytest.mark.parametrize(
    ("number", "summary", "rows"),
    [
        (9, "Added 9 results. New in", 9),
        (10, "Added 10 results. New in", 10),
        (11, "Added 11 results, for Fri 25 Dec 2026. New in", 0),
    ],
)
def test_up_to_ten_new_results_are_listed(number, summary, rows):
    shown = netzero("friends add", input="\n".join(f"P{n}: {SHORT}" for n in range(number)))
    assert (summary in shown.prose, shown.out.count("-3  2nd")) == (True, rows)


@pytest.mark.parametrize(("number", "names"), [(8, "P6 and P7."), (9, "P6, P7 and 1 more.")])
def test_up_to_eight_known_people_are_named(number, names):
    text = "\n".join(f"P{n}: {SHORT}" for n in range(number))
    add(text)
    assert names in netzero("friends add", input=text).prose


@pytest.mark.parametrize("text", [f"Mum:\nmorning\n{SHORT}", f"Mum:\n9:05 PM\n{SHORT}"])
def test_a_label_is_quoted_from_a_few_lines_up(text):
    assert [each["text"] for each in add(text).json["ignored"]] == [f"Mum: {SHORT}"]


@pytest.mark.parametrize(
    "line",
    [
        "Dad: 2026-12-25 won +1",
        "Dad: 2026-12-25 won with 1",
        "**Dad:** 25 Dec 2026 came 1st",
        "Dad： 2026-12-25 minus 3, 2nd",
        "Dad: 2026-12-25",
        "Dad: Net Zero 2026-12-25 won +1",
        "Dad: netzero, 25 Dec 2026 won +1",
    ],
)
def test_a_name_and_a_date_with_no_result_are_listed(line):
    report = add(f"Mum: {SHORT}\n{line}\nEd: {WON}")
    assert report.json["ignored"] == [
        {"name": "Dad", "date": "2026-12-25", "reason": "unclear", "text": line, "poster": None}
    ]
    assert totals() == {"Mum": -3, "Ed": 1}


@pytest.mark.parametrize("day", ["last Sunday", "25/12"])
def test_such_a_date_is_given_as_it_was_written_if_it_cannot_be_read(day):
    assert [each["date"] for each in add(f"Dad: {day} won +1").json["ignored"]] == [day]


def test_such_a_line_has_no_name_in_a_copy_and_is_talk_in_a_chat():
    line = "Dad: 2026-12-25 came 1st"
    assert ignored(add(f"Ola\n9:05 PM\n{line}")) == [(None, "unclear")]
    assert ignored(add(whatsapp(("Ola", f"{WON}\n{line}")))) == []


@pytest.mark.parametrize(
    ("remark", "listed"),
    [("Mum: today's one", []), ("Note: today was hard", [("Note", "unclear")])],
)
def test_a_remark_has_no_say_in_whose_the_result_below_it_is(remark, listed):
    assert (ignored(add(f"{remark}\n{WON}", "--name", "Dad")), totals()) == (listed, {"Dad": 1})
    assert ignored(add(f"Gran:\n{remark}\n{SECOND}", "--name", "Ed")) == listed + NOBODY
