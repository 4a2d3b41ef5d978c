from collections import Counter
from datetime import date, timedelta
from functools import cache
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netzero_cli.blackjack.rules import cards as rules
from netzero_cli.blackjack.rules.cards import DECK, Shoe
from netzero_cli.blackjack.rules.hand import Dealer, Hand
from netzero_cli.blackjack.rules.parsing import parse_max_bet, parse_phone, parse_stake
from netzero_cli.blackjack.rules.player import Player
from netzero_cli.errors import Refusal, UsageError
from tests.blackjack.stacked import StackedShoe, cards

TODAY = date(2026, 12, 25)
MOVES = ["deal", "hit", "stand", "double", "insurance yes", "insurance no", "leave"]


def played(mine, dealers, moves="", *, balance=1000, house=True):
    dealer = Dealer(StackedShoe(mine, dealers), contests_naturals=house)
    player = Player("Ada", balance=balance, bet=25)
    for move in ["deal", *filter(None, moves.split(", "))]:
        player = player.play(move, dealer, TODAY)
    return player


@pytest.mark.parametrize(
    ("ranks", "expected"),
    [("5 A A 5", (12, False)), ("A A", (12, True)), ("A 6", (17, True)), ("A A 9", (21, True))],
)
def test_aces(ranks, expected):
    assert rules.score([card.value for card in cards(ranks)]) == expected


@pytest.mark.parametrize(
    ("mine", "dealers", "moves", "outcome", "net"),
    [
        ("K Q", "10 9", "stand", "win", 25),
        ("K 9", "10 9", "stand", "tie", 0),
        ("K 8", "10 9", "stand", "lose", -25),
        ("K 2", "10 6 6", "stand", "win", 25),
        ("K Q", "10 6 5", "stand", "lose", -25),
        ("K 2 J", "10 6", "hit", "bust", -25),  # the dealer need not draw
        ("5 A A 5", "10 7", "hit, hit, stand", "lose", -25),
        ("K 8", "6 A", "stand", "win", 25),  # the dealer stands on soft 17
        ("K 8", "5 A K 3", "stand", "lose", -25),  # but not on soft 16
        ("7 7 7", "10 Q", "hit", "win", 25),  # 21 stands by itself, and is no natural
        ("7 7 7", "10 6 5", "hit", "tie", 0),  # so the dealer still draws
        ("A K", "9 7 4", "", "natural", 37.5),
        ("A K", "9 7 K", "", "natural", 37.5),
        ("A K", "9 7 5", "", "tie", 0),  # the house rule
        ("K Q", "10 A", "", "lose", -25),
        ("A K", "10 A", "", "tie", 0),
        ("K 9", "A K", "insurance no", "lose", -25),
        ("K 9", "A K", "insurance yes", "lose", 0),
        ("A K", "A K", "insurance yes", "tie", 25),
        ("A K", "A 9", "insurance yes", "natural", 25),
        ("K Q", "A 8", "insurance yes, stand", "win", 12.5),
        ("K 9", "A 5 5", "insurance yes, stand", "lose", -37.5),  # a drawn 21 is no natural
        ("6 5 9", "10 9", "double", "win", 50),
        ("6 5 2", "10 9", "double", "lose", -50),
        ("6 5 8", "10 9", "double", "tie", 0),
        ("6 6 K", "10 6", "double", "bust", -50),
        ("6 5 9", "A 8", "insurance yes, double", "win", 37.5),
    ],
)
def test_each_way_a_hand_can_end(mine, dealers, moves, outcome, net):
    player = played(mine, dealers, moves)
    assert (player.hand.cards, player.hand.dealer) == (cards(mine), cards(dealers))
    assert (player.phase, player.hand.outcome, player.hand.net) == ("betting", outcome, net)
    assert (player.balance, player.net_on(TODAY)) == (1000 + net, net)


def test_the_casino_rule_pays_a_natural_at_once():
    hand = played("A K", "9 7 5", house=False).hand
    assert (hand.dealer, hand.outcome, hand.net) == (cards("9 7"), "natural", 37.5)
    assert played("A K", "10 A", house=False).hand.outcome == "tie"


@pytest.mark.parametrize(
    ("balance", "dealers", "moves", "actions"),
    [
        (50, "9 9", "", ["hit", "stand", "double"]),
        (49.5, "9 9", "", ["hit", "stand"]),
        (1000, "9 9", "hit", ["hit", "stand"]),
        (37.5, "A 9", "", ["insurance"]),
        (37, "A 9", "", ["hit", "stand"]),
        (62.5, "A 9", "insurance yes", ["hit", "stand", "double"]),
        (62, "A 9", "insurance yes", ["hit", "stand"]),
        (50, "9 9", "stand", ["bet", "deal", "leave"]),
        (49, "9 9", "stand", ["bet", "leave"]),
        (25.5, "9 9", "stand", ["leave"]),
    ],
)
def test_what_the_money_allows(balance, dealers, moves, actions):
    assert played("2 3 4", dealers, moves, balance=balance).actions == actions


steps = st.lists(st.sampled_from([*MOVES, "over"]) | st.integers(1, 1500), min_size=40, max_size=80)


@given(st.integers(), steps, st.booleans())
def test_money_adds_up_and_no_unseen_card_is_held(seed, steps, house):
    dealer = Dealer(Shoe(Random(seed).choice), contests_naturals=house)
    player, nets = Player("Ada"), []
    for step in steps:
        try:
            if isinstance(step, int):
                player = player.with_bet(step).play("deal", dealer, TODAY)
            elif step == "over":
                player, nets = player.start_over("Ada", TODAY), []
            else:
                player = (
                    player.without_bet() if step == "leave" else player.play(step, dealer, TODAY)
                )
        except Refusal:
            continue
        if player.phase != "betting":
            assert len(player.hand.dealer) == 1
        elif step not in ("over", "leave"):
            nets.append(player.hand.net)
        assert 0 <= player.balance == 1000 + sum(nets)
        assert player.net_on(TODAY) == sum(nets)


def test_a_players_record_does_not_grow():
    player = Player("Ada", bet=1)
    for day in range(30):
        dealer = Dealer(StackedShoe("A K", "9 9"), contests_naturals=True)
        player = player.play("deal", dealer, TODAY + timedelta(day))
    assert [(day.date - TODAY).days for day in player.days] == [23, 24, 25, 26, 27, 28, 29]


def test_picking_cards_as_they_are_turned_gives_a_real_shoes_odds(monkeypatch):
    """In a shoe this small, ignoring what the dealer's check reveals would be far off."""
    [up], left = cards("A"), cards("K K K 5 6")
    real = Counter(
        (hole, None, None) if hole.value == 10 else (hole, hit, draw)
        for hole, hit, draw in permutations(left, 3)
    )
    cards_left = cache(lambda seen: list((Counter(left) - Counter(seen)).elements()))
    monkeypatch.setattr(rules, "cards_left", cards_left)
    ours, dealt = Shoe(Random(1).choice), Counter()
    for _ in range(40_000):
        if natural := ours.check((), up):
            dealt[natural, None, None] += 1
        else:
            hit = ours.hit((), up)
            hole = ours.hole((hit,), up)
            dealt[hole, hit, ours.draw((hit, hole))] += 1
    assert dealt.keys() == real.keys()
    for way in real:
        assert dealt[way] / 40_000 == pytest.approx(real[way] / real.total(), abs=0.012)


def test_seen_cards_leave_the_six_decks():
    left = Counter(rules.cards_left(cards("A A K")))
    assert (left.total(), len(left), left[cards("A")[0]]) == (309, 52, 4)


def test_every_card_is_picked_from_what_is_really_left():
    sizes = []

    def pick_a_two(candidates):
        sizes.append(len(candidates))
        return next(card for card in candidates if card.rank == "2")

    player, dealer = Player("Ada", bet=1), Dealer(Shoe(pick_a_two), contests_naturals=True)
    for move in ("deal", "hit", "stand"):
        player = player.play(move, dealer, TODAY)
    deal, check, hit, dealers_turn = [312, 311, 310], [309], [309, 308], range(308, 300, -1)
    assert sizes == [*deal, *check, *hit, *dealers_turn]


def in_hand(cards, dealer, phase="playing", balance=1000):
    cards, dealer = ([CARDS[name] for name in each.split()] for each in (cards, dealer))
    return Player("Ada", balance=balance, hand=Hand(10, tuple(cards), tuple(dealer), phase))


CARDS = {str(card): card for card in DECK}


@pytest.mark.parametrize(
    ("player", "action", "cause"),
    [
        (Player("Ada"), "hit", "No hand is in play."),
        (Player("Ada"), "deal", "You have no bet on the table."),
        (Player("Ada", balance=0.5), "bet", "Your 0.5 ZimDolla do not cover the smallest bet."),
        (Player("Ada", balance=5, bet=9), "deal", "Your 5 ZimDolla do not cover your bet of 9."),
        (in_hand("2S 3S", "9S"), "bet", "A hand is in play; it must be finished first."),
        (in_hand("2S 3S", "9S"), "insurance", "Insurance is not on offer."),
        (in_hand("2S 3S", "AS", "insurance"), "hit", "Insurance is to be answered first."),
        (in_hand("2S 3S 4S", "9S"), "double", "You can double only on your first two cards."),
        (in_hand("2S 3S", "9S", balance=19), "double", "Your 19 ZimDolla do not cover doubling."),
    ],
)
def test_a_refusal_names_its_cause(player, action, cause):
    with pytest.raises(Refusal) as refusal:
        player.require(action)
    assert refusal.value.cause == cause


def test_amounts_and_numbers_at_their_limits():
    assert (parse_stake("ALL"), parse_max_bet(str(10**15))) == ("all", 10**15)
    assert parse_phone("1" * 20) == "1" * 20
    for parse, text in ((parse_phone, "1" * 21), (parse_stake, "lots")):
        with pytest.raises(UsageError, match=f"^'{text}' is not a"):
            parse(text)
    with pytest.raises(Refusal, match="do not cover a bet of 1,001"):
        Player("Ada").with_bet(1001)
