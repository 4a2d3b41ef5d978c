"""Chats are strangers' text. Anything gives results or a clear refusal, and nothing is lost."""

import io
import json
import shutil
import tracemalloc
import zipfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netzero_cli.friends import reading, sources
from netzero_cli.friends.chats import formats, plain_text
from netzero_cli.friends.chats.formats import ChatReader
from netzero_cli.friends.saves import leagues
from tests.friends.chats import CHATS, LAST, SAMPLES, SECOND, WON, add, totals, whatsapp
from tests.harness import (
    finish,
    forked,
    killed_at_call,
    netzero,
    play,
    posix_only,
    snapshot,
    spawn,
    start,
)
from tests.reference import STATS_TEXT

CHAT = whatsapp(("Ola", SECOND))


def zipped(text=CHAT * 20, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        archive.writestr(zipfile.ZipInfo("_chat.txt"), text, method)
    return data.getvalue()


def with_directory_bytes(data, offset, new):
    at = data.index(b"PK\1\2") + offset
    return data[:at] + new + data[at + len(new) :]


BAD = {
    "empty": (b"", "no Net Zero result"),
    "only a quote": (b"> 2026-12-25 +1 1st", "no Net Zero result"),
    "mentions": (
        whatsapp(("Ola", "Net Zero 2026-12-25 was hard"), ("Sam", STATS_TEXT)).encode(),
        "no Net Zero result",
    ),
    "photo": (b"\xff\xd8\xff\xe0\0\x10JFIF\0\1" + bytes(range(256)), "photo"),
    "cut zip": (zipped()[:-30], "damaged"),
    "corrupt zip": (zipped()[:45] + b"\xff" * 9 + zipped()[54:], "damaged"),
    "encrypted zip": (with_directory_bytes(zipped(), 8, b"\1"), "encrypted"),
    "oversized zip": (with_directory_bytes(zipped(), 24, b"\0\0\0\x70"), "shorter period"),
    "unusual zip": (with_directory_bytes(zipped(), 10, b"\x0c"), "Unpack it"),
    "other JSON": (b'{"name": "netzero", "messages": 3}', "not from Telegram"),
    "cut JSON": ((CHATS / "telegram.json").read_bytes()[:-40], "cut short"),
    "endless JSON": (b"[" * 500_000, "JSON"),
    "huge number": (b'{"a": ' + b"9" * 9000 + b"}", "JSON"),
    "Discord as text": (b"====\nGuild: Friends\n====\n[25/12/2026 08:15] Ola\n", "only as JSON"),
    "Messenger as HTML": (f'<html><div class="_a6-p">{WON}</div>'.encode(), "choose JSON"),
    "PDF": (b"%PDF-1.7\n", "does not read"),
    "Discord as CSV": (b"AuthorID,Author,Date,Content\n", "only as JSON"),
    "Discord as HTML": (b'<!DOCTYPE html><div class="chatlog">', "only as JSON"),
}


@pytest.mark.parametrize(("data", "cause"), BAD.values(), ids=BAD)
def test_what_is_no_chat_is_refused_and_the_league_is_unchanged(home, clock, data, cause):
    add(whatsapp(("Zoë", WON)))
    saved = snapshot(home)
    Path("source").write_bytes(data)
    good = [CHATS / "whatsapp-ios.txt"] if "result" not in cause else []
    refusal = netzero("friends add --json", *good, "source")
    assert refusal.error == (1, "bad_file"), refusal.err
    assert cause in refusal.err, refusal.err
    assert snapshot(home) == saved


def test_sizes_are_limited_on_disk_and_in_a_pipe(monkeypatch):
    monkeypatch.setattr(sources, "MAX_TEXT_BYTES", 3000)
    monkeypatch.setattr(reading, "_MAX_JSON_BYTES", 500)
    Path("big.txt").write_text(CHAT * 99, "utf-8")
    for refusal in (add(CHAT * 99), add("", "big.txt"), add("", CHATS / "telegram.json")):
        assert refusal.error == (1, "bad_file")
        assert "shorter period" in refusal.err
    assert add("", "nowhere").error == (1, "bad_file")


def test_a_zip_can_come_through_a_pipe():
    Path("export.zip").write_bytes(zipped(CHAT.replace("2026-12-25", "2999-01-01")))
    with open("export.zip") as file:
        assert spawn("friends add --json", stdin=file).json["ignored"][0]["name"] == "Ola"


SIGN = "won with"  # without a sign of a score, a chat's text is passed over and reaches no pattern

# At this size, a pattern that took quadratic time would not finish before `spawn` gave up.
REPEATED = [
    "1",
    "1/1/",
    "[",
    " ",
    "a, [",
    "a — ",
    "Net Zero 2026-12-25 vs a",
    "1:11 [",
    "<a ",
    "<div>",
    "&#9",
    "<",
    "*",
    "](",
    "%20",
    "> a:\n",
    "Dec 25, 2026  8:15:01 AM ",
    "1st ",
    "-1 ",
    "21 Nov ",
    "a\n>\n",
    ":A: ",
    "a's",
]


@pytest.mark.parametrize("piece", REPEATED)
@pytest.mark.slow
def test_no_input_takes_more_than_linear_time(piece):
    line = piece * (190_000 // len(piece))
    for name, start_ in (("typed", ""), ("headed", whatsapp(("Ola", SIGN))), ("html", "<html>")):
        marked = f'<div class="message"><div class="text">{SIGN}' if name == "html" else f"{SIGN}\n"
        Path(name).write_text(start_ + f"{marked}{line}\n" * 4, "utf-8")
        assert spawn("friends add --json", name).error == (1, "bad_file")


FILES = [path.read_bytes() for path in CHATS.rglob("*") if path.is_file()] + [zipped()]
PIECES = [
    WON,
    SECOND,
    "\n",
    ": ",
    " - ",
    "[",
    "]",
    "25/12/2026, 08:15",
    "Ola",
    "> ",
    "\x1b[2J",
    "~",
]
PIECES += ["\u202e", "0000-00-00", "9999", '<div class="', "message joined", 'text">', "<html>"]
KEYS = ["messages", "chats", "list", "text", "type", "from", "from_id", "author", "id", "name"]
KEYS += ["content", "sender_name", "senderName", "timestamp_ms", "user", "ts", "user_profile"]
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.sampled_from([*PIECES, "\ud800", "message"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from(FILES))
    at = draw(st.integers(0, len(data)))
    new = draw(st.binary(max_size=6) | st.sampled_from(PIECES).map(str.encode))
    return data[:at] + new + data[at + draw(st.integers(0, 20)) :]


@st.composite
def reshaped_json(draw):
    export = json.loads(
        draw(st.sampled_from([p for p in SAMPLES if p.suffix == ".json"])).read_bytes()
    )
    for message in export.get("messages", []):
        message.update(draw(st.dictionaries(st.sampled_from(KEYS), json_values, max_size=2)))
    return json.dumps(export).encode()


@settings(max_examples=300)
@given(
    data=damaged_files()
    | reshaped_json()
    | json_values.map(lambda value: json.dumps(value).encode())
    | st.lists(st.sampled_from(PIECES)).map(lambda pieces: "".join(pieces).encode())
    | st.binary()
)
@pytest.mark.slow
def test_any_input_gives_results_or_one_of_our_errors(data):
    Path("source").write_bytes(data)
    outcome = netzero("friends add source")
    assert outcome.code == 0 or outcome.err.startswith(("Error: Cannot read", "Error: There "))
    table = netzero("friends")
    assert table.code == 0
    assert "\x1b" not in outcome.out + outcome.err + table.out


def test_racing_imports_lose_nothing():
    play("2026-01-05", "stand", "stand", "stand")
    shared = netzero("share --date 2026-01-05").out
    for number in range(6):
        Path(f"{number}.txt").write_text(whatsapp((f"Friend {number}", shared)), "utf-8")
    racers = [start(f"friends add {number}.txt") for number in range(6)]
    assert [finish(racer).code for racer in racers] == [0] * 6
    assert len(totals("2026-01-05")) == 7


@posix_only
def test_a_killed_import_leaves_the_old_league_or_the_new(home, clock):
    add(whatsapp(("Sam", LAST)))
    file, sizes = home / "friends" / "league.toml", set()
    before = file.read_bytes()
    for call in count():
        file.write_bytes(before)
        if forked(killed_at_call(call), "friends add", CHATS / "telegram.json"):
            break
        sizes.add(len(totals()))
    assert sizes == {1, 3}


def test_no_cut_turns_a_league_into_a_smaller_one(home, clock):
    netzero("friends add", CHATS / "telegram.json")
    file = home / "friends" / "league.toml"
    whole = file.read_bytes().rstrip()
    for length in range(len(whole)):
        file.write_bytes(whole[:length])
        assert netzero("friends --json").error == (1, "bad_file")
    assert (add(CHAT).error, file.read_bytes()) == ((1, "bad_file"), whole[:-1])


def test_running_out_of_memory_is_one_of_our_errors(monkeypatch):
    def exhausted(text):
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(formats, "_with_emoji_escaped", exhausted)
        refusal = netzero("friends add --json", CHATS / "telegram.json")
    assert refusal.error == (1, "io_error")
    assert "not enough memory" in refusal.err


def test_a_full_league_is_not_called_damaged(home, clock, monkeypatch):
    add(CHAT)
    saved = snapshot(home)
    monkeypatch.setattr(leagues._FILES, "max_bytes", 200)
    refusal = add(whatsapp(*((f"Friend {n}", WON) for n in range(9))))
    assert "it is full" in refusal.err
    assert "--league" in refusal.err
    assert "Repair" not in refusal.err
    assert snapshot(home) == saved


def test_json_with_emoji_takes_under_six_times_its_size():
    text = "😀 see you at the usual place"
    message = {"id": 1, "type": "message", "date": "2026-12-25T10:00:00", "from": "Ola"}
    message |= {
        "from_id": "user1",
        "text": text,
        "text_entities": [{"type": "plain", "text": text}],
    }
    line = json.dumps(message, ensure_ascii=False) + ","
    tracemalloc.start()
    messages = ChatReader().read("json", '{"messages": [', [*[line * 100] * 100, "{}]}"])
    count, peak = sum(each.text == text for each in messages), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 10_000
    assert peak < 6 * len(line.encode()) * count


@pytest.mark.parametrize("source", ["signal/main.jsonl", "signal", "signal.zip"])
def test_signals_own_export_is_refused_with_what_to_use(source):
    Path("signal").mkdir()
    Path("signal/main.jsonl").write_text('{"version":"1"}\n{"account":{}}\n{"chatItem":{}}\n')
    Path("signal/metadata.json").write_text('{"version": 1}')
    shutil.make_archive("signal", "zip", "signal")
    refusal = netzero("friends add", source)
    assert refusal.code == 1
    assert refusal.err.endswith(
        "it has one JSON object a line, as in Signal's own export, which netzero does not read.\n"
        "For Signal, run signal-export's sigexport with --chats and the chat's name, or it writes "
        "every chat unencrypted. Copy the name from sigexport --list-chats, and first rename a "
        "group whose name has a comma. Add its chat.md, and then delete the folder.\n"
    )


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (10_000, "no Net Zero result was found"),
        (
            10_001,
            "its first 1 MB have no header that says who sent a message, so it may be a kind of "
            "export that netzero does not read",
        ),
    ],
)
def test_text_with_no_headers_has_a_limit_of_its_own(monkeypatch, lines, cause):
    monkeypatch.setattr(plain_text, "_MAX_TYPED_MEGABYTES", 1)
    text = "\n".join([f"é{' ' * 97}"] * lines)  # 100 bytes a line
    refusal = netzero("friends add", input=text)
    assert refusal.err.splitlines()[0] == f"Error: Cannot read the pasted text: {cause}."
    assert netzero("friends add --dry-run", input=CHAT + text).code == 0


@pytest.mark.parametrize("note", ["Due: Friday", "Due: Friday, 10 am"])
def test_a_note_does_not_excuse_a_damaged_file_beside_it(note):
    Path("chats").mkdir()
    Path("chats/chat.json").write_bytes(BAD["cut JSON"][0])
    Path("chats/notes.txt").write_text(note)
    refusal = add("", "chats")
    assert (refusal.error, "cut short" in refusal.err) == ((1, "bad_file"), True)


@pytest.mark.parametrize(
    "text", [f"Ola: {SECOND}", whatsapp(("Ola", "today came 2nd with -3"))], ids=range(2)
)
def test_a_typed_result_or_a_chats_score_does_excuse_it(text, clock):
    Path("chats").mkdir()
    Path("chats/chat.json").write_bytes(BAD["cut JSON"][0])
    Path("chats/ours.txt").write_text(text, "utf-8")
    assert len(add("", "chats").json["skipped"]) == 1


def test_a_line_with_no_score_is_quoted_unless_it_is_from_a_note_that_was_only_found(clock):
    Path("chats").mkdir()
    Path("chats/notes.txt").write_text("Due: Friday")
    assert "no Net Zero result" in add("", "chats").err
    Path("chats/typed.txt").write_text(f"Ola: {SECOND}\nDad: 2026-12-25 won +1", "utf-8")
    for source, name in (("chats", "Dad"), ("chats/notes.txt", "Due")):
        assert [each["name"] for each in add("", source).json["ignored"]] == [name]
