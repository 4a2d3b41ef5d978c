import os
import re
import shlex
import tomllib
from datetime import date, datetime

import pytest
from hypothesis import given, settings

from netzero_cli import __version__
from netzero_cli.daily.rules.view import Dealt, Moved, Rolled
from netzero_cli.record import share_text as share
from tests.generators import tables
from tests.harness import NOON, netzero, play, snapshot
from tests.reference import SITE_GAMES, moves_of, table_at, tagged

pytestmark = pytest.mark.usefixtures("clock")
DAY = "2026-12-25"


def moved(seat, action, took, gave):
    return {"type": "move", "round": 1, "seat": seat, "action": action, "took": took, "gave": gave}


def test_the_game_object_after_one_move():
    netzero("deal")
    assert netzero("move draw --json").json == {
        "schema": 1,
        "date": DAY,
        "phase": "playing",
        "round": 2,
        "hand": ["6C", "2S", "4C"],
        "values": [6, 2, 4],
        "total": 12,
        "face_up": "9D",
        "face_up_value": -9,
        "pile": 30,
        "opponents": [
            {"seat": seat, "name": name, "card_count": 2}
            for seat, name in enumerate(["Mandy", "Madelyn", "Caleb"], start=1)
        ],
        "legal_moves": [
            {"move": "stand", "total": 12},
            {"move": "draw", "total": None},
            {"move": "swap 6C", "total": -3},
            {"move": "swap 2S", "total": 1},
            {"move": "swap 4C", "total": -1},
        ],
        "events": [
            {"type": "deal", "round": 1, "hand": ["6C", "2S"], "face_up": "5S"},
            moved(0, "draw", "4C", None),
            moved(1, "swap", "5S", "10S"),
            moved(2, "swap", "10S", "AC"),
            moved(3, "swap", "AC", "9D"),
            {"type": "dice", "round": 1, "dice": [5, 2], "shift": False},
        ],
        "result": None,
        "next_deal_at": "2026-12-26T00:00:00-06:00",
        "next_deal_unix": 1798264800,
    }


def test_every_phase_has_the_same_keys(home):
    before = netzero("status --json").json
    assert not home.exists()
    assert {key for key, value in before.items() if value not in (None, [])} == {
        "schema",
        "date",
        "phase",
        "next_deal_at",
        "next_deal_unix",
    }
    play(DAY, "draw", "swap 6C", "stand")
    after = netzero("reveal --json").json
    assert (before["phase"], after["phase"], list(before)) == ("not_dealt", "finished", list(after))
    assert (after["round"], after["legal_moves"]) == (None, [])
    seats = after["result"].pop("seats")
    assert seats[0] == {
        "seat": 0,
        "name": "You",
        "hand": ["9D", "2S", "4C"],
        "total": -3,
        "place": 2,
    }
    assert after["result"] == {
        "place": 2,
        "won": False,
        "pure": False,
        "winners": [3],
        "decided_by": "distance",
    }


def test_the_file_holds_the_date_and_the_moves(game_file):
    play(DAY, "DRAW", "Swap 6♣")
    assert tomllib.loads(game_file.read_text()) == {
        "format": 1,
        "date": date(2026, 12, 25),
        "played_at": datetime.fromisoformat(NOON),
        "moves": ["draw", "swap 6C"],
    }


def test_dealing_again_and_retrying_a_round_change_nothing(home, clock):
    play(DAY, "draw")
    saved = snapshot(home)
    clock.tick(60)
    for line in ("deal", "move draw --round 1", "status"):
        assert netzero(line, "--json").json["round"] == 2
    assert snapshot(home) == saved
    assert netzero("move", "swap 6C", "--round", 2, "--json").json["round"] == 3


def test_the_last_move_can_be_retried():
    play(DAY, "draw", "stand", "stand")
    assert netzero("move stand --round 3 --json").json["phase"] == "finished"


def test_reveal_can_stand_to_the_end():
    play(DAY, "draw")
    assert "showdown" in netzero("reveal --stand").out
    assert netzero("history --json").json["games"][0]["moves"] == ["draw", "stand", "stand"]
    assert netzero("reveal --stand").code == 0


def test_every_recorded_game_shares_as_on_the_website():
    for game in SITE_GAMES:
        view = table_at(game["date"], *moves_of(game)).view()
        assert "\n".join(share.result(view, emoji=True)) == game["share"]


def test_share_prints_the_result_and_nothing_else():
    game = tagged("pure-win")[0]
    play(game["date"], *moves_of(game))
    assert netzero("share --date", game["date"]).out == game["share"] + "\n"
    assert netzero("share --json --date", game["date"]).json["text"] == game["share"]
    plain = netzero("share --plain --date", game["date"]).out
    assert plain.splitlines()[2] == "Won with 0 - Pure Net Zero!"


def test_a_shift_is_announced_with_the_new_cards():
    assert "SHIFT!" in play("1970-01-01", "draw").out
    assert netzero("status --date 1970-01-01 --json").json["events"][-1] == {
        "type": "shift",
        "round": 1,
        "hand": ["5D", "3D", "2D"],
        "face_up": "4H",
    }


@pytest.mark.parametrize("option", ["--home", "--file"])
def test_suggested_commands_can_be_pasted(option, tmp_path):
    quote = "" if os.name == "nt" else '"'  # which no Windows file name may hold
    place = tmp_path / f"it's 100% {quote}déjà{quote} $vu"
    text = netzero("--date yesterday deal", option, place).out
    commands = [
        shlex.split(line, comments=True)
        for line in text.splitlines()
        if line.startswith("  netzero ")
    ]
    swap = next(words for words in commands if words[2] == "swap")
    assert swap[4:] == ["--date", "2026-12-24", option, str(place)]
    assert netzero("--json", *swap[1:]).json["round"] == 2


def test_a_file_supplies_its_date_and_stays_out_of_the_stats(home):
    play("2026-01-05", options=["--file", "one.toml"])
    assert netzero("reveal --stand --file one.toml --json").json["date"] == "2026-01-05"
    assert netzero("status --file one.toml --date today --json").error == (2, "usage")
    assert not home.exists()


def test_a_flag_beats_its_variable_wherever_it_stands(monkeypatch):
    monkeypatch.setenv("NETZERO_DATE", "2026-03-01")
    assert netzero("status --json").json["date"] == "2026-03-01"
    assert netzero("--date 2026/3/2 --json status").json["date"] == "2026-03-02"
    monkeypatch.setenv("NETZERO_DATE", "")
    assert netzero("--json").json["date"] == DAY


def test_netzero_alone_shows_the_status_and_points_to_help():
    assert re.search("not dealt yet.*netzero deal.*netzero --help", netzero("").prose)
    assert netzero("--version").out == f"netzero {__version__}\n"


def test_rules_list_the_cast():
    assert "Madelyn happy only on 0, swaps eagerly, often draws" in netzero("rules").prose
    assert len(netzero("rules --json").json["cast"]) == 7


@settings(max_examples=40)
@given(table=tables(max_moves=2))
def test_nothing_hidden_is_shown_or_saved(table, tmp_path):
    path = tmp_path / "game.toml"
    path.unlink(missing_ok=True)
    where = ["--date", table.date, "--file", path.name]
    shown = play(table.date, *table.moves, options=where[2:]).out
    shown += "".join(netzero(line, *where).out for line in ("status", "status --plain", "remind"))
    state = netzero("status --json", *where)
    shown += state.out + netzero("reveal", *where).err + path.read_text()
    seen = set()
    for event in table.events:
        if isinstance(event, Dealt):
            seen |= {*event.hand, event.face_up}
        elif isinstance(event, Moved) and (event.seat == 0 or event.action == "swap"):
            seen |= {event.took, event.gave}
    named = re.findall(r"\b(?:10|[A2-9])[SCHD]\b", shown.translate(str.maketrans("♠♣♥♦", "SCHD")))
    assert set(named) == {str(card) for card in seen if card}
    rolled = [event["round"] for event in state.json["events"] if event["type"] == "dice"]
    assert rolled == list(range(1, len(table.moves) + 1))
    dice = {event.dice for event in table.events if isinstance(event, Rolled)}
    assert {(int(a), int(b)) for a, b in re.findall(r"Dice +(\d) and (\d)", shown)} == dice


def test_the_short_status():
    lines = [netzero("status --short").out]
    for line in ("deal", "move draw", "move swap 6C", "move stand"):
        netzero(line)
        lines.append(netzero("status --short --color always").out)
    assert lines == ["not dealt\n", "round 1: +8\n", "round 2: +12\n", "round 3: -3\n", "2nd: -3\n"]
    play(DAY, "draw", "swap 2S", "stand", options=["--file", "won.toml"])
    assert netzero("status --short --file won.toml").out == "won: +1\n"
