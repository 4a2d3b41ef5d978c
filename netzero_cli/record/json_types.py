"""The shapes of the record's JSON."""

from typing import Annotated, Literal, TypedDict

from netzero_cli.daily.json_types import GameDate
from netzero_cli.daily.rules.view import Phase
from netzero_cli.render.json_types import Skipped


class Totals(TypedDict):
    """The five figures that the website keeps."""

    played: Annotated[int, "Finished games"]
    wins: Annotated[int, "Games won, shared wins included"]
    pure_count: Annotated[int, "Games finished on exactly 0"]
    current_streak: Annotated[int, "Wins in a row, up to the latest game"]
    best_streak: Annotated[int, "The most wins in a row"]


class WebsiteRecord(Totals):
    """A record imported from the website."""

    date: Annotated[str, "The day of the import"]


class HeadToHead(TypedDict):
    """Your games against one opponent."""

    name: Annotated[str, "The opponent"]
    played: Annotated[int, "Games that you both played in"]
    ahead: Annotated[int, "Those in which you finished ahead of them"]
    level: Annotated[int, "Those in which you shared a place"]
    behind: Annotated[int, "Those in which you finished behind them"]


class Stats(Totals):
    """Your record. The first six figures include the website's."""

    win_rate: Annotated[float | None, "From 0 to 1; null with no games"]
    closest: Annotated[int | None, "Your smallest distance from zero; null with no games"]
    places: Annotated[list[int], "How often you came 1st, 2nd, 3rd and 4th"]
    days_in_a_row: Annotated[int, "Finished dates in a row, up to today or yesterday"]
    best_days_in_a_row: Annotated[int, "The longest run of finished dates so far"]
    unfinished: Annotated[int, "Games dealt and not finished"]
    head_to_head: Annotated[list[HeadToHead], "For each opponent that you have met"]
    imported: Annotated[WebsiteRecord | None, "The website's record, if it is counted"]
    skipped: Skipped


class PastGame(TypedDict):
    """One saved game."""

    date: GameDate
    phase: Annotated[Literal["playing", "finished"], "How far the game has got"]
    moves: Annotated[list[str], "Your moves"]
    total: Annotated[int, "What your hand adds up to"]
    place: Annotated[int | None, "Your place; null until finished"]
    won: Annotated[bool | None, "Whether you won or shared the win; null until finished"]
    pure: Annotated[bool | None, "Whether you finished on 0; null until finished"]
    on_time: Annotated[bool, "Whether it was last played on its own day"]
    hand: Annotated[list[str], "Your cards"]
    opponents: Annotated[list[str], "Their names"]


class History(TypedDict):
    """Your saved games."""

    games: Annotated[list[PastGame], "Oldest first"]
    skipped: Skipped


class Conflict(TypedDict):
    """A day that was played differently in the two places."""

    date: GameDate
    kept: Annotated[list[str], "The moves that stay"]
    other: Annotated[list[str], "The moves of the other copy"]


class MergedLeague(TypedDict):
    """One of the other home's leagues."""

    name: Annotated[str, "As --league takes it"]
    added: Annotated[int, "Results that were new"]
    conflicts: Annotated[int, "Results that differ from yours, which stay"]
    decisions: Annotated[int, "Renames and removals that were new"]


class ImportReport(TypedDict):
    """What an import did or, with --dry-run, would do."""

    added: Annotated[int, "Games that were new"]
    advanced: Annotated[int, "Games that gained moves"]
    unchanged: Annotated[int, "Games that were here already"]
    conflicts: Annotated[list[Conflict], "Days on which yours stayed"]
    website: Annotated[WebsiteRecord | None, "The website's record, if one was imported"]
    replaced: Annotated[WebsiteRecord | None, "The different one that it replaced, if any"]
    table_copied: Annotated[bool, "Whether the other home's blackjack table was copied"]
    left_behind: Annotated[list[str], "That table's folder, if it differs or could not be read"]
    default_table: Annotated[str | None, "The table that it chose with use, if that is now ours"]
    leagues: Annotated[list[MergedLeague], "Those that were merged"]
    skipped: Skipped


class Reminder(TypedDict):
    """Whether the day's game is still to be played."""

    date: GameDate
    due: Annotated[bool, "True until the game is finished"]
    phase: Annotated[Phase, "How far the game has got"]
    message: Annotated[str | None, "The reminder's line; null if the game is not due"]
    next_deal_at: Annotated[str, "The next midnight in Chicago"]
    next_deal_unix: Annotated[int, "The same moment, in seconds since 1970"]
