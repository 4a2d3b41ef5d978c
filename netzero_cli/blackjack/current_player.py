"""The player that a command acts for: finding them, saving their steps, saying what is next."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from random import SystemRandom
from typing import TypeVar

from netzero_cli import clock
from netzero_cli.blackjack import json_output, text
from netzero_cli.blackjack.rules.hand import Dealer
from netzero_cli.blackjack.rules.parsing import parse_name
from netzero_cli.blackjack.rules.player import Move, Player
from netzero_cli.blackjack.rules.settings import Settings
from netzero_cli.blackjack.rules.shoe import Shoe
from netzero_cli.blackjack.saves.default_players import DefaultPlayers
from netzero_cli.blackjack.saves.tables import SavedPlayer, TableFolder
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import IllegalMove, NameTaken, NetzeroError, NotRegistered, Refusal
from netzero_cli.render.screen import INDENT, Screen, paragraphs
from netzero_cli.render.shell import command_line

T = TypeVar("T")


def new_shoe() -> Shoe:
    return Shoe(SystemRandom().choice)


def current_table(app: AppContext) -> TableFolder:
    return TableFolder(app.path("table") or os.path.join(app.home, "blackjack"))


class CurrentPlayer:
    """The player that the options chose. Their file is read when it is first needed."""

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.table = current_table(app)
        self._flags = app.flags("table", "player", "home")

    @property
    def screen(self) -> Screen:
        return self.app.screen(self._flags)

    @property
    def player(self) -> Player:
        return self._saved.player

    @cached_property
    def settings(self) -> Settings:
        return self.table.settings()

    def today(self) -> date:
        return self.settings.day_at(clock.now())

    def show(self, news: str | None = None) -> None:
        player, today, screen = self.player, self.today(), self.screen
        self.app.show(
            json=lambda: json_output.state(player, today),
            text=lambda: paragraphs(
                text.state(screen, player, today, news), screen.commands(text.open_moves(player))
            ),
        )

    def register(self, player: Player) -> None:
        with self._locked():
            self._require_free(player.name, own_id=None)
            self._saved = self.table.add(player)
        try:
            DefaultPlayers(self.app.home).choose(self._saved.id, self.table.player_ids())
        except NetzeroError:
            self.table.remove(self._saved.id)
            raise
        self.app.warn_of_skipped(self.table.skipped)  # one of them may have this name
        self._follow_name()

    def start_over(self, name: str | None) -> None:
        def anew(player: Player) -> Player:
            fresh = player.start_over(name or player.name, self.today())
            self._require_free(fresh.name, own_id=self._saved.id)
            return fresh

        self.change(anew)
        self._follow_name()

    def play(
        self, move: Move, bet: int | None = None, unless_changed_from: Player | None = None
    ) -> None:
        def step(player: Player) -> Player:
            if unless_changed_from and unless_changed_from != player:
                raise IllegalMove("That was not played: another command has moved the game on.")
            dealer = Dealer(new_shoe(), contests_naturals=self.settings.naturals == "house")
            staked = player.with_bet(bet) if bet else player
            return staked.play(move, dealer, self.today())

        self.change(step)

    def change(self, step: Callable[[Player], Player]) -> None:
        """Under the lock, read the player, apply `step` and save the result."""
        player_id = self._saved.id  # before the lock, which would make the folder
        with self._locked():
            self._saved = self.table.read(player_id) or self._find()
            changed = self._saved._replace(player=self.call_with_advice(step))
            self.table.write(changed)
            self._saved = changed

    def call_with_advice(self, question: Callable[[Player], T]) -> T:
        """Call `question(player)`. If it is refused, add the legal commands to the error."""
        player = self.player
        try:
            return question(player)
        except NameTaken:
            raise
        except Refusal as refusal:
            raise refusal.advise(*self.screen.advice(text.open_moves(player))) from None

    @cached_property
    def _saved(self) -> SavedPlayer:
        return self._find()

    def _find(self) -> SavedPlayer:
        name = self.app.setting("player")
        if name is not None:
            return self._named(parse_name(name))
        ours = map(self.table.read, DefaultPlayers(self.app.home).player_ids())
        if saved := next(filter(None, ours), None):
            return saved
        raise self._not_registered("You are not registered at this table.")

    def _named(self, name: str) -> SavedPlayer:
        if saved := self.table.named(name):
            return saved
        if self.table.skipped:
            raise self.table.skipped[0].advise(f"It may be {name}'s: no other file has that name.")
        raise self._not_registered(f"Nobody called {name} is registered at this table.")

    def _not_registered(self, cause: str) -> NotRegistered:
        error = NotRegistered(cause, "To join:", self._suggest("register NAME"))
        if self.table.player_ids():
            error.advise("Or choose with --player NAME among:", self._suggest("players"))
        return error

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Read the settings first: a bad file must fail a command before it has saved."""
        with self.table.locked():
            self.settings = self.table.settings()
            yield

    def _require_free(self, name: str, own_id: str | None) -> None:
        owner = self.table.named(name)
        if owner and owner.id != own_id:
            raise NameTaken(
                f"The name {owner.player.name} is taken at this table.",
                "Choose another; or, if that is you:",
                self._suggest("status", {"--player": owner.player.name}),
            )

    def _follow_name(self) -> None:
        """Suggested commands must reach this player, whoever an option or variable named."""
        if self.app.setting("player") is not None:
            self._flags["--player"] = self.player.name

    def _suggest(self, words: str, more: dict[str, str] | None = None) -> str:
        flags = self.app.flags("table", "home") | (more or {})
        return INDENT + command_line(f"blackjack {words}", flags)
