"""How to play blackjack at a table with given settings."""

from netzero_cli.blackjack.rules.player import STARTING_BALANCE
from netzero_cli.blackjack.rules.settings import CLOSING_TIME, Naturals, Settings
from netzero_cli.render.screen import Lines, Screen, paragraphs

NATURALS_RULE: dict[Naturals, str] = {
    "house": "By the house rule the dealer still plays on, and any 21 ties it.",
    "casino": "By the casino rule it is paid at once.",
}


def paragraphs_for(settings: Settings) -> list[str]:
    return [
        "Get nearer 21 than the dealer, without going over. Court cards count 10, and an ace 1 or "
        "11. Six decks are shuffled for each hand.",
        "Hit to take a card, or stand. On your first two cards you may double: twice the bet, for "
        "one more card. There is no split or surrender. The dealer draws to 16 and stands on every "
        "17. A win pays even money, and equal totals tie.",
        f"A natural (21 in two cards) pays 3 to 2. {NATURALS_RULE[settings.naturals]} If the "
        "dealer shows an ace, you may insure against a natural. That costs half your bet, and pays "
        "2 to 1.",
        f"You start with {STARTING_BALANCE:,} ZimDolla, which are play money, and may start over "
        f"at any time. The day closes at {CLOSING_TIME:%H:%M} in {settings.timezone}, and whoever "
        "has gained most that day wins it.",
    ]


def rules(screen: Screen, settings: Settings) -> Lines:
    heading = screen.heading("Blackjack", "how to play")
    return paragraphs(heading, *map(screen.wrap, paragraphs_for(settings)))
