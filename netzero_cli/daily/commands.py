"""The commands that play a day's game."""

import os
import sys
from contextlib import suppress

import click

from netzero_cli.cli import terminal
from netzero_cli.cli.command import command
from netzero_cli.cli.completion import Items, matching
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import OUTPUT
from netzero_cli.daily import advice, text
from netzero_cli.daily.current_game import (
    CurrentGame,
    deal_game,
    game_file,
    load_game,
    load_game_to_play,
    make_move,
    stand_to_the_end,
)
from netzero_cli.daily.options import ONE_GAME, complete_moves
from netzero_cli.daily.rules.moves import parse_typed_move
from netzero_cli.daily.rules.view import ROUNDS
from netzero_cli.errors import Failure, UsageError
from netzero_cli.render.screen import paragraphs
from netzero_cli.render.words import printable
from netzero_cli.store.files import absolute

_SHORT = click.option("--short", is_flag=True, help="Print one short line, such as `round 2: +12`.")


@command(
    ONE_GAME,
    {
        "netzero deal": "the table for today",
        "netzero deal --date yesterday": "catch up on a day: it counts",
        "netzero deal --file try.toml": "a game outside your stats",
    },
)
@_SHORT
def deal(app: AppContext, short: bool) -> None:
    """Start the day's game and show the table.

    Everyone gets the same table on the same date. Dealing again shows the game as it stands and
    changes nothing. Another day's game counts in your record too; one in `practice` does not.
    """
    if short:
        app.refuse_json_with("--short")
    _show(deal_game(app), short=short, recap=True)
    advice.warn_if_home_is_hidden(app)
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
@_SHORT
def move(app: AppContext, words: tuple[str, ...], round_number: int | None, short: bool) -> None:
    """Make one move: stand, draw or swap CARD.

    The opponents answer and the dice are rolled; the third move brings the showdown. A move
    cannot be undone. Write a card as its rank and suit: 7H, 10D, AS. As at the prompt, s stands,
    d draws, and a card alone swaps it.
    """
    if short:
        app.refuse_json_with("--short")
    _refuse_unknown_options(words)
    try:
        chosen = parse_typed_move(" ".join(words))
    except UsageError as error:
        with suppress(Failure):
            if view := load_game_to_play(app).view:
                error.advise(*advice.next_steps(app, view))
        raise
    _show(make_move(app, chosen, round_number), short=short)


def _refuse_unknown_options(words: tuple[str, ...]) -> None:
    context = click.get_current_context()
    for flag in (word.partition("=")[0] for word in words):
        if flag.startswith("-") and flag.lstrip("-")[:1].isalpha():
            known = [name for param in context.command.get_params(context) for name in param.opts]
            if flag not in known:  # a known one came after `--`, and is only a bad move
                raise click.NoSuchOption(flag, possibilities=known, ctx=context)


def _show(game: CurrentGame, *, short: bool, recap: bool = False) -> None:
    if short:
        terminal.write([text.short_status(game.view)])
    else:
        game.show(recap=recap)


@command(
    ONE_GAME,
    {
        "netzero status": "the table, and the rounds so far",
        "netzero status --json | jq .total": "just your total",
        "netzero status --short": "one line, for a prompt or a status bar",
    },
)
@_SHORT
@click.option("--path", is_flag=True, help="Print only the path of the game's file.")
def status(app: AppContext, short: bool, path: bool) -> None:
    """Show the game as it stands.

    It writes nothing, and succeeds even when nothing is dealt. To take a game out of your record,
    delete the file that --path names.
    """
    if short:
        app.refuse_json_with("--short")
    if not path:
        game = load_game(app)
        if app.game_is_piped and game.view is None:  # the command before the pipe may have failed
            terminal.warn(text.NOTHING_PIPED)
        _show(game, short=short, recap=True)
    elif short or app.json:
        raise UsageError("--path prints only the path: leave out --short and --json.")
    elif sys.stdout.isatty():
        terminal.write([printable(absolute(game_file(app).path))])
    else:  # a script needs the very name, whatever is in it
        terminal.write_bytes(os.fsencode(absolute(game_file(app).path)) + b"\n")


@command(
    ONE_GAME,
    {
        "netzero reveal": "after your third move",
        "netzero reveal --stand": "skip to the end: it counts as a played game",
    },
)
@click.option("--stand", is_flag=True, help="Stand through the remaining rounds first.")
def reveal(app: AppContext, stand: bool) -> None:
    """Show every hand, the places and why the winner won."""
    game = stand_to_the_end(app) if stand else load_game(app)
    game.require_finished("reveal")
    game.show(recap=True)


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
    from netzero_cli.daily import how_to_play, json_output

    screen = app.screen()
    app.show(
        json=lambda: json_output.rules([*how_to_play.RULES, how_to_play.RULE_OF_THUMB]),
        text=lambda: paragraphs(
            how_to_play.rules(screen), screen.commands({"play": "play the game of the day"})
        ),
    )
