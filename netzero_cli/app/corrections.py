"""Correcting a command line that has a date in the wrong place.

Each likely correction is tried on the real parser, so that the one suggested is ready to paste.
"""

from collections.abc import Iterator, Sequence

import click

from netzero_cli.app.root import netzero
from netzero_cli.cli.command import Command, Group, has_flag, starts_with_note
from netzero_cli.cli.context import AppContext
from netzero_cli.daily.periods import LAST_DAY, first_day_given, period_options
from netzero_cli.daily.rules.moves import parse_typed_move
from netzero_cli.dates import Period, parse_month, words_in_date
from netzero_cli.errors import UsageError
from netzero_cli.render.screen import INDENT
from netzero_cli.render.shell import command_line, shell_word

MEANT_AS_LAST_DAY = ("--until", "--to")
# With --date, a second date has no place. The others would print their text when tried.
_NOT_CORRECTED = {"--date", "--help", "-h", "--version"}
_MOST_WORDS_IN_A_DATE = 6  # as in: Sunday the 20th of December 2026

Words = list[str]


def with_date_in_place(arguments: Sequence[str]) -> UsageError | None:
    """Return an error that gives the right command, if only a date is out of place."""
    words = _separate_words(arguments)
    if _NOT_CORRECTED & {word.partition("=")[0] for word in words}:
        return None
    return next(_corrections(AppContext(), words), None)


def _separate_words(arguments: Sequence[str]) -> Words:
    """Drop any `# note`, and split `--month=nov` or `--until=monday` into two words."""
    words = []
    for position, word in enumerate(arguments):
        if starts_with_note(arguments[position:]):
            break
        is_joined = word.partition("=")[0] in ("--month", *MEANT_AS_LAST_DAY)
        words += word.split("=", 1) if is_joined else [word]
    return words


def _corrections(app: AppContext, words: Words) -> Iterator[UsageError]:
    """Yield an error for each way to read some of the words as a misplaced date."""
    # Go from the end, since in `friends remove Monday yesterday` the first is a name.
    for start in reversed(range(len(words))):
        end = start + max(1, words_in_date(words[start : start + _MOST_WORDS_IN_A_DATE]))
        before, written, after = words[:start], words[start:end], words[end:]
        if before and before[-1] in MEANT_AS_LAST_DAY:
            yield from _as_last_day(app, before, written, after)
        # After `--`, --date would be read as a name or a path.
        elif has_flag(netzero, [*before, "--date"], "--date"):
            yield from _as_date(app, before, written, after)


def _as_last_day(
    app: AppContext, before: Words, written: Words, after: Words
) -> Iterator[UsageError]:
    """Correct --until, on a command where --date is the last day of a period."""
    *before, option = before
    text = " ".join(written)
    month = None if text.isdecimal() else parse_month(text, app.now.date())  # 5 may be a day
    last_day = [str(Period.month_of(month).last)] if month else written
    corrected = [*before, "--date", *last_day, *after]
    if (context := _valid(corrected)) and _is_about_a_period(context):
        cause = f"There is no {option}: --date sets the last day that counts."
        yield _error_in(app, " ".join(last_day)) or _suggesting(cause, corrected)


def _as_date(app: AppContext, before: Words, written: Words, after: Words) -> Iterator[UsageError]:
    """Correct a date that has no option before it, if it is clear what it was to choose."""
    text = " ".join(written)
    day = None if _error_in(app, text) else app.parse_day(text)
    month = parse_month(text, app.now.date()) if before[-1:] == ["--month"] else None
    corrected = [*before, "--date", *written, *after]
    if not ((chosen := day or month) and (context := _valid(corrected))):
        return
    options = period_options(context.ensure_object(AppContext))
    if text.startswith("-") and "--last" in _flags_of(context):  # -5 may mean the last five
        return
    if options.week or options.month:
        unit = "week" if options.week else "month"
        period = Period.week_of(chosen) if options.week else Period.month_of(chosen)
        last_day = [] if period.holds(app.now.date()) else ["--date", str(period.last)]
        cause = f"--{unit} takes no value: it is this {unit}, or the {unit} of --date."
        yield _suggesting(cause, [*before, *last_day, *after])
    # `history monday` may mean that day, or from it, or up to it.
    elif options.any_given or not _is_about_a_period(context):
        yield _suggesting("A date goes after --date.", corrected)


def _suggesting(cause: str, words: Words) -> UsageError:
    return UsageError(f"{cause} Run:", INDENT + command_line(" ".join(map(shell_word, words)), {}))


def _error_in(app: AppContext, text: str) -> UsageError | None:
    """Return what is wrong with a date, or None if it can be read."""
    try:
        app.parse_day(text)
    except UsageError as error:
        return error
    return None


def _is_about_a_period(context: click.Context) -> bool:
    """Return whether --date would be the last day that counts, and not the one day to act on."""
    return (
        LAST_DAY in context.command.params
        or period_options(context.ensure_object(AppContext)).any_given
        or context.params.get("whole_record", False)
    )


def _flags_of(context: click.Context) -> list[str]:
    return [flag for parameter in context.command.params for flag in parameter.opts]


def _valid(words: Words) -> click.Context | None:
    """Parse a command line and return its context, or None if it is not valid. Nothing is run."""
    app = AppContext()
    try:
        context = _parsed(netzero, words, click.Context(netzero, obj=app))
        first_day_given(app)
        if context.command.name == "move":  # it takes any words, and reads them itself
            parse_typed_move(" ".join(context.params["words"]))
    except (click.UsageError, UsageError):
        return None
    return context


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
