"""The real game of the day, played by a strategy or a bot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from netzero_cli.cli.context import AppContext
from netzero_cli.coach.engine.strategies import built_in, require_strategy
from netzero_cli.coach.players import Player, Settings, checked_timeout, tidy_when_terminated
from netzero_cli.daily.current_game import CurrentGame, deal_game, load_game_to_play, make_move
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.view import View
from netzero_cli.errors import Failure, UsageError
from netzero_cli.render.screen import INDENT


def play_to_the_end(
    app: AppContext, *, strategy: str | None, bot: str | None, timeout: float | None
) -> CurrentGame:
    """Deal if need be, and let the strategy or the bot make the remaining moves."""
    if strategy is not None and bot is not None:
        raise UsageError("Give either --strategy NAME or --bot COMMAND, not both.")
    settings = Settings(checked_timeout(timeout))
    if strategy is not None:
        player = Player("--strategy", strategy, require_strategy(strategy))
    else:
        assert bot is not None
        player = Player("--bot", bot, None)
    start = load_game_to_play(app)
    if start.view and start.view.result:
        return deal_game(app)  # which warns if it is another day's
    game = start
    try:
        with tidy_when_terminated(), _chooser(player, settings) as choose:
            game = deal_game(app)
            while (view := game.require_dealt("play")).result is None:
                # With the round named, a move is refused if another command has moved the game on.
                game = make_move(app, choose(view), view.round)
    except Failure as error:
        if game.view != start.view:
            _say_what_is_saved(error, game)
        raise
    return game._replace(just_dealt=start.view is None)


@contextmanager
def _chooser(player: Player, settings: Settings) -> Iterator[Callable[[View], Move]]:
    """Yield the function that chooses a player's moves. A bot runs until the block ends."""
    if player.strategy:
        yield built_in()[player.strategy].choose
    else:
        with settings.start_bot(player) as bot:
            yield bot.choose


def _say_what_is_saved(error: Failure, game: CurrentGame) -> None:
    if game.require_dealt("play").result:
        how = "Its moves are saved. To take the game out of your record, delete the file named by:"
        error.advise_after_saving(how, INDENT + game.screen.command("status --path"))
    else:
        how = "The moves so far are saved. Run it again to go on, or finish the game yourself:"
        error.advise_after_saving(how, INDENT + game.screen.command("play"))
