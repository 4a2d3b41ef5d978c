"""What `friends add` did, as text and as JSON."""

from netzero_cli.friends.rules.adding import Ignored, Reason, Report
from netzero_cli.friends.rules.league import League
from netzero_cli.render.json_output import Json
from netzero_cli.render.screen import INDENT, Lines, Screen, paragraphs
from netzero_cli.render.words import count, listed

_MOST_NAMES = 8
_MOST_EXAMPLES = 2
_WHY: dict[Reason, str] = {
    "no_sender": "The sender is not certain.",
    "removed": "You removed the person, or that result.",
    "future": "The date is in the future.",
    "impossible": "No moves give that result. It may be a typo, or another version of the website.",
    "second_result": "Their first result for a day is the one that counts.",
}


def as_json(report: Report) -> Json:
    return {
        "added": report.added,
        "known": report.known,
        "people": sorted(report.people),
        "ignored": [
            {"name": name, "date": day, "reason": reason} for name, day, reason in report.ignored
        ],
    }


def as_text(screen: Screen, report: Report, league: League) -> Lines:
    summary = f"Added {count(report.added, 'result')}."
    if report.known:
        summary += f" {report.known:,} {'was' if report.known == 1 else 'were'} here already."
    if report.people:
        summary += f" From {_some(sorted(report.people, key=str.casefold), _MOST_NAMES)}."
    return paragraphs(
        screen.heading("Net Zero", "friends"),
        screen.wrap(summary),
        [line for reason in _WHY for line in _ignored(screen, report.ignored, reason)],
        _about_you(screen, report, league),
        screen.commands({"friends": "the league table", "friends day": "the results of today"}),
    )


def _ignored(screen: Screen, ignored: list[Ignored], reason: Reason) -> Lines:
    cases = [
        f"{name} on {day}" if name else f"a result of {day}"
        for name, day, why in ignored
        if why == reason
    ]
    if not cases:
        return []
    return screen.wrap(f"Not counted: {_some(cases, _MOST_EXAMPLES)}. {_WHY[reason]}")


def _some(items: list[str], most: int) -> str:
    more = [f"{len(items) - most:,} more"] if len(items) > most else []
    return listed([*items[:most], *more])


def _about_you(screen: Screen, report: Report, league: League) -> Lines:
    if report.counted_me_as_you:
        return screen.wrap("The results posted as Me were counted as yours.")
    if league.you.chat_names or not report.people - {league.you.name}:
        return []
    rename = screen.command("friends rename NAME You")
    return [
        *screen.wrap("If one of these is you, put that name in place of NAME:"),
        INDENT + rename,
    ]
