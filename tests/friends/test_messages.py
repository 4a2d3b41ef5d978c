"""Which scores in a chat's message are noticed, and which of them are its sender's."""

from unittest.mock import Mock

import pytest

from netzero_cli.friends.chats import finder
from netzero_cli.friends.chats.scores import may_hold_a_score
from tests.friends.chats import (
    LAST,
    NOBODY,
    SECOND,
    SHORT,
    TALK,
    WON,
    add,
    claims_in,
    ignored,
    standing_on,
    telegram,
    totals,
    whatsapp,
)

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize(
    "text",
    [
        f"mine:\n{SECOND}",
        f"Bob said {SECOND}",
        f"> as Bob said\n\nmine: {SECOND}",
        f"\n\n> as Bob said\n\nmine: {SECOND}",
        f"Wordle 1,234 4/6\n🟩🟩🟩🟩🟩\nFramed: 🟥🟩⬛\nMini: 0:45\n{SECOND}",
        f"0:45\n{SECOND}",
        f"hi\nSudoku 5:12\n{SECOND}",
        f"hi\n🎉 **{SECOND}",
        f"hi\n:large_green_square:\n:tada: {SECOND}",
        f"hi\n1. {SECOND}",
        f"{SECOND}\nBob:",
        f"{SECOND}\n{SHORT}",
        SHORT,
        f"morning\n{SHORT}\nugh",
        f"{SHORT} <This message was edited>",
        "２０２６ー１２ー２５　－３　２ｎｄ",
    ],
    ids=range(16),
)
def test_it_is_the_senders_on_the_first_line_or_at_the_start_of_another(text):
    assert (ignored(add(whatsapp(("Ann", text)))), totals()) == ([], {"Ann": -3})


@pytest.mark.parametrize(
    "text",
    [
        f"morning\nBob: {SECOND}",
        f"morning\nBob - {SECOND}",
        f"morning\n09:16 Bob: {SECOND}",
        f"morning\nBob got {SECOND}",
        f"morning\n🤓: {SECOND}",
        f"\nBob: {SECOND}",
        f"morning\nBob:\n{SECOND}",
        f"morning\n**Bob:**\n\n{SECOND}",
        f"morning\nBob -\n{SECOND}",
        f"morning\nBob-\n{SECOND}",
        f"morning\nBob: 🎉\n{SECOND}",
        f"morning\nBob:\nat last\n{SECOND}",
        f"morning\nBob\n9:16 AM\n{SECOND}",
        f"morning\nBob\nToday at 9:16\n{SECOND}",
        f"> Bob:\n{SECOND}",
        f"Gran: {SHORT}",
        f"Gran {SHORT}",
        f"Gran: {SHORT}, bless her",
        "2026-12-25\nGran: -3 2nd",
        f"\nBob got {SECOND}",
        f"[25/12, 08:15] Bob: I got {SECOND}",
    ],
    ids=range(21),
)
def test_anywhere_else_it_is_nobodys_even_if_the_sender_has_a_result(text):
    report = add(whatsapp(("Ann", WON), ("Ann", text)))
    assert (ignored(report), totals()) == (NOBODY, {"Ann": 1})


def owners(text):
    """List whose each result of a message from Ann is."""
    claims = claims_in(whatsapp(("Ann", text)))
    return [claim.author and claim.author.name for claim in claims]


@pytest.mark.parametrize(
    "label",
    [
        *("Gran:", "gran:", "Gran's:", "From Gran:", "Gran -", "**From Gran:**", "From Gran 👵:"),
        *("👵:", "奶奶：", "May:", "Mona:", "Mei:", "Gran's Net Zero:", "Gran on Sunday:"),
        pytest.param(f"{'so ' * 200}Gran:", id="long"),
        *("Gran's", "and here's gran’s 👵", "**Gran's**", "James'", "Zoe\u0308's", "May's"),
        *("Gran's result:", "Here's Gran's go today -", "the kids' result:", "Today's, Gran's go:"),
        *("Gran says:", "gran said -", "Look what she got:", "**Gran sent:**", "I think Gran got:"),
        *("김 할머니:", "سلمى تقول:", "ბებია ნინო:", "👵：", "Gran: :KEKW:", "): Gran:"),
        *("Gran:KEKW:", ":older_woman::", ":older_woman::skin-tone-2::"),
    ],
)
def test_a_first_line_that_could_be_a_name_makes_the_results_nobodys(label):
    for result in (SECOND, SHORT):
        assert owners(f"{label} {result}") == [None]
        assert owners(f"{label}\n{result}") == [None]
        assert owners(f"{label}\nat last\n{result}\n{standing_on('2026-12-24')}") == [None, None]


@pytest.mark.parametrize(
    "words",
    [
        *("mine:", "Mine:", "Me:", "ｍｅ：", "Today:", "Today's:", "Friday:", "From last Friday:"),
        *("2026-12-25:", "25 Dec:", "Net Zero:", "netzero:", "My Net Zero:", "Catching up:"),
        *("Today's result:", "Round 2:", "Phew", "Thanks Gran", "Mini: 0:45"),
        *("yesterday's", "Today's effort:", "Here's mine:", "last night's", "Sunday’s go:"),
        *("Dec 24th's go:", "This one's mine:", "it's", "Gran's right again", "my Net Zero's"),
        *("I got:", "Look what i got:", "I just got:", "I've got:", "Gran says", "I forgot:"),
        *("got there at last:", "오늘 내 결과:", "мой результат:", "Phew 결과:", "1 2:"),
        *(":KEKW:", ":100:", ":KEKW::100:", "lol :KEKW:", "):", "-):", "): 🎉", ":"),
    ],
)
def test_a_first_line_that_is_no_name_leaves_them_the_senders(words):
    for text in (f"{words} {SECOND}", f"{words}\n{SECOND}", f"{words}\n{SHORT}"):
        assert owners(text) == ["Ann"]


def test_a_contact_may_have_a_smiley_in_its_name():
    assert (ignored(add(whatsapp(("Ann :)", SECOND)))), totals()) == ([], {"Ann": -3})


def test_the_code_of_an_emoji_is_no_name_in_typed_text():
    assert ignored(add(f":older_woman:: {SECOND}")) == NOBODY


def test_a_first_line_may_end_with_a_name_after_a_score_of_its_own():
    assert owners(f"2026-12-24 came 2nd with -3, and Gran:\n{WON}") == ["Ann", None]
    assert owners(f"2026-12-24 came 2nd with -3, and today:\n{WON}") == ["Ann", "Ann"]


@pytest.mark.parametrize(
    ("above", "owner"),
    [
        ("Pips #95 Easy\n9:53\n", "Ann"),
        ("Zip #12\n⏱️ 1:05", "Ann"),
        ("the Mini\n0:45", "Ann"),
        ("hi\nBob\n9:53", None),
        ("hi\nBob\n00:45", None),
        ("hi\nBob #1\n9:53 AM", None),
        ("Pips #95 Easy\nBob\n9:53", None),
        ("Gran:\nPips #95 Easy\n9:53", None),
    ],
)
def test_a_puzzles_time_is_no_time_stamp(above, owner):
    assert owners(f"{above}\n{SECOND}") == [owner]


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        (f"Milo:\nat last\n{WON}", ["Milo: Net Zero 2026-12-25 ... Won with +1"]),
        (f"hi\nMilo:\nWordle:\nToday:\n{SHORT}", [f"hi ... Milo: Today: {SHORT}"]),
        (f"hi\nMilo\n9:16 AM\n{SHORT}", [f"hi ... 9:16 AM {SHORT}"]),
        (f"Milo:\n{SHORT}\nand\n{SHORT}", [f"Milo: {SHORT}"] * 2),
        (f"Milo: {SHORT}\n{SHORT}", [f"Milo: {SHORT}"] * 2),
        (f"Milo:\n{SHORT}\nZoe:\n{SHORT}", [f"Milo: {SHORT}", f"Milo: ... Zoe: {SHORT}"]),
        (f"Milo:\n{SHORT}\nZoe: {SHORT}", [f"Milo: {SHORT}", f"Milo: ... Zoe: {SHORT}"]),
        (f"{'o' * 34} Milo:\n{SHORT}", [f"{'o' * 34} Milo: {SHORT}"]),
        (f"{'o' * 35} Milo:\n{SHORT}", [f"...{'o' * 34} Milo: {SHORT}"]),
        (
            f"[25/12, 08:15] Milo: {'o' * 30}\n{SHORT}",
            [f"[25/12, 08:15] Milo: {'o' * 19}... {SHORT}"],
        ),
    ],
    ids=range(10),
)
def test_the_label_that_caused_the_doubt_is_quoted(text, quotes):
    assert [claim.text for claim in claims_in(whatsapp(("Ann", text)))] == quotes


@pytest.mark.parametrize(
    ("text", "quotes"),
    [
        (f"For Gran\nat last\n{SHORT}", [f"For Gran ... {SHORT}"]),
        (f"**Gran:**\n{SHORT}", [f"**Gran:** {SHORT}"]),
        (f"```\n{SHORT}", [SHORT]),
        (f"{SHORT}\n{SHORT}", [SHORT, SHORT]),
        (f"Phew {WON}\n{SHORT}", ["Phew Net Zero 2026-12-25 ... Won with +1", f"Phew ... {SHORT}"]),
        (f"{'o' * 41}\n{SHORT}", [f"{'o' * 40} ... {SHORT}"]),
        (f"{'o' * 41} Gran's\n{SHORT}", [f"...{'o' * 33} Gran's {SHORT}"]),
        (f"{'o' * 41} at last:\n{SHORT}", [f"...{'o' * 31} at last: ... {SHORT}"]),
    ],
    ids=range(8),
)
def test_a_result_is_quoted_after_its_messages_first_line(text, quotes):
    assert [claim.text for claim in claims_in(whatsapp(("Ann", text)))] == quotes


@pytest.mark.parametrize("chat", ["", whatsapp(("Ann", "hi"))], ids=["typed", "above a chat"])
def test_text_that_is_no_message_has_no_first_line_to_quote(chat):
    assert [claim.text for claim in claims_in(f"Scores\n{SHORT}\n{chat}")] == [SHORT]


@pytest.mark.parametrize("label", ["Bob: ", "Bob "])
def test_what_follows_someone_elses_result_may_be_theirs_too(label):
    chat = whatsapp(("Ann", f"hi\n{label}{standing_on('2026-12-24')}\n{WON}"))
    assert (ignored(add(chat)), totals()) == (NOBODY * 2, {})


def test_a_typed_score_with_no_date_is_listed_before_or_after_a_chat():
    report = add(f"Mum: +2 3rd\n{whatsapp(('Ann', 'ok'))}Gran: won with +1")
    assert ignored(report) == NOBODY * 2


def test_two_different_results_for_one_day_are_both_uncertain():
    report = add(whatsapp(("Ann", f"{LAST}\n{WON}\n{standing_on('2026-12-24')}")))
    assert (ignored(report), totals(), list(totals("2026-12-24"))) == (NOBODY * 2, {}, ["Ann"])


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-25 came 2nd with -3",
        "I was second, with -3, on 25 Dec 2026",
        "Net Zero 2026-12-25\n\nphew\ncame 2nd with -3",
        f"{SHORT} again",
        "Net Zero 2026-12-25 got the 2nd place with -3",
        "2026-12-25 -3 second 😭 ugh",
    ],
)
def test_an_unclear_post_is_listed_until_its_sender_has_that_days_result(text):
    chat = whatsapp(("Ann", text), ("Bob", WON), ("Ann", standing_on("2026-12-24")))
    assert ignored(add(chat)) == [("Ann", "unclear")]
    assert ignored(add(chat + whatsapp(("Ann", SECOND)))) == []
    assert ignored(add(chat)) == []


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Net Zero: -3, 2nd", ""),
        ("netzero today: I won with 0!", "today"),
        ("Sunday, I mean 25/12, final hand -3", "25/12"),
        ("came last with -3 on Dec 25th", "Dec 25th"),
        ("3 days ago\nit was +2 for third place", "3 days ago"),
    ],
)
def test_a_score_is_noticed_by_a_date_or_the_games_name(text, day):
    [listed] = add(whatsapp(("Ann", text))).json["ignored"]
    assert (listed["name"], listed["date"], listed["reason"]) == ("Ann", day, "unclear")


@pytest.mark.parametrize(
    "text",
    [
        *TALK,
        "came 2nd with -3",
        "2026-12-25\nwhat\na day\n-3 2nd",
        "Sunday? +1, see you on the 3rd",
        "+1 for 3rd Dec",
        "today we won with 3 goals",
        "Sunday: 2nd half, 2-0",
        "+1 for Friday 1st",
        "Tomorrow -2 so de-ice the car first!",
        "today's Mini in 0:45, my 2nd best",
        "25/12 +1 if I can finish first",
    ],
)
def test_talk_is_silent(text):
    assert ignored(add(whatsapp(("Ann", text), ("Bob", WON)))) == []


@pytest.mark.parametrize("text", [f"> look:\n> at this\nmine: {SECOND}", f"> look:\n\n{SECOND}"])
def test_a_quote_that_ends_in_a_colon_is_no_header(text):
    assert (ignored(add(whatsapp(("Ann", text)))), totals()) == ([], {"Ann": -3})


def test_a_label_is_quoted_with_the_result_below_it():
    [listed] = add(whatsapp(("Ann", f"hi\nBob:\n{SHORT}"))).json["ignored"]
    assert listed["text"] == f"hi ... Bob: {SHORT}"


def test_an_unclear_score_does_not_put_the_result_beside_it_in_doubt():
    report = add(whatsapp(("Ann", f"2026-12-25 was hard, -3 2nd for me\n{SECOND}")))
    assert (ignored(report), totals()) == ([], {"Ann": -3})


def test_a_score_that_the_line_above_has_used_gives_no_date():
    report = add(whatsapp(("Ann", f"{SHORT}\nand +8 4th")))
    assert [(each["name"], each["date"]) for each in report.json["ignored"]] == [(None, "")]


def test_a_score_with_its_own_date_does_not_begin_on_the_line_above():
    chat = whatsapp(("Ann", WON), ("Ann", "Net Zero\nBob on 2026-12-25 was -3 2nd"))
    assert ignored(add(chat)) == NOBODY


def test_an_export_that_marks_an_edit_itself_replaces_the_result():
    add(telegram(("Ann", "user1", LAST)))
    add(telegram(("Ann", "user1", WON)).replace('"text"', '"edited": "now", "text"'))
    assert totals() == {"Ann": 1}


def test_a_quoted_line_holds_no_control_code():
    [listed] = add(whatsapp(("Ann", f"{SHORT} \x1b]0;x\x07 ugh"))).json["ignored"]
    assert listed["text"] == f"{SHORT} ]0;x ugh"


@pytest.mark.parametrize("talk", ["I won't be last", "are we on for tonight?", "+1 from me"])
def test_ordinary_talk_is_passed_over_unread(talk, monkeypatch):
    assert not may_hold_a_score(whatsapp(("Ann", talk)))
    reader = Mock(wraps=finder.ScoreReader)
    monkeypatch.setattr(finder, "ScoreReader", reader)
    add(whatsapp(("Ann", talk), ("Bob", WON)))
    assert reader.call_count == 1


def test_only_a_lines_first_score_can_begin_above_it():
    report = add(whatsapp(("Ann", "2026-12-25\n-3 2nd or was it +8 4th"))).json
    assert [(each["name"], each["date"]) for each in report["ignored"]] == [
        ("Ann", "2026-12-25"),
        (None, ""),
    ]


def test_a_forward_covers_every_result_of_its_message():
    report = add(whatsapp(("Ann", f"[Forwarded]\n{standing_on('2026-12-24')}\n{WON}")))
    assert ignored(report) == [("Ann", "forwarded")] * 2


def test_a_line_with_many_scores_is_searched_for_a_header_once(monkeypatch):
    monkeypatch.setattr(finder, "has_header", search := Mock(wraps=finder.has_header))
    assert (len(owners("today -3 2nd, " * 5)), search.call_count) == (5, 1)


@pytest.mark.parametrize("end", ["", "Gran's"])
def test_a_long_first_line_is_not_read_whole_for_each_result_below_it(monkeypatch, end):
    monkeypatch.setattr(finder, "may_be_a_name", search := Mock(wraps=finder.may_be_a_name))
    claims = claims_in(whatsapp(("Ann", "so " * 1000 + end + f"\n{SHORT}" * 5)))
    assert [len(claim.words_before) < 200 for claim in claims] == [True] * 5
    assert sum(len(call.args[0]) > 400 for call in search.call_args_list) == 1
