"""Correcting a command line that has a date in the wrong place.

Each likely correction is tried on the real parser, so that the one suggested is ready to paste.
"""

from collections.abc import Iterator, Sequence
from datetime import date

import click

from netzero_cli.app.root import netzero
from netzero_cli.cli.command import Command, Group, has_flag, starts_with_note
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.rules.moves import parse_typed_move
from netzero_cli.dates import Period, parse_month, words_in_date
from netzero_cli.errors import UsageError
from netzero_cli.render.screen import INDENT
from netzero_cli.render.shell import command_line, shell_word

_MEANT_AS_LAST_DAY = ("--until", "--to")
# With --date, a second date has no place. The others would print their text when tried.
_NOT_CORRECTED = {"--date", "--help", "-h", "--version"}
_MOST_WORDS_IN_A_DATE = 6  # as in: Sunday the 20th of December 2026

Words = list[str]


def with_date_in_place(arguments: Sequence[str]) -> UsageError | None:
    """Return an error that gives the right command, if only a date is out of place."""
    words = _separate_words(arguments)
    if _NOT_CORRECTED & {word.partition("=")[0] for word in words}:
        return None
    for cause, corrected in _corrections(AppContext(), words):
        if _is_valid(corrected):
            line = command_line(" ".join(map(shell_word, corrected)), {})
            return UsageError(f"{cause} Run:", INDENT + line)
    return None


def _separate_words(arguments: Sequence[str]) -> Words:
    """Drop any `# note`, and split `--month=nov` or `--until=monday` into two words."""
    words = []
    for position, word in enumerate(arguments):
        if starts_with_note(arguments[position:]):
            break
        is_joined = word.partition("=")[0] in ("--month", *_MEANT_AS_LAST_DAY)
        words += word.split("=", 1) if is_joined else [word]
    return words


def _corrections(app: AppContext, words: Words) -> Iterator[tuple[str, Words]]:
    """Yield what may be wrong, each time with the words that would put it right."""
    # Go from the end, since in `friends remove Monday yesterday` the first is a name.
    for start in reversed(range(len(words))):
        end = start + max(1, words_in_date(words[start : start + _MOST_WORDS_IN_A_DATE]))
        text = " ".join(words[start:end])
        before = words[:start]
        option = before[-1] if before else ""
        month = parse_month(text, app.now.date())
        if option in _MEANT_AS_LAST_DAY:
            cause = f"There is no {option}: --date sets the last day that counts."
            last_day = [str(Period.month_of(month).last)] if month else words[start:end]
            yield cause, [*before[:-1], "--date", *last_day, *words[end:]]
        # After `--`, or an option that takes a value, --date would be read as a name or a path.
        elif _is_a_day(app, text) and has_flag(netzero, [*before, "--date"], "--date"):
            yield "A date goes after --date.", [*before, "--date", *words[start:]]
        elif option == "--month" and month:
            cause = "--month takes no value: it is this month, or the month of --date."
            yield cause, [*before, *_choosing(month, app.now.date()), *words[end:]]


def _choosing(month: date, today: date) -> Words:
    """Return the option that makes --month mean this month. The current one needs none."""
    period = Period.month_of(month)
    return [] if period.holds(today) else ["--date", str(period.last)]


def _is_a_day(app: AppContext, text: str) -> bool:
    try:
        app.parse_day(text)
    except UsageError:
        return False
    return True


def _is_valid(words: Words) -> bool:
    """Return whether the words make a whole command line. Nothing is run."""
    try:
        context = _parsed(netzero, words, click.Context(netzero, obj=AppContext()))
        if context.command.name == "move":  # it takes any words, and reads them itself
            parse_typed_move(" ".join(context.params["words"]))
    except (click.UsageError, UsageError):
        return False
    return True


def _parsed(command: Command, words: Words, parent: click.Context) -> click.Context:
    """Parse a command line, and return the context of its last subcommand."""
    own, rest = command.split_words(words)
    if not (isinstance(command, Group) and rest):
        context = command.make_context(command.name, words, parent)
        command.refuse_other_options(context)
        return context
    context = command.make_context(command.name, own, parent)
    subcommand = command.commands.get(rest[0])
    if not isinstance(subcommand, Command):
        context.fail("No such command.")
    return _parsed(subcommand, rest[1:], context)
