"""The one game that a command acts on: loading it, dealing it and making moves in it."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import NamedTuple

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.daily import advice, text
from netzero_cli.daily.rules.moves import STAND, Move
from netzero_cli.daily.rules.table import Table, deal
from netzero_cli.daily.rules.view import ROUNDS, View, require_unfinished
from netzero_cli.daily.saves import GameFile, PipedGame, SavedGame, SavedGames
from netzero_cli.errors import BadFile, Refusal, UsageError, WrongRound
from netzero_cli.render.json_output import Json
from netzero_cli.render.screen import Lines, Screen
from netzero_cli.store.documents import Update


class CurrentGame(NamedTuple):
    """The game that the options chose, as it was when it was read. It never changes."""

    app: AppContext
    view: View | None  # None until the game is dealt
    just_dealt: bool = False  # by this command
    just_moved: bool = False

    @property
    def day(self) -> date:
        """The game's date. An existing --file has a date of its own."""
        return self.view.date if self.view else self.app.day

    @property
    def screen(self) -> Screen:
        return advice.screen_for(self.app, self.day)

    def show(self, *, recap: bool = False, footer: Callable[[], Lines] = list) -> None:
        """Print the game. With `recap`, the text tells every round so far."""
        view, now = self.view, self.app.now

        def lines() -> Lines:
            notes = self.notes(now)
            if view is None:
                other_home = advice.about_other_home(self.app, "status")
                commands = advice.ways_to_start(self.app)
                return text.not_dealt(self.screen, self.day, other_home, notes, commands) + footer()
            return text.game(self.screen, view, now, notes, recap=recap) + footer()

        def as_json() -> Json:
            from netzero_cli.daily import json_output  # a move in text does not pay for it

            return json_output.game(self.day, view, clock.next_deal(now))

        self.app.show(json=as_json, text=lines)

    def notes(self, now: datetime) -> text.Notes:
        """Return what the screen says about dates, what counts and the streak."""
        if self.view and not self.view.result:
            return self._notes_in_play(self.view, now)
        from netzero_cli.daily import notes  # the first two moves do not pay for the streak

        if self.view is None:
            return notes.not_dealt(self.app, now)
        return notes.finished(
            self.app, self.view, now, just_dealt=self.just_dealt, just_moved=self.just_moved
        )

    def _notes_in_play(self, view: View, now: datetime) -> text.Notes:
        """Return the notes on a game in play. There are none after its first move."""
        if view.moves:
            return text.Notes()
        if view.date == now.date():
            return text.Notes(text.other_date(now)) if self.just_dealt else text.Notes()
        if self.app.file:
            return text.Notes()
        from netzero_cli.daily import notes

        return notes.another_day(self.app, view.date, now)

    def require_dealt(self, words: str) -> View:
        """Return the view, or fail if nothing is dealt. The error may suggest running `words`."""
        if self.view is None:
            raise advice.not_dealt(self.app, words)
        return self.view

    def require_in_progress(self, words: str) -> View:
        view = self.require_dealt(words)
        try:
            require_unfinished(view.date, view.moves)
        except Refusal as refusal:
            raise refusal.advise(*advice.after_refusal(self.app, view, words)) from None
        return view

    def require_finished(self, words: str) -> View:
        if self.view is None:
            raise advice.not_dealt(self.app, "status").advise(
                *advice.for_yesterday(self.app, words)
            )
        view = self.view
        try:
            view.require_result()
        except Refusal as refusal:
            raise refusal.advise(*advice.how_to_finish(self.app, view)) from None
        return view


def load_game(app: AppContext) -> CurrentGame:
    """Read the game, for a command that writes nothing. It may come from standard input."""
    if not app.game_is_piped:
        return load_game_to_play(app)
    if sys.stdin.isatty():
        raise UsageError("--file - reads a game from a pipe, but nothing is piped in.")
    return _load(app, PipedGame(sys.stdin.buffer))


def load_game_to_play(app: AppContext) -> CurrentGame:
    """Read the game from a file that moves could be saved in. This writes nothing."""
    return _load(app, game_file(app))


def _load(app: AppContext, file: GameFile) -> CurrentGame:
    saved = _read(app, file)
    return CurrentGame(app, saved.table.view() if saved else None)


def deal_game(app: AppContext) -> CurrentGame:
    """Deal the game and save it, unless it is dealt already."""
    found = load_game_to_play(app)
    if found.view:
        advice.warn_if_file_is_stale(app, found.view)
        return found
    if other_home := advice.about_other_home(app, "deal"):
        terminal.warn(*other_home, "")
    with _updating(app, game_file(app)) as game:  # another command may have dealt it meanwhile
        saved = game.value = game.value or SavedGame(deal(app.day), app.now)
    return CurrentGame(app, saved.table.view(), just_dealt=True)


def make_move(app: AppContext, move: Move, round_number: int | None = None) -> CurrentGame:
    """Make a move and save it. If `round_number` holds this move already, change nothing."""

    def play(table: Table) -> Table:
        if round_number is None or round_number == len(table.moves) + 1:
            return table.play(move)
        if round_number > len(table.moves):
            raise WrongRound(f"It is round {len(table.moves) + 1}, not round {round_number}.")
        if (made := table.moves[round_number - 1]) != move:
            raise WrongRound(f"Round {round_number} is played: you chose {made}, not {move}.")
        return table

    if round_number:
        return _update(app, play, f"move {move} --round {round_number}")
    return _update(app, play, f"move {move}", move)


def stand_to_the_end(app: AppContext) -> CurrentGame:
    def play(table: Table) -> Table:
        return table.play(*[STAND] * (ROUNDS - len(table.moves)))

    return _update(app, play, "reveal --stand")


def _update(
    app: AppContext, play: Callable[[Table], Table], words: str, move: Move | None = None
) -> CurrentGame:
    """Read the game, `play` on it and save it, under the lock.

    `words` and `move` are what was typed. A refusal may suggest them for another game.
    """
    file = game_file(app)
    # Taking the lock makes the folder, which a refused move must not do.
    if not os.path.exists(file.path) and _read(app, file) is None:
        raise advice.not_dealt(app, words, move)
    with _updating(app, file) as game:
        if game.value is None:
            raise advice.not_dealt(app, words, move)
        before = game.value.table
        try:
            table = play(before)
        except Refusal as refusal:
            raise refusal.advise(*advice.after_refusal(app, before.view(), words, move)) from None
        if table.moves != before.moves:
            game.value = SavedGame(table, clock.now())
    return CurrentGame(app, table.view(), just_moved=table.moves != before.moves)


def game_file(app: AppContext) -> GameFile:
    """Return the file that the game is saved in, or will be."""
    path = app.file
    if path is None:
        return SavedGames(app.home).file(app.day)
    if app.game_is_piped:
        raise UsageError(
            "--file - is standard input, which has no path and cannot be saved to.",
            "Name a file. For one that is called -, write ./-",
        )
    if not os.path.basename(path):
        raise UsageError(f"--file needs a file, not the folder {path}; --home takes one.")
    return GameFile(path, may_be_empty=True)  # as one from mktemp is


def _read(app: AppContext, file: GameFile) -> SavedGame | None:
    with _advising_on_repair(app):
        saved = file.read()
    _require_named_day(app, file, saved)
    return saved


@contextmanager
def _updating(app: AppContext, file: GameFile) -> Iterator[Update[SavedGame | None]]:
    with _advising_on_repair(app), file.update() as game:
        _require_named_day(app, file, game.value)
        yield game


@contextmanager
def _advising_on_repair(app: AppContext) -> Iterator[None]:
    try:
        yield
    except BadFile as error:
        raise error.advise(*advice.after_repair(app, error)) from None


def _require_named_day(app: AppContext, file: GameFile, saved: SavedGame | None) -> None:
    if app.named_day and saved and app.named_day != saved.table.date:
        raise UsageError(
            f"{file.path} holds the game of {saved.table.date}, not of {app.named_day}.",
            f"Leave out {app.date_option.source}, or name another file.",
        )
