"""How to play."""

from netzero_cli.daily.rules.opponents import OPPONENTS
from netzero_cli.render.screen import Lines, Screen, paragraphs

RULES = (
    "Finish nearer zero than your three opponents. The deck has ace (1) to 10 in four suits. "
    "Spades and clubs count plus, hearts and diamonds minus.",
    "Everyone starts with two cards, and one card lies face up. In each of three rounds you move "
    "first: stand (keep your hand), draw (add the pile's top card), or swap (trade one of your "
    "cards for the face-up card, leaving yours for the next player).",
    "Two dice are rolled after rounds 1 and 2. A double is a Shift: every hand is replaced by as "
    "many new cards as it had, and the face-up card is replaced too.",
    "At the showdown the hand nearest zero wins. Ties go to plus over minus, then to more cards, "
    "then to the higher black card; hands still level share the place. A total of exactly 0 is a "
    "Pure Net Zero.",
    "Everyone gets the same table each day. The day turns at midnight in Chicago.",
)
HABITS = (
    "An opponent may move at random, on a whim. Otherwise they stand when near enough to zero, "
    "swap when that gains enough, and else may draw (more readily when 6 or more away). Failing "
    "that, from 5 or more away they take any swap that helps."
)


def rules(screen: Screen) -> Lines:
    habits = [
        (name, str(within), str(gain), f"{draws:.0%}", f"{whims:.0%}")
        for name, within, gain, draws, whims in OPPONENTS
    ]
    header = screen.header("Opponent", "Stands within", "Swaps to gain", "Draws", "Whims")
    return paragraphs(
        screen.heading("Net Zero", "how to play"),
        *map(screen.wrap, (*RULES, HABITS)),
        screen.columns([header, *habits], "<>>>>"),
        screen.commands({"deal": "play today's game"}),
    )
