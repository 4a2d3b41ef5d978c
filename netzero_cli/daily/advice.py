"""What to run next, when a command cannot go on with the day's game."""

import os
import stat
from contextlib import suppress
from datetime import date, timedelta

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.daily import text
from netzero_cli.daily.rules.moves import Move
from netzero_cli.daily.rules.view import View
from netzero_cli.daily.saves import SavedGames
from netzero_cli.errors import BadFile, Failure, FileFailure, NewerFormat, NotDealt
from netzero_cli.render.screen import INDENT, Lines, Screen
from netzero_cli.render.shell import command_line
from netzero_cli.render.words import printable, short_date
from netzero_cli.store.home import hidden_place, usual_home

_STANDING_COUNTS = ", which counts as a played game"


def screen_for(app: AppContext, day: date) -> Screen:
    """Return a screen whose suggested commands act on this same game."""
    flags = app.game_flags
    if "--file" not in flags and day != clock.today():  # a variable named it, or midnight passed
        flags = {"--date": str(day)} | flags
    return app.screen(flags)


def next_steps(app: AppContext, view: View) -> Lines:
    """List the commands that are legal in a game, for an error message."""
    screen = screen_for(app, view.date)
    if app.game_is_piped:
        return []
    if view.result:
        return [f"To see how the game of {view.date} ended:", INDENT + screen.command("reveal")]
    return screen.advice(text.open_moves(view))


def how_to_finish(app: AppContext, view: View) -> Lines:
    if app.game_is_piped:
        return ["To finish it, play on in the file that it came from."]
    stand = screen_for(app, view.date).command("reveal --stand")
    counts = "" if app.file else _STANDING_COUNTS
    return [*next_steps(app, view), f"Or stand to the end{counts}:", INDENT + stand]


def after_repair(app: AppContext, error: BadFile) -> Lines:
    if app.game_is_piped:
        return []
    if app.file and stat.S_ISFIFO(os.stat(app.file).st_mode):
        return ["To read a game from a pipe, send it to standard input and give --file -"]
    words = "status" if isinstance(error, NewerFormat) else "deal"
    return ["Then run:", INDENT + screen_for(app, app.day).command(words)]


def after_refusal(app: AppContext, view: View, words: str, move: Move | None = None) -> Lines:
    """List the next steps in a game. If it is over, the command may have meant another game."""
    other = _back_to_unfinished(app, words, move) if view.result else []
    return [*other, *next_steps(app, view)]


def _back_to_unfinished(app: AppContext, words: str, move: Move | None) -> Lines:
    """Suggest running the command's `words` on an unfinished game, if no game was named.

    If `move` is illegal there, suggest `status` instead.
    """
    if app.file or app.named_day:
        return []
    other = SavedGames(app.home).last_unfinished(app.day)
    if other is None:
        return []
    if move and move not in other.view().legal_moves:
        words = "status"
    aim = f"stand to the end{_STANDING_COUNTS}" if "--stand" in words else "continue it"
    return [
        f"Your game of {other.date} is unfinished. To {aim}:",
        INDENT + command_for(app, other.date, words),
    ]


def not_dealt(app: AppContext, words: str, move: Move | None = None) -> NotDealt:
    """Build the error for a game that is not dealt. `words` and `move` are what was typed."""
    if app.game_is_piped:
        return NotDealt(text.NOTHING_PIPED)
    path = app.file
    error = NotDealt(f"No game is dealt for {app.day}{f' in {path}' if path else ''}.")
    if not app.named_day and (dates := text.other_date(app.now)):
        error.advise(dates)
    error.advise(*_back_to_unfinished(app, words, move))
    deal = INDENT + screen_for(app, app.day).command("deal")
    if path or app.day >= app.now.date():
        return error.advise(f"To start the game of {app.day}:", deal)
    return error.advise(
        f"To start the game of {app.day}, which counts in your record:",
        deal,
        "To play it without counting:",
        INDENT + command_for(app, app.day, "practice"),
    )


def for_yesterday(app: AppContext, words: str) -> Lines:
    """Suggest a command for yesterday's finished game, as midnight may just have passed."""
    yesterday = app.day - timedelta(days=1)
    if app.file or app.named_day or not SavedGames(app.home).is_finished(yesterday):
        return []
    return [f"For your game of {yesterday}:", INDENT + command_for(app, yesterday, words)]


def ways_to_start(app: AppContext) -> dict[str, str]:
    """Return the commands to offer on a day that is not dealt, each with a note."""
    screen = screen_for(app, app.day)
    notes = {screen.command("deal"): f"start the game of {app.day:%a} {short_date(app.day)}"}
    if app.file:
        return notes
    if not os.path.exists(SavedGames(app.home).folder) and not _other_home(app):
        notes = {
            screen.command("rules", without="--date"): "new here: learn the game in a minute",
            screen.command("play"): "play at a prompt",
            screen.command("deal"): "or play one command at a time",
        }
    if app.day < app.now.date():
        notes[command_for(app, app.day, "practice")] = "or play it without counting"
    yesterday = app.day - timedelta(days=1)  # midnight may have cut its game short
    with suppress(FileFailure):
        saved = SavedGames(app.home).file(yesterday).read()
        if saved and saved.table.view().result is None:
            notes[command_for(app, yesterday, "status")] = "still unfinished"
    return notes


def warn_if_file_is_stale(app: AppContext, view: View) -> None:
    """Warn if today's game was asked for, and --file holds another day's that is finished."""
    if view.result and view.date != app.day:  # only a --file has a date of its own
        terminal.warn(
            f"{app.file} holds the finished game of {view.date}, and keeps it.",
            f"To start today's game, of {app.day}, delete that file or give --file a new name.",
        )


def warn_if_home_is_hidden(app: AppContext) -> None:
    """Warn if the games are kept where only the Microsoft Store's Python can see them."""
    place = None if app.file else hidden_place(app.home)
    if place:
        terminal.warn(
            "The Microsoft Store's Python has hidden your games, and removing it would delete",
            "them. They are really in this folder:",
            INDENT + place,
            "In File Explorer, move that folder into %APPDATA%. If a netzero folder is",
            "already there, move this one to Documents, and give it to `netzero import`.",
        )


def about_other_home(app: AppContext, words: str) -> Lines:
    """Say where the player's games are, if XDG_DATA_HOME hides them. Suggest `words` there."""
    home = _other_home(app)
    if home is None:
        return []
    cause = f"XDG_DATA_HOME points to a home with no games. Yours are in {printable(home)}."
    remedy = "To use that home, set NETZERO_HOME to it, or add --home:"
    screen = app.screen(app.game_flags | {"--home": home})
    return [*screen.wrap(cause), *screen.wrap(remedy), 2 * INDENT + screen.command(words)]


def _other_home(app: AppContext) -> str | None:
    """Return the usual home, if it has games and the default home has none.

    A terminal inside a snap or a Flatpak sets XDG_DATA_HOME without the player's knowledge.
    """
    if app.file or app.home_option.value:
        return None
    with suppress(Failure):
        usual = usual_home()
        if _has_games(usual) and not _has_games(app.home):
            return usual
    return None


def _has_games(home: str) -> bool:
    return any(SavedGames(home).days())


def command_for(app: AppContext, day: date, words: str) -> str:
    """Write a command line for another day's game in this home."""
    return command_line(words, {"--date": str(day)} | app.home_flags)
