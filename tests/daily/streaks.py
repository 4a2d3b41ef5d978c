"""Reading the streaks off the screens, and checking a showdown against `stats`."""

import re

from netzero_cli.daily.rules.table import deal, endings
from tests.harness import netzero, play


def losing_moves(day):
    return next(game.moves for game in endings(deal(day)) if not game.result.won)


def shown(text):
    """Return the win streak and the days in a row on a screen, with None for one left out."""
    found = (
        re.search(each, text) for each in (r"Win streak (\d+)\.", r"Played (\d+) days in a row\.")
    )
    return tuple(each and int(each[1]) for each in found)


def streaks(*options):
    stats = netzero("stats --json", *options).json
    return stats["current_streak"], stats["best_streak"]


def losses_told(showdown):
    """Return each figure that a showdown says has fallen, with its old and its new value."""
    ended = re.findall(r"That ends your win streak of (\d+)", showdown)
    lowered = re.findall(r"your (win streak|best)(?: win streak)? from (\d+) to (\d+)", showdown)
    return [("win streak", old, "0") for old in ended] + lowered


def finish_and_check(day, moves):
    """Finish a day, and check its showdown against `stats`."""
    before = netzero("stats --json").json
    showdown = play(day, *moves).prose
    after = netzero("stats --json").json

    figures = (after["current_streak"], after["days_in_a_row"])
    assert shown(showdown) == tuple(n if n >= 2 else None for n in figures)
    assert after["days_in_a_row"] >= before["days_in_a_row"]
    assert losses_told(showdown) == [
        (name, str(before[key]), str(after[key]))
        for name, key in (("win streak", "current_streak"), ("best", "best_streak"))
        if after[key] < before[key] and before[key] >= 2
    ]
    assert losses_told(netzero("status --date", day).prose) == []
