"""The `friends` group, which shows the table, and its commands `day`, `rename` and `remove`."""

from datetime import date

import click

from netzero_cli.cli import completion, terminal
from netzero_cli.cli.command import Group, command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import HOME, OUTPUT
from netzero_cli.daily.options import DATE, GAME_FILES, MANY_GAMES, SINCE, date_option
from netzero_cli.dates import Period
from netzero_cli.errors import UnknownFriend, UsageError
from netzero_cli.friends import json_output, text
from netzero_cli.friends.current_league import load_league
from netzero_cli.friends.rules.league import MAX_NAME_LENGTH, Person
from netzero_cli.friends.rules.results import lines_by_finish
from netzero_cli.friends.rules.standings import ranking_on, standings
from netzero_cli.friends.saves import LEAGUE_FILES, LeagueFile
from netzero_cli.names import parse_name
from netzero_cli.render.csv_output import csv_lines
from netzero_cli.render.json_output import skipped
from netzero_cli.render.screen import INDENT
from netzero_cli.render.words import count

_ONE_RESULT = date_option("Only the result of this day.")


@click.group(
    cls=Group,
    shared=MANY_GAMES,
    examples={
        'netzero friends add "WhatsApp Chat.zip"': "start a league from a chat",
        "netzero friends --week": "who leads this week",
    },
    files=LEAGUE_FILES | GAME_FILES,
    sections={
        "Commands": [
            "friends.add_command:add",
            "friends.commands:day",
            "friends.commands:rename",
            "friends.commands:remove",
        ]
    },
)
@click.option("--week", is_flag=True, help="Only this week, from Monday.")
@click.option("--month", is_flag=True, help="Only this month.")
@SINCE
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, with a header.")
@click.pass_context
def friends(
    context: click.Context, week: bool, month: bool, since: date | None, as_csv: bool
) -> None:
    """Turn your group chat into a league.

    With no command, this shows the table. A result earns 4, 3, 2 or 1 points for 1st to 4th place.
    You are in it with your own finished games. With --date, the week or month is the one that
    holds that day.
    """
    if context.invoked_subcommand:
        if week or month or since or as_csv:
            context.fail("--week, --month, --since and --csv are for the table, with no command.")
        return
    app = context.ensure_object(AppContext)
    if week + month + bool(since) > 1:
        raise UsageError("Give only one of --week, --month and --since.")
    if as_csv:
        app.refuse_json_with("--csv")
    period = (
        Period.week_of(app.day)
        if week
        else Period.month_of(app.day)
        if month
        else Period(since, None)
    )
    league = load_league(app, period._replace(last=app.named_day or period.last))
    table, shown = standings(league.results), Period(period.first, app.named_day)
    if as_csv:
        terminal.write(csv_lines(json_output.TABLE_COLUMNS, map(json_output.row, table)))
        return
    screen = app.screen(app.home_flags)
    app.show(
        json=lambda: json_output.table(table, shown) | skipped(league.skipped),
        text=lambda: text.table(screen, table, shown) if league.has_friends else text.empty(screen),
    )


@command(
    (DATE, HOME, *OUTPUT),
    {
        "netzero friends day": "the results of today",
        "netzero friends day --date yesterday --reveal": "and the moves behind them",
    },
)
@click.option(
    "--reveal", is_flag=True, help="Show the moves, even if you have not finished the day."
)
def day(app: AppContext, reveal: bool) -> None:
    """Show everyone's result on one day, and how they got it.

    The moves are worked out from the result. They would spoil the game, so they are hidden until
    you have finished that day.
    """
    league = load_league(app, Period(app.day, app.day))
    ranking, own_moves = ranking_on(app.day, league.results), league.own_moves.get(app.day)
    lines = lines_by_finish(app.day) if reveal or own_moves else None
    screen = app.screen()
    app.show(
        json=lambda: json_output.day(app.day, ranking, lines),
        text=lambda: text.day(screen, app.day, ranking, lines, own_moves),
    )


def _names(context: click.Context, parameter: click.Parameter, typed: str) -> completion.Items:
    league = LeagueFile(context.ensure_object(AppContext).home).read()
    return completion.matching(typed, {person.name: None for person in league.people})


@command(
    (HOME, *OUTPUT),
    {
        'netzero friends rename "+1 555 010 0199" Noor': "give a number a name",
        "netzero friends rename Ada You": "say which one is you",
    },
)
@click.argument("old", shell_complete=_names)
@click.argument("new", shell_complete=_names)
def rename(app: AppContext, old: str, new: str) -> None:
    """Rename someone, or join two people into one.

    It holds for chats that you add later, too. If NEW is already in the league, the two are
    joined, and where both have a result for a day, NEW's stays.
    """
    old, new = parse_name(old, MAX_NAME_LENGTH), parse_name(new, MAX_NAME_LENGTH)
    with _file_with(app, old).update() as league:
        person, moved = league.rename(old, new)
    _show_change(app, person, moved, f"{old} is now {person.name}, with {count(moved, 'result')}.")


@command(
    (_ONE_RESULT, HOME, *OUTPUT),
    {
        "netzero friends remove Sam": "now and in later chats",
        "netzero friends remove Sam --date yesterday": "one result, posted by mistake",
    },
)
@click.argument("name", shell_complete=_names)
@click.option("--undo", is_flag=True, help="Stop ignoring them. Then add the chat again.")
def remove(app: AppContext, name: str, undo: bool) -> None:
    """Delete someone's results, and ignore them from now on.

    With --date, only that day's result is deleted and ignored, so that the next one that they
    posted for the day counts when you add the chat again.
    """
    name = parse_name(name, MAX_NAME_LENGTH)
    only_day = (
        app.named_day if app.date_option.given is not None else None
    )  # a variable must not narrow this
    with _file_with(app, name).update() as league:
        if undo:
            person, deleted = league.undo_removal(name, only_day), 0
        else:
            person, deleted = league.remove(name, only_day)
    _show_change(app, person, deleted, text.removal(person.name, only_day, deleted, undo=undo))


def _file_with(app: AppContext, name: str) -> LeagueFile:
    """Refuse an unknown name before the lock, which would make the league's folder."""
    file = LeagueFile(app.home)
    try:
        file.read().require(name)
    except UnknownFriend as error:
        everyone = app.screen(app.home_flags).command("friends")
        raise error.advise("To see everyone:", INDENT + everyone) from None
    return file


def _show_change(app: AppContext, person: Person, results: int, news: str) -> None:
    app.show(
        json=lambda: {"name": person.name, "results": results},
        text=lambda: app.screen({}).wrap(news, indent=""),
    )
