"""Every result is counted for its owner or listed, however chats and typed lines are mixed."""

from datetime import date, timedelta
from itertools import permutations
from random import Random

from tests.friends.chats import TALK, claims_in, standing_on
from tests.reference import table_at

TODAY = date(2026, 12, 25)

HEADERS = [
    "25/12/2026, 08:15 - {name}: ",
    "[25/12/2026, 08:15:09] {name}: ",
    "[08:15, 25/12/2026] {name}: ",
    "{name}, [25/12/2026 08:15]\n",
    "> {name}:\n",
    "{name} — Today at 8:15 AM\n",
    "Dec 25, 2026  8:15:01 AM\n{name}\n",
    "{name}\n8:15 AM\n",
    "{name}  8:15 AM\n",
]
POSTS = ["{shared}", "my go:\n{shared}", "Wordle 1,234 4/6\n\n{shared}", "{day} {score}"]
TYPED = [
    "{name}: {shared}",
    "{name}:\n{shared}",
    "**{name}**: {day} {score}",
    "{name}:\n{day} {score}",
    "{name}: Net Zero {day}, {place}, {total}",
    "{name}:\nmorning\n{shared}",
    "{name} - {shared}",
    "{name} {day} {score}",
    "09:16 {name}: {shared}",
    "Sunday: {name}: {shared}",
    "{name}: {day} came {place} with {total}",
    "{name}: {score} on {day}",
    "{name}: {day} {score}, bless her",
]
PIECES = [
    *(header + post for header in HEADERS for post in POSTS),
    *TYPED,
    "25/12/2026, 08:15 - Kate: {name}: {shared}",
    "Kate, [25/12/2026 08:15]\nFrom {name}:\n{day} {score}",
    *(header + "morning" for header in HEADERS),
    *TALK,
]


def posts_of(names):
    """Give each name a day of its own, with the ways to write its result."""
    for back, name in enumerate(names, start=1):
        day = TODAY - timedelta(back)
        game = table_at(str(day), "stand", "stand", "stand").view()
        total, place = f"{game.total:+}", ["1st", "2nd", "3rd", "4th"][game.result.place - 1]
        yield {
            "name": name,
            "day": str(day),
            "shared": standing_on(str(day)),
            "total": total,
            "place": place,
            "score": f"{total} {place}",
        }


def check_the_rule(pieces, posts):
    pairs = list(zip(pieces, posts, strict=False))
    text = "\n".join(piece.format(**post) for piece, post in pairs)
    owners = {
        post["day"]: post["name"] for piece, post in pairs if "{day}" in piece or "{sh" in piece
    }
    claims = claims_in(text)
    assert [claim.date_text for claim in claims] == list(owners), text
    for claim in claims:
        assert claim.author is None or claim.author.name == owners[claim.date_text], text


def test_any_two_pieces_in_either_order():
    posts = list(posts_of(["Ann", "Bob"]))
    for pieces in permutations(PIECES, 2):
        check_the_rule(pieces, posts)


def test_longer_mixes():
    random, posts = Random(1), list(posts_of(["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]))
    for _ in range(600):
        check_the_rule(random.choices(PIECES, k=random.randint(3, 6)), posts)
