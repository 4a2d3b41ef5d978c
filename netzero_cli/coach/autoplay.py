"""The real game of the day, played by a strategy or a bot."""

from netzero_cli.cli.context import AppContext
from netzero_cli.coach.engine.strategies import Strategy, built_in, require_strategy
from netzero_cli.coach.players import Player, Settings, checked_timeout, tidy_when_terminated
from netzero_cli.daily.current_game import CurrentGame, deal_game, load_game, make_move
from netzero_cli.errors import BotFailed, UsageError
from netzero_cli.render.screen import INDENT


def play_to_the_end(
    app: AppContext, *, strategy: str | None, bot: str | None, timeout: float | None
) -> CurrentGame:
    """Deal if need be, and let the strategy or the bot make the remaining moves."""
    if strategy is not None and bot is not None:
        raise UsageError("Give either --strategy NAME or --bot COMMAND, not both.")
    settings = Settings(checked_timeout(timeout))
    if bot is None:
        return _finish(app, built_in()[require_strategy(strategy or "")].choose)
    game = load_game(app)
    if game.view and game.view.result:
        return game
    with tidy_when_terminated(), settings.start_bot(Player("--bot", bot, None)) as running:
        try:
            return _finish(app, running.choose)
        except BotFailed as error:
            raise error.advise(
                "The moves so far are saved. Run it again to go on, or finish the game yourself:",
                INDENT + load_game(app).screen.command("play"),
            ) from None


def _finish(app: AppContext, choose: Strategy) -> CurrentGame:
    game = start = deal_game(app)
    while (view := game.require_dealt("play")).result is None:
        # With the round named, a move is refused if another command has moved the game on.
        game = make_move(app, choose(view), view.round)
    return game._replace(just_dealt=start.just_dealt)
