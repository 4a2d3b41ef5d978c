"""A result that is passed on may equal its poster's own, since everyone has the same cards."""

from pathlib import Path
from random import Random

import pytest

from tests.friends.chats import (
    NOBODY,
    SECOND,
    SHORT,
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
