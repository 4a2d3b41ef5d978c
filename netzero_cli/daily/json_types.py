"""The shapes of the daily game's JSON."""

from typing import Annotated, Literal, TypedDict

from netzero_cli.daily.rules.moves import Action
from netzero_cli.daily.rules.ranking import DecidedBy
from netzero_cli.daily.rules.view import Phase

GameDate = Annotated[str, "The game's date, as 2026-12-25"]
Round = Annotated[int, "The round, 1 to 3"]
Seat = Annotated[int, "0 for you, and 1 to 3 for the opponents"]
MoveText = Annotated[str, "The move as it is typed: stand, draw or swap 7H"]
Place = Annotated[int, "1 to 4; level hands share a place"]


class Opponent(TypedDict):
    """An opponent at the table."""

    seat: Seat
    name: Annotated[str, "Their name"]
    card_count: Annotated[int, "How many cards they hold"]


class LegalMove(TypedDict):
    """A move that you can make now."""

    move: MoveText
    total: Annotated[int | None, "The total that it leaves; null for a draw"]


class DealEvent(TypedDict):
    """You were dealt new cards."""

    type: Annotated[Literal["deal", "shift"], "The opening deal, or a Shift"]
    round: Round
    hand: Annotated[list[str], "Your new cards"]
    face_up: Annotated[str, "The new face-up card"]


class MoveEvent(TypedDict):
    """Someone moved."""

    type: Annotated[Literal["move"], "The kind of event"]
    round: Round
    seat: Seat
    action: Annotated[Action, "What they did"]
    took: Annotated[str | None, "The card taken; null for a stand or an opponent's draw"]
    gave: Annotated[str | None, "The card given up in a swap"]


class DiceEvent(TypedDict):
    """The dice were rolled."""

    type: Annotated[Literal["dice"], "The kind of event"]
    round: Round
    dice: Annotated[list[int], "The two dice"]
    shift: Annotated[bool, "Whether they are a double"]


Event = DealEvent | MoveEvent | DiceEvent


class FinalHand(TypedDict):
    """One seat at the showdown."""

    seat: Seat
    name: Annotated[str, "You, or the opponent's name"]
    hand: Annotated[list[str], "The cards"]
    total: Annotated[int, "What they add up to"]
    place: Place


class Result(TypedDict):
    """The showdown."""

    place: Annotated[int, "Your place, 1 to 4"]
    won: Annotated[bool, "Whether you won or shared the win"]
    pure: Annotated[bool, "Whether your total is exactly 0"]
    winners: Annotated[list[int], "The seats in first place"]
    decided_by: Annotated[DecidedBy, "What separated the two best hands"]
    seats: Annotated[list[FinalHand], "Every hand, in seat order"]


class Game(TypedDict):
    """A game as you see it. Until it is dealt, lists are empty and figures are null."""

    date: GameDate
    phase: Annotated[Phase, "How far the game has got"]
    round: Annotated[int | None, "The round to play, 1 to 3; null unless playing"]
    hand: Annotated[list[str], "Your cards, such as 10D"]
    values: Annotated[list[int], "What each of them counts"]
    total: Annotated[int | None, "What they add up to"]
    face_up: Annotated[str | None, "The face-up card"]
    face_up_value: Annotated[int | None, "What it counts"]
    pile: Annotated[int | None, "How many cards are left in the pile"]
    opponents: Annotated[list[Opponent], "In seat order"]
    legal_moves: Annotated[list[LegalMove], "Empty unless playing"]
    events: Annotated[list[Event], "All that you have seen happen, in order"]
    result: Annotated[Result | None, "Null until the game is finished"]
    next_deal_at: Annotated[
        str | None, "The next midnight in Chicago; null if sent to a bot, simulated or a rival's"
    ]
    next_deal_unix: Annotated[int | None, "The same moment, in seconds since 1970"]


class CastMember(TypedDict):
    """An opponent's habits."""

    name: Annotated[str, "Their name"]
    content_within: Annotated[int, "They stand when this near zero"]
    swap_gain: Annotated[int, "They swap if that brings them this much nearer"]
    draw_chance: Annotated[float, "The chance that they draw otherwise"]
    whim_chance: Annotated[float, "The chance that they move at random"]


class Rules(TypedDict):
    """The rules of Net Zero."""

    rules: Annotated[list[str], "Paragraphs of text"]
    cast: Annotated[list[CastMember], "The seven opponents"]
