"""The shapes of the league's JSON."""

from typing import Annotated, TypedDict

from netzero_cli.daily.json_types import GameDate
from netzero_cli.friends.rules.adding import WhyIgnored
from netzero_cli.render.json_types import Skipped

Rank = Annotated[int, "From 1; level people share one"]
Name = Annotated[str, "The person's name; yours is You"]


class LeagueRow(TypedDict):
    """One person in the standings."""

    rank: Rank
    name: Name
    points: Annotated[int, "4, 3, 2 or 1 for each 1st to 4th place"]
    played: Annotated[int, "Their results"]
    wins: Annotated[int, "Those in 1st place"]
    pure_count: Annotated[int, "Those on exactly 0"]
    average_place: Annotated[float, "From 1 to 4"]
    ahead: Annotated[int | None, "Days that you did better than they did; null in your row"]
    level: Annotated[int | None, "Days that you did the same; null in your row"]
    behind: Annotated[int | None, "Days that you did worse; null in your row"]


LeagueTable = TypedDict(
    "LeagueTable",
    {
        "from": Annotated[str | None, "The period's first day, if it has one"],
        "to": Annotated[str | None, "The day that --date named, if it was given"],
        "last_result": Annotated[str | None, "The latest day with a result; null if there is none"],
        "waiting": Annotated[int, "Your games that will count once their day has a result"],
        "not_on_time": Annotated[int, "Your unposted games that were played late or early"],
        "table": Annotated[list[LeagueRow], "Most points first, and then most wins"],
        "skipped": Skipped,
    },
)
LeagueTable.__doc__ = "The league's standings."


class IgnoredResult(TypedDict):
    """A posted result that does not count."""

    name: Annotated[str | None, "Its sender, or the name typed; null if its owner is uncertain"]
    date: Annotated[str, "Its date: as written if it could not be read; empty if it has none"]
    reason: Annotated[WhyIgnored, "Why it does not count"]
    text: Annotated[str, "Its line, after its message's first line, shortened"]
    poster: Annotated[str | None, "Whose message held it; null if typed or unknown"]


class AddReport(TypedDict):
    """What adding chats did or, with --dry-run, would do."""

    added: Annotated[int, "Results that were new"]
    known: Annotated[int, "Results that were here already"]
    people: Annotated[list[str], "Those whose results count"]
    new: Annotated[list[str], "Those of them who had no result before"]
    ignored: Annotated[list[IgnoredResult], "In the order of the chats"]
    skipped: Skipped


class UndoneAdd(TypedDict):
    """What add --undo took out or, with --dry-run, would take out."""

    results: Annotated[int, "Results that no longer count"]
    people: Annotated[list[str], "Whose they were"]
    gone: Annotated[list[str], "Those who were not in the standings before the add"]


class FriendsResult(TypedDict):
    """One person's result on a day."""

    rank: Rank
    name: Name
    total: Annotated[int, "What their hand added up to"]
    place: Annotated[int, "Their place at the table"]
    lines: Annotated[list[list[str]] | None, "Each way to get it; null while that would spoil"]


class Ways(TypedDict):
    """The ways to play a day."""

    won: Annotated[int, "Those that win"]
    of: Annotated[int, "All of them"]


class LeagueDay(TypedDict):
    """Everyone's result on one day."""

    date: GameDate
    results: Annotated[list[FriendsResult], "Best first"]
    ways: Annotated[Ways | None, "Null while it would spoil the day"]


class ListedPerson(TypedDict):
    """One person, and what was decided about them."""

    name: Name
    senders: Annotated[list[str], "The chat names and accounts whose results are theirs"]
    removed: Annotated[bool, "Whether the whole person is removed"]
    removed_dates: Annotated[list[str], "The days on which a result of theirs is removed"]


class PeopleList(TypedDict):
    """Who is who in a league."""

    people: Annotated[list[ListedPerson], "By name; You only if something was posted as you"]


class Renaming(TypedDict):
    """What a rename, or undoing one, did."""

    name: Annotated[str, "The person's name now"]
    results: Annotated[int, "Results that moved to that name"]
    conflicts: Annotated[int, "Days on which two joined people had different results"]


class Removal(TypedDict):
    """What a removal, or undoing one, did."""

    name: Name
    results: Annotated[int, "Results that were taken out of the standings, or brought back"]
