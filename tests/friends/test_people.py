"""Who is who in a league. Every decision can be taken back, and none loses a result."""

import shlex
import shutil
import tomllib
from datetime import date
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netzero_cli.errors import NetzeroError
from netzero_cli.friends.rules import decisions
from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.people import Sender
from netzero_cli.friends.rules.results import Finish
from netzero_cli.friends.saves.senders import parse_sender
from netzero_cli.store.documents import Fields
from tests.friends.chats import (
    LAST,
    SECOND,
    WON,
    add,
    ignored,
    standing_on,
    standings,
    telegram,
    totals,
    whatsapp,
)
from tests.harness import netzero, play, snapshot
from tests.reference import DATA

pytestmark = pytest.mark.usefixtures("clock")
EARLIER = [standing_on(f"2026-12-{day}") for day in (24, 23, 22)]


def played(options=""):
    return {row["name"]: row["played"] for row in standings(options)}


def slack(user, text, name=None):
    profile = f', "user_profile": {{"real_name": "{name}"}}' if name else ""
    return f'[{{"ts": "1", "user": "{user}", "text": "{" ".join(text.split())}"{profile}}}]'


@pytest.mark.parametrize("undo", ["Tom --undo", "dad --undo", "Tom Dad --undo"])
def test_undoing_a_join_gives_back_all_that_was_posted_before_and_since(undo):
    add(whatsapp(("Tom", LAST), ("Tom", EARLIER[0]), ("Dad", WON), ("Dad", EARLIER[0])))
    joined = netzero("friends rename Tom Dad")
    assert "with 0 more results. Their results differ on 1 day, where those of Dad" in joined.prose
    add(whatsapp(("Tom", EARLIER[1])))
    assert (played(), totals()) == ({"Dad": 3}, {"Dad": 1})
    assert netzero(f"friends rename {undo} --json").json["results"] == 3
    assert (played(), totals()) == ({"Tom": 3, "Dad": 2}, {"Dad": 1, "Tom": 8})


def test_in_a_joined_person_the_first_result_counts_and_the_second_is_kept():
    add(whatsapp(("Tom", EARLIER[0]), ("Dad", EARLIER[0])))
    netzero("friends rename Tom Dad")
    assert ignored(add(whatsapp(("Tom", LAST), ("Dad", WON)))) == [("Dad", "second_result")]
    assert totals() == {"Dad": 8}
    netzero("friends rename Tom --undo")
    assert totals() == {"Dad": 1, "Tom": 8}


@pytest.mark.parametrize(
    "line",
    [
        "rename 'Tom N' Dad",
        "rename 'Tom N' Thomas",
        "rename 'Tom N' You",
        "rename 'Tom N' 'TOM n'",
        "rename -- -x Dad",
        "remove 'Tom N'",
        "remove 'Tom N' --date today",
    ],
)
def test_the_undo_that_is_shown_works(line):
    add(whatsapp(("Tom N", LAST), ("-x", SECOND), ("Dad", WON)), "--league", "kin")
    before = standings("--league kin")
    shown = netzero(f"friends --league kin {line}").out.splitlines()
    assert standings("--league kin") != before
    assert netzero("", *shlex.split(shown[-1])[1:]).code == 0
    assert standings("--league kin") == before


NAMES = st.sampled_from(["Ann", "Bo", "Cy", "Di", "You"])


@given(renames=st.lists(st.tuples(NAMES, NAMES), max_size=6), undone=st.lists(NAMES, max_size=4))
def test_any_renames_undone_in_any_order_give_back_the_league(renames, undone):
    senders = list(map(Sender, ["Ann", "Bo", "Cy"]))
    for total, sender in enumerate(senders):
        sender.results[date(2026, 12, 25)] = Finish(total, 1)
    league = League(senders)
    before = {person.name: person.results for person in league.people}
    steps = [(decisions.rename, *each, {}) for each in renames]
    for decide, *arguments in steps + [(decisions.undo_rename, name) for name in undone]:
        try:
            decide(league, *arguments)
        except NetzeroError:
            continue
    while league.renames:
        decisions.undo_rename(league, league.renames[-1].old)
    assert {person.name: person.results for person in league.people} == before


def test_an_undo_is_refused_if_there_is_none_or_the_old_name_is_taken():
    add(whatsapp(("Tom", LAST), ("Dad", WON), ("Noor", SECOND)))
    assert netzero("friends rename Tom --undo --json").error == (3, "unknown_friend")
    assert netzero("friends rename Tom --json").error == (2, "usage")
    netzero("friends rename Tom Dad")
    assert "Tom is now called Dad" in netzero("friends remove Tom").err
    netzero("friends rename Noor Tom")
    assert "Noor has been renamed to Tom since" in netzero("friends rename Dad --undo").err


def test_a_rename_that_followed_an_undone_one_does_not_catch_a_newcomer():
    add(whatsapp(("Ann", LAST)))
    for words in ("Ann Bo", "Bo Cy", "Ann --undo"):
        netzero(f"friends rename {words}")
    assert add(whatsapp(("Bo", WON))).json["new"] == ["Bo"]


def test_a_removed_person_is_not_joined_to_anyone():
    add(whatsapp(("Tom", LAST), ("Dad", WON)))
    netzero("friends remove Tom")
    for words in ("Tom Dad", "Dad Tom"):
        assert "Tom was removed" in netzero(f"friends rename {words}").err


def test_a_join_with_you_counts_the_days_on_which_your_games_differ():
    play("today", "stand", "stand", "stand")
    add(whatsapp(("Ada", WON), ("Ada", EARLIER[0])))
    assert netzero("friends rename Ada You --json").json["conflicts"] == 1


def test_a_removed_result_stays_out_under_another_of_their_names():
    add(whatsapp(("+1 555", WON), ("+1 555", LAST)))
    netzero("friends rename '+1 555' Noor")
    assert "Their next counts: +8, 4th." in netzero("friends remove Noor --date today").prose
    assert (ignored(add(whatsapp(("Noor", WON)))), totals()) == ([("Noor", "removed")], {"Noor": 8})


def test_a_contact_called_sam_2_is_no_namesake():
    chat = whatsapp(("Sam", WON), ("Sam (2)", SECOND))
    add(chat)
    assert (add(chat).json["known"], totals()) == (2, {"Sam": 1, "Sam (2)": -3})


def test_nor_is_that_contact_taken_for_one():
    add(telegram(("Sam", "user1", WON), ("Sam", "user2", SECOND)))
    for known in (0, 1):
        assert add(whatsapp(("Sam (2)", LAST))).json["known"] == known
    assert totals() == {"Sam": 1, "Sam (2)": -3, "Sam (2) (2)": 8}


def test_renaming_a_namesake_gives_the_plain_name_to_the_other():
    add(telegram(("Sam", "user1", EARLIER[0]), ("Sam", "user2", EARLIER[0])))
    netzero("friends rename 'Sam (2)' Sammy")
    assert add(whatsapp(("Sam", WON))).json["people"] == ["Sam"]


def test_a_typed_name_means_the_person_now_called_that():
    add(whatsapp(("Ola", EARLIER[0]), ("Noor", EARLIER[0])))
    netzero("friends rename Ola Olga")
    netzero("friends rename Noor Ola")
    assert add(WON, "--name", "Ola").json["people"] == ["Ola"]
    assert add(f"Ola: {EARLIER[1]}").json["people"] == ["Ola"]
    assert add(whatsapp(("Ola", SECOND))).json["people"] == ["Olga"]


def test_a_real_name_replaces_an_id_but_not_a_name_that_you_chose():
    for user in ("U1", "U2", "U3"):
        add(slack(user, EARLIER[0]))
    netzero("friends rename U3 Mum")
    for user in ("U1", "U2", "U3"):
        add(slack(user, WON, "Sam"))
    assert played() == {"Sam": 2, "Sam (2)": 2, "Mum": 2}
    assert ignored(add(whatsapp(("Sam", EARLIER[1])))) == [(None, "no_sender")]


def test_another_homes_leagues_come_with_their_renames_and_removals(home):
    chat = whatsapp(("Tom", LAST), ("Dad", EARLIER[0]), ("Spam", WON), ("Ada", SECOND))
    add(chat + whatsapp(("Ola", WON), ("Ola", EARLIER[0])), "--home", "old")
    add(whatsapp(("Boss", WON)), "--home", "old", "--league", "work")
    for words in ("rename Tom Dad", "rename Ada You", "remove Spam", "remove Ola --date -1"):
        netzero(f"friends {words} --home old")
    add(whatsapp(("Ola", SECOND), ("Ola", EARLIER[1]), ("Dad", EARLIER[2])))
    netzero("friends rename Dad Father")
    theirs, ours = snapshot("old"), snapshot(home)
    expected = [
        {"name": "work", "added": 1, "conflicts": 0, "decisions": 0},
        {"name": "default", "added": 6, "conflicts": 1, "decisions": 4},
    ]
    assert netzero("import old --dry-run --json").json["leagues"] == expected
    assert snapshot(home) == ours
    assert "Yours stay in place of 1 different result" in netzero("import old").prose
    assert played() == {"Father": 3, "Ola": 2, "You": 1}
    assert totals() == {"Father": 8, "Ola": -3, "You": -3}
    assert played("--league work") == {"Boss": 1}
    merged = snapshot(home)
    netzero("import old")
    netzero("import", home)
    assert (snapshot(home), snapshot("old")) == (merged, theirs)


def test_their_decisions_undo_none_of_ours():
    add(whatsapp(("Tom", LAST), ("Sam", WON)), "--home", "old")
    netzero("friends rename Tom Dad --home old")
    netzero("friends remove Sam --home old")
    add(whatsapp(("Tom", LAST), ("Sam", EARLIER[0])))
    netzero("friends rename Tom Thomas")
    netzero("import old")
    assert played() == {"Thomas": 1, "Sam": 2}


def test_namesakes_are_merged_by_their_accounts():
    add(telegram(("Sam", "user1", WON), ("Sam", "user2", SECOND)), "--home", "old")
    netzero("friends rename 'Sam (2)' Sammy --home old")
    add(telegram(("Sam", "user2", EARLIER[0])))
    netzero("import old")
    assert played() == {"Sammy": 2, "Sam (2)": 1}


def test_a_damaged_league_in_the_other_home_is_named_and_skipped(tmp_path):
    (tmp_path / "old/friends").mkdir(parents=True)
    (tmp_path / "old/friends/league.toml").write_text("format = 2")
    assert len(netzero("import old --json").json["skipped"]) == 1


def test_a_league_of_format_1_opens_whole(home):
    shutil.copytree(DATA / "format-1-league", home)
    before = standings()
    assert played() == {"You": 1, "Dad": 2, "Olga": 1, "Ola": 1, "Sam": 1, "Sam (2)": 1}
    netzero("friends remove Dad --date 2026-12-23 --undo")
    netzero("friends remove Dad --date 2026-12-23")
    netzero("friends rename Sam Samuel")
    netzero("friends rename Sam --undo")
    text = (home / "friends/league.toml").read_text("utf-8")
    assert text.startswith("format = 2\n")
    assert 'birthday = "May"' in text
    assert 'motto = "zero"' in text
    assert standings() == before
    chat = whatsapp(*((name, EARLIER[2]) for name in ("Tom", "Ola", "Noor", "Ada", "Sam", "Spam")))
    report = add(chat)
    assert report.json["people"] == ["Dad", "Ola", "Olga", "You"]
    assert ignored(report) == [(None, "no_sender"), ("Spam", "removed")]
    netzero("friends rename Tom --undo")
    assert add(telegram(("T", "user2", LAST))).json["people"] == ["Tom"]


def test_a_league_of_format_2_opens_whole(home):
    shutil.copytree(DATA / "format-2", home)
    assert totals() == {"Dad": 1, "Sam": 1, "Sam (2)": 8, "You": -3}
    netzero("friends rename Tom --undo")
    netzero("friends remove Spam --undo")
    netzero("friends remove 'Sam (2)' --undo")
    assert totals() == {"Dad": 1, "Sam": 1, "Sam (2)": -3, "You": -3, "Tom": 8, "Spam": 1}


def test_importing_again_overturns_no_undo():
    add(whatsapp(("Tom", LAST), ("Dad", WON), ("Ada", WON), ("Cy", WON)), "--home", "old")
    decisions_made = ["rename Tom Dad", "remove Ada", "remove Cy --date today"]
    for line in decisions_made:
        netzero(f"friends {line} --home old")
    netzero("import old")
    assert played() == {"Dad": 1}
    for line in decisions_made:
        netzero(f"friends {line} --undo")
    assert netzero("import old --json").json["leagues"][0]["decisions"] == 0
    assert played() == {"Dad": 1, "Tom": 1, "Ada": 1, "Cy": 1}


def test_someone_who_is_separated_but_still_removed_is_told_so():
    add(whatsapp(("Tom", LAST), ("Dad", WON)))
    netzero("friends rename Tom Dad")
    netzero("friends remove Dad")
    told = netzero("friends rename Tom --undo").prose
    assert told.endswith("still removed. To undo the removal: netzero friends remove Tom --undo")


def test_your_old_name_is_not_shared_once_a_friend_has_it():
    add(whatsapp(("Ada", WON)))
    netzero("friends rename Ada You")
    assert "1 You 4" in netzero("friends").prose
    add(whatsapp(("Bo", LAST)))
    netzero("friends rename Bo Ada")
    assert netzero("friends share").out.splitlines()[2:] == [
        "1st Me 4 pts (1 game, 1 win)",
        "2nd Ada 1 pt (1 game, 0 wins)",
    ]


def test_name_never_takes_the_results_of_several_named_people():
    refusal = add(f"Mum: {WON}\nDad: {EARLIER[0]}", "--name", "Ola")
    assert refusal.error == (2, "usage")
    assert "under the name Mum, but --name says Ola" in refusal.err


def test_every_typed_line_is_counted_or_listed():
    lines = ["Mum: 2026-12-25 +1 1st", "Cy: yesterday +8 4th", "Ed 2026-12-25 +8 4th"]
    report = add("\n".join([*lines, "Io: 2026-19-12 +8 3rd"]))
    assert report.json["people"] == ["Mum"]
    assert ignored(report) == [("Cy", "relative_date"), (None, "no_sender"), ("Io", "unclear")]


def test_a_named_file_with_no_result_is_told_of(tmp_path):
    (tmp_path / "chat.txt").write_text(whatsapp(("Ada", WON)), "utf-8")
    (tmp_path / "notes.txt").write_text("milk, eggs")
    report = add("", "chat.txt", "notes.txt").json
    assert report["skipped"] == [{"path": "notes.txt", "reason": "no Net Zero result was found"}]


@pytest.mark.parametrize("seed", range(10))
def test_a_chat_with_an_edited_message_changes_nothing_the_second_time(seed):
    random, added = Random(seed), []
    chats = [
        whatsapp(("Ola", text + mark))
        for text in (WON, SECOND, LAST)
        for mark in ("", " <This message was edited>")
    ]
    for chat in random.choices(chats, k=12):
        before = totals()
        add(chat)
        assert chat not in added or totals() == before
        added.append(chat)


def test_an_import_remembers_which_results_were_edited_away():
    first, second = (whatsapp(("Ola", f"{each} <This message was edited>")) for each in (WON, LAST))
    for chat in (first, second):
        add(chat, "--home", "other")
    netzero("import other")
    add(first)
    assert totals() == {"Ola": 8}


def test_undoing_a_rename_says_who_keeps_a_typed_result():
    add(whatsapp(("Ola", standing_on("2026-12-24")), ("Sam", LAST)))
    netzero("friends rename Ola Mum")
    add("Mum: 2026-12-25 +1 1st")
    assert "typed for Mum stays with Ola." in netzero("friends rename Mum --undo").prose
    assert totals() == {"Ola": 1, "Sam": 8}
    netzero("friends rename Ola Sam")
    assert "typed" not in netzero("friends rename Ola --undo").out


@pytest.mark.parametrize("typed", ["+1 (555) 010-0199", "15550100199", "+1 555 010 0199"])
def test_a_phone_number_is_found_by_its_digits(typed):
    add(whatsapp(("+1 (555) 010\u20110199", LAST), ("+1 (555) 010\u20110198", WON)))
    for before, after in (("remove", ""), ("remove", "--undo"), ("rename", "Noor")):
        assert netzero(f"friends {before} '{typed}' {after}").code == 0
    assert totals()["Noor"] == 8
    assert netzero(f"friends rename '{typed}' --undo").code == 0
    assert add(f"{typed}: 2026-12-25 +8 4th").json["known"] == 1


def test_a_name_that_looks_like_a_number_is_found_before_another_with_its_digits():
    add(whatsapp(("００７", WON), ("00-7", LAST)))
    netzero("friends remove 007")
    assert totals() == {"00-7": 8}


def test_only_a_whole_person_with_no_results_is_to_be_added_again(home):
    shutil.copytree(DATA / "format-1-league", home)
    assert netzero("friends remove Spam --undo").out == (
        "Brought back 0 results of Spam. Add the chat again to bring in what they posted.\n"
    )
    assert netzero("friends remove Spam --undo --date today").out == (
        "No result of Spam is removed for 2026-12-25.\n"
    )
    assert netzero("friends remove Sam --undo").out == "No result of Sam is removed.\n"


def test_a_rename_says_what_you_are_called_in_shared_standings():
    add(whatsapp(("Sam", WON), ("Sammy", WON), ("Ola", LAST)))
    netzero("friends rename Sam You")
    for line, name in (("Sammy You", "Sammy"), ("Sammy --undo", "Sam")):
        assert f"now shows you as {name}." in netzero(f"friends rename {line}").prose
        assert f"1st {name} 4 pts" in netzero("friends share").out


def test_an_import_joins_nobody_to_a_removed_person():
    for home in ([], ["--home", "other"]):
        add(whatsapp(("Tom", WON), ("Dad", LAST)), *home)
    netzero("friends remove Dad")
    netzero("friends rename Tom Dad --home other")
    netzero("import other")
    assert totals() == {"Tom": 1}


def test_an_imported_removal_is_the_first_to_be_undone():
    for home in ([], ["--home", "other"]):
        add(whatsapp(("Ola", WON), ("Ola", LAST)) if not home else whatsapp(("Ola", LAST)), *home)
        netzero("friends remove Ola --date 2026-12-25", *home)
    netzero("import other")
    netzero("friends remove Ola --date 2026-12-25 --undo")
    assert totals() == {"Ola": 8}


@pytest.mark.parametrize("renames", ["[]", '[["Me (in a chat)", "You"]]'])
def test_me_is_you_whether_or_not_the_file_lists_that_as_a_rename(home, renames):
    file = home / "friends" / "league.toml"
    add(whatsapp(("Ola", SECOND), ("Me", WON)))
    assert "renames = []" in file.read_text("utf-8")
    file.write_text(
        file.read_text("utf-8").replace("renames = []", f"renames = {renames}"), "utf-8"
    )
    assert totals() == {"You": 1, "Ola": -3}
    assert netzero("friends add --undo --dry-run --json").json["results"] == 2
    add(whatsapp(("Sam", LAST)))
    assert tomllib.loads(file.read_text("utf-8"))["renames"] == []
    assert totals()["You"] == 1


def test_me_has_one_name_throughout_the_file(home):
    add(whatsapp(("Me", WON)))
    netzero("friends rename Me Mum")
    saved = tomllib.loads((home / "friends" / "league.toml").read_text("utf-8"))
    assert saved["renames"] == [["Me (in a chat)", "Mum"]]


def test_removals_that_were_numbered_from_zero_by_hand_are_numbered_afresh():
    results = ["2026-12-25 +1 1st"]
    keys = {"name": "Ola", "results": results, "removed_results": results, "removal_order": [0]}
    assert list(parse_sender(Fields(keys)).removed_results.values()) == [1]
