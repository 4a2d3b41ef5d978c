"""A file in a folder that is taken for an attachment is named, if it holds a result of its own."""

import json
import shutil
from pathlib import Path

import pytest

from netzero_cli.friends import reading, sources
from netzero_cli.friends.chats import formats
from tests.friends.chats import (
    CHATS,
    LAST,
    SECOND,
    WON,
    add,
    standing_on,
    telegram,
    totals,
    whatsapp,
    write,
)
from tests.harness import netzero, posix_only

pytestmark = pytest.mark.usefixtures("clock")
OLAS = whatsapp(("Ola", standing_on("2026-12-20")))
GRANS = whatsapp(("Gran", SECOND))


def named(*more):
    skipped = add("", "chats", *more).json["skipped"]
    return [Path(each["path"]).relative_to("chats").as_posix() for each in skipped]


@posix_only
def test_it_is_not_counted_until_its_line_is_run():
    write({"_chat.txt": OLAS, "my family.txt": GRANS})
    added = netzero("friends add chats --league work --home 'a home' --name Mum")
    line = "  netzero friends add 'chats/my family.txt' --name Mum --league work --home 'a home'"
    assert added.err.splitlines()[2:] == [line]
    standings = "friends --csv --league work --home 'a home'"
    assert "Gran" not in netzero(standings).out
    netzero(line.removeprefix("  netzero"))
    assert "Gran" in netzero(standings).out


@pytest.mark.parametrize(
    ("text", "is_named"),
    [
        (whatsapp(("Gran", WON)), False),
        (whatsapp(("Ola", LAST)), True),
        ("Gran: 2026-12-24 +1 1st", True),
        ("Gran: 2026-12-25 +1 2nd", True),
        ("eggs\nmilk\nDue: Friday, 10 am", False),
        ('{"cut": "short Net Zero', False),
        (b"\0\1\2\3" * 10, False),
    ],
    ids=range(7),
)
def test_it_is_named_only_for_a_date_total_and_place_that_no_counted_file_has(text, is_named):
    write({"_chat.txt": whatsapp(("Ola", WON)), "other.txt": text})
    assert (named(), totals()) == (["other.txt"] * is_named, {"Ola": 1})


def test_a_file_that_is_also_given_by_name_is_not_skipped():
    write({"_chat.txt": OLAS, "family.txt": GRANS})
    assert named("chats/family.txt") == []


def test_telegrams_html_is_named_beside_another_chats_json_but_not_beside_its_own():
    shutil.copytree(CHATS / "telegram-html", "chats")
    shutil.copy(CHATS / "telegram.json", "chats/result.json")
    assert named() == []
    write({"result.json": telegram(("Ola", "user1", standing_on("2026-12-20")))})
    assert named() == ["messages.html", "messages10.html"]  # the second page only quotes one


@pytest.mark.parametrize(
    ("chats", "has_users", "expected"),
    [
        (["_chat.txt"], True, ["slack"]),
        (["_chat.txt"], False, ["slack/cards"]),
        (["slack/_chat.txt"], True, ["slack/cards"]),
        (["slack/cards/_chat.txt"], True, [f"slack/cards/2026-12-{day}.json" for day in (25, 26)]),
    ],
)
def test_a_slack_folder_is_named_once_by_a_path_that_adds_it(chats, has_users, expected):
    shutil.copytree(CHATS / "slack", "chats/slack")
    shutil.copy("chats/slack/cards/2026-12-25.json", "chats/slack/cards/2026-12-26.json")
    if not has_users:
        Path("chats/slack/users.json").unlink()
    write(dict.fromkeys(chats, OLAS))
    assert (named(), totals()) == (expected, {})
    assert add("", f"chats/{expected[0]}").json["added"] > 0


@pytest.mark.parametrize(
    ("name", "text"), [("_chat.txt", whatsapp(("Ola", "hello"))), ("result.json", '{"cut')]
)
def test_it_is_named_when_nothing_else_has_a_result(home, name, text):
    write({name: text, "family.txt": GRANS})
    refusal = add("", "chats")
    assert refusal.error == (1, "bad_file")
    assert f"Skipped {Path('chats/family.txt')}: " in json.loads(refusal.err)["error"]["message"]
    assert not home.exists()


def test_a_zip_has_only_attachments():
    write({"_chat.txt": OLAS, "family.txt": GRANS})
    assert add("", shutil.make_archive("export", "zip", "chats")).json["skipped"] == []


def test_a_large_file_is_parsed_only_if_it_names_the_game(monkeypatch):
    def note_json(reader, pieces):
        parsed.append(len("".join(pieces)))
        return iter(())

    parsed = []
    monkeypatch.setattr(formats.ChatReader, "_read_json", note_json)
    write(
        {"_chat.txt": OLAS, "small.json": "[{}]".ljust(10**6), "big.json": "[{}]".ljust(10**6 + 1)}
    )
    assert (named(), parsed) == ([], [10**6])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_games_name_is_found_even_across_two_pieces_of_a_large_file(monkeypatch, encoding):
    text = whatsapp(("Gran", "hello " * 30), ("Gran", SECOND.upper().partition("\nDAILY")[0]))
    write({"_chat.txt": "Ola: 2026-12-25 +1 1st", "family.txt": text.encode(encoding)})
    monkeypatch.setattr(reading, "_LARGE_BYTES", 0)
    middle = len(text[: text.index("ZERO")].encode(encoding))
    monkeypatch.setattr(reading, "_CHUNK_BYTES", middle)
    assert named() == ["family.txt"]


def test_a_file_that_is_too_large_to_be_read_is_not_searched(monkeypatch):
    write({"_chat.txt": OLAS, "family.txt": GRANS * 9})
    opened, open_on_disk = [], sources._open_on_disk
    monkeypatch.setattr(sources, "_open_on_disk", lambda p: opened.append(p) or open_on_disk(p))
    monkeypatch.setattr(sources, "MAX_TEXT_BYTES", 500)
    monkeypatch.setattr(reading, "_LARGE_BYTES", 0)
    assert (named(), opened) == ([], [str(Path("chats/_chat.txt"))])
    monkeypatch.setattr(sources, "MAX_TEXT_BYTES", Path("chats/family.txt").stat().st_size)
    assert named() == ["family.txt"]


def test_a_dash_is_standard_input_even_beside_a_folder_of_that_name():
    Path("-").mkdir()
    assert add(GRANS, "-").json["people"] == ["Gran"]
