"""The league's rules at their edges, with no chat or file."""

from datetime import date

import pytest

from netzero_cli.errors import UnknownFriend
from netzero_cli.friends.chats.finder import dates_with_different_results
from netzero_cli.friends.rules import decisions
from netzero_cli.friends.rules.adding import add_results, days_to_check
from netzero_cli.friends.rules.league import League
from netzero_cli.friends.rules.merging import merge
from netzero_cli.friends.rules.people import Sender
from netzero_cli.friends.rules.results import Author, Claim, Finish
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
        (None, "2026-12-25", "forwarded", ""),
        ("Spam", "2026-12-25", "removed", ""),
        ("Spam", "2026-12-25", "removed", ""),
        ("Ola", "2026-12-25", "second_result", ""),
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
