"""An add says which zips it left in a folder, and which chats it took together."""

import json
import shutil
from pathlib import Path

import pytest

from tests.friends.chats import CHATS, SECOND, WON, add, totals, whatsapp, write
from tests.harness import netzero, posix_only

pytestmark = pytest.mark.usefixtures("clock")
OLAS = whatsapp(("Ola", WON))
BOS = whatsapp(("Bo", SECOND))
OFFICE = "WhatsApp Chat with Office.txt"
TWO_ZIPS = "Passed over 2 zips in chats: a zip is read only if named."


@pytest.fixture
def zips():
    """Put two zips in the folder, beside four things that only look like one."""
    names = ["new.zip", "OLD.ZIP", "._new.zip", "inner/far.zip", "folder.zip/a", "new.zip.part"]
    write(dict.fromkeys(names, "never opened"))


@pytest.mark.parametrize("options", ["", "--json", "--dry-run"])
def test_zips_in_a_folder_are_counted(zips, options):
    write({"_chat.txt": OLAS})
    added = netzero(f"friends add chats chats {options}")
    assert (added.code, added.err) == (0, f"{TWO_ZIPS}\n")


def test_they_are_counted_in_an_error_too(zips):
    assert netzero("friends add chats").err.splitlines() == [
        "Error: Cannot read chats: it holds no file of a kind that netzero reads.",
        "For the chats that it reads, and how to get them, see: netzero friends add --help",
        TWO_ZIPS,
    ]
    write({"typed.txt": "Ola: 2026-12-25 +1 1st"})
    refusal = add("", "chats", "--name", "Bo")
    assert refusal.error == (2, "usage")
    assert TWO_ZIPS in json.loads(refusal.err)["error"]["message"]


def test_a_zip_that_is_named_too_is_not_passed_over():
    write({"_chat.txt": BOS})
    shutil.move(shutil.make_archive("new", "zip", "chats"), "chats")
    write({"_chat.txt": OLAS})
    assert add("", "chats").err.startswith("Passed over 1 zip in chats:")
    assert (add("", "./chats", "chats/new.zip").err, totals()) == ("", {"Ola": 1, "Bo": -3})


def test_a_dash_is_no_folder_of_zips():
    Path("-").mkdir()
    Path("-/new.zip").touch()
    assert add(OLAS, "-").err == ""


def test_two_chats_are_listed_and_can_be_taken_back():
    write({"_chat.txt": OLAS, OFFICE: BOS})
    listing = ["  The results in chats are from 2 chats:", f"    {OFFICE}", "    _chat.txt"]
    assert netzero("friends add chats --dry-run").out.splitlines()[4:8] == [*listing, ""]
    assert netzero("friends add chats").out.splitlines()[:13] == [
        "Net Zero · friends",
        "",
        "  Added 2 results. New in the league: Bo and Ola.",
        "",
        *listing,
        "  If one is another group's, take the add back:",
        "    netzero friends add --undo",
        "",
        "  Ola  Fri 25 Dec 2026  +1  1st",
        "  Bo   Fri 25 Dec 2026  -3  2nd",
        "",
    ]
    netzero("friends add --undo")
    assert totals() == {}


def listed(source="chats"):
    return add("", source, "--dry-run").err.splitlines()[1:]


@pytest.fixture(params=["folder", "zip"])
def packed(request):
    is_zip = request.param == "zip"
    return lambda: shutil.make_archive("all", "zip", "chats")[-7:] if is_zip else "chats"


def test_two_chats_side_by_side_are_two(packed):
    write({"_chat.txt": OLAS, OFFICE: BOS})
    assert listed(packed()) == [OFFICE, "_chat.txt"]


@pytest.mark.parametrize(
    ("sample", "folder", "name"),
    [
        ("slack", "chats", None),
        ("slack", "chats/work", "the Slack export in work"),
        ("telegram-html", "chats", None),
        ("telegram-html", "chats/messages2", "messages2/messages*.html"),
    ],
)
def test_a_slack_export_and_a_chats_pages_are_one_chat(packed, sample, folder, name):
    shutil.copytree(CHATS / sample, folder)
    if sample == "slack":
        shutil.copytree(f"{folder}/cards", f"{folder}/general")
    if name:
        write({"a/_chat.txt": OLAS})
    assert listed(packed()) == (["a/_chat.txt", name] if name else [])


def test_a_slack_export_at_the_top_is_named_without_a_folder():
    shutil.copytree(CHATS / "slack", "chats")
    write({OFFICE: BOS})
    assert listed() == [OFFICE, "the Slack export"]


@pytest.mark.parametrize(
    "text", [whatsapp(("Bo", "hello")), whatsapp(("Bo", "Net Zero: about +3, 2nd")), SECOND]
)
def test_a_file_that_gives_no_result_is_not_listed(text):
    write({"_chat.txt": OLAS, OFFICE: text})
    assert add("", "chats").err == ""


def test_chats_that_are_named_one_by_one_are_not_listed():
    write({"a/_chat.txt": OLAS, "b/_chat.txt": BOS, "c.txt": OLAS, "d.txt": BOS})
    assert add("", "chats/a", "chats/b", "chats/c.txt", "chats/d.txt").err == ""


def test_a_long_list_is_cut_short():
    write({f"{number}.txt": OLAS for number in range(10, 30)})
    assert listed() == [*(f"{number}.txt" for number in range(10, 18)), "12 more"]


@posix_only
def test_a_name_is_never_a_control_code():
    write({"_chat.txt": OLAS, "WhatsApp \x1b[2J.txt": BOS})
    Path("chats").rename("\x1b[1m")
    assert "\x1b" not in netzero("friends add", "\x1b[1m").out
