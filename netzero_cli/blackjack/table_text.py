"""A blackjack table's boards, players and settings as text."""

from collections.abc import Sequence
from datetime import datetime

from netzero_cli.blackjack.rules.leaders import Boards, Winner
from netzero_cli.blackjack.rules.player import Player, money
from netzero_cli.blackjack.rules.settings import CLOSING_TIME, Settings
from netzero_cli.blackjack.text import gain
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.render.words import count, listed, long_date, printable, upcoming

_NATURALS = {
    "house": "house: the dealer plays on, and any 21 ties",
    "casino": "casino: paid at once",
}


def announcement(winner: Winner) -> str:
    title = "winner" if len(winner.names) == 1 else "winners"
    return (
        f"Blackjack {title} of {long_date(winner.date)}: "
        f"{listed(winner.names)}, with {gain(winner.net)} ZimDolla."
    )


def leaders(screen: Screen, boards: Boards, closes: datetime, now: datetime) -> Lines:
    heading = screen.heading("Blackjack", "leaders")
    if not boards.overall:
        return paragraphs(heading, _nobody(screen))
    today = [(str(each.rank), each.name, gain(each.net)) for each in boards.today]
    overall = [(str(e.rank), e.name, gain(e.net), money(e.balance)) for e in boards.overall]
    return paragraphs(
        heading,
        screen.wrap(announcement(boards.winner)) if boards.winner else [],
        screen.columns([screen.header("", "Today", "Net"), *today], "><>")
        if today
        else screen.wrap("No hands yet today."),
        screen.columns([screen.header("", "Overall", "Net", "Balance"), *overall], "><>>"),
        screen.wrap(f"The day closes: {upcoming(closes, now)}."),
    )


def players(screen: Screen, everyone: Sequence[Player]) -> Lines:
    rows = [(player.name, player.phone or "") for player in everyone]
    heading = screen.heading("Blackjack", count(len(rows), "player"))
    return paragraphs(heading, screen.columns(rows, "<<") if rows else _nobody(screen))


def table(screen: Screen, path: str, settings: Settings) -> Lines:
    return paragraphs(
        screen.heading("Blackjack", "the table"),
        [
            f"  Folder: {printable(path)}",
            *screen.wrap(
                f"The day closes at {CLOSING_TIME:%H:%M} in {printable(settings.timezone)}."
            ),
            *screen.wrap(f"Naturals, {_NATURALS[settings.naturals]}."),
        ],
    )


def _nobody(screen: Screen) -> Lines:
    return screen.commands({"blackjack register NAME": "nobody has joined yet"})
