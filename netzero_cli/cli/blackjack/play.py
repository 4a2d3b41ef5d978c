"""Blackjack at a prompt."""

from netzero_cli.blackjack.entries import parse_amount
from netzero_cli.blackjack.odds import returns
from netzero_cli.blackjack.player import Player, money
from netzero_cli.cli import terminal
from netzero_cli.cli.blackjack.seat import Seat
from netzero_cli.cli.prompt import HINT, ask, until_quit
from netzero_cli.errors import Refusal, UsageError, quoted
from netzero_cli.render import blackjack as text

_MOVES = {
    "playing": {"hit": "hit", "stand": "stand", "double": "double"},
    "insurance": {"yes": "insurance yes", "no": "insurance no"},
}


def play(seat: Seat) -> None:
    with until_quit(lambda: [f"Saved. To go on: {seat.screen.command('blackjack play')}"]):
        while True:
            terminal.write(text.state(seat.screen, seat.player, seat.today()))
            if seat.player.broke:
                terminal.write(["", *seat.screen.commands(text.open_moves(seat.player))])
                return
            _take_turn(seat)
            terminal.write([""])


def _take_turn(seat: Seat) -> None:
    """Ask until the game has moved on, here or in another terminal."""
    shown = seat.player
    while seat.player == shown:
        answer = ask(_question(shown)).lower()
        try:
            if answer in HINT:
                terminal.write(text.odds(seat.screen, shown, returns(shown)))
            elif answer == "leave":
                seat.change(Player.leaving)
                raise EOFError
            elif shown.phase != "betting":
                seat.play(_read_move(answer, shown.phase), unless_changed_from=shown)
                return
            else:
                stake = None if answer in ("", "d", "deal") else answer.removeprefix("bet ")
                seat.play("deal", parse_amount(stake) if stake else None, unless_changed_from=shown)
                return
        except (UsageError, Refusal) as error:
            terminal.warn(error.args[0])


def _question(player: Player) -> str:
    if player.phase == "insurance":
        return "Insurance: y or n (? for a hint, q to quit):"
    if player.phase == "playing":
        moves = ", ".join(f"{action[0]} to {action}" for action in player.actions)
        return f"{moves} (? for a hint, q to quit):"
    again = f"Enter for {money(player.bet)}, " if player.bet and "deal" in player.actions else ""
    return f"Your bet ({again}q to quit):"


def _read_move(answer: str, phase: str) -> str:
    for word, move in _MOVES[phase].items():
        if answer in (word[0], word, move):
            return move
    raise UsageError(f"{quoted(answer)} is not a move: use {' or '.join(_MOVES[phase])}.")
