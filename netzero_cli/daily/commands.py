"""The commands that play a day's game."""

import sys
from contextlib import suppress

import click

from netzero_cli.cli import terminal
from netzero_cli.cli.command import command
from netzero_cli.cli.completion import Items, matching
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import OUTPUT
from netzero_cli.daily import advice, json_output, text
from netzero_cli.daily.current_game import deal_game, load_game, make_move, stand_to_the_end
from netzero_cli.daily.options import ONE_GAME, complete_moves
from netzero_cli.daily.rules.moves import parse_typed_move
from netzero_cli.daily.rules.view import ROUNDS
from netzero_cli.errors import Failure, UsageError
from netzero_cli.render.screen import paragraphs


@command(
    ONE_GAME,
    {
        "netzero deal": "the table for today",
        "netzero deal --date yesterday": "catch up on a day you missed",
        "netzero deal --file try.toml": "a game outside your stats",
    },
)
def deal(app: AppContext) -> None:
    """Start the day's game and show the table.

    Everyone gets the same table on the same date. Dealing again shows the game as it stands and
    changes nothing.
    """
    deal_game(app).show(recap=True)
    if sys.stderr.isatty():
        from netzero_cli.schedule.overdue import warn_if_overdue

        warn_if_overdue(app)


@command(
    ONE_GAME,
    {
        "netzero move draw": "add the top card of the pile to your hand",
        "netzero move swap 7H": "trade your 7 of hearts for the face-up card",
        "netzero move stand --round 3": "safe for a script to run twice",
    },
    context_settings={"ignore_unknown_options": True},  # `swap -3` is a bad card, not an option
)
@click.argument("words", nargs=-1, metavar="stand|draw|swap CARD", shell_complete=complete_moves)
@click.option(
    "--round",
    "round_number",
    type=click.IntRange(1, ROUNDS),
    metavar="N",
    help="Move only if it is round N. If that round already holds this move, just show the game.",
)
def move(app: AppContext, words: tuple[str, ...], round_number: int | None) -> None:
    """Make one move: stand, draw or swap CARD.

    The opponents answer and the dice are rolled; the third move brings the showdown. A move
    cannot be undone. Write a card as its rank and suit: 7H, 10D, AS. As at the prompt, s stands,
    d draws, and a card alone swaps it.
    """
    try:
        chosen = parse_typed_move(" ".join(words))
    except UsageError as error:
        with suppress(Failure):
            if view := load_game(app).view:
                error.advise(*advice.next_steps(app, view))
        raise
    make_move(app, chosen, round_number).show()


@command(
    ONE_GAME,
    {
        "netzero status": "the table, and the rounds so far",
        "netzero status --json | jq .total": "just your total",
        "netzero status --short": "one line, for a prompt or a status bar",
    },
)
@click.option("--short", is_flag=True, help="Print one short line, such as `round 2: +12`.")
def status(app: AppContext, short: bool) -> None:
    """Show the game as it stands.

    It writes nothing, and succeeds even when nothing is dealt.
    """
    if short:
        app.refuse_json_with("--short")
        terminal.write([text.short_status(load_game(app).view)])
    else:
        load_game(app).show(recap=True)


@command(
    ONE_GAME,
    {
        "netzero reveal": "after your third move",
        "netzero reveal --stand": "keep your hand and skip to the end",
    },
)
@click.option("--stand", is_flag=True, help="Stand through the remaining rounds first.")
def reveal(app: AppContext, stand: bool) -> None:
    """Show every hand, the places and why the winner won."""
    game = stand_to_the_end(app) if stand else load_game(app)
    game.require_finished()
    game.show(recap=stand)


def _complete_strategies(context: click.Context, parameter: click.Parameter, typed: str) -> Items:
    from netzero_cli.coach.engine.strategies import STRATEGIES

    return matching(typed, dict.fromkeys(STRATEGIES))


@command(
    ONE_GAME,
    {
        "netzero play": "deal or resume the day",
        "netzero play --bot ./mybot": "let your bot play it",
        "netzero play --strategy rule --file try.toml": "outside your stats",
    },
    details="With --bot or --strategy it deals if need be, makes the remaining moves and shows the "
    "showdown. It needs no terminal, and changes nothing in a finished game. The bot and the "
    "strategies are those of `netzero simulate`. --json needs one of these two options.",
)
@click.option("--bot", metavar="COMMAND", help="Let a program make the moves.")
@click.option(
    "--strategy",
    metavar="NAME",
    help="Let a strategy, such as rule or coach, make the moves.",
    shell_complete=_complete_strategies,
)
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help="For the bot to answer, or to exit. Default: 10.",
)
def play(app: AppContext, bot: str | None, strategy: str | None, timeout: float | None) -> None:
    """Play the day's game at a prompt, or let a bot play it.

    Answer s to stand, d to draw, a card such as 7H to swap it, ? for a hint, help, rules, or q
    to quit. Each move is saved, so you can stop at any point. The game keeps its date past
    midnight.

    A bot's or a strategy's moves count in your stats. --file keeps the game out of them.
    """
    if bot is not None or strategy is not None:
        from netzero_cli.coach.autoplay import play_to_the_end

        play_to_the_end(app, strategy=strategy, bot=bot, timeout=timeout).show(recap=True)
    elif app.json or timeout is not None:
        flag = "--json" if app.json else "--timeout"
        raise UsageError(
            f"{flag} has no meaning at a prompt: add --bot COMMAND or --strategy NAME."
        )
    else:
        from netzero_cli.daily.interactive import play

        play(app)


@command(OUTPUT, {"netzero rules": "all of it on one screen"}, files={})
def rules(app: AppContext) -> None:
    """Explain the game and the opponents' habits."""
    from netzero_cli.daily import how_to_play

    screen = app.screen()
    app.show(
        json=lambda: json_output.rules([*how_to_play.RULES, how_to_play.RULE_OF_THUMB]),
        text=lambda: paragraphs(
            how_to_play.rules(screen), screen.commands({"play": "play the game of the day"})
        ),
    )
