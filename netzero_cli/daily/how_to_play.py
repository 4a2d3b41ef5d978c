"""How to play: one screen for a beginner, and the full rules for --json."""

from netzero_cli.daily.rules.opponents import OPPONENTS, Opponent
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
NO_SHIFT = "Your cards stay. A double would have been a Shift, which replaces every hand."
RULE_OF_THUMB = (
    "Rule of thumb: settle for 0 in round 1, within 1 in round 2 and within 2 in round 3. If "
    "standing or a swap gets you there, do that. Otherwise draw."
)

_GOAL = (
    "Finish nearer zero than three opponents. Spades and clubs count plus, hearts and diamonds "
    "minus, from ace (1) to 10. You get two cards and three moves:"
)
_MOVES = [
    ("stand", "keep your hand"),
    ("draw", "add the top card of the pile"),
    ("swap 7H", "trade your 7 of hearts for the face-up card"),
]
_SHIFT = "A double on the dice is a Shift: everyone's cards are replaced by new ones."
_EACH_DAY = "A new deal comes at midnight in Chicago. Three of these play against you:"
_TIES = "Ties go to plus over minus, then to more cards, then to the higher black card."


def rules(screen: Screen) -> Lines:
    """Lay out the rules in 21 lines, which leaves room for a command or a prompt."""
    moves = [(screen.paint(move, "bold"), effect) for move, effect in _MOVES]
    habits = [(opponent.name, _habits(opponent)) for opponent in OPPONENTS]
    return paragraphs(
        screen.heading("Net Zero", "how to play"),
        screen.wrap(_GOAL) + screen.columns(moves, "<<"),
        screen.wrap(_SHIFT) + screen.wrap(_TIES) + screen.wrap(RULE_OF_THUMB),
        screen.wrap(_EACH_DAY) + screen.columns(habits, "<<"),
    )


def _habits(opponent: Opponent) -> str:
    within, whims = opponent.content_within, opponent.whim_chance
    aim = f"happy within {within}" if within else "happy only on 0"
    swaps = {1: "swaps eagerly", 2: "swaps with care"}.get(opponent.swap_gain, "seldom swaps")
    chance = opponent.draw_chance
    draws = "often draws" if chance > 0.4 else "may draw" if chance > 0.1 else "seldom draws"
    if whims >= 0.5:
        return f"{aim}, {swaps}, {draws}, often plays at random"
    if whims > 0.2:
        return f"{aim}, {swaps}, {draws}, can play at random"
    return f"{aim}, {swaps}, {draws}"
