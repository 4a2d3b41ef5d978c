"""The shapes of the coach's JSON."""

from typing import Annotated, Literal, TypedDict

from netzero_cli.coach.engine.strategies import StrategyName
from netzero_cli.daily.json_types import Game, GameDate, MoveText, Round
from netzero_cli.daily.rules.moves import Action
from netzero_cli.render.json_types import Skipped

Best = Annotated[str, "The move with the highest chance"]
Margin = Annotated[float, "Half the 95% interval of that figure"]
Player = Annotated[Literal[StrategyName, "bot"], "The strategy's name, or bot"]
Wins = Annotated[int, "Games won, shared wins included"]
WinRate = Annotated[float, "The share of the days that were won"]
Interval = Annotated[list[float], "The low and high ends of the win rate's 95% interval"]
Skill = Annotated[float, "1 - (what the moves cost) / (what the worst moves would have cost)"]
Luck = Annotated[float, "The result, 1 or 0, less the first chance, plus what the moves cost"]


class MoveChance(TypedDict):
    """One legal move's chance."""

    move: MoveText
    win: Annotated[float, "The chance of winning or sharing the win, from 0 to 1"]
    margin: Margin
    total: Annotated[int | None, "The total that it leaves; null for a draw"]
    zero_next: Annotated[
        float | None,
        "The chance that a stand or a swap next round leaves exactly 0; null in round 3",
    ]


class OpponentReading(TypedDict):
    """What you can tell about an opponent's hand."""

    name: Annotated[str, "The opponent"]
    known: Annotated[list[str], "The cards that you saw them take, and that they still hold"]
    within_one: Annotated[float, "The chance that they are now within 1 of zero"]


class Outs(TypedDict):
    """The cards that a draw might bring, as far as you can tell."""

    good: Annotated[int, "Those that would bring you nearer zero"]
    of: Annotated[int, "All of them"]


class Hint(TypedDict):
    """The coach's advice."""

    date: GameDate
    round: Round
    best: Best
    moves: Annotated[list[MoveChance], "Best first"]
    compared_with: Annotated[str, "The second-best move"]
    reasons: Annotated[list[str], "One line: each opponent's chance of being within 1 of zero"]
    opponents: Annotated[list[OpponentReading], "In seat order"]
    outs: Annotated[Outs, "How many draws would help"]
    shift_chance: Annotated[float, "The chance of at least one more Shift"]


class Decision(TypedDict):
    """One of your moves, judged on what you could know."""

    round: Round
    move: MoveText
    win: Annotated[float, "Your chance after it"]
    best: Best
    best_win: Annotated[float, "Your chance after the best move"]
    cost: Annotated[float, "best_win less win"]
    hand: Annotated[list[str], "Your cards before the move"]
    face_up: Annotated[str, "The face-up card before the move"]
    reasons: Annotated[
        list[str],
        "For a mistake, one sentence with the two moves and their chances; otherwise empty",
    ]
    luck: Annotated[float, "How far the cards then moved your chance"]


class Review(TypedDict):
    """The review of one game."""

    date: GameDate
    decisions: Annotated[list[Decision], "One for each round"]
    skill: Skill
    luck: Luck
    winnable: Annotated[bool, "Whether any three moves win the day"]
    winning_line: Annotated[list[str] | None, "Three such moves, if there are any"]
    ways_to_win: Annotated[int, "How many of the 77 ways to play the day win"]
    against: Annotated[Game | None, "The rival's game of that date; null without --against"]


class ReviewedGame(TypedDict):
    """One game among many."""

    date: GameDate
    won: Annotated[bool, "Whether you won or shared the win"]
    skill: Skill
    cost: Annotated[float, "The chance that your moves gave up"]
    luck: Luck
    rival_won: Annotated[bool | None, "Whether the rival won that date; null without --against"]


class Habit(TypedDict):
    """One kind of mistake."""

    round: Round
    played: Annotated[Action, "What you did"]
    better: Annotated[Action, "What was better"]
    count: Annotated[int, "How often"]
    cost: Annotated[float, "The chance that it gave up, in all"]


class Rival(TypedDict):
    """How the player named by --against did on the same days."""

    strategy: Player
    wins: Wins
    win_rate: WinRate
    margin: Margin
    interval: Interval
    only_ours: Annotated[int, "Days that only our player won"]
    only_theirs: Annotated[int, "Days that only the rival won"]
    lead: Annotated[float, "Our win rate less theirs"]
    lead_margin: Annotated[float, "Half the 95% interval of the day-by-day difference"]
    clear: Annotated[bool, "Whether the lead is too large to be luck, by the exact sign test at 5%"]


class PeriodReview(TypedDict):
    """The review of many games."""

    games: Annotated[list[ReviewedGame], "Oldest first"]
    skill: Annotated[float | None, "The skill of all their moves together; null with no games"]
    wins: Wins
    luck: Annotated[float, "The sum of the games' luck"]
    habits: Annotated[list[Habit], "Costliest first"]
    skipped: Skipped
    against: Annotated[Rival | None, "Null without --against, or with no games"]


_FirstDay = TypedDict("_FirstDay", {"from": Annotated[str, "The first date played"]})


class Simulation(_FirstDay):
    """How a strategy or a bot did."""

    strategy: Player
    days: Annotated[int, "How many dates were played"]
    wins: Wins
    win_rate: WinRate
    margin: Margin
    interval: Interval
    pure_count: Annotated[int, "Games finished on exactly 0"]
    places: Annotated[list[int], "How often it came 1st, 2nd, 3rd and 4th"]
    against: Annotated[Rival | None, "Null without --against"]


class SimulatedGame(Game):
    """A finished game, as --each prints one a line."""

    against: Annotated[Game | None, "The rival's game of that date; null without --against"]
