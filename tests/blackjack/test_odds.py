from collections import Counter

import pytest

from netzero_cli.blackjack.rules.cards import cards_left, score
from netzero_cli.blackjack.rules.hand import Hand
from netzero_cli.blackjack.rules.odds import returns
from netzero_cli.blackjack.rules.player import Player
from tests.blackjack.stacked import cards, holding
from tests.reference import BLACKJACK_ODDS


@pytest.mark.parametrize(
    "row", BLACKJACK_ODDS[1::13], ids=lambda row: f"{row['hand']} v {row['dealer']}"
)
def test_two_card_returns_match_the_reference(row):
    expected = {action: float(row[action]) for action in ("hit", "stand", "double")}
    assert dict(returns(holding(row["hand"], row["dealer"]))) == pytest.approx(expected, abs=1e-6)


def by_brute_force(mine, up):
    """Work out the odds with no shortcut, dealing the face-down card first as a dealer does."""
    shoe = Counter(card.value for card in cards_left(cards(mine) + cards(up)))
    up = cards(up)[0].value

    def each_card():
        for value, chance in [(value, n / shoe.total()) for value, n in shoe.items() if n]:
            shoe[value] -= 1
            yield value, chance
            shoe[value] += 1

    def dealer_plays(dealer, total):
        theirs = score(dealer)[0]
        if theirs >= 17:
            return 1 if theirs > 21 else (total > theirs) - (total < theirs)
        return sum(p * dealer_plays([*dealer, value], total) for value, p in each_card())

    def over_holes(outcome):
        weighted = [(p, outcome(hole)) for hole, p in each_card() if {hole, up} != {1, 10}]
        return sum(p * value for p, value in weighted) / sum(p for p, _ in weighted)

    def stand(hand):
        return over_holes(lambda hole: dealer_plays([up, hole], score(hand)[0]))

    def best(hand):
        return -1 if score(hand)[0] > 21 else max(stand(hand), hit(hand))

    def hit(hand):
        chances = {v: over_holes(lambda _, v=v: shoe[v] / shoe.total()) for v in list(shoe)}
        return sum(chances[value] * best([*hand, value]) for value, _ in each_card())

    hand = [card.value for card in cards(mine)]
    return {"stand": stand(hand), "hit": hit(hand)}


@pytest.mark.parametrize(("mine", "up"), [("4 5 7", "K"), ("5 5 5 2", "A"), ("A A 4 10", "9")])
def test_longer_hands_match_brute_force(mine, up):
    assert dict(returns(holding(mine, up))) == pytest.approx(by_brute_force(mine, up), abs=1e-12)


def test_insurance_is_valued_on_the_side_bet_alone():
    player = Player("Ada", hand=Hand(10, cards("K 5"), cards("A"), "insurance"))
    assert returns(player) == [
        ("insurance no", 0),
        ("insurance yes", pytest.approx(0.5 * (2 * 95 - 214) / 309)),
    ]


def test_a_double_that_cannot_be_paid_for_is_not_advised():
    assert returns(holding("6 5", "6"))[0].move == "double"
    poor = holding("6 5", "6")._replace(balance=1)
    assert [option.move for option in returns(poor)] == ["hit", "stand"]
