"""Net Zero at a prompt."""

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.prompt import HELP, HINT, OTHER_ANSWERS, RULES, YOUR_MOVE, ask, until_quit
from netzero_cli.daily import how_to_play, text
from netzero_cli.daily.current_game import deal_game, load_game, make_move
from netzero_cli.daily.rules.moves import SHORT_MOVES, Move, parse_typed_move
from netzero_cli.daily.rules.view import Rolled, View, require_legal
from netzero_cli.daily.saves import SavedGames
from netzero_cli.errors import Failure, Refusal, UsageError
from netzero_cli.render.screen import Lines, Screen

_FIRST_GAMES = 3


def play(app: AppContext) -> None:
    """Play the day's game, saving each move."""
    game = deal_game(app)
    needs_dice_explained = _is_a_beginner(app)
    with until_quit(lambda: [f"Saved. To go on: {game.screen.command('play')}"]):
        while (view := game.require_dealt("play")).result is None:
            now = clock.now()
            lines = text.position(game.screen, view, now, game.notes(now).sentences)
            if needs_dice_explained and isinstance(view.events[-1], Rolled):
                lines += game.screen.wrap(how_to_play.NO_SHIFT)
            if view.moves:  # once is enough, and a Shift that happens explains itself
                needs_dice_explained = False
            terminal.write([*lines, "", *menu(game.screen, view)])
            try:
                game = make_move(app, ask_for_move(game.screen, view), view.round)
            except Refusal as refusal:  # another terminal has moved the game on
                terminal.warn(refusal.cause)
                game = load_game(app)
            terminal.write([""])
        now = clock.now()
        terminal.write(text.game(game.screen, view, now, game.notes(now)))


def _is_a_beginner(app: AppContext) -> bool:
    """Return whether the player is in their first few games."""
    try:
        return len(list(SavedGames(app.home).days())) <= _FIRST_GAMES
    except Failure:  # a game in a --file needs no home
        return True


def menu(screen: Screen, view: View, *more: tuple[str, str, str]) -> Lines:
    keys = {move: key for key, move in SHORT_MOVES.items()}
    moves = [
        (keys.get(move, str(move.card)), str(move), text.outcome_of(view, move))
        for move in view.legal_moves
    ]
    return screen.menu([*moves, *more])


def ask_for_move(screen: Screen, view: View) -> Move:
    """Ask until the answer is a legal move."""
    while True:
        answer = ask(YOUR_MOVE)
        if answer.lower() in HINT:
            terminal.write(_hint(screen, view))
        elif answer.lower() == HELP:
            terminal.write(menu(screen, view, *OTHER_ANSWERS))
        elif answer.lower() == RULES:
            terminal.write(how_to_play.rules(screen))
        else:
            try:
                move = _read_move(answer)
                require_legal(move, view.date, view.hand, view.moves)
                return move
            except (UsageError, Refusal) as error:
                terminal.warn(error.cause)


def _read_move(answer: str) -> Move:
    """Read an answer, which may be a whole suggested command that was pasted in."""
    words = answer.partition(" #")[0].removeprefix("netzero ").removeprefix("move ")
    return parse_typed_move(words)


def _hint(screen: Screen, view: View) -> Lines:
    from netzero_cli.coach.engine.analysis import Analysis
    from netzero_cli.coach.text import figures

    return figures(screen, Analysis(view))
