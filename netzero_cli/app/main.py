"""Running one command line. This is the only place where errors become exit codes."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

import click

from netzero_cli.app.root import netzero
from netzero_cli.cli import completion, terminal
from netzero_cli.cli.command import has_flag
from netzero_cli.errors import Failure, NetzeroError, UsageError
from netzero_cli.render.json_output import encode, failure
from netzero_cli.render.screen import INDENT, Lines, Screen
from netzero_cli.render.words import printable

CLOSED_PIPE = 141


def run(arguments: Sequence[str]) -> int:
    terminal.prepare_streams()
    error: NetzeroError
    try:
        if instruction := os.environ.get(completion.VARIABLE):
            return _complete(instruction)
        # Not netzero.main(): that reports Ctrl-C and a closed pipe as failures.
        with netzero.make_context("netzero", list(arguments)) as context:
            netzero.invoke(context)
        return 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as misuse:
        error = UsageError(*_message_of(misuse).expandtabs(2).splitlines())
        error.advise(f"See: {misuse.ctx.command_path if misuse.ctx else 'netzero'} --help")
    except NetzeroError as ours:
        error = ours
    except MemoryError:
        error = Failure("There is not enough memory.", "Free some, or give it less to do at once.")
    except terminal.ClosedPipe:
        return CLOSED_PIPE
    except OSError as problem:
        terminal.abandon_output()
        where = f" for {problem.filename}" if problem.filename else ""
        error = Failure(
            f"Input or output failed{where}: {problem.strerror or problem}.",
            "Check the terminal, pipe or disk that it was using, then try again.",
        )
    if isinstance(error, UsageError):
        from netzero_cli.app.corrections import with_date_in_place

        error = with_date_in_place(arguments) or error
    # Parsing may have failed before it reached --json, so look for the flag itself.
    _report(error, as_json=has_flag(netzero, arguments, "--json"))
    return error.exit_code


def _message_of(misuse: click.UsageError) -> str:
    """Return Click's message, but no guess at --until or --to: they are no typos of --undo."""
    from netzero_cli.app.corrections import MEANT_AS_LAST_DAY

    if isinstance(misuse, click.NoSuchOption) and misuse.option_name in MEANT_AS_LAST_DAY:
        return misuse.message
    return misuse.format_message()


def _report(error: NetzeroError, *, as_json: bool) -> None:
    if as_json:
        terminal.warn(encode(failure(error)))
    else:
        lines = [f"Error: {error.cause}", *error.advice]
        terminal.warn(*(_wrapped(lines) if sys.stderr.isatty() else lines))


def _wrapped(lines: Lines) -> Iterator[str]:
    """Wrap lines to fit the terminal, except indented ones, which are commands to paste."""
    screen = Screen(width=terminal.width())
    for line in map(printable, lines):
        yield from [line] if line.startswith(INDENT) else screen.wrap(line, indent="")


def _complete(instruction: str) -> int:
    from click.shell_completion import shell_complete

    # Print no error, as it would appear in the middle of the line being typed.
    with suppress(NetzeroError, OSError, LookupError, ValueError):
        return shell_complete(netzero, {}, "netzero", completion.VARIABLE, instruction)
    return 0
