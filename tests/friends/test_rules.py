"""The league's rules at their edges, with no chat or file."""

from datetime import date, timedelta

import pytest

from netzero_cli.daily.rules.table import deal
from netzero_cli.errors import UnknownFriend, UsageError
from netzero_cli.friends.chats.finder import dates_with_different_results
from netzero_cli.friends.rules import decisions, suspicions
from netzero_cli.friends.rules.adding import Ignored, add_results, days_to_check
from netzero_cli.friends.rules.league import League, Rename
from netzero_cli.friends.rules.merging import merge
from netzero_cli.friends.rules.people import Sender
from netzero_cli.friends.rules.results import Author, Claim, Finish, days_it_could_be
from netzero_cli.friends.rules.standings import standings

DAY, EVE = date(2026, 12, 25), date(2026, 12, 24)
WON, SECOND, LAST = Finish(1, 1), Finish(-3, 2), Finish(8, 4)
POSSIBLE = dict.fromkeys((DAY, EVE), frozenset((WON, SECOND, LAST)))


def claim(name, finish, day=DAY, account=None, **marks):
    return Claim(name and Author(name, account), str(day), (), finish, **marks)


def add(league, *claims):
    return add_results(league, [claims], POSSIBLE, DAY)


def league_of(*claims):
    league = League()
    add(league, *claims)
    return league


def test_only_days_that_could_count_are_worked_out():
    claims = [claim(None, WON, EVE), claim("Ola", WON, date(2030, 1, 1)), claim("Ola", WON)]
    assert days_to_check(claims, DAY) == [DAY]


def test_results_differ_only_on_one_date_and_forwards_aside():
    claims = [claim(None, WON), claim(None, LAST, EVE), claim(None, LAST, forwarded=True)]
    assert dates_with_different_results(claims) == []
    assert dates_with_different_results([*claims, claim(None, SECOND)]) == [str(DAY)]


def test_what_is_ignored_has_its_name_date_and_reason():
    league = league_of(claim("Ola", WON), claim("Spam", WON))
    decisions.remove(league, "Spam", None)
    claims = [claim(None, WON, forwarded=True), claim("Spam", None), claim("Spam", WON)]
    assert add(league, *claims, claim("Ola", LAST)).ignored == [
        Ignored(None, "2026-12-25", "forwarded", ""),
        Ignored("Spam", "2026-12-25", "removed", ""),
        Ignored("Spam", "2026-12-25", "removed", ""),
        Ignored("Ola", "2026-12-25", "second_result", ""),
    ]


def test_me_and_you_are_two_senders_of_one_person():
    league = league_of(claim("Me", WON), claim("You", WON, EVE))
    assert (league.me.results, league.you.results) == ({DAY: WON}, {DAY: WON, EVE: WON})


def test_only_a_join_to_you_can_conflict_with_your_games():
    league = league_of(claim("Tom", LAST), claim("Tom", WON, EVE), claim("Dad", WON, EVE))
    assert decisions.rename(league, "Tom", "Dad", {DAY: WON}).conflicts == 0
    assert decisions.rename(league, "Dad", "You", {DAY: WON}).conflicts == 1


def test_there_may_be_nothing_to_undo_or_remove():
    league = league_of(claim("Tom", WON))
    with pytest.raises(UnknownFriend, match=r"^Tom has not been renamed\.$"):
        decisions.undo_rename(league, "Tom")
    with pytest.raises(UnknownFriend, match=r"^Tom has not been renamed to Dad\.$"):
        decisions.undo_rename(league, "Tom", "Dad")
    assert decisions.remove(league, "Tom", EVE)[1] is None


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("Al", ["The nearest names: Alexandra Long, Salvatore Rossi, Big Al Smithers"]),
        ("Nuur", ["The nearest names: Noor"]),
        ("Xyzw", []),
    ],
)
def test_an_unknown_name_gets_up_to_three_near_ones(typed, advice):
    names = ["Alexandra Long", "Salvatore Rossi", "Big Al Smithers", "Valentina Petrova", "Noor"]
    with pytest.raises(UnknownFriend) as error:
        League(map(Sender, names)).require(typed)
    assert error.value.advice == advice


def test_a_namesake_gets_a_name_that_nobody_has():
    accounts = [("Sam", "app:1"), ("Sam (2)", "app:2"), ("Sam", "app:3"), ("Sam", "app:1")]
    league = league_of(*(claim(name, WON, account=account) for name, account in accounts))
    assert [person.name for person in league.friends] == ["Sam", "Sam (2)", "Sam (3)"]


def test_one_name_in_two_apps_is_one_person():
    league = league_of(claim("Sam", WON, account="a:1"))
    add(league, claim("Sam", WON, EVE, account="b:1"))
    assert [len(person.results) for person in league.friends] == [2]


def test_a_later_result_never_takes_the_place_of_a_senders_first():
    league = league_of(claim("Tom", LAST), claim("Dad", WON))
    decisions.rename(league, "Tom", "Dad", {})
    add(league, claim("Tom", WON), claim("Dad", WON, EVE), claim("Tom", LAST, EVE))
    add(league, claim("Tom", WON, EVE))
    assert decisions.undo_rename(league, "Tom")[1].results == {DAY: LAST, EVE: LAST}


def test_an_edit_keeps_every_result_once():
    league = league_of(claim("Tom", LAST), claim("Tom", SECOND), claim("Tom", WON))
    add(league, claim("Tom", WON, edited=True))
    assert league.require("Tom").senders[0].posted == [(DAY, WON), (DAY, LAST), (DAY, SECOND)]


def test_a_merge_takes_over_their_removals_and_keeps_ours():
    claims = claim("Tom", LAST), claim("Spam", WON)
    ours, theirs = league_of(*claims), league_of(*claims)
    decisions.remove(ours, "Tom", DAY)
    decisions.remove(theirs, "Spam", None)
    assert merge(ours, theirs)[:3] == (0, 0, 1)
    assert ours.friends == []


def test_each_of_their_removals_is_taken_over_however_like_the_last():
    claims = [claim(name, WON, day) for name in ("Ada", "Bo", "Cy", "Di") for day in (DAY, EVE)]
    ours, theirs = league_of(*claims), league_of(*claims)
    for name, day in [("Ada", None), ("Bo", None), ("Cy", DAY), ("Cy", EVE), ("Di", DAY)]:
        decisions.remove(theirs, name, day)
        assert merge(ours, theirs).decisions == 1
    assert [(person.name, person.results) for person in ours.friends] == [("Di", {EVE: WON})]


def test_where_both_renamed_someone_our_name_stays():
    ours, theirs = league_of(claim("Tom", WON)), league_of(claim("Tom", WON))
    decisions.rename(ours, "Tom", "Dad", {})
    decisions.rename(theirs, "Tom", "Thomas", {})
    assert merge(ours, theirs).decisions == 0
    assert ours.renames == [("Tom", "Dad")]


def test_a_join_to_an_id_holds_when_the_id_turns_out_to_be_a_namesake():
    known = claim("Sam", WON, account="app:1"), claim("2", LAST, account="app:2")
    league = league_of(*known, claim("Sammy", WON, EVE))
    decisions.rename(league, "Sammy", "2", {})
    add(league, claim("Sam", LAST, account="app:2"))
    played = {person.name: len(person.results) for person in league.friends}
    assert played == {"Sam": 1, "Sam (2)": 2}


def test_the_standings_need_no_games_of_yours():
    assert standings({"Ola": {DAY: WON}})[0].versus == (0, 0, 0)


def senders(league):
    people = (person for person in league.people if person.results)
    return {each.name: [s.name for s in each.senders if s.posted] for each in people}


def renamed(league, *renames):
    for each in renames:
        decisions.rename(league, *each.split(" > "), {})
    return league


def test_no_day_before_1970_is_checked():
    def days(day, *opponents):
        return days_it_could_be(Claim(None, day, opponents, WON))

    first = date(1970, 1, 1)
    names = [each.name.lower() for each in deal(first).opponents]
    before = [each.name.lower() for each in deal(date(1969, 12, 31)).opponents]
    assert (days("1969-12-31"), days("1970-01-01", *before)) == ([], [])
    assert days("1970-01-01") == days("1970-01-01", *names) == [first]


def test_me_is_only_you_until_it_is_renamed():
    league = league_of(claim("Me", WON))
    with pytest.raises(UsageError, match="You cannot be renamed"):
        renamed(league, "Me > You")
    assert (renamed(league, "Me > Mum").named("Me"), len(league.friends)) == (None, 1)
    assert decisions.undo_rename(league, "Me").person.name == "Me"
    assert league.friends == []


def test_an_undo_finds_the_rename_that_was_named_and_not_its_reverse():
    league = renamed(league_of(claim("Ann", WON)), "Ann > Bo", "Bo > Cy", "Cy > Bo")
    with pytest.raises(UnknownFriend, match="Cy has been renamed to Bo since"):
        decisions.undo_rename(league, "Bo", "Cy")
    assert decisions.undo_rename(league, "Bo", "Ann").rename == ("Ann", "Bo")


@pytest.mark.parametrize(("new", "typed"), [("You", "Me"), ("+1 555", "1555")])
def test_an_undo_takes_the_new_name_in_any_of_its_forms(new, typed):
    league = renamed(league_of(claim("Ann", WON), claim("+1 555", LAST)), f"Ann > {new}")
    assert decisions.undo_rename(league, "Ann", typed).rename == ("Ann", new)


def test_an_undo_gives_the_name_that_a_later_rename_leaves():
    league = renamed(league_of(claim("Ann", WON)), "Ann > ANN", "ANN > Bo")
    assert decisions.undo_rename(league, "Ann", "ANN").rename == ("Ann", "ANN")
    league = League(renames=[Rename("Gone", "Bo")])
    assert decisions.undo_rename(league, "Gone").person == ("Gone", ())


def test_a_removed_persons_results_do_not_come_back_with_one_day():
    league = league_of(claim("Ann", WON))
    assert decisions.undo_removal(league, "Ann", DAY)[1] is None
    decisions.remove(league, "Ann", DAY)
    decisions.remove(league, "Ann", None)
    assert decisions.undo_removal(league, "Ann", DAY)[1] == 0


def test_a_stranger_who_was_a_contact_stays_one_person():
    league = league_of(claim("Sam", WON))
    add(league, claim("~ Sam", WON, EVE))
    assert senders(league) == {"Sam": ["Sam"]}


def test_what_is_typed_for_me_or_for_the_person_that_me_became_is_kept_apart():
    league = renamed(league_of(claim("Me", WON)), "Me > Mum")
    add(league, Claim(Author("Mum", typed=True), str(EVE), (), WON))
    assert league.me.results == {DAY: WON}


def test_a_third_account_with_a_shared_name_is_a_namesake_too():
    league = league_of(claim("Sam", WON), claim("Tom", WON, account="a:9"))
    add(league, claim("Sam", WON, account="a:1"), claim("Sam", LAST, account="a:2"))
    add(league, claim("Sam", SECOND, account="b:3"))
    assert [each.name for each in league.friends] == ["Sam", "Tom", "Sam (2)", "Sam (3)"]


def test_another_account_does_not_take_a_known_name():
    league = league_of(claim("Sam", WON, account="a:1"))
    add(league, claim("Sam", LAST, account="a:2"))
    assert senders(league) == {"Sam": ["Sam"], "Sam (2)": ["Sam (2)"]}


def test_an_id_that_gets_a_name_joins_the_person_who_has_it():
    league = renamed(league_of(claim("Sam", WON), claim("7", WON, EVE, "a:7")), "Sam > Sammy")
    add(league, claim("7", WON, EVE, "a:7"))
    assert league.renames == [("Sam", "Sammy")]
    add(league, claim("Sam", WON, EVE, "a:7"))
    assert senders(league) == {"Sammy": ["Sam", "7"]}


def test_an_id_that_gets_a_shared_name_is_numbered():
    league = league_of(
        *(claim(*each) for each in [("Sam", WON, DAY, "a:1"), ("Sam", LAST, DAY, "a:2")])
    )
    add(league, claim("7", WON, account="b:7"))
    add(league, claim("Sam", WON, account="b:7"))
    assert senders(league)["Sam (3)"] == ["7"]


@pytest.mark.parametrize(
    ("ours", "theirs", "people"),
    [
        ([], ["Me > Mum"], {"Mum": ["Me"]}),
        (["Me > Gran"], ["Me > Mum"], {"Gran": ["Me"]}),
        (["Me > Gran"], [], {"Gran": ["Me"]}),
    ],
)
def test_their_me_is_our_me_if_both_posted_the_same(ours, theirs, people):
    here = renamed(league_of(claim("Me", WON)), *ours)
    merge(here, renamed(league_of(claim("Me", WON)), *theirs))
    assert senders(here) == people


@pytest.mark.parametrize(
    ("ours", "theirs", "people"),
    [([], [], {"You": ["Me"]}), (["Me > Mum"], ["Me > Mum"], {"Mum": ["Me"]})],
)
def test_their_me_is_our_me_if_both_mean_the_same_person(ours, theirs, people):
    here = renamed(league_of(claim("Me", WON)), *ours)
    merge(here, renamed(league_of(claim("Me", WON, EVE)), *theirs))
    assert senders(here) == people


def test_a_rename_that_both_homes_made_is_not_made_again():
    ours, theirs = (renamed(league_of(claim("Tom", WON)), "Tom > Dad") for _ in range(2))
    renamed(ours, "Dad > Tom")
    assert (merge(ours, theirs).decisions, senders(ours)) == (0, {"Tom": ["Tom"]})
    assert ours.imported == {("rename", "Tom", "Dad")}


def test_their_change_of_letter_case_is_taken_over_and_their_idle_rename_is_not():
    ours, theirs = league_of(claim("Tom", WON)), renamed(league_of(claim("Tom", WON)), "Tom > TOM")
    theirs.add_rename("Gone", "Bo")
    merge(ours, theirs)
    assert ours.renames == [("Tom", "TOM")]


@pytest.mark.parametrize("decide", [decisions.rename, decisions.remove])
def test_their_decision_about_someone_who_is_you_here_changes_nothing(decide):
    ours, theirs = renamed(league_of(claim("Ada", WON)), "Ada > You"), league_of(claim("Ada", WON))
    decide(theirs, "Ada", *(("Mum", {}) if decide is decisions.rename else (None,)))
    assert (merge(ours, theirs).decisions, senders(ours)) == (0, {"You": ["Ada"]})


def test_our_own_name_for_someone_is_no_difference_to_report():
    ours = renamed(league_of(claim("Tom", WON)), "Tom > Dad")
    assert merge(ours, league_of(claim("Tom", WON))).changes == []


def test_only_the_result_that_counts_there_can_conflict_and_it_never_replaces_ours():
    ours = league_of(claim("Tom", WON, EVE), claim("Dad", WON))
    renamed(ours, "Dad > Tom")
    merged = merge(ours, league_of(claim("Tom", LAST), claim("Tom", SECOND)))
    assert (merged.added, merged.conflicts, ours.require("Tom").result_on(DAY)) == (2, 1, WON)


def test_their_rename_does_not_join_a_newcomer_to_another_account():
    ours = league_of(claim("Dad", WON, account="a:1"))
    merge(ours, renamed(league_of(claim("Tom", LAST, account="a:2")), "Tom > Dad"))
    assert senders(ours) == {"Dad": ["Dad"], "Tom": ["Tom"]}


def four_days(name, finish=WON):
    return [claim(name, finish, DAY - timedelta(back)) for back in range(4)]


def add_four_days(league, *exports):
    possible = {DAY - timedelta(back): {WON, LAST} for back in range(4)}
    return add_results(league, exports, possible, DAY)


@pytest.mark.parametrize(
    ("older", "newer", "renames"),
    [("Ada", "You", [("Ada", "You")]), ("Me", "Mum", [("Me", "Mum")]), ("Me", "You", [])],
)
def test_a_suggested_join_never_renames_you(older, newer, renames):
    add_four_days(league := League(), four_days(older))
    report = add_four_days(league, four_days(newer))
    found = suspicions.look_alikes(league, report.posted, report.exports)
    assert found == [(each, 4) for each in renames]


def test_a_removed_person_is_not_suspected_of_being_two():
    add_four_days(league := League(), four_days("Sam") + four_days("Sam", LAST))
    decisions.remove(league, "Sam", None)
    assert suspicions.shared_names(league) == {}


def test_two_senders_of_one_person_may_differ_between_two_exports():
    league = renamed(league_of(claim("Tom", WON), claim("Dad", WON)), "Tom > Dad")
    report = add_four_days(league, four_days("Tom"), four_days("Dad", LAST))
    assert list(suspicions.joined_but_different(league, report.posted, report.exports)) == []
