"""The quick test that passes over talk must never change what is found."""

from random import Random
from unittest.mock import Mock
from urllib.parse import quote

import pytest

from netzero_cli.friends.chats import finder, plain_text, scores
from tests.friends.chats import SECOND, SHORT, TALK, WON, claims_in, whatsapp

STARTS = ["net zero today", "2026-12-25", "25/12", "Net Zero 2026-12-25", "Dad:", "> Ann", *TALK]
TOTALS = ["+1", "-3", "0", "3"]
PLACES = ["1st", "2nd", "3rd", "4th", "3th", "2de place", "first", "Second", "third", "fourth"]
PLACES += ["last", "Won with", "final hand:"]
GAPS = [" ", " ", " ", ", ", "", "-", "\n", " 🎉 ", " came "]
SPACES = ["\u00a0", "\t", "     ", "\n", "<br>", " :tada: ", "\\n", "](https://a.example) "]
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212\uff0d\u30fc"


def with_and_without(chats):
    """Return each chat's claims as they are, and then as they are if every line is read."""
    quick = [claims_in(chat) for chat in chats]
    with pytest.MonkeyPatch.context() as patch:
        for module in (finder, plain_text, scores):
            patch.setattr(module, "may_hold_a_score", lambda text: True)
        return quick, [claims_in(chat) for chat in chats]


def respelled(character, random):
    """Return a character as another keyboard or app might write it."""
    if character == "-":
        return random.choice(DASHES)
    if character == " ":
        return random.choice(SPACES)
    wide = chr(ord(character) + 0xFEE0) if "!" <= character <= "~" else character
    return random.choice([wide, f"{character}\u200e", f"%{ord(character) % 128:02X}"])


def message(random):
    score = random.sample([random.choice(TOTALS), random.choice(PLACES)], 2)
    text = "".join(part + random.choice(GAPS) for part in [random.choice(STARTS), *score])
    text = random.choice([text] * 8 + [WON, SECOND])
    rate = random.choice([0, 0.05, 0.3])
    text = "".join(respelled(each, random) if random.random() < rate else each for each in text)
    return quote(text) if random.random() < 0.1 else text


def test_random_messages_give_the_same_results():
    random = Random(1)
    chats = [whatsapp(("Sam", "hi"), ("Ann", message(random)), ("Sam", "ho")) for _ in range(1500)]
    quick, full = with_and_without(chats)
    assert [chat for chat, one, other in zip(chats, quick, full, strict=True) if one != other] == []
    assert sum(map(bool, full)) > len(chats) / 4


@pytest.mark.parametrize(
    "text",
    [
        *(f"net zero today {dash}3, came second" for dash in DASHES),
        "2026-12-25-3 second",
        "2026-12-25 -3 ２nd",
        "2026-12-25 +2 3th",
        WON.replace("Won with", "Won\nwith"),
        SHORT + "\n🟩🟩🟩" * 20 + " <This message was edited>",
    ],
    ids=range(13),
)
def test_a_score_in_a_rare_spelling_is_not_taken_for_talk(text):
    [quick], [full] = with_and_without([whatsapp(("Sam", "hi"), ("Ann", text))])
    assert (quick, len(full)) == (full, 1)


@pytest.mark.parametrize("text", [f"> {SHORT}", f">>> {SHORT}", f"\n> {SHORT}"])
def test_a_message_that_is_all_quote_has_no_result(text):
    assert with_and_without([whatsapp(("Ann", text))]) == ([[]], [[]])


@pytest.mark.parametrize(
    "line",
    ["[2026-12-25 08:15:09] Ann: finally, at last", "25-12-2026 08:10 - Ann: I won’t be first"],
)
def test_a_headers_figures_are_no_sign_of_a_score(line):
    assert not scores.may_hold_a_score(line)


def test_a_run_of_combining_marks_is_normalised_in_short_pieces(monkeypatch):
    monkeypatch.setattr(scores, "normalize", normalize := Mock(wraps=scores.normalize))
    for pairs in (0, *range(90, 110), 40_000):
        assert scores.may_hold_a_score("\u0301\u0323" * pairs + " -3 ２ｎｄ")
    assert max(len(call.args[1]) for call in normalize.call_args_list) == 200
