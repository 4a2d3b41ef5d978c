"""The player that a command acts for: finding them, saving their steps and showing their hand."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from random import SystemRandom
from typing import TypeVar

from netzero_cli import clock
from netzero_cli.blackjack import advice, json_output, text
from netzero_cli.blackjack.current_table import current_table, seat_options
from netzero_cli.blackjack.rules.cards import Shoe
from netzero_cli.blackjack.rules.hand import Dealer
from netzero_cli.blackjack.rules.leaders import winner_of
from netzero_cli.blackjack.rules.parsing import parse_name
from netzero_cli.blackjack.rules.player import Move, Player, Stake
from netzero_cli.blackjack.rules.settings import Settings
from netzero_cli.blackjack.saves.defaults import DefaultsFile
from netzero_cli.blackjack.saves.tables import SavedPlayer, TableFolder
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import IllegalMove, NameTaken, Refusal
from netzero_cli.names import name_key
from netzero_cli.render.screen import Lines, Screen, paragraphs
from netzero_cli.store.documents import Update

T = TypeVar("T")


def new_shoe() -> Shoe:
    return Shoe(SystemRandom().choice)


class CurrentPlayer:
    """A registered player at a table. `change` saves a step, and keeps `player` up to date."""

    def __init__(self, app: AppContext, table: TableFolder, saved: SavedPlayer) -> None:
        self.app = app
        self.table = table
        self.id, self.player = saved
        self.settings = table.settings()
        seat = seat_options(app)
        self.options_to_repeat = [seat.table, seat.player, app.home_option]  # in suggested commands
        self._before_dealing: Player | None = None

    @property
    def screen(self) -> Screen:
        """Return a screen whose suggested commands act for this player, under their latest name."""
        flags = {k: v for option in self.options_to_repeat for k, v in option.repeated.items()}
        named = seat_options(self.app).player.value
        if named is not None and name_key(named) != name_key(self.player.name):
            flags["--player"] = self.player.name
        return self.app.screen(flags)

    def today(self) -> date:
        return self.settings.day_at(clock.now())

    def state(self, news: Sequence[str] = ()) -> Lines:
        """Lay out the `news`, or else the hand, followed by the player's money."""
        screen = self.screen
        return text.state(screen, self.player, self.today(), news, self._last_days_result(screen))

    def legal_commands(self) -> dict[str, str]:
        return text.legal_commands(self.player, self.settings.max_bet)

    def show(self, news: str | None = None, more: Sequence[str] = ()) -> None:
        """Print the player's state. The lines in `more` follow the `news`, and are not wrapped."""
        screen = self.screen

        def lines() -> Lines:
            state = self.state([*screen.wrap(news), *more] if news else [])
            return paragraphs(state, screen.commands(self.legal_commands()))

        self.app.show(json=lambda: json_output.state(self.player, self.today()), text=lines)

    def play(
        self, move: Move, stake: Stake | None = None, unless_changed_from: Player | None = None
    ) -> None:
        def step(player: Player) -> Player:
            if unless_changed_from and unless_changed_from != player:
                raise IllegalMove("That was not played: another command has moved the game on.")
            dealer = Dealer(new_shoe(), contests_naturals=self.settings.naturals == "house")
            # Check the saved bet too, as someone may have edited a limit into table.toml.
            if move == "deal" and (bet := stake or player.bet):
                player = player.with_bet(bet, self.settings.max_bet)
            if self.settings != Settings():  # so that the loss of their file can be seen
                player = player._replace(own_settings=True)
            return player.play(move, dealer, self.today())

        self._before_dealing = self.player if move == "deal" else None
        self.change(step)

    def change(self, step: Callable[[Player], Player]) -> None:
        """Lock the table, read the player again, apply `step` and save the result."""
        with self.update() as file:
            changed = file.value = self.call_with_advice(step)
        self.player = changed

    @contextmanager
    def update(self) -> Iterator[Update[Player | None]]:
        """Take the table's lock, and read the player and the settings again: both may change."""
        with self.table.update(self.id) as file:
            if file.value is None:
                raise advice.not_registered(self.app, self.table, self.player.name)
            self.player, self.settings = file.value, self.table.settings()
            yield file

    def call_with_advice(self, question: Callable[[Player], T]) -> T:
        """Call `question(player)`. If it is refused, add the legal commands to the error."""
        try:
            return question(self.player)
        except NameTaken:
            raise
        except Refusal as refusal:
            raise refusal.advise(*self.screen.advice(self.legal_commands())) from None

    def _last_days_result(self, screen: Screen) -> Lines:
        """Say who won the last day on which this player played, if that day has closed."""
        # Look at the days from before the deal. A natural settles at once and adds today to them,
        # although the player may not have seen the result yet.
        days = (self._before_dealing or self.player).days
        if not days or days[-1].date >= self.today():  # which spares reading every player's file
            return []
        winner = winner_of(days[-1].date, self.table.everyone().records, self.today())
        return text.days_result(screen, winner, days[-1], len(self.table.skipped)) if winner else []


def load_player(app: AppContext, name: str | None = None) -> CurrentPlayer:
    """Load the player called `name`, or else the one that --player names, or else the default."""
    table = current_table(app)
    name = seat_options(app).player.value if name is None else name
    saved = _default_player(app, table) if name is None else _named(app, table, parse_name(name))
    return CurrentPlayer(app, table, saved)


def _default_player(app: AppContext, table: TableFolder) -> SavedPlayer:
    for player_id in DefaultsFile(app.home).read().player_ids:
        if saved := table.read(player_id):
            return saved
    raise advice.not_registered(app, table)


def _named(app: AppContext, table: TableFolder, name: str) -> SavedPlayer:
    found = table.named(name)
    if len(found) > 1:
        ours = DefaultsFile(app.home).read().player_ids
        found = [saved for player_id in ours for saved in found if saved.id == player_id]
        if not found:
            raise advice.two_of_that_name(name)
    if found:
        return found[0]
    if table.skipped:
        damaged = table.damaged_file_of(name) or table.skipped[0]
        raise damaged.advise(f"It may be {name}'s: no other file has that name.")
    raise advice.not_registered(app, table, name)
