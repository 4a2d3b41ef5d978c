"""The one game that a command acts on: finding it, changing it, and saying what to run next."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from netzero_cli import clock
from netzero_cli.cli.context import AppContext
from netzero_cli.daily import json_output, text
from netzero_cli.daily.rules.moves import STAND, Move
from netzero_cli.daily.rules.table import Table, deal
from netzero_cli.daily.rules.view import ROUNDS, View, require_unfinished
from netzero_cli.daily.saves import GameFile, SavedGame, SavedGames
from netzero_cli.errors import (
    BadFile,
    FileFailure,
    NetzeroError,
    NewerFormat,
    NotDealt,
    NotFinished,
    Refusal,
    UsageError,
    WrongRound,
)
from netzero_cli.render.screen import INDENT, Lines, Screen, command_line


class CurrentGame:
    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.day = app.date or app.now.date()
        if path := app.path("file"):
            if not os.path.basename(path):
                raise UsageError(f"--file needs a file, not the folder {path}; --home takes one.")
            self.archive = None
            self._file = GameFile(path)
        else:
            self.archive = SavedGames(app.home)
            self._file = self.archive.file(self.day)
        saved = self._read()
        self.view = saved.table.view() if saved else None

    @property
    def screen(self) -> Screen:
        flags = self.app.flags("date", "file", "home")
        if self.archive and self.day != clock.today():  # from a variable, or midnight has passed
            flags = {"--date": str(self.day)} | flags
        return self.app.screen(flags)

    def show(self, *, recap: bool = False, footer: Callable[[], Lines] = list) -> None:
        view, now = self.view, self.app.now

        def lines() -> Lines:
            if view is None:
                return text.not_dealt(self.screen, self.day) + footer()
            return text.game(self.screen, view, now, recap=recap) + footer()

        self.app.show(
            json=lambda: json_output.game(self.day, view, clock.next_deal(now)), text=lines
        )

    def dealt(self, intent: str) -> View:
        """The game, or a refusal that says where `intent` (a command's words) would work."""
        if self.view:
            return self.view
        where = "" if self.archive else f" in {self._file.path}"
        error = NotDealt(f"No game is dealt for {self.day}{where}.")
        if self.archive and (other := self.archive.last_unfinished()):
            error.advise(
                f"Your game of {other.date} is unfinished. To continue it:",
                INDENT + self.command_for(other.date, _if_possible(intent, other.view())),
            )
        raise error.advise(
            f"To start the game of {self.day}:", INDENT + self.screen.command("deal")
        )

    def playing(self, intent: str) -> View:
        view = self.dealt(intent)
        try:
            require_unfinished(view.date, view.moves)
        except Refusal as refusal:
            raise self.with_next_steps(refusal) from None
        return view

    def finished(self) -> View:
        view = self.dealt("status")
        try:
            view.require_result()
        except NotFinished as refusal:
            raise self.with_next_steps(refusal).advise(
                "Or stand to the end:", INDENT + self.screen.command("reveal --stand")
            ) from None
        return view

    def deal(self) -> View:
        if self.view is None:
            with self._file.locked():
                saved = self._read()  # another command may have got here first
                table = saved.table if saved else deal(self.day)
                if not saved:
                    self._file.write(table, self.app.now, {})
            self.view = table.view()
        return self.view

    def move(self, move: Move, round_number: int | None = None) -> View:
        def advance(table: Table) -> Table:
            if round_number is None or round_number == len(table.moves) + 1:
                return table.play(move)
            if round_number > len(table.moves):
                raise WrongRound(f"It is round {len(table.moves) + 1}, not round {round_number}.")
            if (made := table.moves[round_number - 1]) != move:
                raise WrongRound(f"Round {round_number} is played: you chose {made}, not {move}.")
            return table

        guard = f" --round {round_number}" if round_number else ""
        return self._change(advance, intent=f"move {move}{guard}")

    def stand_to_the_end(self) -> View:
        return self._change(
            lambda table: table.play(*[STAND] * (ROUNDS - len(table.moves))), "reveal --stand"
        )

    def command_for(self, day: date, words: str) -> str:
        return command_line(words, {"--date": str(day)} | self.app.flags("home"))

    def with_next_steps(self, error: NetzeroError) -> NetzeroError:
        if self.view is None:
            return error
        if self.view.result:
            return error.advise("To see how it ended:", INDENT + self.screen.command("reveal"))
        return error.advise(*self.screen.advice(text.open_moves(self.view)))

    def _change(self, advance: Callable[[Table], Table], intent: str) -> View:
        self.dealt(intent)  # before the lock, which would make the folder
        with self._file.locked():
            saved = self._read()
            self.view = saved.table.view() if saved else None
            if saved is None:
                return self.dealt(intent)
            try:
                table = advance(saved.table)
            except Refusal as refusal:
                raise self.with_next_steps(refusal) from None
            if table.moves != saved.table.moves:
                self._file.write(table, clock.now(), saved.unknown_keys)
        self.view = table.view()
        return self.view

    def _read(self) -> SavedGame | None:
        """The saved game, whose date becomes the game's: a --file supplies its own."""
        try:
            saved = self._file.read()
        except BadFile as error:
            step = "status" if isinstance(error, NewerFormat) else "deal"
            raise error.advise("Then run:", INDENT + self.screen.command(step)) from None
        if saved:
            asked = self.app.date
            if asked and asked != saved.table.date:
                raise UsageError(
                    f"{self._file.path} holds the game of {saved.table.date}, not of {asked}.",
                    f"Leave out {self.app.source('date')}, or name another file.",
                )
            self.day = saved.table.date
        return saved

    def unfinished_yesterday(self) -> Lines:
        """A pointer for the player whose game vanished at midnight."""
        if self.view is None and self.archive:
            with suppress(FileFailure):
                yesterday = date.fromordinal(self.day.toordinal() - 1)
                saved = self.archive.file(yesterday).read()
                if saved and saved.table.view().result is None:
                    return self.screen.annotated(
                        {self.command_for(yesterday, "status"): "still unfinished"}
                    )
        return []


def _if_possible(intent: str, view: View) -> str:
    """A swap of a card that is not held in that game gives way to a look at it."""
    legal = [f"move {move}" for move in view.legal_moves]
    impossible = intent.startswith("move") and "--round" not in intent and intent not in legal
    return "status" if impossible else intent
