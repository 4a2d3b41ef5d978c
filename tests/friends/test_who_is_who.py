"""Examples of the five rules, and of what the organiser is shown and can correct."""

import json
import shlex
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from netzero_cli.friends.options import complete_names
from tests.friends.chats import (
    LAST,
    SECOND,
    WON,
    add,
    standing_on,
    standings,
    telegram,
    totals,
    whatsapp,
)
from tests.harness import netzero, play, snapshot
from tests.reference import DATA

pytestmark = pytest.mark.usefixtures("clock")
EARLIER = [standing_on(f"2026-12-{day}") for day in range(24, 18, -1)]


def people(options=""):
    return netzero(f"friends list --json {options}").json["people"]


def senders(options=""):
    return {person["name"]: person["senders"] for person in people(options)}


def told(text, options=""):
    return netzero(f"friends add {options}", input=text)


def suggested(outcome):
    """List the lines that an output offers for renaming or removing."""
    lines = map(str.strip, outcome.out.splitlines())
    return [line for line in lines if line.startswith("netzero friends re")]


def run(line):
    outcome = netzero("", *shlex.split(line)[1:])
    assert outcome.code == 0, outcome
    return outcome


def imessage(*messages):
    return "".join(f"Dec 25, 2026  8:15:01 AM\n{name}\n{text}\n\n" for name, text in messages)


@pytest.mark.parametrize(
    ("first", "rename", "second", "expected"),
    [
        (
            telegram(("Sammy", "user1", WON)),
            "Sammy Sam",
            telegram(("Sam", "user2", LAST)),
            {"Sam": 1, "Sam (2)": 8},
        ),
        (whatsapp(("Tom", WON)), "Tom Dad", whatsapp(("Dad", LAST)), {"Dad": 1}),
    ],
    ids=["namesake", "second result"],
)
def test_a_league_imported_into_an_empty_home_is_the_same(first, rename, second, expected):
    add(first, "--home", "old")
    netzero(f"friends rename {rename} --home old")
    add(second, "--home", "old")
    netzero("import old")
    assert totals() == expected
    assert (standings(), people()) == (standings("--home old"), people("--home old"))


def test_a_league_with_the_longest_name_is_imported():
    name = "家" * 25
    add(whatsapp(("Ola", WON)), "--home", "old", "--league", name)
    assert [each["name"] for each in netzero("import old --json").json["leagues"]] == [name]
    assert senders(f"--league {name}") == {"Ola": ["Ola"]}


def test_bringing_a_person_back_leaves_their_removed_days_until_it_is_asked_again():
    add(whatsapp(("Gran", WON), ("Gran", EARLIER[0])))
    netzero("friends remove Gran --date today")
    [undo] = suggested(netzero("friends remove Gran"))
    assert suggested(netzero("friends remove Gran")) == []
    assert "Brought back 1 result of Gran. Still removed: 1 result" in run(undo).prose
    assert totals() == {}
    run(undo)
    assert totals() == {"Gran": 1}


def test_the_removals_of_one_day_are_undone_one_by_one():
    add(whatsapp(("Tom", SECOND), ("Dad", WON), ("Dad", LAST)))
    netzero("friends remove Tom --date today")
    netzero("friends rename Tom Dad")
    netzero("friends remove Dad --date today")
    [undo] = suggested(netzero("friends remove Dad --date today"))
    for expected in (8, 1):
        run(undo)
        assert totals() == {"Dad": expected}
    assert people()[0]["removed_dates"] == ["2026-12-25"]


def test_a_printed_undo_still_means_its_own_rename_after_others():
    add(whatsapp(("Tom", WON), ("Noor", LAST)))
    netzero("friends rename Noor Ann")
    [undo] = suggested(netzero("friends rename Ann Bo"))
    netzero("friends rename Tom Bo")
    run(undo)
    assert totals() == {"Ann": 8, "Bo": 1}


def test_an_undo_names_a_later_rename_that_goes_with_it():
    add(whatsapp(("Ann", WON)))
    netzero("friends rename Ann Bo")
    netzero("friends rename Bo Cy")
    assert "rename of Bo to Cy has gone too" in netzero("friends rename Ann Bo --undo").prose


def test_a_rename_that_is_made_again_is_imported_again(home):
    add(whatsapp(("Tom", WON)), "--home", "old")
    for words in ("Tom Dad", "Dad Tom", "Tom Dad"):
        netzero(f"friends rename {words} --home old")
        netzero("import old")
        assert list(totals()) == words.split()[1:]
    saved = snapshot(home)
    netzero("import old")
    assert snapshot(home) == saved


@pytest.mark.parametrize("stranger", ["~ Sam", "~\u202fSam", "~Sam"])
def test_a_contact_and_a_stranger_of_one_name_are_two_people(stranger):
    add(whatsapp((stranger, LAST), ("Sam", WON)))
    assert totals() == {"Sam": 1, "~ Sam": 8}
    assert add(whatsapp((stranger, EARLIER[0]))).json["people"] == ["~ Sam"]


def test_a_stranger_keeps_their_results_when_a_contact_of_that_name_turns_up():
    add(whatsapp(("~ Sam", LAST)))
    shown = told(whatsapp(("~ Sam", LAST), ("Sam", WON)))
    assert "more than one Sam, so the new one is called Sam (2)" in shown.prose
    assert totals() == {"Sam": 8, "Sam (2)": 1}


def test_a_stranger_who_is_saved_as_a_contact_stays_one_person():
    add(whatsapp(("~ Sam", LAST)))
    assert add(whatsapp(("Sam", LAST))).json["known"] == 1


def test_a_newcomer_with_a_name_that_you_gave_is_joined_only_if_no_export_has_both():
    for league in ("both", "one"):
        add(whatsapp(("Tom", WON)), "--league", league)
        netzero(f"friends rename Tom Dad --league {league}")
    told(whatsapp(("Dad", LAST), ("Tom", WON)), "--league both")
    assert senders("--league both") == {"Dad": ["Tom"], "Dad (2)": ["Dad (2)"]}
    shown = told(whatsapp(("Dad", LAST)), "--league one")
    assert "The new sender Dad counts as the same person as Tom." in shown.prose


@pytest.mark.parametrize("export", [whatsapp, telegram])
def test_their_rename_joins_no_two_people_whom_only_we_know(export):
    def chat(*posts):
        return export(*((n, n, t) if export is telegram else (n, t) for n, t in posts))

    add(chat(("Tom", WON)), "--home", "old")
    netzero("friends rename Tom Dad --home old")
    add(chat(("Tom", WON), ("Dad", LAST)))
    assert "Tom is called Dad in the other home, but not here." in netzero("import old").prose
    assert totals() == {"Tom": 1, "Dad": 8}


def test_their_name_for_a_newcomer_finds_our_person_of_that_name():
    add(whatsapp(("+1 555", EARLIER[0])), "--home", "old")
    netzero("friends rename '+1 555' Dad --home old")
    add(whatsapp(("Dad", WON)))
    assert "+1 555 is now part of Dad." in netzero("import old").prose


@pytest.mark.parametrize(
    ("decision", "sentence", "once_undone"),
    [
        ("remove Mum", "Mum is now removed.", "Mum is removed in the other home, but not here."),
        ("rename Mum You", "Mum is now part of You.", "Mum is called You in the other home"),
        ("rename Mum Ann", "Mum is now called Ann.", "Mum is called Ann in the other home"),
        (
            "remove Mum --date today",
            "A result of Mum for 2026-12-25 is now removed.",
            "The result of Mum for 2026-12-25 is removed in the other home, but not here.",
        ),
    ],
)
def test_an_import_names_each_decision(decision, sentence, once_undone):
    for options in ((), ("--home", "old")):
        add(whatsapp(("Mum", WON)), *options)
    netzero(f"friends {decision} --home old")
    assert netzero("import old --dry-run --json").err == f"{sentence}\n"
    assert sentence in netzero("import old").prose
    assert "Mum" not in netzero("import old").prose
    netzero(f"friends {decision} --undo")
    assert once_undone in netzero("import old").prose


def test_a_real_name_in_place_of_an_id_is_told_of():
    message = {"ts": "1", "user": "U1", "text": WON}
    add(json.dumps([message]))
    named = json.dumps([message | {"user_profile": {"real_name": "Sam"}}])
    assert add(named).err == "U1 is now called Sam.\n"


def test_the_list_shows_every_decision_and_its_lines_undo_them_all():
    names = ("Tom", "Dad", "-x", "#", "Spam", "Ada", "Me")
    add(whatsapp(*((name, WON) for name in names), ("Dad", LAST)), "--league", "kin")
    before = people("--league kin")
    for line in (
        "remove Dad --date today",
        "remove Dad --date today",
        "rename Tom Dad",
        "rename Dad Pa",
        "rename -- -x Cy",
        "rename -- '#' Di",
        "rename Ada You",
        "rename Me Mum",
        "remove Spam",
    ):
        assert netzero(f"friends --league kin {line}").code == 0
    assert [tuple(person.values()) for person in people("--league kin")] == [
        ("Cy", ["-x"], False, []),
        ("Di", ["#"], False, []),
        ("Mum", ["Me"], False, []),
        ("Pa", ["Dad", "Tom"], False, ["2026-12-25"]),
        ("Spam", ["Spam"], True, []),
        ("You", ["Ada"], False, []),
    ]
    shown = netzero("friends list --league kin")
    assert "Pa 1 2 results Dad, Tom Spam 1 altogether Spam" in shown.prose
    for line in suggested(shown):
        run(line)
    assert people("--league kin") == before


def test_the_list_of_an_empty_league_says_how_to_start(home):
    assert (people(), home.exists()) == ([], False)
    assert "netzero friends add" in netzero("friends list").out


def test_a_changed_name_is_pointed_out_but_not_joined():
    add(whatsapp(*(("Ola", each) for each in EARLIER[:4])))
    chat = whatsapp(*(("Ola 🌻", each) for each in EARLIER))
    shown = told(chat)
    assert "Ola 🌻 and Ola look like one person: their results match on 4 days" in shown.prose
    assert len(standings()) == 2
    run(*suggested(shown))
    assert [(row["name"], row["played"]) for row in standings()] == [("Ola", 6)]
    assert "look like" not in told(chat).prose


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (whatsapp(*(("Ola", e) for e in EARLIER[:3])), whatsapp(*(("Bo", e) for e in EARLIER))),
        (
            whatsapp(*(("Ola", each) for each in [*EARLIER, WON])),
            whatsapp(*(("Bo", each) for each in [*EARLIER, LAST])),
        ),
        (
            whatsapp(*(("Ola", each) for each in EARLIER)),
            whatsapp(*((name, each) for each in EARLIER for name in ("Ola", "Bo"))),
        ),
        (
            telegram(*(("Ola", "user1", each) for each in EARLIER)),
            telegram(*(("Bo", "user2", each) for each in EARLIER)),
        ),
    ],
    ids=["few days", "one differs", "both in the export", "two accounts"],
)
def test_people_who_merely_play_alike_do_not_look_like_one(first, second):
    add(first)
    assert add(second).err == ""


@pytest.mark.parametrize(("days", "is_told"), [(3, False), (4, True)])
def test_a_sender_with_two_results_on_many_days_may_be_two_people(days, is_told):
    dates = [f"2026-12-{day}" for day in range(20, 20 + days)]
    chat = whatsapp(
        *(("Sam", standing_on(day, first)) for day in dates for first in ("stand", "draw"))
    )
    sentence = f"Sam has different results on each of {days} days, and may be two people."
    assert (sentence in told(chat).prose) == is_told


def test_each_cause_of_different_results_has_its_own_cure():
    dates = [f"2026-12-{day}" for day in range(20, 24)]
    chat = whatsapp(
        *(("Sam", standing_on(day, first)) for day in dates for first in ("stand", "draw"))
    )
    assert told(chat).out.splitlines()[-15:-3] == [
        "  Sam has different results on each of 4 days, and may be two people. The export",
        "  may be from another phone, where people have other names. Or they may be",
        "  passing on someone else's results.",
        "  If the export is from another phone, take it back:",
        "    netzero friends add --undo",
        "  If two of your own contacts have that name, rename one on the phone, and add a",
        "  new export to a new --league.",
        "  If they pass results on, each day's first counts. Where that is not theirs:",
        "    netzero friends remove Sam --date DATE",
        "",
        "  To add one by hand, run this, and type a line like Mum: 2026-12-06 +4 2nd",
        "    netzero friends add",
    ]


def test_name_says_who_me_is():
    add(imessage(("Me", WON), ("Ola", LAST)), "--name", "Mum")
    add(imessage(("Me", SECOND)))
    assert totals() == {"Mum": 1, "You": -3, "Ola": 8}


def test_renaming_me_moves_only_what_was_posted_as_me():
    add(EARLIER[0], "--name", "You")
    chat = imessage(("Me", WON))
    add(chat)
    [undo] = suggested(netzero("friends rename Me Mum"))
    assert "posted as Me were counted as those of Mum" in told(chat).prose
    add(EARLIER[1], "--name", "Mum")
    add(imessage(("Me", EARLIER[2])), "--name", "You")
    assert {row["name"]: row["played"] for row in standings()} == {"Mum": 2, "You": 2}
    assert "Me is now called Mum" in netzero("friends rename Me Dad").err
    run(undo)
    assert {row["name"]: row["played"] for row in standings()} == {"Mum": 1, "You": 3}


def test_me_cannot_be_renamed_before_anything_is_posted_as_me():
    add(WON, "--name", "You")
    assert "Nothing has been posted as Me" in netzero("friends rename Me Mum").err


def test_what_an_earlier_version_took_for_yours_can_be_moved(home):
    (home / "friends").mkdir(parents=True)
    sender = '[[senders]]\nname = "You"\nresults = ["2026-12-25 +1 1st"]'
    (home / "friends/league.toml").write_text(f"format = 2\nsender_count = 1\n{sender}")
    assert totals() == {"You": 1}
    netzero("friends rename Me Mum")
    assert totals() == {"Mum": 1}


@pytest.mark.parametrize(("posted", "is_told"), [(WON, True), (LAST, False)], ids=["other", "same"])
def test_it_is_told_when_me_contradicts_your_own_games(posted, is_told):
    play("today", "stand", "stand", "stand")
    shown = told(imessage(("Me", posted)))
    assert ("differ from your own games on 1 day" in shown.prose) == is_told
    assert suggested(shown) == (["netzero friends rename Me NAME"] if is_told else [])


def test_an_export_added_again_with_a_name_points_to_what_me_left_behind():
    chat = imessage(*(("Me", each) for each in EARLIER))
    add(chat)
    assert suggested(told(chat, "--name Mum")) == [
        "netzero friends rename Mum You",
        "netzero friends rename Me Mum",
    ]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("line", "left"), [(0, "You"), (1, "Sam")])
def test_either_line_that_joins_me_and_a_name_leaves_one_person(step, line, left):
    first, second = (whatsapp(*((name, e) for e in EARLIER)) for name in ("Me", "Sam")[::step])
    add(first)
    shown = told(second)
    assert shown.out.splitlines()[-8:-3] == [
        "  Me and Sam look like one person: their results match on 6 days.",
        "  If you are Sam:",
        "    netzero friends rename Sam You",
        "  If the export with Me is from Sam's phone:",
        "    netzero friends rename Me Sam",
    ]
    run(suggested(shown)[line])
    assert [(row["name"], row["played"]) for row in standings()] == [(left, 6)]


def test_a_removed_name_is_brought_back_before_it_is_joined_to_me():
    add(whatsapp(*(("Sam", each) for each in EARLIER)))
    netzero("friends remove Sam")
    undo, _, join = suggested(told(whatsapp(*(("Me", each) for each in EARLIER))))
    assert undo == "netzero friends remove Sam --undo"
    run(undo)
    run(join)
    assert [row["name"] for row in standings()] == ["Sam"]


def test_someone_with_a_name_in_the_league_is_not_asked_if_they_are_another():
    add(whatsapp(("Ada", WON), *(("Sam", each) for each in EARLIER)))
    netzero("friends rename Ada You")
    shown = told(whatsapp(*(("Me", each) for each in EARLIER)))
    assert suggested(shown) == ["netzero friends rename Me Sam"]


def test_their_me_does_not_take_our_results_along():
    add(imessage(("Me", WON)), "--home", "old")
    netzero("friends rename Me Mum --home old")
    add(imessage(("Me", LAST)))
    netzero("import old")
    assert totals() == {"Mum": 1, "You": 8}


def test_a_typed_result_that_does_not_count_says_how_to_make_it():
    wrong, right = "Mum: 2026-12-25 +8 4th", "Mum: 2026-12-25 +1 1st"
    add(wrong)
    run(*suggested(told(right)))
    assert totals() == {"Mum": 1}
    shown = told(wrong)
    assert "that result of Mum for 2026-12-25 is removed" in shown.prose
    run(*suggested(shown))
    assert totals() == {"Mum": 8}
    netzero("friends remove Mum")
    assert suggested(told(wrong)) == ["netzero friends remove Mum --undo"]


def test_a_league_with_me_and_ordered_removals_opens_whole(home):
    shutil.copytree(DATA / "format-2-me", home)
    assert totals() == {"Mum": 1, "You": -3, "~ Sam": 8}
    netzero("friends remove Sam --date today --undo")
    netzero("friends rename Me --undo")
    assert totals() == {"Sam": -3, "You": 1, "~ Sam": 8}


def test_a_join_that_brings_a_removed_result_back_says_how_to_keep_it_out():
    add(whatsapp(("Ola", WON), ("Ola", EARLIER[0])))
    netzero("friends remove Ola --date today")
    add(whatsapp(("Ola 🌻", WON), ("Ola 🌻", EARLIER[0])))
    warning = netzero("friends rename 'Ola 🌻' Ola").err.splitlines()
    assert warning[0] == "Ola 🌻 also posted 1 result that you had removed."
    assert totals() == {"Ola": 1}
    run(warning[-1])
    assert totals() == {}


def test_me_cannot_take_the_name_of_another_sender_in_the_export(home):
    refused = told(imessage(("Me", WON), ("Mum", LAST)), "--name mum")
    assert (refused.code, home.exists()) == (2, False)
    assert "from Me and from mum, so they are two people" in refused.err


@pytest.mark.parametrize("imported", [False, True])
def test_of_two_accounts_with_one_name_the_known_results_pick_the_known_person(imported):
    add(whatsapp(("Sam", WON)))
    chat = telegram(("Sam", "user2", LAST), ("Sam", "user1", WON))
    if imported:
        add(chat, "--home", "old")
        netzero("import old")
    else:
        add(chat)
    assert sorted(totals().values()) == [1, 8]


def test_two_senders_of_one_person_who_differ_in_one_export_are_pointed_out():
    add(whatsapp(("Tom", EARLIER[0])))
    netzero("friends rename Tom Dad")
    add(whatsapp(("Dad", EARLIER[1])))
    assert "count as one" not in told(whatsapp(("Tom", WON), ("Dad", WON)), "--dry-run").prose
    shown = told(whatsapp(("Tom", WON), ("Dad", LAST)))
    assert "Dad and Tom count as one person, but posted different results." in shown.prose
    run(*suggested(netzero("friends list")))
    assert totals() == {"Tom": 1, "Dad": 8}


def test_their_name_for_me_finds_our_person_of_that_name():
    add(imessage(("Me", WON)), "--home", "old")
    netzero("friends rename Me Mum --home old")
    add(imessage(("Me", LAST), ("Mum", WON)))
    netzero("import old")
    assert totals() == {"Mum": 1, "You": 8}


def test_an_import_does_not_make_a_second_person_you():
    for name, options in (("Mum", ["--home", "old"]), ("Ada", [])):
        add(whatsapp(("Mum", WON), ("Ada", LAST)), *options)
        netzero(f"friends rename {name} You", *options)
    assert "Mum is called You in the other home, but not here." in netzero("import old").prose
    assert totals() == {"Mum": 1, "You": 8}


def test_a_changed_name_is_pointed_out_when_both_exports_are_added_at_once():
    for file, name in (("first.txt", "Ola"), ("second.txt", "Ola 🌻")):
        Path(file).write_text(whatsapp(*((name, each) for each in EARLIER)), encoding="utf-8")
    [line] = suggested(netzero("friends add first.txt second.txt"))
    run(line)
    assert senders() == {"Ola": ["Ola", "Ola 🌻"]}


def test_a_removed_person_with_a_changed_name_is_pointed_out():
    add(whatsapp(*(("Ola", each) for each in EARLIER)))
    netzero("friends remove Ola")
    run(*suggested(told(whatsapp(*(("Bo", each) for each in EARLIER)))))
    assert standings() == []
    assert "is empty" not in netzero("friends").out


def test_a_name_that_two_accounts_have_says_how_to_get_it_counted():
    add(telegram(("Sam", "user1", WON), ("Sam", "user2", LAST)))
    chat = whatsapp(("Sam", EARLIER[0]))
    [line] = suggested(told(chat))
    run(line.replace("NAME", "Samira"))
    assert add(chat).json["people"] == ["Sam"]


def test_undoing_a_join_says_that_a_result_is_still_removed():
    add(whatsapp(("Ola", WON), ("Bo", WON)))
    netzero("friends rename Bo Ola")
    netzero("friends remove Ola --date today")
    run(*suggested(netzero("friends rename Bo Ola --undo")))
    assert totals() == {"Bo": 1}


@pytest.mark.parametrize("names", [("+15550100199", "Ola Berg"), ("Ola Berg", "+15550100199")])
def test_joining_a_name_and_a_phone_number_keeps_the_name(names):
    for name in names:
        shown = told(whatsapp(*((name, each) for each in EARLIER)))
    run(*suggested(shown))
    assert [row["name"] for row in standings()] == ["Ola Berg"]


def test_me_is_moved_to_a_phone_number_and_not_the_number_to_you():
    add(imessage(*(("+15550100199", each) for each in EARLIER)))
    run(suggested(told(imessage(*(("Me", each) for each in EARLIER))))[1])
    assert [row["name"] for row in standings()] == ["+15550100199"]


@pytest.mark.parametrize("typed", ["Lena", "Lina 🌻"])
def test_a_new_typed_name_that_is_near_a_known_one_gets_the_line_to_join_them(typed):
    add(whatsapp(("Lena 🌻", WON), ("Ola", WON)))
    shown = told(f"{typed}: {EARLIER[0]}")
    assert f"{typed} is a new name, and close to Lena 🌻." in shown.prose
    run(*suggested(shown))
    assert {row["name"]: row["played"] for row in standings()} == {"Lena 🌻": 2, "Ola": 1}


@pytest.mark.parametrize(
    "text",
    [
        f"Gran: {WON}",
        f"Bob: {WON}\nBobby: {LAST}",
        whatsapp(("Anne", WON)),
        "\n".join(f"Anne: {each}" for each in EARLIER),
    ],
    ids=["not near", "both new", "not typed", "told of already"],
)
def test_other_new_names_are_not_called_close(text):
    add(whatsapp(*(("Ann", each) for each in EARLIER)))
    assert "close to" not in told(text).prose


def test_name_leaves_an_account_called_me_and_a_chat_with_no_me_as_they_are():
    add(telegram(("Me", "user1", WON), ("Mum", "user2", LAST)), "--name", "Mum")
    assert totals()["Mum"] == 8
    assert sorted(totals().values()) == [1, 8]


def test_me_with_two_results_on_many_days_is_told_to_use_name_and_nothing_is_moved():
    dates = [f"2026-12-{day}" for day in range(20, 24)]
    play(dates[0], "draw", "draw", "draw")
    posts = (("Me", standing_on(day, first)) for day in dates for first in ("stand", "draw"))
    shown = told(imessage(*posts))
    assert "friends add --undo Add someone else's export with --name NAME" in shown.prose
    assert suggested(shown) == []


def test_a_game_on_a_day_that_me_did_not_post_is_no_difference():
    play("2026-12-23", "draw", "draw", "draw")
    assert add(imessage(("Me", EARLIER[0]), ("Me", EARLIER[2]))).err == ""


def test_the_line_to_remove_another_name_skips_the_number_that_is_removed():
    add(whatsapp(*(("+15550100199", each) for each in EARLIER)))
    netzero("friends remove +15550100199")
    assert suggested(told(whatsapp(*(("Bo", each) for each in EARLIER)))) == [
        "netzero friends remove Bo"
    ]


def test_what_is_not_counted_goes_by_the_name_that_its_sender_has_now():
    add(whatsapp(("Tom", WON)))
    netzero("friends rename Tom Dad")
    assert add(whatsapp(("Tom", WON.replace("+1", "+29")))).json["ignored"][0]["name"] == "Dad"


def test_tab_offers_an_old_name_only_for_an_undo():
    add(whatsapp(("Tom", WON)))
    netzero("friends rename Tom Dad")
    for undo, names in ((False, []), (True, ["Tom"])):
        context = Mock(params={"undo": undo}, ensure_object=lambda kind: kind())
        assert [each.value for each in complete_names(context, None, "T")] == names


def test_the_standings_can_be_copied(monkeypatch):
    monkeypatch.setattr("pyperclip.copy", (copied := []).append)
    assert netzero("friends share --copy").out == f"{copied[0]}\n"
