"""An added chat can be taken back."""

import io
import itertools
import shutil
from contextlib import redirect_stderr, redirect_stdout
from random import Random

import pytest

from netzero_cli.app.main import run
from netzero_cli.friends.saves.last_add import LastAddFile
from tests.friends.chats import LAST, SECOND, WON, add, standing_on, standings, totals, whatsapp
from tests.harness import forked, killed_at_call, netzero, posix_only, snapshot
from tests.reference import DATA

pytestmark = pytest.mark.usefixtures("clock")
UNDO = "friends add --undo"
DAYS = [f"2026-12-{day:02}" for day in range(1, 9)]


def league():
    return netzero("friends list --json").json, standings()


def family(mum, gran):
    posts = (((mum, standing_on(day)), (gran, standing_on(day, "draw"))) for day in DAYS)
    return whatsapp(*itertools.chain(*posts))


def test_an_export_from_another_phone_is_not_joined_and_can_be_taken_back():
    add(family("Mum", "Gran"))
    before = league()
    mums = netzero("friends add", input=family("Janet Reed", "Mum"))
    assert "may be from another phone" in mums.prose
    assert next(line for line in mums.out.splitlines() if "netzero" in line).endswith(UNDO)
    assert "friends rename" not in mums.out
    planned = netzero(f"{UNDO} --dry-run --json").json
    assert planned == {"schema": 1, "results": 8, "people": ["Janet Reed"], "gone": ["Janet Reed"]}
    assert "It brought 8 results, from Janet Reed." in netzero(UNDO).prose
    assert league() == before
    assert netzero(f"{UNDO} --json").error == (3, "cannot_undo")


def test_the_undo_stays_first_above_a_line_to_type_in_and_a_file_to_add(tmp_path):
    add(family("Mum", "Gran"))
    mums = family("Janet Reed", "Mum") + whatsapp(("Mum", f"Gran:\n{WON}"))
    (tmp_path / "chats").mkdir()
    (tmp_path / "chats" / "_chat.txt").write_text(mums, "utf-8")
    (tmp_path / "chats" / "other.txt").write_text(whatsapp(("Sam", LAST)), "utf-8")
    both = io.StringIO()
    with redirect_stdout(both), redirect_stderr(both):
        run(["friends", "add", "chats"])
    lines = [line.strip() for line in both.getvalue().splitlines() if "netzero friends add" in line]
    assert (lines[:2], len(lines)) == ([f"netzero {UNDO}", "netzero friends add"], 3)


def test_an_add_that_changed_nothing_is_passed_over(home):
    assert netzero(f"{UNDO} --json").error == (3, "cannot_undo")
    assert not home.exists()
    for _ in range(2):
        add(whatsapp(("Ola", WON)))
    add(whatsapp(("Sam", WON)), "--dry-run")
    add(whatsapp(("Sam", WON)), "--league", "work")
    assert netzero(f"{UNDO} --json").json["people"] == ["Ola"]
    assert (totals(), len(standings("--league work"))) == ({}, 1)
    assert netzero(f"{UNDO} chat.txt --json").error == (2, "usage")


@pytest.mark.parametrize("seed", range(25))
def test_later_decisions_must_be_undone_first_with_the_lines_given(home, seed):
    add(whatsapp(("Ola", WON), ("Tom", LAST), ("Spam", LAST)))
    netzero("friends rename Tom Dad")
    netzero("friends remove Spam")
    before, random = league(), Random(seed)
    add(whatsapp(("Ola", SECOND), ("Sam", SECOND), ("Noor", WON)))
    netzero("friends rename Noor Mum")
    for _ in range(4):
        one, other = random.sample(["Ola", "Sam", "Dad", "Mum", "You"], 2)
        steps = [f"rename {one} {other}", f"remove {one}", f"remove {one} --date today"]
        netzero(f"friends {random.choice(steps)}")
    saved, refusal = snapshot(home), netzero(UNDO)
    assert (refusal.code, snapshot(home)) == (3, saved)
    for line in refusal.err.splitlines()[2:]:
        assert netzero(line.removeprefix("  netzero")).code == 0
    assert netzero(UNDO).code == 0
    assert league() == before


def test_a_later_import_or_undo_is_never_lost():
    add(whatsapp(("Tom", WON)))
    netzero("friends rename Tom Dad")
    add(whatsapp(("Ola", WON)))
    netzero("friends rename Dad --undo")
    assert "make it again first" in netzero(UNDO).err
    netzero("friends rename Tom Dad")
    add(whatsapp(("Sam", WON)), "--home", "other")
    netzero("import other")
    assert "Results were imported" in netzero(UNDO).err
    assert totals().keys() == {"Dad", "Ola", "Sam"}


def test_an_undo_keeps_the_note_of_what_was_imported():
    add(whatsapp(("Tom", WON)))
    add(whatsapp(("Tom", WON)), "--home", "other")
    netzero("friends rename Tom Dad --home other")
    add(whatsapp(("Ola", WON)))
    netzero("import other")
    netzero("friends rename Dad --undo")
    assert netzero(UNDO).code == 0
    netzero("import other")
    assert totals().keys() == {"Tom"}


def test_an_undo_deletes_its_record_but_not_that_of_a_racing_add(home, monkeypatch):
    add(whatsapp(("Ola", WON)))
    forget = LastAddFile.forget
    with monkeypatch.context() as patch:
        patch.setattr(
            LastAddFile, "forget", lambda file: (add(whatsapp(("Sam", WON))), forget(file))
        )
        netzero(UNDO)
    assert netzero(f"{UNDO} --json").json["people"] == ["Sam"]
    assert [path.name for path in snapshot(home)] == ["league.toml"]


@posix_only
@pytest.mark.slow
def test_after_a_crash_it_undoes_the_last_add_that_was_saved(home, tmp_path):
    (tmp_path / "chat.txt").write_text(whatsapp(("Sam", WON)), "utf-8")
    saved = set()
    for call in itertools.count():
        shutil.rmtree(home, ignore_errors=True)
        add(whatsapp(("Ola", WON)))
        finished = forked(killed_at_call(call), "friends add chat.txt")
        saved.add(latest := "Sam" if "Sam" in totals() else "Ola")
        assert netzero(f"{UNDO} --json").json["people"] == [latest]
        if finished:
            break
    assert saved == {"Ola", "Sam"}


def test_the_files_of_1_4_0_open(home):
    shutil.copytree(DATA / "format-1-undo", home)
    assert totals() == {"Ola": -3, "Sam": 1}
    add(whatsapp(("Ola", f"{WON} <This message was edited>")))
    assert netzero(f"{UNDO} --json").json["people"] == ["Ola", "Sam"]
    assert totals() == {"Ola": 1}
