"""The shapes of blackjack's JSON. Amounts are ZimDolla, whole or half."""

from typing import Annotated, TypedDict

from netzero_cli.blackjack.rules.hand import Outcome
from netzero_cli.blackjack.rules.player import Action, MoveInHand, Phase
from netzero_cli.blackjack.rules.settings import Naturals
from netzero_cli.render.json_types import Skipped

Name = Annotated[str, "The player's name"]
Balance = Annotated[float, "Their ZimDolla. It changes only when a hand is settled"]
TableDate = Annotated[str, "The date on which the table's day closes"]


class Hand(TypedDict):
    """A hand of blackjack."""

    bet: Annotated[int, "The first bet"]
    doubled: Annotated[bool, "Whether it was doubled"]
    insurance: Annotated[float, "The side bet, or 0"]
    cards: Annotated[list[str], "The player's cards"]
    total: Annotated[int, "What they count"]
    soft: Annotated[bool, "Whether an ace among them counts 11"]
    dealer: Annotated[list[str], "The dealer's face-up cards"]
    dealer_total: Annotated[int, "What those count"]
    outcome: Annotated[Outcome | None, "Null until the hand is settled"]
    net: Annotated[float | None, "Won or lost, insurance included; null until it is settled"]


class PlayerState(TypedDict):
    """A blackjack player, and what they may do next."""

    player: Name
    balance: Balance
    today: Annotated[float, "Won or lost in the table's current day"]
    bet: Annotated[int | None, "The stake for the next hands, if one is set"]
    phase: Annotated[Phase, "What the game is waiting for"]
    actions: Annotated[list[Action], "The commands that are legal now"]
    hand: Annotated[Hand | None, "The hand in play, or else the last one, if any"]


class Departure(TypedDict):
    """A player has left the table."""

    player: Name


class ExpectedReturn(TypedDict):
    """What a move wins or loses on average."""

    action: Annotated[MoveInHand, "The move"]
    ev: Annotated[float, "Its expected return, per unit of the first bet"]


class BlackjackHint(TypedDict):
    """The exact value of each open move."""

    best: Annotated[MoveInHand, "The move with the highest return"]
    actions: Annotated[list[ExpectedReturn], "Best first"]


class Winner(TypedDict):
    """Who won a day."""

    date: TableDate
    names: Annotated[list[str], "The winner, or all of them if several were level"]
    net: Annotated[float, "What each won or lost that day"]


class BoardRow(TypedDict):
    """One row of a leaderboard."""

    rank: Annotated[int, "From 1; level players share a rank"]
    name: Name
    net: Annotated[float, "Won or lost: today, or overall since they last started"]
    restarts: Annotated[int, "How often they have started over"]
    hands: Annotated[int, "Hands settled since they last started"]


class OverallRow(BoardRow):
    """One row of the overall leaderboard."""

    balance: Balance


class DayNet(TypedDict):
    """One player's day."""

    name: Annotated[str, "The player's name on that day"]
    net: Annotated[float, "Won or lost that day"]
    label: Annotated[str, "Their row in this output: the same on every day, and nobody else's"]
    won: Annotated[bool, "Whether they won the day or shared the win; false until it has closed"]


class TableDay(TypedDict):
    """One day of the week's board."""

    date: TableDate
    winners: Annotated[list[str], "Empty until the day has closed"]
    nets: Annotated[list[DayNet], "Best first"]


class Leaders(TypedDict):
    """The leaderboards."""

    winner: Annotated[Winner | None, "The latest, if there has been one"]
    today: Annotated[list[BoardRow], "Those who have played today, best first"]
    overall: Annotated[list[OverallRow], "Everyone, best first"]
    week: Annotated[list[TableDay] | None, "Seven days, oldest first; null without --week"]
    closes_at: Annotated[str, "When the table's day closes"]
    closes_unix: Annotated[int, "The same moment, in seconds since 1970"]
    skipped: Skipped


class Announcement(TypedDict):
    """The winner of the day that closed last."""

    winner: Annotated[Winner | None, "Null if nobody played"]
    skipped: Skipped


class Contact(TypedDict):
    """One player at the table."""

    name: Name
    phone: Annotated[str | None, "Their number, if they gave one"]


class Players(TypedDict):
    """Everyone at the table."""

    players: Annotated[list[Contact], "By name"]
    skipped: Skipped


class Settings(TypedDict):
    """A table's settings."""

    timezone: Annotated[str, "Where the day closes at 22:00"]
    naturals: Annotated[Naturals, "house: the dealer plays on against a natural; casino: not"]
    max_bet: Annotated[int | None, "The largest bet; null if there is no limit"]


class Table(Settings):
    """A blackjack table."""

    path: Annotated[str, "Its folder"]


class BlackjackRules(Settings):
    """The rules at one table."""

    rules: Annotated[list[str], "Paragraphs of text"]
