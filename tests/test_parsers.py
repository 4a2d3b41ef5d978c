"""Every input gives a value or one of our own errors."""

import tomllib
from datetime import date

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from netzero_cli.blackjack.rules.parsing import parse_name, parse_phone, parse_stake
from netzero_cli.blackjack.rules.settings import parse_timezone
from netzero_cli.blackjack.saves.defaults import DefaultsFile
from netzero_cli.blackjack.saves.tables import TableFolder
from netzero_cli.daily.rules.deck import parse_card
from netzero_cli.daily.rules.moves import parse_move
from netzero_cli.daily.saves import GameFile
from netzero_cli.dates import parse_date, parse_day
from netzero_cli.errors import BadFile, UsageError
from tests.reference import DATA

FIXTURES = DATA / "format-1"
[PLAYER_FILE] = FIXTURES.glob("blackjack/player-*.toml")


@pytest.mark.parametrize("text", ["2026-01-05", "2026-1-5", "2026/01/05", "20260105", " Tomorrow "])
def test_date_spellings(text):
    assert parse_day(text, today=date(2026, 1, 4)) == date(2026, 1, 5)


@pytest.mark.parametrize(
    ("text", "card"),
    [("7h", "7H"), ("7♥", "7H"), ("7♥\ufe0f", "7H"), ("10D", "10D"), ("td", "10D"), ("1S", "AS")],
)
def test_card_spellings(text, card):
    assert str(parse_card(text)) == card


@pytest.mark.parametrize("name", ["Ada", "李", "O'Brien-Smith Jr.", "علی\u200cرضا", "x" * 32])
def test_names_in_any_script(name):
    assert parse_name(name) == name


PIECES = [*"0129-/., +AHST♥²٣\n\0", "2026", "12", "9999", "swap ", "draw", "America/", "..", "UTC"]
typed = st.text(st.characters(), max_size=40) | st.lists(st.sampled_from(PIECES)).map("".join)


@pytest.mark.parametrize(
    "parse",
    [parse_date, parse_card, parse_move, parse_stake, parse_name, parse_phone, parse_timezone],
)
@given(text=typed)
def test_what_is_typed_is_refused_or_reads_back_the_same(parse, text):
    try:
        value = parse(text)
    except UsageError:
        return
    assert parse(str(value)) == value


toml_values = st.recursive(
    st.text(max_size=8)
    | st.sampled_from(["draw", "swap 6C", "AS", "settled", "insurance", "betting", "2026-1-5"])
    | st.integers()
    | st.floats()
    | st.booleans()
    | st.dates()
    | st.datetimes()
    | st.times(),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=6,
)


@st.composite
def corruptions(draw, clean):
    """Damage a good file, by changing some bytes or by replacing one value."""
    if draw(st.booleans()):
        start = draw(st.integers(0, len(clean)))
        return (
            clean[:start] + draw(st.binary(max_size=6)) + clean[start + draw(st.integers(0, 9)) :]
        )
    document = tomllib.loads(clean.decode())
    nested = [document["hand"], *document["days"]] if "hand" in document else []
    table = draw(st.sampled_from([document, *nested]))
    table[draw(st.sampled_from(list(table)))] = draw(toml_values)
    return tomli_w.dumps(document).encode()


@pytest.mark.parametrize(
    ("sample", "read"),
    [
        (FIXTURES / "games/2026-12-25.toml", lambda path: GameFile(str(path)).read()),
        (FIXTURES / "seats.toml", lambda path: DefaultsFile(str(path.parent)).read()),
        (FIXTURES / "blackjack/table.toml", lambda path: TableFolder(str(path.parent)).settings()),
        (PLAYER_FILE, lambda path: TableFolder(str(path.parent)).read(path.stem).player.actions),
    ],
    ids=["game", "seats", "table", "player"],
)
@given(data=st.data())
@pytest.mark.slow
def test_a_corrupted_file_is_read_or_named(tmp_path, sample, read, data):
    path = tmp_path / sample.name
    path.write_bytes(data.draw(corruptions(sample.read_bytes())))
    try:
        value, blamed = read(path), None
    except BadFile as error:
        value, blamed = None, error.path
    assert value is not None or blamed == str(path)
