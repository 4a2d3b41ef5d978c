"""The option that chooses a league, and what Tab offers for it and for a name."""

import click

from netzero_cli.cli import completion
from netzero_cli.cli.context import AppContext, Flags, Setting
from netzero_cli.cli.options import HOME, OUTPUT, into, shared_option
from netzero_cli.friends.saves.leagues import DEFAULT_LEAGUE, LeagueFile, league_names
from netzero_cli.names import parse_name

_MAX_LEAGUE_NAME_LENGTH = 40


class LeagueOptions:
    """What --league asked for."""

    def __init__(self) -> None:
        self.league = Setting("--league", "NETZERO_LEAGUE")


def _setting(app: AppContext) -> Setting:
    return app.options(LeagueOptions).league


def league_file(app: AppContext) -> LeagueFile:
    name = _setting(app).parsed(lambda text: parse_name(text, _MAX_LEAGUE_NAME_LENGTH))
    return LeagueFile(app.home, name or DEFAULT_LEAGUE)


def league_flags(app: AppContext) -> Flags:
    """Return the options that a suggested command must repeat to reach the same league."""
    return _setting(app).repeated | app.home_flags


def complete_names(
    context: click.Context, parameter: click.Parameter, typed: str
) -> completion.Items:
    league = league_file(context.ensure_object(AppContext)).read()
    names = [person.name for person in league.people]
    if context.params.get("undo"):
        names += [rename.old for rename in league.renames]
    return completion.matching(typed, dict.fromkeys(names))


def _complete_leagues(
    context: click.Context, parameter: click.Parameter, typed: str
) -> completion.Items:
    names = league_names(context.ensure_object(AppContext).home)
    return completion.matching(typed, dict.fromkeys(names))


LEAGUE = shared_option(
    "--league",
    "Another league, for another group.",
    into(_setting),
    metavar="NAME",
    shell_complete=_complete_leagues,
)
ONE_LEAGUE = (LEAGUE, HOME, *OUTPUT)
