"""Each chat reader at its edges, with no league."""

import json

import pytest

from netzero_cli.friends.chats import formats, json_exports, plain_text, telegram_html
from netzero_cli.friends.chats.file_names import chat_files
from netzero_cli.friends.chats.formats import ChatReader, OtherJson, syntax_of
from netzero_cli.friends.chats.headers import has_header, may_be_a_discord_header, parse_header
from netzero_cli.friends.chats.messages import FORWARDED, NotAChat, author_named
from tests.friends.chats import LAST, SECOND, WON, whatsapp

TIME = "Dec 25, 2026  8:15:01 AM"


def messages(text):
    return list(ChatReader().read(syntax_of(text), text, []))


def posts(text):
    return [(each.name, each.text.strip()) for each in messages(text) if each.text.strip()]


@pytest.mark.parametrize(
    ("paths", "read"),
    [
        (["a.txt", ".b.txt", "__MACOSX/c.txt", "d.jpg"], ["a.txt"]),
        (["chat.txt", "chat.md", "notes.txt"], ["chat.txt"]),
        (["chat.txt", "notes.txt"], ["chat.txt", "notes.txt"]),
        (["notes.txt", "notes.md"], ["notes.md", "notes.txt"]),
        (["_chat.txt", "WhatsApp notes.json"], ["_chat.txt"]),
    ],
)
def test_which_files_of_a_folder_are_read(paths, read):
    assert [path for export in chat_files(paths, in_zip=False) for path in export] == read


@pytest.mark.parametrize("in_zip", [False, True])
@pytest.mark.parametrize(
    ("exports", "unread"),
    [
        ([["_chat.txt"], ["_chat 2.txt"], ["_chat 10.txt"]], ["notes 2.txt", "_chat 2 old.txt"]),
        ([["_chat.txt"], ["_chat copy.txt"], ["_chat - Copy (2).txt"]], ["result 2.txt"]),
        ([["a/result.json"], ["a/result (1).json"], ["b/result (1).json"]], ["a/messages.html"]),
        ([["result.json"], ["result(1).json"]], ["messages2.html", "messages(1).html"]),
        (
            [["messages.html"], ["messages (1).html", "messages2 (1).html", "messages10 (1).html"]],
            [],
        ),
        ([["message_1.json"], ["message_2 2.json", "message_1 2.json"]], []),
        ([["chat.txt"], ["chat 2.txt"], ["chat 3.txt"]], ["chat.md", "chat 2.md"]),
        ([["chat.md"], ["chat2.md"], ["chat-3.md"], ["Copy of chat.md"]], []),
        ([["_chat 2.txt"], ["notes.txt"]], []),
        ([["a/messages.html"], ["b/result.json"]], []),
    ],
    ids=range(10),
)
def test_a_copy_is_an_export_of_its_own_and_no_chat_is_read_twice(exports, unread, in_zip):
    paths = [*unread, *(path for export in exports for path in export)]
    assert list(filter(None, chat_files(paths, in_zip=in_zip))) == exports


@pytest.mark.parametrize("start", ["a\1b\2c\3", "=== Results ===\n", "hi\nGuild: ours"])
def test_text_that_is_only_a_little_like_another_format_is_text(start):
    assert syntax_of(start) == "text"


def test_discords_html_is_known_by_its_font_too():
    with pytest.raises(NotAChat, match="only as JSON"):
        syntax_of("<html><style>font-family: gg sans</style>")


@pytest.mark.parametrize("text", ["[]", '{"messages": []}'])
def test_an_export_with_no_messages_is_a_chat(text):
    assert messages(text) == []


@pytest.mark.parametrize("text", ['[{"a": 1}]', '{"messages": [{"a": 1}]}'])
def test_other_json_is_no_chat(text):
    with pytest.raises(OtherJson):
        messages(text)


def test_an_endless_message_is_cut(monkeypatch):
    monkeypatch.setattr(formats, "_MAX_LINE_LENGTH", 3)
    assert posts(json.dumps([{"user": "U1", "text": "hello"}])) == [("U1", "hel")]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("25 Dec 2026, 08:15 - Ola: hi", ("dash", "unknown", 4)),
        ("[1 of 2 of 3 of 4 of 5 at 08:15] Ola: hi", ("brackets", "unknown", 7)),
        (f"[25 {'x' * 31} 2026 08:15] Ola: hi", ("brackets", "unknown", 4)),
        (f"[25 {'x' * 32} 2026 08:15] Ola: hi", None),
        ("25 December, 08:15 - Ola: hi", None),
        ("1, 2, 3 and 4 of us - Ola: hi", None),
        ("25 Dec 2026, 08:15: Ola: hi", None),
        ("8:15:30 p. m. - Ola: hi", None),
        ("Ola, [see my notes]", None),
        ("Ola, [see] this", None),
        (f"{'x' * 250} — Today at 9:05 PM{' ' * 61}", ("Discord",)),
        (f"{'x' * 250} — Today at 9:05 PM{' ' * 62}", None),
    ],
    ids=range(12),
)
def test_what_is_a_header(line, kind):
    header = parse_header(line)
    assert (header and header.kind) == kind


def test_only_a_header_of_a_known_kind_is_found_after_other_words():
    assert has_header("look [25/12, 08:15] Ola: hi")
    assert not has_header("ran [8:15] today")
    assert not has_header("from 25 Dec 2026, 08:15 - or so")


@pytest.mark.parametrize("name", ["*Ola", "Ola"])
def test_bold_marks_are_dropped_only_in_pairs(name):
    rest = " hi" if name == "*Ola" else "*hi*"
    assert parse_header(f"[25/12, 08:15] {name}:{rest}")[1:] == (name, [rest])


def test_a_role_icon_names_nobody():
    assert parse_header("Role icon, Mod — 9:05 PM").name is None


@pytest.mark.parametrize(
    ("line", "may_be"), [(" — ", True), ("Ola — 24/12", True), ("well — maybe", False)]
)
def test_what_may_be_discords_header(line, may_be):
    assert may_be_a_discord_header(line) == may_be


def test_only_in_a_copy_from_discord_does_a_dash_end_a_message():
    assert posts(whatsapp(("Ola", "hi\nup — since 6:30"))) == [("Ola", "hi\nup — since 6:30")]


def test_talk_is_passed_over_up_to_the_header_of_the_message_with_a_score():
    pasted = f"hi\n[25/12, 08:15] Eve: hi\n{WON}"
    read = posts(whatsapp(*[("Sam", "talk")] * 50, ("Ola", pasted)))
    assert (len(read), read[-1]) == (2, ("Ola", pasted))


def test_the_sender_of_an_endless_message_is_not_certain(monkeypatch):
    monkeypatch.setattr(plain_text, "_MAX_MESSAGE_LENGTH", 8)
    chat = whatsapp(("Ola", "a\nbbb\nccc\nddd\neee"))
    assert posts(chat) == [("Ola", "a\nbbb\nccc\nddd"), (None, "eee")]
    assert len(posts(whatsapp(*[("Sam", "talk")] * 50))) > 13  # nor is talk held without end


def test_a_crlf_inside_a_message_shows_that_it_does_not_mark_their_ends():
    chat = f"{whatsapp(('Ola', 'a')).strip()}\r\nb\r\n{whatsapp(('Sam', '1st'), ('Eve', '2nd'))}"
    assert posts(chat) == [("Ola", "a\nb"), ("Sam", "1st"), ("Eve", "2nd")]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            f"{TIME}\nOla\nhi\n\n{TIME} Sam left\nbye",
            [("Ola", "hi"), (None, f"{TIME} Sam left\nbye")],
        ),
        (f"{TIME}\nOla\nhi\n{TIME}\nSam\nho", [("Ola", "hi"), ("Sam", "ho")]),
        (f"{TIME}\nOla\n{TIME} hi", [("Ola", "hi")]),
        (f"{TIME}\nOla\nEdited a bit later: hi", [("Ola", "Edited a bit later: hi")]),
    ],
    ids=["a system line", "no blank line", "edited", "not edited"],
)
def test_imessages(text, read):
    assert posts(text) == read


def test_an_imessage_may_be_empty_and_a_time_in_one_is_no_edit():
    assert [tuple(each[:2]) for each in messages(f"{TIME}\nOla")] == [("Ola", "")]
    assert not messages(f"{TIME}\nOla\nsee\n{TIME} is when")[0].edited


def messenger(*texts):
    entries = [{"senderName": "Ola", "text": t, "timestamp": n} for n, t in enumerate(texts)]
    return [text for _, text in posts(json.dumps({"messages": entries}))]


@pytest.mark.parametrize(
    "texts",
    [
        ["hi", "ho (edited)"],
        [f"{WON} (edited)"],
        [LAST, f"{SECOND.replace('12-25', '12-24')} (edited)"],
    ],
    ids=range(3),
)
def test_messenger_goes_by_time_and_an_edit_replaces_only_its_own_result(texts):
    assert messenger(*texts) == texts


@pytest.mark.parametrize(
    "user",
    [
        {"profile": {"display_name": " ", "real_name": "Ola"}, "name": "o"},
        {"profile": {}, "name": "Ola"},
    ],
)
def test_a_slack_user_has_the_first_name_that_is_not_blank(user):
    reader = json_exports.SlackReader()
    list(reader.read([{"id": "U1", **user}]))
    assert [each.name for each in reader.read([{"user": "U1", "text": "hi"}])] == ["Ola"]


@pytest.mark.parametrize("identifier", ["", "x" * 65, "é", "\x1b", "a b", None])
def test_an_id_that_is_not_plain_is_no_account(identifier):
    assert json_exports.account_of("app", identifier) is None
    assert json_exports.account_of("app", "x" * 64) == f"app:{'x' * 64}"


def test_which_names_are_an_authors():
    assert [author_named(name) for name in ("~", "x" * 249)] == [None, None]
    assert author_named("x" * 248).name == "x" * 248
    assert [author_named("~ Sam", each).name for each in (None, "app:1")] == ["~ Sam", "Sam"]


def telegram_page(name, body):
    return f'<div class="message default"><div class="from_name">{name}</div>{body}</div>'


def test_telegrams_html_keeps_line_ends_and_marks_a_forward():
    body = '<div class="forwarded body"><div class="text">a<br>b</div></div>'
    assert posts(telegram_page("", body)) == [(None, f"{FORWARDED}a\nb")]


def test_telegrams_html_holds_only_so_many_pieces(monkeypatch):
    monkeypatch.setattr(telegram_html, "_MAX_TEXT_PIECES", 2)
    [(name, text)] = posts(telegram_page("x<b>" * 200, f'<div class="text">{"y<b>" * 9}</div>'))
    assert (name, text) == ("x" * 100, "yyy")
