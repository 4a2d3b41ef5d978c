"""The commands that change who is who in a league: rename and remove."""

import os
from collections.abc import Callable
from datetime import date
from typing import TypeVar

import click

from netzero_cli.cli import terminal
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.options import date_option
from netzero_cli.dates import ALL_DAYS
from netzero_cli.errors import UnknownFriend, UsageError
from netzero_cli.friends import json_output
from netzero_cli.friends.advice import line_to_run
from netzero_cli.friends.current_league import your_games
from netzero_cli.friends.options import ONE_LEAGUE, complete_names, league_file, league_flags
from netzero_cli.friends.rules import decisions
from netzero_cli.friends.rules.league import League, is_me, key_of
from netzero_cli.friends.rules.people import MAX_NAME_LENGTH, ME, YOU, Person
from netzero_cli.friends.rules.results import Finish
from netzero_cli.names import parse_name
from netzero_cli.render.screen import INDENT, Lines
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import count, ordinal, signed

T = TypeVar("T")


@command(
    ONE_LEAGUE,
    {
        'netzero friends rename "+1 555 010 0199" Noor': "give a number a name",
        "netzero friends rename Ada You": "say which one is you",
        "netzero friends rename Ada --undo": "take that back",
    },
    details="With --undo and both names, it takes back the rename of OLD to NEW. OLD may be Me, to "
    "move what was posted as Me in someone else's export, in later chats too.",
)
@click.argument("old", shell_complete=complete_names)
@click.argument("new", required=False, shell_complete=complete_names)
@click.option("--undo", is_flag=True, help="Take back the latest rename from or to OLD.")
def rename(app: AppContext, old: str, new: str | None, undo: bool) -> None:
    """Rename someone, or join two people into one.

    It holds for chats that you add later, too. If NEW is already in the league, the two are
    joined, and where both have a result for a day, NEW's counts. Nothing is deleted: --undo
    separates them again, each with all that they have posted.
    """
    old = parse_name(old, MAX_NAME_LENGTH)
    new = None if new is None else parse_name(new, MAX_NAME_LENGTH)
    if undo:
        _undo_rename(app, old, new)
    elif new is None:
        raise UsageError("Give the new name too, or --undo.")
    else:
        _rename(app, old, new)


def _rename(app: AppContext, old: str, new: str) -> None:
    is_you = key_of(new) == key_of(YOU) or is_me(new)
    finishes = your_games(app, ALL_DAYS).on_time if is_you else {}
    done, league = _change(app, lambda league: decisions.rename(league, old, new, finishes))
    name = done.person.name
    if done.joined:
        news = f"{done.old} is now part of {name}, with {count(done.moved, 'more result')}."
    elif done.old == name:
        news = f"That is already the name of {name}. Nothing was changed."
    else:
        news = f"{done.old} is now {name}, with {count(done.moved, 'result')}."
    if done.conflicts:
        whose = "yours" if name == YOU else f"those of {name}"
        news += f" Their results differ on {count(done.conflicts, 'day')}, where {whose} count."
    if name == YOU:
        news += f" `friends share` now shows you as {league.name_to_share}."
    if done.old == ME:
        news += f" {ME} means {name} in later chats too: add your own export with --name {YOU}."
    undo = _how_to_undo(app, "rename", done.old, name) if done.old != name else []
    if done.back:
        terminal.warn(
            f"{done.old} also posted {count(len(done.back), 'result')} that you had removed.",
            "To keep that out of the standings:",
            *(line_to_run(league_flags(app), "remove", name, day=day) for day in done.back),
        )
    app.show(
        json=lambda: json_output.renaming(name, done.moved, done.conflicts),
        text=lambda: app.screen({}).wrap(news, indent="") + undo,
    )


def _undo_rename(app: AppContext, old: str, new: str | None) -> None:
    done, league = _change(app, lambda league: decisions.undo_rename(league, old, new))
    undone, person, lapsed = done
    results = len(person.results)
    news = f"{undone.old} is no longer {undone.new}, and has {count(results, 'result')}."
    if undone.old == ME:
        news = f"{ME} is no longer {undone.new}. What was posted as {ME} counts as yours again."
    elif person.name != undone.old:
        news = f"The rename of {undone.old} to {undone.new} is undone. They are now {person.name}."
    if undone.new == YOU:
        news += f" `friends share` now shows you as {league.name_to_share}."
    elif league.once_named(undone.new) in (None, person):
        news += f" Any result that you typed for {undone.new} stays with {person.name}."
    for each in lapsed:
        news += f" The later rename of {each.old} to {each.new} has gone too: it applies to nobody."
    how = []
    if person.removed or person.removed_results:
        what = "They are" if person.removed else "Some of what they posted is"
        news += f" {what} still removed. To undo the removal:"
        how = [line_to_run(league_flags(app), "remove", person.name, undo=True)]
    elif not results:
        news += " Add the chat again to bring in what they posted."
    app.show(
        json=lambda: json_output.renaming(person.name, results, 0),
        text=lambda: app.screen({}).wrap(news, indent="") + how,
    )


@command(
    (date_option("Only the result of this day."), *ONE_LEAGUE),
    {
        "netzero friends remove Sam": "now and in later chats",
        "netzero friends remove Sam --date yesterday": "one result, posted by mistake",
    },
)
@click.argument("name", shell_complete=complete_names)
@click.option("--undo", is_flag=True, help="Bring back the person, or else their removed results.")
def remove(app: AppContext, name: str, undo: bool) -> None:
    """Take someone out of the standings, now and in later chats.

    With --date, only that day's result is taken out, and the next one that they posted for the
    day counts. The results stay in the league's file, so that --undo can bring them back.
    """
    name = parse_name(name, MAX_NAME_LENGTH)
    day = None if app.date_option.given is None else app.named_day  # a variable must not narrow it
    decide = decisions.undo_removal if undo else decisions.remove
    (person, results), _ = _change(app, lambda league: decide(league, name, day))
    news = (_brought_back if undo else _taken_out)(person, day, results)
    how = [] if undo or results is None else _how_to_undo(app, "remove", person.name, day=day)
    app.show(
        json=lambda: json_output.removal(person.name, results or 0),
        text=lambda: app.screen({}).wrap(news, indent="") + how,
    )


def _taken_out(person: Person, day: date | None, results: int | None) -> str:
    if results is None:
        if day:
            return f"No result is posted for {person.name} on {day}. Nothing was changed."
        return f"{person.name} was removed already. Nothing was changed."
    if day is None:
        return f"Removed {person.name} and {count(results, 'result')}. New ones will not count."
    news = f"Removed the result of {person.name} for {day}."
    if finish := person.result_on(day):
        news += f" Their next counts: {_in_words(finish)}."
    return news


def _brought_back(person: Person, day: date | None, results: int | None) -> str:
    if person.removed:
        done = "" if results is None else f"The removal for {day} is undone. "
        return f"{done}{person.name} is still removed altogether. To undo that, leave out --date."
    if results is None:
        news = f"No result of {person.name} is removed{f' for {day}' if day else ''}."
    else:
        news = f"Brought back {count(results, 'result')} of {person.name}."
    if results and day and (finish := person.result_on(day)):
        news += f" The one that counts is {_in_words(finish)}."
    if day is None and person.removed_days:
        news += (
            f" Still removed: {count(len(person.removed_results), 'result')}, taken out by date."
        )
    elif day is None and not person.results:
        news += " Add the chat again to bring in what they posted."
    return news


def _in_words(finish: Finish) -> str:
    return f"{signed(finish.total)}, {ordinal(finish.place)}"


def _change(app: AppContext, decide: Callable[[League], T]) -> tuple[T, League]:
    """Make a decision and save it. Return what it did, and the league after it."""
    file = league_file(app)
    try:
        if not os.path.lexists(file.path):
            decide(League())  # a refusal must come before the lock, which would make the folder
        with file.update() as league:
            return decide(league), league
    except UnknownFriend as error:
        everyone = command_line("friends list", league_flags(app))
        raise error.advise(
            "To see everyone, and how to undo each decision:", INDENT + everyone
        ) from None


def _how_to_undo(app: AppContext, verb: str, *names: str, day: date | None = None) -> Lines:
    return ["To undo it:", line_to_run(league_flags(app), verb, *names, day=day, undo=True)]
