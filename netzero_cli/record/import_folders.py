"""Sorting what a folder holds into what an import takes, and what it only names."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from netzero_cli.blackjack.saves.defaults import OWN_TABLE, DefaultsFile
from netzero_cli.daily.saves import GAMES, GameFile, day_in_name
from netzero_cli.daily.website_saves import website_path
from netzero_cli.errors import FileFailure
from netzero_cli.friends.saves.copies import Copy, copies_in
from netzero_cli.friends.saves.leagues import FRIENDS, LeagueFile, league_in_name, league_names
from netzero_cli.store.files import list_folder


class Contents(NamedTuple):
    """What is netzero's in a folder."""

    is_empty: bool  # it holds nothing of netzero's, except perhaps in its `inner_folders`
    games: list[GameFile]  # to take
    other_games: list[GameFile]  # those that their home does not count
    other_files: list[str]  # the paths of leagues, placeholders and the like that are not taken
    to_rename: dict[str, Copy]  # by path, those of them that must be renamed to be merged
    inner_folders: list[str]  # those that could be imported on their own


def contents_of(folder: str, *, is_our_home: bool) -> Contents:
    """Sort what is in a folder. A home gives only its record, and any other folder every game."""
    has_games_folder = os.path.lexists(os.path.join(folder, GAMES))
    games_folder = os.path.join(folder, GAMES) if has_games_folder else folder
    games = _game_files(games_folder)
    outside = _game_files(folder) if has_games_folder else []
    leagues = _leagues_in(folder)
    placeholders = list(filter(_is_named_for_a_day, _not_games_in(folder, games + outside)))
    friends = os.path.join(folder, FRIENDS)
    further_in = _inner_folders(os.path.join(folder, GAMES)) + _inner_folders(friends)
    is_a_home = _has_more_than_games(folder) or _is_a_homes_games_folder(games_folder)
    if is_a_home or (is_our_home and has_games_folder):
        unused = _unused_in_friends(folder)
        outside += [file for file in map(GameFile, unused) if file.is_a_game()]
        return Contents(
            is_empty=False,
            games=[file for file in games if file.day],
            other_games=[file for file in games if not file.day] + outside,
            other_files=_not_games_in(games_folder, games) + placeholders + leagues + unused,
            to_rename={copy.path: copy for copy in copies_in(folder) if copy.new_name},
            inner_folders=_inner_folders(folder, already_read=(GAMES, FRIENDS)) + further_in,
        )
    games += outside
    return Contents(
        is_empty=not (
            leagues or placeholders or any(file.day or file.is_a_game() for file in games)
        ),
        games=games,
        other_games=[],
        other_files=placeholders + leagues,
        to_rename={},
        inner_folders=_inner_folders(folder, already_read=(GAMES,)) + further_in,
    )


def has_table(home: str) -> bool:
    table = os.path.join(home, OWN_TABLE)
    return os.path.isdir(table) or os.path.islink(table)  # a broken link is reported


def _has_more_than_games(folder: str) -> bool:
    """Return whether a folder holds something that only a home has."""
    has_a_top_file = any(map(os.path.lexists, _top_files(folder)))
    return has_a_top_file or has_table(folder) or bool(league_names(folder))


def _is_a_homes_games_folder(folder: str) -> bool:
    """Return whether a folder is called games, and holds a file that is named for a day."""
    if os.path.basename(os.path.abspath(folder)) != GAMES:
        return False
    return any(map(_is_named_for_a_day, _visible(folder)))


def _is_named_for_a_day(path: str) -> bool:
    """Return whether a file's name starts as a day's does, as 2026-12-21.toml.nextcloud does."""
    return any(map(day_in_name, _starts_of(os.path.basename(path))))


def _game_files(folder: str) -> list[GameFile]:
    """List a folder's game files: the dated ones first, with each day's own before its copies.

    --file allows any name. So this takes every .toml file, and any other that reads as a game.
    """
    names = sorted(_visible(folder), key=lambda name: (name[:10], name[10:] != ".toml", name))
    files = (GameFile(os.path.join(folder, name), day_in_name(name)) for name in names)
    not_games = {*_top_files(folder), *_leagues_in(folder)}
    games = [
        file
        for file in files
        if file.path not in not_games and (file.path.lower().endswith(".toml") or file.is_a_game())
    ]
    return sorted(games, key=lambda file: file.day is None)


def _top_files(home: str) -> list[str]:
    """List the paths at the top of a home that are .toml files, but not games."""
    return [website_path(home), DefaultsFile(home).path]


def _leagues_in(folder: str) -> list[str]:
    """List the files in a folder itself that are named as a league is, or a copy of one."""
    paths = (os.path.join(folder, name) for name in _visible(folder) if league_in_name(name))
    return [path for path in paths if not GameFile(path).is_a_game()]


def _unused_in_friends(home: str) -> list[str]:
    """List the files beside a home's leagues that are no league of that home, nor its .undo."""
    leagues = {LeagueFile(home, name).path for name in league_names(home)}
    paths = _with_toml_in_the_name(os.path.join(home, FRIENDS))
    return [path for path in paths if path not in leagues and ".undo" not in os.path.basename(path)]


def _not_games_in(folder: str, games: list[GameFile]) -> list[str]:
    known = {*_top_files(folder), *(file.path for file in games)}
    return [path for path in _with_toml_in_the_name(folder) if path not in known]


def _with_toml_in_the_name(folder: str) -> Iterator[str]:
    """Yield the paths of such files, but not litter such as league.toml:Zone.Identifier."""
    names = set(_visible(folder))
    for name in sorted(names):
        if starts := _starts_of(name):
            is_litter = not names.isdisjoint(starts[:-1])
            if not is_litter:
                yield os.path.join(folder, name)


def _starts_of(name: str) -> list[str]:
    """List the starts of a name that have .toml in them: for a.toml~, a.toml and itself."""
    return [name[:end] for end in range(len(name) + 1) if ".toml" in name[:end].lower()]


def _inner_folders(folder: str, *, already_read: Sequence[str] = ()) -> list[str]:
    paths = (os.path.join(folder, name) for name in _visible(folder) if name not in already_read)
    return [path for path in paths if os.path.isdir(path) and _holds_a_league_or_a_game(path)]


def _holds_a_league_or_a_game(folder: str) -> bool:
    places = [
        (_leagues_in, folder),
        (_leagues_in, os.path.join(folder, FRIENDS)),
        (_has_a_game, folder),
        (_has_a_game, os.path.join(folder, GAMES)),
    ]
    for look_in, place in places:
        with suppress(FileFailure):  # it may be a file, or be closed to us
            if look_in(place):
                return True
    return False


def _has_a_game(folder: str) -> bool:
    return any(GameFile(os.path.join(folder, name)).is_a_game() for name in _visible(folder))


def _visible(folder: str) -> list[str]:
    """List the names in a folder, in order. A hidden file may be a draft, so it is left out."""
    return sorted(name for name in list_folder(folder) if not name.startswith("."))
