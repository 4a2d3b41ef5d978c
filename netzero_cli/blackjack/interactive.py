"""Blackjack at a prompt."""

from netzero_cli import clock
from netzero_cli.blackjack import advice, membership, table_text, text
from netzero_cli.blackjack.current_player import CurrentPlayer, load_player
from netzero_cli.blackjack.current_table import current_table, seat_options, table_screen
from netzero_cli.blackjack.rules.leaders import boards
from netzero_cli.blackjack.rules.odds import returns
from netzero_cli.blackjack.rules.parsing import parse_name, parse_stake
from netzero_cli.blackjack.rules.player import STARTING_BALANCE, Move, Player, Stake, money
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.prompt import (
    HELP,
    HINT,
    OTHER_ANSWERS,
    RULES,
    YES,
    YOUR_MOVE,
    ask,
    ask_as_typed,
    until_quit,
)
from netzero_cli.errors import NameTaken, NotRegistered, Refusal, UsageError, quoted
from netzero_cli.render.screen import Lines

# What may be typed for each move. The menu shows the first.
_ANSWERS: dict[Move, tuple[str, ...]] = {
    "hit": ("h", "hit"),
    "stand": ("s", "stand"),
    "double": ("d", "double"),
    "insurance yes": ("y", "yes", "insurance yes"),
    "insurance no": ("n", "no", "insurance no"),
}


def play(app: AppContext) -> None:
    with until_quit(list):
        current = _load_or_register(app)
        with until_quit(lambda: [f"Saved. To go on: {current.screen.command('blackjack play')}"]):
            _play_hands(current)


def _load_or_register(app: AppContext) -> CurrentPlayer:
    try:
        return load_player(app)
    except NotRegistered:
        if seat_options(app).player.value is not None:
            raise
        # Joining the wrong table is easy, so first say which one this is.
        screen = table_screen(app)
        terminal.write(advice.before_joining(app, current_table(app)))
    while True:
        try:
            current, notes = membership.register(
                app, Player(parse_name(ask_as_typed("Your name (q to quit):")))
            )
        except (UsageError, NameTaken) as error:
            terminal.warn(error.cause)
        else:
            welcome = text.welcome(current.player, current.settings, clock.now())
            terminal.write([*screen.wrap(welcome), *notes, ""])
            return current


def _play_hands(current: CurrentPlayer) -> None:
    while True:
        player, screen = current.player, current.screen
        terminal.write(current.state())
        if player.broke:
            offer = f"Start over with {money(STARTING_BALANCE)}? You leave today's board. [y/N]"
            while (answer := ask(offer).lower()) == "leaders":
                terminal.write(_leaders(current))
            if answer not in YES:
                terminal.write(["", *screen.commands(current.legal_commands())])
                return
            membership.start_over(current, None, only_if_broke=True)
        else:
            if player.phase != "betting":
                terminal.write(["", *screen.menu(_choices(current))])
            _take_turn(current, player)
        terminal.write([""])


def _choices(current: CurrentPlayer) -> list[tuple[str, str, str]]:
    player = current.player
    if player.phase == "betting":
        bet = str(text.usual_bet(player, current.settings.max_bet))
        return [(bet, "bet", "any amount, or all or half"), ("leave", "", "take your stake away")]
    return [(_ANSWERS[move][0], move, note) for move, note in text.moves_in_hand(player).items()]


def _leaders(current: CurrentPlayer) -> Lines:
    standings = boards(*current.table.everyone(), current.today())
    current.app.warn_of_skipped(current.table.skipped)
    closes = current.settings.close_of(current.today())
    return table_text.leaders(current.screen, standings, None, closes, clock.now())


def _take_turn(current: CurrentPlayer, shown: Player) -> None:
    """Ask until the game has moved on, here or in another terminal."""
    while current.player == shown:
        answer = ask(_question(shown)).lower()
        try:
            if answer in HINT:
                terminal.write(text.odds(current.screen, shown, returns(shown)))
            elif answer == HELP:
                leaders = ("leaders", "", "today's and the overall board")
                terminal.write(current.screen.menu([*_choices(current), leaders, *OTHER_ANSWERS]))
            elif answer == "leaders":
                terminal.write(_leaders(current))
            elif answer == RULES:
                terminal.write(table_text.rules(current.screen, current.settings, clock.now()))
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
    again = f"Enter for {player.bet:,}, " if "deal" in player.actions else ""
    return f"Your bet ({again}help, q to quit):"


def _read_move(answer: str, player: Player) -> tuple[Move, Stake | None]:
    """Parse an answer into a move and, for a deal, any new stake."""
    if answer in text.NOT_IN_THIS_GAME:
        raise UsageError(text.NOT_IN_THIS_GAME[answer])
    if player.phase == "betting":
        return "deal", None if answer in ("", "deal") else parse_stake(answer.removeprefix("bet "))
    for move, answers in _ANSWERS.items():
        if answer in answers:
            return move, None
    keys = ", ".join(_ANSWERS[move][0] for move in text.moves_in_hand(player))
    raise UsageError(f"{quoted(answer)} is not a move: use one of {keys}.")
