"""Blackjack at a prompt."""

from netzero_cli.blackjack import text
from netzero_cli.blackjack.current_player import CurrentPlayer
from netzero_cli.blackjack.rules.odds import returns
from netzero_cli.blackjack.rules.parsing import parse_amount
from netzero_cli.blackjack.rules.player import Move, Player, money
from netzero_cli.cli import terminal
from netzero_cli.cli.prompt import HINT, YOUR_MOVE, ask, until_quit
from netzero_cli.errors import Refusal, UsageError, quoted

# What may be typed for each move. The menu shows the first.
_ANSWERS: dict[Move, tuple[str, ...]] = {
    "hit": ("h", "hit"),
    "stand": ("s", "stand"),
    "double": ("d", "double"),
    "insurance yes": ("y", "yes", "insurance yes"),
    "insurance no": ("n", "no", "insurance no"),
}


def play(current: CurrentPlayer) -> None:
    with until_quit(lambda: [f"Saved. To go on: {current.screen.command('blackjack play')}"]):
        while True:
            player, screen = current.player, current.screen
            terminal.write(text.state(screen, player, current.today()))
            if player.broke:
                terminal.write(["", *screen.commands(text.open_moves(player))])
                return
            if player.phase != "betting":
                notes = text.moves_in_hand(player).items()
                terminal.write(
                    ["", *screen.menu([(_ANSWERS[move][0], move, n) for move, n in notes])]
                )
            _take_turn(current, player)
            terminal.write([""])


def _take_turn(current: CurrentPlayer, shown: Player) -> None:
    """Ask until the game has moved on, here or in another terminal."""
    while current.player == shown:
        answer = ask(_question(shown)).lower()
        try:
            if answer in HINT:
                terminal.write(text.odds(current.screen, shown, returns(shown)))
            elif answer == "leave":
                current.change(Player.without_bet)
                raise EOFError
            else:
                current.play(*_read_move(answer, shown), unless_changed_from=shown)
                return
        except (UsageError, Refusal) as error:
            terminal.warn(error.cause)


def _question(player: Player) -> str:
    if player.phase != "betting":
        return YOUR_MOVE
    again = f"Enter for {money(player.bet)}, " if player.bet and "deal" in player.actions else ""
    return f"Your bet ({again}q to quit):"


def _read_move(answer: str, player: Player) -> tuple[Move, int | None]:
    """The move, and any new stake to deal at."""
    if player.phase == "betting":
        return "deal", None if answer in ("", "deal") else parse_amount(answer.removeprefix("bet "))
    for move, answers in _ANSWERS.items():
        if answer in answers:
            return move, None
    keys = ", ".join(_ANSWERS[move][0] for move in text.moves_in_hand(player))
    raise UsageError(f"{quoted(answer)} is not a move: use one of {keys}.")
