import os
import re
from random import Random

import pytest

from netzero_cli.blackjack import current_player, interactive
from netzero_cli.blackjack.rules.cards import Shoe
from netzero_cli.blackjack.text import gain
from tests.harness import blackjack, snapshot


@pytest.fixture
def ada():
    assert blackjack("register Ada").code == 0


def test_a_hand_from_bet_to_payout(ada, stack):
    stack("10 6 4", "K 9")
    blackjack("bet 25")
    assert blackjack("--json deal").json == {
        "schema": 1,
        "player": "Ada",
        "balance": 1000,
        "today": 0,
        "bet": 25,
        "phase": "playing",
        "actions": ["hit", "stand", "double"],
        "hand": {
            "bet": 25,
            "doubled": False,
            "insurance": 0,
            "cards": ["10S", "6S"],
            "total": 16,
            "soft": False,
            "dealer": ["KS"],
            "dealer_total": 10,
            "outcome": None,
            "net": None,
        },
    }
    assert blackjack("hint --json").json["best"] == "hit"
    assert "netzero blackjack stand" in blackjack("hit").out
    assert '"balance": 1025, "today": 25,' in blackjack("stand --json").out
    left = blackjack("leave --json").json
    assert (left["bet"], left["balance"], left["hand"]["outcome"]) == (None, 1025, "win")


@pytest.mark.parametrize(
    ("mine", "dealers", "moves", "words"),
    [
        (
            "K 9",
            "A K",
            ["insurance YES"],
            "Bet of 25 -25 Insurance of 12.5 +25 Net 0 Balance 1,000",
        ),
        ("K 9", "A 5", ["insurance yes"], "no natural, so your insurance is lost"),
        ("A K", "9 7 5", [], "By the house rule"),
        ("A K", "9 9", [], "pays 3 to 2! Bet of 25 +37.5 Balance 1,037.5"),
        ("6 6 K", "9 9", ["double"], "You bust with 22. Bet of 25, doubled -50"),
    ],
)
def test_the_text_tells_what_happened(ada, stack, mine, dealers, moves, words):
    stack(mine, dealers)
    assert words in [blackjack(line) for line in ("deal --bet 25", *moves)][-1].prose


def test_the_tables_rule_for_naturals_is_used(stack):
    blackjack("table --naturals casino")
    blackjack("register Ada")
    stack("A K", "9 7 5")
    assert blackjack("deal --bet 25 --json").json["balance"] == 1037.5


@pytest.mark.parametrize(
    ("before", "line", "code"),
    [
        ([], "deal", "no_bet"),
        ([], "hit", "no_hand"),
        ([], "hint", "no_hand"),
        ([], "bet 1001", "insufficient_funds"),
        ([], "deal --bet 1,001", "insufficient_funds"),
        ([], "register ADA", "name_taken"),
        ([], "register Ａｄａ", "name_taken"),
        (["register Zoë"], "register ZOE\u0308", "name_taken"),
        ([], "register Ada\ufe0f", "name_taken"),
        (["register 山田\u3000太郎"], "register '山田 太郎'", "name_taken"),
        ([], "register \u3164", "usage"),
        (["register Bo"], "reregister ada --yes", "name_taken"),
        ([], "status --player Bo", "not_registered"),
        ([], "hit --table elsewhere", "not_registered"),
        (["deal --bet 5"], "table --timezone UTC", "table_in_use"),
        (["deal --bet 5"], "hit", "illegal_move"),
        (["deal --bet 5", "insurance no"], "insurance yes", "illegal_move"),
        (["deal --bet 5", "insurance no", "hit"], "double", "illegal_move"),
        (["deal --bet 501", "insurance no"], "double", "insufficient_funds"),
        (["deal --bet 501", "insurance no", "stand"], "deal", "insufficient_funds"),
        *(
            (["deal --bet 5"], x, "hand_in_play")
            for x in ("bet 1", "deal", "leave", "reregister", "unregister")
        ),
        *(
            ([], f"bet {x}", "usage")
            for x in ("0", "-5", "2.5", "1.000", "1,00", "1e3", "9" * 5000)
        ),
        *(([], f"register {x}", "usage") for x in ("''", "' '", "x" * 33, "a\x1b[0m", "a\u202e")),
        *(([], f"phone {x}", "usage") for x in ("", "12", "1" * 21, "555-CALL", "123 --remove")),
        *(([], f"table --timezone {x}", "usage") for x in ("Mars", "../x", "America", "''")),
        ([], "register Bo --phone ''", "usage"),
        ([], "reregister", "usage"),
    ],
    ids=lambda value: re.sub(r"\W", "", ascii(value))[:30],
)
def test_a_refusal_changes_nothing(ada, stack, tmp_path, before, line, code):
    stack("2 3 4", "A 9")
    for step in before:
        assert blackjack(step).code == 0
    saved = snapshot(tmp_path)
    assert blackjack(line, "--json").error == (2 if code == "usage" else 3, code)
    assert blackjack(line).err.count("\n") >= 2  # the cause, and what to do
    assert snapshot(tmp_path) == saved


def test_a_thousand_with_a_comma_is_a_thousand(ada):
    assert blackjack("bet 1,000 --json").json["bet"] == 1000


def test_a_broke_player_is_told_about_reregistering(ada, stack):
    stack("K 9", "10 A")
    assert "netzero blackjack reregister" in blackjack("deal --bet 1000").out
    assert "netzero blackjack reregister" in blackjack("bet 1").err
    assert blackjack("reregister --json", input="\n", tty=True).json["balance"] == 0
    fresh = blackjack("reregister Grace --json", input="y\n", tty=True).json
    assert [fresh[key] for key in ("player", "balance", "today", "hand")] == [
        "Grace",
        1000,
        0,
        None,
    ]


def test_phone_numbers_are_shared_changed_and_removed():
    def phones():
        return [player["phone"] for player in blackjack("players --json").json["players"]]

    assert "can see your phone number" in blackjack("register Ada --phone 555").prose
    blackjack("phone '+263 (4) 70-00.00'")
    blackjack("reregister --yes")
    assert phones() == ["+263 (4) 70-00.00"]
    blackjack("phone --remove")
    assert phones() == [None]


def test_several_players_and_tables(ada, monkeypatch, home):
    blackjack("register ../../李")
    blackjack("--table club register Grace")
    assert blackjack("--json").json["player"] == "../../李"
    assert blackjack("status --table club --json").json["player"] == "Grace"
    assert "deal --player ada" in blackjack("--player ada bet 5").out
    monkeypatch.setenv("NETZERO_PLAYER", "ADA")
    assert blackjack("status --json").json["bet"] == 5
    assert re.search(r"--player (['\"])Ada L\1", blackjack("reregister 'Ada L' --yes").out)
    assert all(
        re.fullmatch(r"(player-\w+|table)\.toml", p.name) for p in snapshot(home / "blackjack")
    )


def test_a_newcomer_is_shown_the_way_in(home):
    assert "netzero blackjack register" in blackjack("").out
    assert "netzero blackjack register" in blackjack("leaders").out
    assert not home.exists()


def test_play_at_a_prompt(ada, stack):
    stack("5 6 K", "A 9")
    game = blackjack("play", input="\nlots\n25\nh\nn\n?\nd\n")
    assert (game.code, game.err.count("\n")) == (0, 3)
    assert "Best: hit" in game.out
    stack("K 6", "9 9")
    assert "To go on: netzero blackjack play" in blackjack("play", input="\nq\n").out
    status = blackjack("status --json").json
    assert (status["balance"], status["phase"]) == (1050, "playing")
    assert "must be finished" in blackjack("play", input="leave\ns\nleave\n").err
    assert blackjack("status --json").json["bet"] is None


def test_neither_output_nor_files_hold_an_unseen_card(ada, home, monkeypatch):
    random = Random(5)
    monkeypatch.setattr(current_player, "new_shoe", lambda: Shoe(random.choice))
    lines = {"bet": "deal --bet 3", "leave": "deal --bet 4", "insurance": "insurance yes"}
    state, hands_in_play = blackjack("status --json").json, 0
    for _ in range(120):
        action = random.choice(state["actions"])
        state = blackjack(lines.get(action, action), "--json").json
        if state["phase"] != "betting":
            shown = blackjack("status --plain").out + b"".join(snapshot(home).values()).decode()
            [up] = state["hand"]["dealer"]
            named = re.findall(r"\b(?:10|[AJQK2-9])[SCHD]\b", shown)
            assert sorted(named) == sorted([up, *state["hand"]["cards"]] * 2)
            hands_in_play += 1
    assert hands_in_play > 40


def test_an_answer_is_not_played_on_a_hand_that_has_changed(ada, stack, monkeypatch):
    def answer_too_late(question):
        if len(blackjack("status --json").json["hand"]["cards"]) > 2:
            raise EOFError
        blackjack("hit")
        return "h"

    stack("2 3 4 5", "9 9")
    blackjack("deal --bet 5")
    monkeypatch.setattr(interactive, "ask", answer_too_late)
    assert "That was not played" in blackjack("play").err
    assert blackjack("status --json").json["hand"]["cards"] == ["2S", "3S", "4S"]


def test_all_and_half_are_of_the_balance_now(ada, stack):
    stack("A K", "9 9")
    blackjack("deal --bet 25")
    assert [blackjack(f"bet {word} --json").json["bet"] for word in ("ALL", "half")] == [1037, 518]
    stack("K 9", "10 A")
    blackjack("deal --bet 1036")
    assert blackjack("bet half --json").error == (3, "insufficient_funds")
    stack("K 9", "10 A")
    assert blackjack("deal --bet all --json").json["balance"] == 0.5


def test_a_settled_hand_says_so_and_offers_one_deal(ada, stack):
    stack("A K", "9 9")
    screen = blackjack("deal --bet 25").out
    assert (screen.splitlines()[0], screen.count("blackjack deal")) == (
        "Blackjack · Ada · hand settled",
        1,
    )


def test_the_rules_are_this_tables():
    assert "any 21 ties it" in blackjack("rules").prose
    blackjack("table --naturals casino --timezone Africa/Harare")
    rules = blackjack("rules")
    assert re.search("paid at once.*22:00 in Africa/Harare", rules.prose)
    assert rules.out.count("\n") <= 23
    assert blackjack("rules --json").json["naturals"] == "casino"


def test_play_asks_a_newcomer_for_a_name(ada, home, stack):
    table = ["--home", "new", "--table", home / "blackjack"]
    assert blackjack("play", *table).code == 0
    assert not (os.path.exists("new"))
    stack("A K", "9 9")
    game = blackjack("play", *table, input="\nada\nGrace\nhelp\nrules\nhalf\nq\n")
    assert game.err.count("\n") == 2
    assert "Welcome, Grace" in game.out
    assert "Six decks" in game.prose
    assert blackjack("status --json", *table).json["balance"] == 1750


def test_a_table_may_limit_the_bet(stack, home):
    assert blackjack("table --json").json["max_bet"] is None
    blackjack("table --max-bet 50")
    assert blackjack("table --max-bet off --json").json["max_bet"] is None
    blackjack("table --max-bet 10")
    assert blackjack("table --naturals casino --json").json["max_bet"] == 10
    assert "deal --bet 10 " in blackjack("register Ada").out
    assert blackjack("rules --json").json["max_bet"] == 10
    assert all("largest bet is 10." in blackjack(line).prose for line in ("rules", "table"))
    for line in ("bet 11", "deal --bet 11", "bet 5000"):
        assert blackjack(line, "--json").error == (3, "illegal_move")
    bets = [blackjack(f"bet {word} --json").json["bet"] for word in ("all", "half", "9", "10")]
    assert bets == [10, 10, 9, 10]

    settings = home / "blackjack" / "table.toml"
    settings.write_text(settings.read_text().replace("10", "5"))
    assert blackjack("deal --json").error == (3, "illegal_move")
    stack("5 6 K", "9 9")
    blackjack("deal --bet all")
    assert blackjack("double --json").json["balance"] == 1010
    assert blackjack("table --max-bet 20 --json").error == (3, "table_in_use")


@pytest.mark.parametrize(
    "limit", ["0", "-5", "all", "2.5", "", "9" * 16, "9" * 5000], ids=lambda x: x[:20]
)
def test_a_limit_that_makes_no_sense(limit):
    refusal = blackjack("table --json --max-bet", limit)
    assert refusal.error == (2, "usage")
    assert f"'{limit[:40]}" in refusal.err


@pytest.mark.parametrize(("answer", "balance"), [("y", 1000), ("", 0)])
def test_the_prompt_shows_the_leaders_and_offers_a_fresh_start(ada, stack, answer, balance):
    stack("K 6", "10 9")
    game = blackjack("play", input=f"leaders\nall\ns\nleaders\n{answer}\n")
    assert game.prose.count("Overall Net Balance") == 2
    assert "Start over with 1,000?" in game.out
    assert blackjack("status --json").json["balance"] == balance


@pytest.mark.parametrize("word", ["split", "Surrender"])
def test_this_game_says_that_it_has_no_split_or_surrender(ada, stack, word):
    stack("8 8", "9 9")
    blackjack("deal --bet 5")
    assert blackjack(word, "--json").error == (2, "usage")
    for outcome in (blackjack(word), blackjack("play", input=f"{word}\n")):
        assert "no split and no surrender" in outcome.err


@pytest.mark.parametrize(
    ("dealers", "bill"),
    [("10 9", "\x1b[32m+5\x1b[0m"), ("10 10", "\x1b[1m0\x1b[0m"), ("10 6 5", "\x1b[1m-5\x1b[0m")],
)
def test_only_a_gain_is_green(stack, dealers, bill):
    blackjack("register Ada")
    stack("K Q", dealers)
    blackjack("deal --bet 5")
    assert f"  Bet of 5  {bill}\n" in blackjack("stand --color always").out


def test_a_loss_of_nothing_has_no_sign():
    assert gain(-0.0) == "0"
