"""However a chat was exported, copied or saved, each result goes to the right person or nobody."""

import json
import shutil
import zipfile
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.friends.chats import (
    CHATS,
    LAST,
    SAMPLES,
    SECOND,
    WON,
    add,
    ignored,
    telegram,
    totals,
    whatsapp,
)
from tests.harness import netzero

pytestmark = pytest.mark.usefixtures("clock")
BOTH = {"Zoë": 1, "Ola": -3}
REPORT = {"schema": 1, "added": 2, "known": 0, "ignored": [], "skipped": []}
REPORT |= {"people": ["Ola", "Zoë"], "new": ["Ola", "Zoë"]}
FORWARD = {"name": "Ola", "date": "2026-12-25", "reason": "forwarded"}
WITH_A_FORWARD = {
    "telegram.json",
    "telegram-account.json",
    "telegram-html",
    "discord.json",
    "whatsapp-web",
}


def report_of(sample):
    mark = "[Forwarded many times] " if sample == "whatsapp-web" else ""
    forward = FORWARD | {"text": f"{mark}Net Zero 2026-12-25 ... Won with +1", "poster": "Ola"}
    return REPORT | {"ignored": [forward] * (sample in WITH_A_FORWARD)}


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_every_format_gives_the_same_league(sample, home):
    assert netzero("friends add --json", sample).json == report_of(sample.name)
    assert totals() == BOTH
    saved = (home / "friends" / "league.toml").read_bytes()
    again = report_of(sample.name) | {"added": 0, "known": 2, "new": []}
    assert netzero("friends add --json", sample).json == again
    assert (home / "friends" / "league.toml").read_bytes() == saved
    assert not any(word in saved for word in (b"anyone", b"close", b"Mandy", b"wow"))


@pytest.mark.parametrize(
    "sample", ["whatsapp-ios.txt", "telegram.json", "typed-by-hand.txt", "imessage.txt"]
)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings_line_ends_and_file_names_make_no_difference(sample, encoding, line_end):
    text = (CHATS / sample).read_text("utf-8").replace("\n", line_end)
    Path("chat").write_bytes(text.encode(encoding, "replace"))
    assert netzero("friends add chat --json").json == report_of(sample)


@pytest.mark.parametrize("folder", ["slack", "telegram-html", "whatsapp-web"])
def test_a_zip_reads_as_its_folder(folder):
    shutil.make_archive("export", "zip", CHATS, folder)
    assert netzero("friends add export.zip --json").json == report_of(folder)


def test_pages_listed_by_a_shell_are_read_in_their_own_order():
    pages = sorted((CHATS / "telegram-html").iterdir(), reverse=True)
    assert netzero("friends add --json", *pages).json == report_of("telegram-html")


@pytest.mark.parametrize("name", ["_chat.txt", "Cards/_chat.txt", "Chat de WhatsApp con Ola.txt"])
def test_attachments_in_a_zip_are_not_chats(name):
    with zipfile.ZipFile("export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(CHATS / "whatsapp-ios.txt", name)
        archive.writestr(f"__MACOSX/._{name}", b"\0\5")
        for attachment in ("notes.txt", "photo.jpg"):
            archive.writestr(Path(name).with_name(attachment).as_posix(), whatsapp(("Eve", LAST)))
    assert netzero("friends add export.zip --json").json == REPORT


def test_messengers_oldest_message_is_first_even_across_files():
    Path("inbox").mkdir()
    for number, texts in ((1, [LAST]), (2, [SECOND, WON])):
        messages = [{"sender_name": "Ola", "content": text} for text in texts]
        Path(f"inbox/message_{number}.json").write_text(json.dumps({"messages": messages}))
    netzero("friends add inbox")
    assert totals() == {"Ola": 1}


@pytest.mark.parametrize(
    "text",
    [
        f"look at this: {SECOND} - not bad",
        f"||{SECOND}||",
        f"```\n{SECOND}\n```",
        " ".join(SECOND.split()),
        SECOND.replace("\n", "\n\n"),
        SECOND.replace("Net Zero 2026-12-25", "*Net Zero 2026-12-25*"),
        SECOND.replace("🃏 ", "").replace("dailyjamm.com/netzero/", "Skill: 80%"),
        SECOND.replace("-3 - ", "\u22123 \u2013 ").replace(" ", "\u00a0"),
        f"Net Zero 2026-12-24 was worse. {SECOND}",
        f"> {WON.splitlines()[0]}\nmine:\n{SECOND}",
        SECOND.replace("vs", "v\0s"),
        SECOND.replace("vs Mandy, Madelyn, Caleb\n", ""),
        SECOND.replace("\n", "").replace("🃏 ", ""),
        SECOND.replace("\n", "<br>"),
        SECOND.replace("Net Zero 2026-12-25", "[Net Zero 2026-12-25](https://dailyjamm.com/x1)"),
        f"https://wa.me/?text={quote(SECOND)}",
    ],
    ids=range(16),
)
def test_a_result_is_found_among_other_words(text):
    assert ignored(add(whatsapp(("Ola", text)))) == []
    assert totals() == {"Ola": -3}


@pytest.mark.parametrize(
    "text",
    [
        f"see:\n[25/12, 08:15] Zoë: {WON}",
        f"[25/12, 08:15] Zoë: {WON}",
        f"25/12/2026, 08:15 - Zoë: {WON}",
        f"see:\n2026-12-25, 8:15 a.m. - Zoë: {WON}",
        f"see:\nZoë, [25/12/2026 08:15]\n{WON}",
        f"see:\nZoë — Yesterday at 8:15 AM\n{WON}",
        f"hi\n25 December 2026, 08:15 - Zoë: {WON}",
        f"hi\n25/12/2026, 08:15 - Zoë changed the group description\n{WON}",
        f'hi\n25/12/2026, 08:15 - Zoë changed the subject to "Best: mine"\n{WON}',
        f"hi\n25/12/2026, 08:15 - Zoë pinned {' '.join(WON.split())}: yes",
        f"hi\n25/12/2026, 08:15 - \u200e: {WON}",
        f"look [08:15, 25/12/2026] Zoë: {WON}",
        f"look 25/12/2026, 08:15 - Zoë: {WON}",
        f"hi\n25/12/2026, 08:15 - Zoë changed the description to: {WON}",
        f"see:\n> Zoë:\n{WON}",
        f"see:\nDec 25, 2026  8:15:01 AM\nZoë\n{WON}",
        f"hi\n25/12/2026, 08:15 - No-Sender: {WON}",
    ],
    ids=range(17),
)
def test_where_the_sender_is_not_certain_the_result_is_not_counted(text):
    report = add(whatsapp(("Ola", text), ("Sam", LAST)), "--name", "Eve")
    assert (ignored(report), totals()) == ([(None, "no_sender")], {"Sam": 8})


def test_one_kind_of_brackets_is_not_another():
    add(
        "[25/12/2026, 08:15:42] Ola: see\n"
        f"[25/12, 08:10] Zoë: {WON}\n[08:11, 25/12/2026] Sam: {LAST}"
    )
    assert totals() == {}


def test_a_copy_that_starts_inside_a_message_has_no_sender_there():
    assert ignored(add(f"Zoë: {WON}\n" + whatsapp(("Ola", SECOND)))) == [(None, "no_sender")]


@pytest.mark.parametrize(
    "message",
    [
        {"type": "message", "from": None, "text": WON},
        {"type": "service", "from": "Zoë", "text": WON},
        {"type": "message", "from": "Deleted Account", "text": WON},
        {"type": "message", "from": "Ola", "text": f"Zoë, [25/12/2026 08:15]\n{WON}"},
    ],
    ids=range(4),
)
def test_an_export_in_json_can_lack_a_sender_too(message):
    assert ignored(add(json.dumps({"messages": [message]}))) == [(None, "no_sender")]


@pytest.mark.parametrize("start", [">>> ", ">>> as Sam said\n", "> "])
def test_a_quote_is_passed_over_in_silence(start):
    assert ignored(add(whatsapp(("Ola", start + WON), ("Sam", LAST)))) == []
    assert totals() == {"Sam": 8}


@pytest.mark.parametrize(
    "start", ["[Forwarded from Zoë]\n", "Forwarded\n", "[Forwarded] ", "[Forwarded many times] "]
)
@pytest.mark.parametrize("header", ["Ola, [25/12/2026 08:15]\n", "25/12/2026, 08:15 - Ola: "])
def test_a_forward_is_listed_and_not_counted(header, start):
    assert (ignored(add(header + start + WON)), totals()) == ([("Ola", "forwarded")], {})


def test_a_label_covers_only_the_result_that_follows_it():
    assert ignored(add(f"Zoë: {WON}\n\n{SECOND}")) == [(None, "no_sender")]


def test_text_with_no_sender_needs_a_name(home):
    refusal = add(WON)
    assert refusal.error == (2, "usage")
    assert "--name" in refusal.err
    assert not (home.exists())
    add(f"At last!\n{WON}", "--name", "Zoë")
    Path("bare.txt").write_text(SECOND, "utf-8")
    assert "Whose" in add("Ola\n", "bare.txt", tty=True).err
    assert totals() == BOTH


def test_slack_without_its_list_of_users():
    messages = [
        {"ts": "1", "user": "U1", "text": WON, "user_profile": {"real_name": "Zoë", "name": "z"}},
        {"ts": "2", "user": "U2", "text": SECOND},
    ]
    assert add(json.dumps(messages)).json["people"] == ["U2", "Zoë"]


@pytest.mark.parametrize("stamp", ["9:05 PM", "Heute um 21:05 Uhr", "ma 21:05-kor", "昨天21:05"])
def test_discords_stamps_in_other_languages(stamp):
    add(f"Ola — Today at 9:04 PM\nhi\nZoë — {stamp}\n{WON}")
    assert totals() == {"Zoë": 1}


@pytest.mark.parametrize(
    "line",
    [
        "Morning all — up since 6:30",
        "Zoë — 24/12/2026",
        "Zoë\n — \n9:05 PM",
        "Role icon, Mod — 9:05",
    ],
    ids=range(4),
)
def test_a_line_that_may_be_discords_header_credits_nobody(line):
    assert ignored(add(f"Ola — Today at 9:04 PM\nhi\n{line}\n{WON}")) == [(None, "no_sender")]


def test_prose_with_a_time_in_it_is_no_header_and_no_label():
    above, before = "Morning all — up since 6:30\n", "Played at 9:30 today "
    assert add(above + WON).error == (2, "usage")
    assert add(above + WON, "--name", "Zoë").json["people"] == ["Zoë"]
    assert ignored(add(before + WON)) == [(None, "no_sender")]
    for prose in (above, before):
        assert add(whatsapp(("Ola", prose + SECOND))).json["people"] == ["Ola"]


@pytest.mark.parametrize("start", ["[Forwarded from Zoë]\n", "Ola: [Forwarded] "])
def test_a_forward_is_nobodys_in_typed_text_too(start):
    assert ignored(add(start + WON, "--name", "Ola")) == [("Ola", "forwarded")]


@pytest.mark.parametrize("period", ["in the afternoon", "de l’après-midi"])
def test_the_words_for_the_time_of_day_do_not_change_the_kind(period):
    add(f"25/12/2026, 2:05 {period} - Ola: {SECOND}\n25/12/2026, 9:05 at night - Zoë: {WON}")
    assert totals() == BOTH


def test_every_chat_in_a_folder_of_several_is_read():
    shutil.copytree(CHATS / "slack", "chats/work")
    Path("chats/WhatsApp Chat with Sam.txt").write_text(whatsapp(("Sam", LAST)), "utf-8")
    Path("chats/copied.txt").write_text(f"Noor: {WON}", "utf-8")
    assert netzero("friends add chats --json").json["people"] == ["Noor", "Ola", "Sam", "Zoë"]


def test_slacks_files_can_be_named_one_by_one():
    files = [CHATS / "slack/cards/2026-12-25.json", CHATS / "slack/users.json"]
    assert netzero("friends add --json", *files).json == REPORT


def test_a_signed_telegram_post_is_not_taken_for_discord():
    add(json.dumps({"messages": [{"type": "message", "from": "Zoë", "author": "Z", "text": WON}]}))
    assert totals() == {"Zoë": 1}


@pytest.mark.parametrize("lines_of_talk", [0, 11, 12, 13, 9000])
def test_talk_between_results_changes_nothing(lines_of_talk):
    talk = [("Sam", "see you there")] * lines_of_talk
    long_story = "and then\n" * min(lines_of_talk, 30)
    pasted = f"[25/12, 08:15] Eve: hi\n{long_story}{LAST}"
    chat = whatsapp(
        *talk, ("Zoë", long_story + WON), *talk, ("Sam", pasted), *talk, ("Ola", SECOND)
    )
    assert (ignored(add(chat)), totals()) == ([(None, "no_sender")], BOTH)


@pytest.mark.parametrize(
    "text",
    ["Net Zero 2026-12-25 was hard, and Zoë won with +1", SECOND.replace(" - 2nd place", "")],
)
def test_a_title_and_a_score_that_leave_doubt_are_listed(text):
    assert (ignored(add(whatsapp(("Ola", text)))), totals()) == ([("Ola", "unclear")], {})


def test_a_result_with_no_opponents_is_checked_against_its_own_day():
    bare = WON.replace("vs Mandy, Madelyn, Caleb\n", "")
    assert ignored(add(whatsapp(("Ola", bare.replace("+1", "+29"))))) == [("Ola", "impossible")]


@pytest.mark.parametrize("title", ["<tel:20261225|2026-12-25>", "<https://x.example/1|2026-12-25>"])
def test_slacks_links_are_read_as_their_words(title):
    add(json.dumps([{"ts": "1", "user": "U1", "text": WON.replace("2026-12-25", title)}]))
    assert totals() == {"U1": 1}


@pytest.mark.parametrize(
    "start",
    [
        "**Zoë:** ",
        "**Zoë**: ",
        "*Zoë*:\n",
        "- Zoë: ",
        "1. Zoë: ",
        "hi\n> Zoë:\n",
        "> Zoë:\nat last\n",
        "[8:15 AM] **Zoë:** ",
        "[8:15 AM] **Zoë**: ",
        "Zoë [CARD],  — 8:15 AM\n",
        "Zoë [CARD], Role icon, Mod — 8:15 AM\n",
        "ZoëRole icon, Mod — 8:15 AM\n",
    ],
)
def test_no_markup_or_tag_becomes_part_of_a_name(start):
    assert add(start + WON).json["people"] == ["Zoë"]


@pytest.mark.parametrize(
    "line",
    [
        "Ola: 2026-12-25 -3 2nd",
        "Ola:2026/12/25, \u22123, 2ND place.",
        "Ola:\n2026-12-25 -3 2nd",
        "  Ola:  2026-12-25  -3  2nd  ",
    ],
)
def test_a_result_can_be_typed_from_a_screenshot(line):
    assert add(f"Zoë: 2026-12-25 +1 1st\n{line}\n").json == REPORT


def test_a_typed_result_is_checked_like_any_other():
    lines = ["2026-12-25 +29 1st", "2027-1-5 +1 1st", "2026-12-25 +1", "25/12/2026 +1 1st"]
    report = add("".join(f"Mum: {line}\n" for line in lines) + "2026-12-25 +1 1st")
    reasons = ["impossible", "future", "unclear", "unclear", "no_sender"]
    assert [reason for _, reason in ignored(report)] == reasons
    assert add("2026-12-25 +1 1st", "--name", "Mum").json["people"] == ["Mum"]


@pytest.mark.parametrize("options", [(), ("--name", "Ola")])
def test_one_name_is_never_given_to_different_results_of_one_day(options, home):
    refusal = add(f"Zoë\n{WON}\nOla\n{SECOND}", *options)
    assert refusal.error == (2, "usage")
    assert "different results for 2026-12-25" in refusal.err
    assert "--name" not in refusal.err
    assert not home.exists()


def test_a_header_after_a_bare_lf_was_pasted_where_messages_end_in_crlf():
    pasted = whatsapp(("Sam", "from my family"), ("Eve", LAST)).rstrip()
    chat = "".join(f"{each.rstrip()}\r\n" for each in (pasted, whatsapp(("Ola", SECOND))))
    assert (ignored(add(chat)), totals()) == ([(None, "no_sender")], {"Ola": -3})


@pytest.mark.parametrize("end", ["\r\n", whatsapp(("Zoë", WON)).replace("\n", "\r\n")])
def test_line_ends_that_are_merely_mixed_make_no_difference(end):
    assert ignored(add(whatsapp(("Zoë", WON), ("Ola", SECOND)) + end)) == []
    assert totals() == BOTH


@pytest.mark.parametrize("mark", [" <This message was edited>", " <Se editó este mensaje.>"])
def test_an_edit_replaces_what_an_earlier_export_had(mark):
    add(whatsapp(("Ola", LAST)))
    assert add(whatsapp(("Ola", SECOND + mark))).json["added"] == 1
    assert (ignored(add(whatsapp(("Ola", LAST)))), totals()) == (
        [("Ola", "second_result")],
        {"Ola": -3},
    )


def test_an_edited_second_result_does_not_replace_the_first():
    chat = whatsapp(("Ola", LAST), ("Ola", f"{SECOND} <This message was edited>"))
    for _ in range(2):
        assert (ignored(add(chat)), totals()) == ([("Ola", "second_result")], {"Ola": 8})


def test_messengers_second_message_is_an_edit_of_the_first():
    messages = [{"senderName": "Ola", "text": text} for text in (f"{SECOND} (edited)", LAST)]
    assert (ignored(add(json.dumps({"messages": messages}))), totals()) == ([], {"Ola": -3})


def test_a_reaction_in_another_language_credits_nobody():
    report = add(f"Dec 25, 2026  8:15:01 AM\nOla\nA adoré « {WON} »\n")
    assert ignored(report) == [(None, "no_sender")]


def test_one_slack_channel_finds_the_users_above_it():
    assert netzero("friends add --json", CHATS / "slack/cards").json == REPORT


@pytest.mark.parametrize("name", ["DOC-1.json", "result.json", "page.html"])
def test_an_attachment_in_a_folder_never_stops_the_import(name):
    Path("export").mkdir()
    shutil.copy(CHATS / "whatsapp-android.txt", "export/WhatsApp Chat with Cards.txt")
    Path("export/list.txt").write_text("bread\nmilk")
    Path("export", name).write_text("<html>" if name == "page.html" else '{"a": 1, // b\n}')
    report = netzero("friends add export --json")
    assert [Path(each["path"]).name for each in report.json["skipped"]] == [name]
    assert name in report.err
    assert totals() == BOTH


@pytest.mark.parametrize("name", ["Zoë via @gamebot", 'Zoë <span class="details">via @b</span>'])
def test_a_bot_is_no_part_of_a_name_in_telegrams_html(name):
    sender, text = f'<div class="from_name">\n{name}\n</div>', WON.replace("\n", "<br>")
    add(f'<div class="message default">{sender}<div class="text">{text}</div></div>')
    assert totals() == {"Zoë": 1}


@pytest.mark.parametrize(
    "reaction",
    [
        "對「{}」按讚",
        "「{}」に「いいね」しました",
        "赞了“{}”",
        "„{}“ gefällt mir",
        "‘{}’에 좋아요 표시함",
        "'{}'을(를) 좋아함",
        'Le gustó "look: {}"',
        "Gillade ”{}”",
        "Synes godt om »{}«",
    ],
)
def test_a_reaction_has_its_words_on_either_side_of_any_quotation_marks(reaction):
    report = add(f"Dec 25, 2026  8:15:01 AM\nOla\n{reaction.format(WON)}\n")
    assert (ignored(report), totals()) == ([(None, "no_sender")], {})


@pytest.mark.parametrize("text", ["I’m in! {} that’s it", "“Easy” {}", "{} “easy”"])
def test_other_quotation_marks_make_no_reaction(text):
    add(f"Dec 25, 2026  8:15:01 AM\nOla\n{text.format(WON)}\n")
    assert totals() == {"Ola": 1}


@pytest.mark.parametrize("before", ["/Attachments/IMG_1.heic\n", "My day\n/Attachments/1.png\n"])
def test_an_edited_imessage_may_follow_a_subject_or_an_attachment(before):
    time = "Dec 25, 2026  8:15:01 AM"
    report = add(f"{time}\nOla\n{before}{time} {LAST}\nEdited 20 seconds later: {SECOND}\n")
    assert (ignored(report), totals()) == ([], {"Ola": -3})


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_discords_messages_go_by_their_times(step):
    posts = [("2026-12-25T09:00:00.1234567+02:00", WON), ("2026-12-25T08:00:00+00:00", LAST)]
    messages = [{"timestamp": t, "content": text, "author": {"name": "Zoë"}} for t, text in posts]
    report = add(json.dumps({"messages": messages[::step]}))
    assert (ignored(report), totals()) == ([("Zoë", "second_result")], {"Zoë": 1})


@pytest.mark.parametrize("source", ["export", "export.zip"])
def test_telegrams_both_is_one_chat_and_a_copy_beside_it_is_another(source):
    shutil.copytree(CHATS / "telegram-html", "export")
    shutil.copy(CHATS / "telegram.json", "export/result.json")
    Path("export/result (1).json").write_text(telegram(("Sam", "user99", LAST)))
    shutil.make_archive("export", "zip", "export")
    report = add("", source).json
    assert (report["added"], report["known"]) == (3, 0)
    people = netzero("friends list --json").json["people"]
    assert [person["name"] for person in people] == ["Ola", "Sam", "Zoë"]


@pytest.mark.parametrize("name", ["None", "unnamed"])
def test_signals_sender_with_no_name_is_nobody_but_an_account_may_be_called_so(name):
    report = add(f"[2026-12-25 21:05:09] {name}: {WON}")
    assert (ignored(report), totals()) == ([(None, "no_sender")], {})
    assert add(telegram((name, "user1", WON))).json["people"] == [name]


def with_a_reply(reply, rest, *, comes_again=True):
    """Return iMessages: Ola's photo, Sam's reply to it, and the rest of Ola's message."""
    time = "Dec 25, 2026  8:20:40 AM"
    parent = "Dec 25, 2026  8:15:01 AM\nOla\n/Attachments/IMG_1.heic\n"
    indented = f"    {time}\n    Sam\n    {reply}\n\n"
    again = f"{time}\nSam\n{reply}\nThis message responded to an earlier message.\n"
    return f"{parent}{indented}{rest}\n\n{again if comes_again else ''}"


@pytest.mark.parametrize("reply", [LAST, f"Nice!\n\n{LAST}"], ids=range(2))
def test_an_imessages_text_after_a_reply_to_its_photo_is_listed_under_its_sender(reply):
    assert (ignored(add(with_a_reply(reply, "look"))), totals()) == ([], {"Sam": 8})
    [listed] = add(with_a_reply(reply, WON)).json["ignored"]
    assert (listed["reason"], totals()) == ("no_sender", {"Sam": 8})
    assert listed["text"] == "Ola: Net Zero 2026-12-25 ... Won with +1"


def test_it_is_listed_even_if_the_export_ends_before_the_replys_own_place():
    report = add(with_a_reply("Nice!", WON, comes_again=False))
    assert (ignored(report), totals()) == ([(None, "no_sender")], {})
