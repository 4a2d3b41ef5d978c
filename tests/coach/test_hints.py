"""A hint's figures, measured again with the game's own table."""

import re
from datetime import date, timedelta
from itertools import islice
from random import Random
from statistics import mean

import pytest

from netzero_cli.cards import values_of
from netzero_cli.coach import json_output
from netzero_cli.coach.engine.analysis import Analysis
from netzero_cli.coach.engine.evidence import cards_to_draw, gather_evidence
from netzero_cli.coach.engine.sampling import possible_tables
from netzero_cli.daily.rules.deck import parse_card
from netzero_cli.daily.rules.table import deal
from tests.benchmarks.hint_figures import bands
from tests.harness import netzero, play
from tests.reference import moves_of, table_at, tagged


def seeded_tables(days):
    """Yield the three positions of each day, with random moves between them."""
    random = Random(1)
    for offset in range(days):
        table = deal(date(2026, 1, 1) + timedelta(offset))
        for _ in range(3):
            yield table
            table = table.play(random.choice(table.view().legal_moves))


def tables_like(table, count):
    """Return tables that look the same, from other samples and dice than the coach used."""
    random = Random(2)
    return [
        table._replace(
            seed=random.getrandbits(31),
            hands=tuple(map(tuple, each.hands)),
            pile=tuple(each.pile),
            discards=tuple(each.discards),
        )
        for each in islice(possible_tables(table.view(), random), count)
    ]


def total(cards):
    return sum(values_of(cards))


def check_zero_next(table, analysis):
    tables = tables_like(table, 500)
    for move in table.view().legal_moves:
        found = mean(0 in each.play(move).view().known_totals().values() for each in tables)
        assert analysis.zero_next(move) == pytest.approx(found, abs=0.1), (table.date, move)


@pytest.mark.parametrize("moves", [[], ["draw"]])
def test_zero_can_be_made_next_round_as_often_as_is_said(moves):
    table = table_at("2026-12-22", *moves)
    check_zero_next(table, Analysis(table.view(), 432))


@pytest.mark.slow
def test_and_so_it_can_in_many_positions():
    for table in seeded_tables(8):
        if table.view().round < 3:
            check_zero_next(table, Analysis(table.view(), 432))


@pytest.mark.parametrize("options", ["", "--plain"])
@pytest.mark.parametrize("columns", ["80", "56", "40", "20"])
def test_a_hint_loses_no_figure_on_any_screen(monkeypatch, columns, options):
    play("2026-12-22", "draw")
    monkeypatch.setenv("COLUMNS", columns)
    hint = netzero(f"hint --date 2026-12-22 {options}")
    text = re.sub("[█░]+ ", "", hint.prose)
    assert (
        "swap 2C -9 48% 36% swap AC -8 42% 31% swap 8H +1 42% 6% draw ? 33% 18% stand -5 28% 14%"
    ) in text
    assert "can make 0 next round" in text.lower()
    assert "Madelyn 16%, Mandy 11%, Peter 43%. Best: swap 2C." in text
    assert max(map(len, hint.out.split("netzero move")[0].splitlines())) <= int(columns)


def test_the_prompt_and_practice_show_the_table_of_a_hint():
    play("2026-12-22", "draw")
    _, position, table, verdict, _ = netzero("hint --date 2026-12-22").out.split("\n\n")
    assert position == "  You hold 2♣ 8♥ A♣ = -5. Face up: 2♥."
    assert f"{table}\n\n{verdict}" in netzero("play --date 2026-12-22", input="?\n").out
    assert table in netzero("practice --date 2026-12-22", input="d\ns\n").out


def test_the_json_has_the_figures_of_the_text():
    play("2026-12-22", "draw")
    hint = netzero("hint --json --date 2026-12-22").json
    assert [each["total"] for each in hint["moves"]] == [-9, -8, 1, None, -5]
    assert [round(100 * each["zero_next"]) for each in hint["moves"]] == [36, 31, 6, 18, 14]
    [reason] = hint["reasons"]
    assert reason in netzero("hint --date 2026-12-22").out
    assert (hint["compared_with"], "Peter 43%" in reason) == ("swap AC", True)
    play("2026-12-22", "stand")
    last = netzero("hint --json --date 2026-12-22").json
    assert {each["zero_next"] for each in last["moves"]} == {None}
    assert "next round" not in netzero("hint --date 2026-12-22").out


@pytest.mark.slow
def test_opponents_are_within_one_as_often_as_is_said():
    """A small run of the check that `benchmarks/hint_figures.py` makes on 2,000 games."""
    forecasts = [
        (reading.within_one, abs(total(hand)) <= 1)
        for table in seeded_tables(40)
        if table.view().round == 3  # so that one hand counts once
        for reading, hand in zip(Analysis(table.view(), 108).readings, table.hands[1:], strict=True)
    ]
    for band in bands(forecasts, (0, 30, 100)):
        assert band.size >= 20
        assert band.came_true, band


def test_known_cards_are_really_held_and_the_real_pile_could_be_drawn():
    rare = tagged("pile-empties-in-shift") + tagged("pile-empties-on-draw")
    for game in rare:
        table = table_at(game["date"], *moves_of(game)[:2])
        assert set(table.pile or table.discards) <= set(cards_to_draw(table.view()))
    for table in seeded_tables(125):
        assert set(table.pile) <= set(cards_to_draw(table.view()))
        histories = gather_evidence(table.opponents, table.events).histories[-3:]
        for history, hand in zip(histories, table.hands[1:], strict=True):
            assert set(history.known) <= set(hand)


def test_after_a_refill_old_cards_can_come_back_but_not_those_thrown_in_too_late():
    before, after = (table_at("2054-07-09", *["draw"] * moves) for moves in (1, 2))
    could_come = set(cards_to_draw(after.view()))
    assert set(before.hands[0]) - {after.face_up} <= could_come
    assert parse_card("AS") not in could_come  # it lay face up, and was thrown in last


def test_two_tables_that_look_alike_get_the_same_hint():
    real = table_at("2026-12-25", "draw")
    other = real._replace(
        date=date(2031, 5, 5),
        hands=(real.hands[0], (*real.hands[1][:-1], real.pile[0]), *real.hands[2:]),
        pile=(*reversed(real.pile[1:]), real.hands[1][-1]),
    )
    ours, theirs = (json_output.hint(Analysis(table.view(), 200)) for table in (real, other))
    assert ours | {"date": None} == theirs | {"date": None}


def test_the_hint_gives_its_figures_and_each_moves_total():
    play("2026-12-25", "draw")
    hint = netzero("hint --date 2026-12-25 --json").json
    assert [(each["name"], each["known"]) for each in hint["opponents"]] == [
        ("Mandy", ["5S"]),
        ("Madelyn", ["10S"]),
        ("Caleb", ["AC"]),
    ]
    # Seven cards have been seen. From +12 any red card helps, and only the 9D is gone.
    assert (hint["outs"], hint["shift_chance"]) == ({"good": 19, "of": 33}, 1 / 6)
    text = netzero("hint --date 2026-12-25").out
    assert dict(re.findall(r"^  (\w+(?: \w+)?) +(\S+) +\d+%", text, re.MULTILINE)) == {
        "swap 2S": "+1",
        "swap 4C": "-1",
        "stand": "+12",
        "swap 6C": "-3",
        "draw": "?",
    }
