import pytest

from tests.harness import blackjack


@pytest.fixture
def settle(clock, stack):
    """Ada and Bo are registered. Call it to have one of them win or lose a hand."""
    blackjack("register Ada")
    blackjack("register Bo")

    def one_hand(name, net):
        stack("K Q", "10 9" if net > 0 else "10 6 5")
        blackjack(f"deal --player {name} --bet {abs(net)}")
        assert blackjack(f"stand --player {name} --json").json["hand"]["net"] == net

    return one_hand
