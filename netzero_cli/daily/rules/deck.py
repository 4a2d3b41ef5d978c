"""The forty cards: black ones count plus, red ones minus."""

from netzero_cli.cards import PIP_RANKS, RED_SUITS, SUIT_SYMBOLS, SUITS, Card
from netzero_cli.errors import UsageError, quoted

# The daily shuffle starts from this order.
DECK = tuple(
    Card(rank, suit, -pips if suit in RED_SUITS else pips)
    for suit in SUITS
    for pips, rank in enumerate(PIP_RANKS, start=1)
)

_BY_NAME = {(card.rank, card.suit): card for card in DECK}
_RANK_ALIASES = {"1": "A", "T": "10"}
_SUIT_ALIASES = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
_EMOJI_SELECTORS = "\ufe0e\ufe0f"  # chat apps add one after a suit symbol


def parse_card(text: str) -> Card:
    """Parse a card written as 7H, 7h, 7♥, 10D, TD, AS or 1S."""
    name = text.strip().upper().rstrip(_EMOJI_SELECTORS)
    if name.lstrip("+-").isdecimal():
        raise UsageError(f"{quoted(text)} could be a rank or a position: add the suit, as in 7H.")
    rank, suit = name[:-1], name[-1:]
    card = _BY_NAME.get((_RANK_ALIASES.get(rank, rank), _SUIT_ALIASES.get(suit, suit)))
    if card is None:
        raise UsageError(
            f"{quoted(text)} is not a card: the deck has A and 2 to 10 in S, C, H and D."
        )
    return card
