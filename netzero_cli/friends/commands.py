"""The `friends` group, and the commands that show the league: the standings, `share` and `day`."""

import click

from netzero_cli.cli import terminal
from netzero_cli.cli.command import Group, command
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import COPY, CSV
from netzero_cli.daily.options import DATE, GAME_FILES
from netzero_cli.daily.periods import MANY_DAYS, how_to_see_the_one_before
from netzero_cli.dates import Period
from netzero_cli.friends import json_output, text
from netzero_cli.friends.current_league import load_standings, posted_results, your_games
from netzero_cli.friends.options import LEAGUE, ONE_LEAGUE, league_file, league_flags
from netzero_cli.friends.rules.people import YOU
from netzero_cli.friends.rules.results import Finish, lines_by_finish
from netzero_cli.friends.rules.standings import ranking_on
from netzero_cli.friends.saves.leagues import LEAGUE_FILES, league_names
from netzero_cli.render.json_output import shared_text
from netzero_cli.render.screen import Lines
from netzero_cli.render.words import without_colour


@click.group(
    cls=Group,
    shared=(LEAGUE, *MANY_DAYS),
    examples={
        'netzero friends add "WhatsApp Chat.zip"': "start a league from a chat",
        "netzero friends --week": "who leads this week",
    },
    files=LEAGUE_FILES | GAME_FILES,
    sections={
        "Commands": [
            "friends.add_command:add",
            "friends.commands:share",
            "friends.commands:day",
            "friends.list_command:list_",
            "friends.people_commands:rename",
            "friends.people_commands:remove",
        ]
    },
)
@CSV
@click.pass_context
def friends(context: click.Context, as_csv: bool) -> None:
    """Turn your group chat into a league.

    With no command, this shows the standings. A result earns 4, 3, 2 or 1 points for 1st to 4th
    place. Your own game counts if you played it on its day, and someone has a result for that day.
    """
    if context.invoked_subcommand:
        if as_csv:
            context.fail("--csv is for the standings, with no command.")
        return
    app = context.ensure_object(AppContext)
    standings = load_standings(app)
    if as_csv:
        app.show_csv(json_output.STANDINGS_COLUMNS, map(json_output.row, standings.rows))
        return

    def as_text() -> Lines:
        screen, name = app.screen(league_flags(app)), league_file(app).name
        if not any(sender.posted for sender in standings.league.senders):
            return text.empty(screen, name, league_names(app.home))
        before = how_to_see_the_one_before(app, "friends", league_flags(app))
        return text.standings(screen, name, standings, before)

    app.show(json=lambda: json_output.standings(standings), text=as_text)


@command(
    (LEAGUE, *MANY_DAYS),
    {
        "netzero friends share --week": "this week, for the group chat",
        "netzero friends share --month --date 2026-11-30": "a month that is over",
    },
)
@COPY
def share(app: AppContext, copy: bool) -> None:
    """Print the standings, to paste into a chat.

    You appear under the name that you renamed to You, or else as Me.
    """
    standings = load_standings(app)
    lines = text.to_share(standings)
    if copy:
        app.copy(lines, as_shown=lines)
    app.show(json=lambda: shared_text(lines), text=lambda: lines)
    before = how_to_see_the_one_before(app, "friends share", league_flags(app))
    if before and not standings.rows and not app.json:
        terminal.warn(*map(without_colour, before))


@command(
    (DATE, *ONE_LEAGUE),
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
    games = your_games(app, Period(app.day, app.day))
    posted, game = posted_results(league_file(app).read()), games.views.get(app.day)
    ranking = ranking_on(app.day, {**posted, YOU: {app.day: Finish.of(game)}} if game else posted)
    own_moves = game.moves if game else None
    note = text.about_a_late_game(posted[YOU].get(app.day)) if game and not games.on_time else ""
    lines = lines_by_finish(app.day) if reveal or own_moves else None
    screen = app.screen(app.game_flags | league_flags(app))
    app.show(
        json=lambda: json_output.day(app.day, ranking, lines),
        text=lambda: text.day(screen, app.day, ranking, lines, own_moves, note),
    )
