"""Each check of a league's file, and of the sources that are added to it."""

import os
import re
import shutil
import threading
import zipfile
from pathlib import Path

import pytest

from netzero_cli.errors import BadFile, UsageError
from netzero_cli.friends import sources
from netzero_cli.friends.saves.leagues import LeagueFile, league_names
from tests.friends.chats import CHATS, WON, add, totals, whatsapp
from tests.harness import netzero, posix_only

pytestmark = pytest.mark.usefixtures("clock")
RESULT = '"2026-12-25 +1 1st"'


def read(*lines):
    Path("home/friends").mkdir(parents=True, exist_ok=True)
    Path("home/friends/league.toml").write_text("\n".join(lines))
    return LeagueFile("home").read()


def entry(name, *more):
    return "{" + ", ".join([f'name = "{name}"', f"results = [{RESULT}]", *more]) + "}"


def format_1(*people, count=None):
    return "format = 1", f"people_count = {count or len(people)}", f"people = [{', '.join(people)}]"


def format_2(*senders, count=None):
    listed = f"senders = [{', '.join(senders)}]"
    return "format = 2", f"sender_count = {count or len(senders)}", listed


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (format_1(entry("Ola"), count=2), "`people_count` does not agree with the 1 people"),
        (format_1(entry("Ola"), entry("OLA")), "two people have the same name"),
        (format_2(entry("Ola"), count=2), "`sender_count` does not agree with the 1 senders"),
        (format_2(entry("Ola"), entry("OLA")), "two senders have the same name"),
        (format_2(entry("Ola").replace(RESULT, f"{RESULT}, {RESULT}")), "two results for one day"),
        ((*format_2(entry("Ola")), 'renames = [["Ola"]]'), "old name and a new one"),
        ((*format_2(entry("Ola")), 'renames = [["you", "Ola"]]'), "old name and a new one"),
    ],
    ids=range(7),
)
def test_a_league_that_contradicts_itself_is_refused(lines, reason):
    with pytest.raises(BadFile, match=re.escape(reason)):
        read(*lines)


@pytest.mark.parametrize("name", ["Me", "YOU"])
def test_a_rename_to_me_or_you_that_was_written_by_hand_means_you(name):
    league = read(*format_2(entry("Ola")), f'renames = [["Ola", "{name}"]]')
    assert (league.friends, league.you.name, len(league.you.results)) == ([], "You", 1)


def test_you_are_not_removed_with_a_sender_that_was():
    league = read(*format_2(entry("Ola", "removed = true")), 'renames = [["Ola", "You"]]')
    assert not league.you.removed


@pytest.mark.parametrize(
    ("person", "is_namesake"),
    [
        (entry("Sam (2)", 'accounts = ["app:1"]'), True),
        (entry("Sam", 'accounts = ["app:1"]'), False),
        (entry("Sam (2)"), False),
        (entry("Sam (2)", 'accounts = ["app:1"]', 'chat_names = ["Sam (2)"]'), False),
    ],
)
def test_in_format_1_a_namesake_has_a_number_an_account_and_no_chat_name(person, is_namesake):
    assert read(*format_1(person)).senders[0].namesake is is_namesake


def test_in_format_1_a_person_keeps_a_name_that_is_anothers_chat_name():
    people = entry("Ola", 'chat_names = ["Noor"]'), entry("Olga", 'chat_names = ["Ola"]')
    senders = {
        each.name: [s.name for s in each.senders] for each in read(*format_1(*people)).friends
    }
    assert senders == {"Ola": ["Noor"], "Olga": ["Ola"]}


def test_the_order_of_removals_is_saved_only_once_a_day_has_two(home):
    add(whatsapp(("Ola", WON)))
    netzero("friends remove Ola --date today")
    assert "removal_order" not in (home / "friends" / "league.toml").read_text()


@posix_only
def test_only_files_that_a_name_could_make_are_leagues():
    longest = "x" * 228
    Path("home/friends").mkdir(parents=True)
    for name in (longest, f"{longest}x", "Work", "a b"):
        Path(f"home/friends/league-{name}.toml").touch()
    assert league_names("home") == [LeagueFile("home", longest).name]
    with pytest.raises(UsageError, match="too long"):
        LeagueFile("home", f"{longest}x")


def test_the_record_of_an_add_that_was_never_saved_is_passed_over(home):
    add(whatsapp(("Ola", WON)))
    add(whatsapp(("Sam", WON)), "--home", "other")
    shutil.copy("other/friends/league.toml.undo", home / "friends" / "league.toml.undo.new")
    assert netzero("friends add --undo --json").json["people"] == ["Ola"]


@pytest.mark.parametrize(("spare", "code"), [(0, 0), (-1, 1)])
@pytest.mark.parametrize("limit", ["_MAX_ZIP_BYTES", "MAX_TEXT_BYTES"])
def test_a_zip_may_hold_as_much_as_the_limit(monkeypatch, limit, spare, code):
    chat = whatsapp(("Ola", WON)).encode()
    with zipfile.ZipFile("chat.zip", "w") as archive:
        archive.writestr("_chat.txt", chat)
    monkeypatch.setattr(sources, limit, len(chat) + spare)
    assert netzero("friends add chat.zip").code == code


@posix_only
def test_a_named_pipe_is_read_once():
    os.mkfifo("pipe")
    chat = whatsapp(("Ola", WON)).encode()
    threading.Thread(target=Path("pipe").write_bytes, args=[chat], daemon=True).start()
    assert netzero("friends add pipe --json").json["people"] == ["Ola"]


@pytest.mark.parametrize("names", [("a/messages.html", "b/messages2.html"), ("a.html", "b.html")])
def test_a_page_of_another_export_does_not_go_on_with_the_last_sender(names):
    start = '<div class="message default"><div class="from_name">Ola</div></div>'
    joined = f'<div class="message default joined"><div class="text">{WON}</div></div>'
    for name, page in zip(names, (start, joined), strict=True):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(page, "utf-8")
    assert (netzero("friends add", *names).code, totals()) == (0, {})


def test_only_json_has_the_lower_limit(monkeypatch):
    monkeypatch.setattr("netzero_cli.friends.reading._MAX_JSON_BYTES", 1)
    assert netzero("friends add", CHATS / "whatsapp-ios.txt").code == 0
