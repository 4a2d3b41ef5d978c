"""Net Zero at a prompt."""

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.prompt import HINT, YOUR_MOVE, ask, until_quit
from netzero_cli.daily import text
from netzero_cli.daily.current_game import CurrentGame, deal_game, load_game, make_move
from netzero_cli.daily.rules.deck import parse_card
from netzero_cli.daily.rules.moves import DRAW, STAND, Move, parse_move, swap
from netzero_cli.daily.rules.view import View
from netzero_cli.errors import Refusal, UsageError
from netzero_cli.render.screen import Lines, Screen

_SHORT_ANSWERS = {"s": STAND, "d": DRAW}


def play(app: AppContext) -> None:
    game = deal_game(app)
    view = game.require_dealt("play")
    with until_quit(lambda: [f"Saved. To go on: {game.screen.command('play')}"]):
        while view.result is None:
            position = text.position(game.screen, view, clock.now())
            terminal.write([*position, "", *_menu(game.screen, view)])
            view = _take_turn(game, view)
            terminal.write([""])
        terminal.write(text.game(game.screen, view, clock.now()))


def _menu(screen: Screen, view: View) -> Lines:
    keys = {move: key for key, move in _SHORT_ANSWERS.items()}
    return screen.menu(
        [
            (keys.get(move, str(move.card)), str(move), text.outcome_of(view, move))
            for move in view.legal_moves
        ]
    )


def _take_turn(game: CurrentGame, shown: View) -> View:
    """Ask until the game has moved on, here or in another terminal."""
    view = shown
    while view == shown:
        answer = ask(YOUR_MOVE)
        if answer.lower() in HINT:
            terminal.write(_hint(game.screen, shown))
            continue
        try:
            game = make_move(game.app, _read_move(answer), shown.round)
        except (UsageError, Refusal) as error:
            terminal.warn(error.cause)
            game = load_game(game.app)
        view = game.require_dealt("play")
    return view


def _read_move(answer: str) -> Move:
    if answer.lower() in _SHORT_ANSWERS:
        return _SHORT_ANSWERS[answer.lower()]
    if answer[:1].isdigit() or len(answer) == 2:
        return swap(parse_card(answer))
    return parse_move(answer)


def _hint(screen: Screen, view: View) -> Lines:
    from netzero_cli.coach.engine.odds import hint
    from netzero_cli.coach.text import odds

    return odds(screen, hint(view))
