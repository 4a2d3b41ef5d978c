"""A result that is passed on may equal its poster's own, since everyone has the same cards."""

from pathlib import Path
from random import Random

import pytest

from tests.friends.chats import (
    NOBODY,
    SECOND,
    SHORT,
    WON,
    add,
    ignored,
    standing_on,
    telegram,
    totals,
    whatsapp,
)
from tests.harness import netzero

pytestmark = pytest.mark.usefixtures("clock")
YESTERDAY = standing_on("2026-12-24")
ON_ONE_LINE = " ".join(YESTERDAY.split())


def from_ann(*texts):
    return whatsapp(*(("Ann", text) for text in texts))


@pytest.mark.parametrize(
    ("first", "later"),
    [
        (SECOND, f"And Gran\n{SECOND}"),
        (SECOND, f"And Gran {SECOND}"),
        (SECOND, f"And Gran\nbless her\n{SHORT}"),
        (SECOND, f"25 Dec 2026, 2nd with -3 for Gran too\n{SECOND}"),
        (SECOND, f"{ON_ONE_LINE} and Gran {SECOND}"),
        (f"Me and Gran tied\n{SECOND}", f"And Gran\n{SECOND}"),
        (SECOND, f"And Gran\n{SECOND.replace('12-25', '12-26')}"),
    ],
    ids=range(7),
)
def test_the_same_result_again_under_new_words_is_listed(first, later):
    for _ in range(2):
        assert (ignored(add(from_ann(first, later))), totals()) == (NOBODY, {"Ann": -3})


@pytest.mark.parametrize(
    "chat",
    [
        from_ann(SECOND, SECOND),
        from_ann(f"Phew\n{SECOND}", f"phew! {SECOND}"),
        from_ann(f"Phew\n{SECOND}", SECOND),
        from_ann(SECOND, f"🎉\n{SECOND}\nand Gran"),
        from_ann(f"{SECOND}\n{SECOND}"),
        from_ann(SECOND, f"{YESTERDAY}\n{SECOND}"),
        from_ann(YESTERDAY, f"Phew\n{SECOND}"),
        from_ann(f"[Forwarded]\n{SECOND}", f"Phew\n{SECOND}"),
        whatsapp(("Bob", SECOND), ("Ann", f"Snap\n{SECOND}")),
        telegram(("Ann", "user1", SECOND), ("Ann", "user2", f"Snap\n{SECOND}")),
        from_ann(SECOND, f"[Forwarded]\n{SECOND}", f"Look\n[Forwarded]\n{SECOND}"),
        f"2. Ann: {SHORT}\nAnn: {SHORT}",
    ],
    ids=range(12),
)
def test_any_other_repeat_is_not(chat):
    assert (NOBODY[0] in ignored(add(chat)), totals()["Ann"]) == (False, -3)


REPEAT = f"did I mention\n{SECOND}"


@pytest.mark.parametrize(
    ("before", "chat", "counts"),
    [
        ([], from_ann(SECOND, REPEAT), True),
        ([], from_ann(WON, SECOND, REPEAT), False),
        (["remove Ann"], from_ann(SECOND, REPEAT), False),
        (["remove Ann --date today"], from_ann(SECOND, REPEAT), False),
    ],
    ids=range(4),
)
def test_a_repeat_is_said_to_count_once_only_if_it_does(before, chat, counts):
    for line in before:
        add(from_ann(SECOND))
        netzero(f"friends {line}")
    screen = netzero("friends add", input=chat).out
    assert ("counted once" in screen, "not certain whose" in screen) == (counts, not counts)
    assert ignored(add(chat))[-1] == NOBODY[0]


def test_a_repeat_from_a_name_that_two_accounts_have_is_not_said_to_count():
    add(telegram(("Ann", "user1", SECOND), ("Ann", "user2", WON)))
    assert "counted once" not in netzero("friends add", input=from_ann(SECOND, REPEAT)).out


@pytest.mark.parametrize(
    ("first", "hidden"),
    [
        ([], "2 earlier repeats"),
        ([f"Gran:\n{WON}"], "1 earlier line that did not count and 2 earlier repeats"),
    ],
)
def test_repeats_that_are_not_shown_are_not_said_not_to_count(first, hidden):
    chat = from_ann(*first, SECOND, *(f"again {number}\n{SECOND}" for number in range(32)))
    screen = netzero("friends add", input=chat).prose
    assert f"Not shown: {hidden}. --json lists them all." in screen


def test_a_result_that_cannot_be_true_is_no_first_copy():
    typo = SECOND.replace("-3", "-30")
    assert ignored(add(from_ann(typo, f"Again\n{typo}"))) == [("Ann", "impossible")] * 2


def test_each_export_is_judged_by_itself():
    for name, text in (("a.txt", SECOND), ("b.txt", f"Phew\n{SECOND}")):
        Path(name).write_text(from_ann(text), "utf-8")
    assert ignored(add("", "a.txt", "b.txt")) == []


def test_an_overlapping_paste_lists_nothing_more():
    random = Random(1)
    for _ in range(30):
        starts = random.choices(["", "Phew ", "And Gran\n", "And Pop\n"], k=5)
        messages = [(random.choice(["Ann", "Bob"]), start + SECOND) for start in starts]
        again = messages[random.randrange(5) :]
        once, twice = (add(whatsapp(*each), "--dry-run") for each in (messages, messages + again))
        assert once.json["ignored"] == twice.json["ignored"]


def days_of(days, *first_moves):
    """Return a chat in which Ann posts a result for each of these moves, on each day."""
    return from_ann(*(standing_on(f"2026-12-{day}", move) for day in days for move in first_moves))


def is_suspected(*chats):
    for number, chat in enumerate(chats):
        Path(f"{number}.txt").write_text(chat, "utf-8")
    outcome = netzero("friends add", *(f"{number}.txt" for number in range(len(chats))))
    return "may be two people" in outcome.prose


def test_two_people_are_suspected_only_by_the_add_that_makes_four_days():
    told = [is_suspected(days_of(range(16, end), "stand", "draw")) for end in (19, 20, 20, 25)]
    assert told == [False, True, False, False]


@pytest.mark.parametrize(("days", "is_told"), [(3, False), (4, True)])
def test_they_are_suspected_again_after_an_export_from_another_phone(days, is_told):
    ours = days_of(range(16, 20), "stand", "draw") + days_of(range(20, 25), "stand")
    theirs = days_of(range(20, 20 + days), "draw")
    assert is_suspected(ours)
    assert is_suspected(ours, theirs) == is_told
    assert not is_suspected(theirs)


def test_a_result_that_is_passed_on_late_is_no_sign_of_another_phone():
    ours = days_of(range(16, 20), "stand", "draw") + days_of(range(20, 25), "stand")
    assert is_suspected(ours)
    assert not is_suspected(ours + days_of(range(20, 25), "draw"))
