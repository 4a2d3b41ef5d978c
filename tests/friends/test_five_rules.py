"""The five rules about who is who, on random histories of two homes.

1. A league that is imported into an empty home has the same people, results, renames and removals.
2. The undo line that a command prints takes back that step and no other, if it is run at once.
3. Adding the same chat, or importing the same home, changes nothing the second time.
4. Senders that one export shows to be different stay two people until `rename` joins them.
   But `sam` and `Sam` are one sender, and an import or `--name You` can join them, and says so.
5. A command that renames, joins or removes someone names them, on standard error with `--json`.

Each league is saved and read again after every step, as it is between two commands.
"""

from datetime import date
from itertools import combinations

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from netzero_cli.errors import NetzeroError
from netzero_cli.friends.rules import decisions
from netzero_cli.friends.rules.adding import add_results
from netzero_cli.friends.rules.league import League, key_of
from netzero_cli.friends.rules.matching import is_in_doubt, sender_of
from netzero_cli.friends.rules.merging import merge
from netzero_cli.friends.rules.results import Author, Claim, Finish
from netzero_cli.friends.saves import leagues
from netzero_cli.store.documents import Fields

DAYS = [date(2026, 12, 24), date(2026, 12, 25)]
FINISHES = [Finish(1, 1), Finish(-3, 2), Finish(8, 4)]
POSSIBLE = dict.fromkeys(DAYS, frozenset(FINISHES))
NAMES = ["Sam", "Tom", "Dad", "Me", "Sam (2)"]

homes = st.sampled_from(["here", "there"])
days = st.sampled_from(DAYS)
names = st.sampled_from(NAMES)
new_names = st.sampled_from([*NAMES, "You", "SAM", "Mum"])
picks = st.integers(0, 9)


def with_ids(app):
    ids = st.sampled_from("123")
    shown = st.lists(st.tuples(ids, names | st.none()), min_size=1, unique_by=lambda each: each[0])
    return shown.map(lambda pairs: [Author(name or id_, f"{app}:{id_}") for id_, name in pairs])


@st.composite
def exports(draw):
    as_text = st.sampled_from([*NAMES, "~ Sam", "~ Tom"]).map(Author)
    typed = new_names.map(lambda name: [Author(name, typed=True)])
    authors = draw(st.lists(as_text, min_size=1) | with_ids("a") | with_ids("b") | typed)
    posts = st.tuples(st.sampled_from(authors), days, st.sampled_from(FINISHES), st.booleans())
    return [
        Claim(author, str(day), (), finish, edited=edited)
        for author, day, finish, edited in draw(st.lists(posts, min_size=1, max_size=4))
    ]


def saved(league):
    return leagues.league_document(league)


def reopened(league):
    return leagues.parse_league(Fields(saved(league)))


def who_is_who(league):
    """All that `friends list` and the standings show, and what each sender would take along."""
    return {
        person.name: (
            person.removed,
            person.results,
            [
                (each.name, each.accounts, set(each.posted), set(each.removed_results))
                for each in person.senders
            ],
        )
        for person in league.people
    }


def person_names(league):
    return {sender.name: league.person_of(sender) for sender in league.senders}


class Histories(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.leagues = {"here": League(), "there": League()}
        self.apart = {"here": set(), "there": set()}  # pairs of senders that an export told apart
        self.followers = {"here": League(), "there": League()}  # each imports after every step

    @initialize(first=exports(), second=exports())
    def start(self, first, second):
        for home, chat in (("here", first), ("there", second)):
            tom = [Claim(Author("Tom"), str(DAYS[0]), (), finish) for finish in FINISHES]
            self.add(home, [tom])
            self.add(home, [chat])

    def change(self, home, step):
        """Run a step on a home's league, and save it unless the step is refused."""
        league = reopened(self.leagues[home])
        try:
            outcome = step(league)
        except NetzeroError:
            return None
        assert who_is_who(reopened(league)) == who_is_who(league)
        self.leagues[home] = league
        self.check_rule_1(league)
        self.check_rule_4(home)
        if follower := self.followers.get(home):
            merge(follower, reopened(league))
            assert {p.name for p in follower.people} == {p.name for p in league.people}
        return outcome

    def pick(self, home, number):
        people = self.leagues[home].people[::-1]
        return people[number % len(people)].name

    def check_rule_1(self, league):
        copy = League()
        merged = merge(copy, reopened(league))
        assert who_is_who(reopened(copy)) == who_is_who(league)
        assert (copy.renames, merged.conflicts) == (league.renames, 0)
        assert not [each for each in merged.changes if each.kind.endswith("kept")]

    def check_rule_2(self, home, before, undo):
        league = reopened(self.leagues[home])
        undo(league)
        assert (who_is_who(league), league.renames) == (who_is_who(before), before.renames)

    def check_rule_3(self, home, step):
        league = reopened(self.leagues[home])
        assert not step(league).added
        assert saved(league) == saved(self.leagues[home])

    def check_rule_4(self, home):
        people = person_names(self.leagues[home])
        for first, second in self.apart[home]:
            assert people[first] is not people[second]

    def check_rule_5(self, home, before, changes):
        told = {name for change in changes for name in change[1:]}
        were = person_names(before)
        for name, person in person_names(self.leagues[home]).items():
            was = were.get(name)
            if was is None:
                assert (person.name, len(person.senders)) == (name, 1) or person.name in told
            elif (was.name, was.removed) != (person.name, person.removed):
                assert person.name in told

    @rule(home=homes, chats=st.lists(exports(), min_size=1, max_size=2))
    def add(self, home, chats):
        def step(league):
            return add_results(league, chats, POSSIBLE, DAYS[-1])

        before = self.leagues[home]
        report = self.change(home, step)
        self.check_rule_3(home, step)
        self.check_rule_5(home, before, report.changes)
        league, were = self.leagues[home], person_names(before)
        for chat in chats:
            authors = {claim.author for claim in chat if not is_in_doubt(league, claim.author)}
            senders = [sender_of(league, author).name for author in authors]
            assert len(set(senders)) == len(authors)
            for first, second in combinations(senders, 2):
                # A rename may have made them one person before this export came.
                if len(chats) == 1 and (first not in were or were[first] is not were.get(second)):
                    self.apart[home].add((first, second))
        self.check_rule_4(home)

    @rule(home=homes, old=picks | st.just("Me"), new=new_names | picks)
    def rename(self, home, old, new):
        old, new = (each if isinstance(each, str) else self.pick(home, each) for each in (old, new))
        before = self.leagues[home]
        self.forget_those_joined(
            home, before.named(old), before.named("You" if new == "Me" else new)
        )
        done = self.change(home, lambda league: decisions.rename(league, old, new, {}))
        if done and done.old != done.person.name:
            names = done.old, done.person.name
            self.check_rule_2(home, before, lambda league: decisions.undo_rename(league, *names))

    @rule(home=homes, number=picks, new=new_names)
    def rename_back_and_forth(self, home, number, new):
        old = self.pick(home, number)
        for names in ((old, new), (new, old), (old, new)):
            self.rename(home, *names)

    def forget_those_joined(self, home, *people):
        joined = {sender.name for person in people if person for sender in person.senders}
        self.apart[home] = {pair for pair in self.apart[home] if not joined.issuperset(pair)}

    @rule(home=homes, number=picks)
    def undo_rename(self, home, number):
        self.followers.pop(home, None)  # an undo is not imported
        if renames := self.leagues[home].renames:
            wanted = renames[number % len(renames)]
            self.forget_those_joined(
                home, self.leagues[home].you, self.leagues[home].once_named("Me")
            )
            if undone := self.change(home, lambda league: decisions.undo_rename(league, *wanted)):
                assert list(map(key_of, undone.rename)) == list(map(key_of, wanted))
                assert len(self.leagues[home].renames) == len(renames) - 1 - len(undone.lapsed)

    @rule(home=homes, number=picks, day=days | st.none())
    def remove(self, home, number, day):
        before, name = self.leagues[home], self.pick(home, number)
        if day is None:  # an import never joins anyone to a removed person
            self.followers.pop(home, None)
        done = self.change(home, lambda league: decisions.remove(league, name, day))
        if done and done[1] is not None:
            self.check_rule_2(home, before, lambda each: decisions.undo_removal(each, name, day))

    @rule(home=homes, day=days)
    def remove_twice_from_everyone(self, home, day):
        for number in 2 * list(range(len(self.leagues[home].people))):
            self.remove(home, number, day)

    @rule(home=homes, number=picks, day=days | st.none())
    def undo_removal(self, home, number, day):
        self.followers.pop(home, None)
        name = self.pick(home, number)
        self.change(home, lambda league: decisions.undo_removal(league, name, day))

    @rule(home=homes)
    def import_(self, home):
        before, theirs = self.leagues[home], self.leagues["here" if home == "there" else "there"]

        def step(league):
            return merge(league, reopened(theirs))

        # The other organiser's joins are taken over, and a join is theirs to make.
        if sum(len(person.senders) - 1 for person in theirs.people) > theirs.me_is_you:
            self.apart[home] = set()
        merged = self.change(home, step)
        self.check_rule_3(home, step)
        self.check_rule_5(home, before, merged.changes)
        for sender in theirs.senders:
            assert all(
                any(person.has_posted(*result) for person in self.leagues[home].people)
                for result in sender.posted
            )


@pytest.mark.parametrize(
    ("histories", "steps"), [(30, 12), pytest.param(150, 20, marks=pytest.mark.slow)]
)
def test_the_rules_hold_for_any_history(histories, steps):
    run_state_machine_as_test(
        Histories, settings=settings(max_examples=histories, stateful_step_count=steps)
    )
