"""The commands that describe netzero itself: help, man, schema and completion."""

import json
import sys
from contextlib import suppress

import click

from netzero_cli.app.manual import layout, schemas
from netzero_cli.app.manual.completions import SCRIPTS
from netzero_cli.app.manual.pages import all_pages
from netzero_cli.cli import terminal
from netzero_cli.cli.command import command, context_of
from netzero_cli.cli.completion import Items, matching
from netzero_cli.cli.context import AppContext
from netzero_cli.cli.options import JSON
from netzero_cli.errors import UsageError, quoted


@command(
    (),
    {
        'eval "$(netzero completion bash)"': "in ~/.bashrc",
        'eval "$(netzero completion zsh)"': "in ~/.zshrc, after compinit",
        "netzero completion fish | source": "in config.fish",
    },
    files={},
)
@click.argument("shell", type=click.Choice(list(SCRIPTS), case_sensitive=False))
def completion(app: AppContext, shell: str) -> None:
    """Print the Tab completion script for a shell.

    Tab offers the cards in your hand, your saved dates, friends and blackjack players, as well as
    commands and options.
    """
    terminal.write_bytes(SCRIPTS[shell].encode())


def _page_names(context: click.Context, parameter: click.Parameter, typed: str) -> Items:
    start = "-".join(["netzero", *(context.params.get("words") or ()), ""])
    names = (page.name for page in all_pages(context.find_root().command))
    words = (name.removeprefix(start).split("-")[0] for name in names if name.startswith(start))
    return matching(typed, dict.fromkeys(words))


@command(
    (),
    {
        "netzero man": "the main page",
        "netzero man blackjack deal": "the page of one command",
        "netzero man files": "the file formats",
    },
    files={},
)
@click.argument("words", nargs=-1, metavar="[COMMAND]...", shell_complete=_page_names)
def man(app: AppContext, words: tuple[str, ...]) -> None:
    """Show a manual page.

    On a terminal it shows the page to read. Into a pipe or a file it prints the page's source, for
    installers that do not put the pages where man looks.
    """
    root = click.get_current_context().find_root().command
    name = "-".join(["netzero", *words])
    page = next((page for page in all_pages(root) if page.name == name), None)
    if page is None:
        asked = quoted(" ".join(words))
        raise UsageError(f"There is no page for {asked}: name a command, or `files`.")
    if sys.stdout.isatty():
        click.echo_via_pager("\n".join(layout.as_text(app.screen({}), page)))
    else:
        terminal.write_bytes(layout.as_roff(page).encode())


def _command_names(context: click.Context, parameter: click.Parameter, typed: str) -> Items:
    with suppress(click.UsageError):
        found = context_of(context.find_root(), context.params.get("words") or ()).command
        return matching(typed, dict.fromkeys(getattr(found, "commands", ())))
    return []


@command(
    (),
    {"netzero help": "all the commands", "netzero help friends add": "one of them"},
    name="help",
    files={},
)
@click.argument("words", nargs=-1, metavar="[COMMAND]...", shell_complete=_command_names)
def help_(app: AppContext, words: tuple[str, ...]) -> None:
    """Show a command's help, as --help does."""
    terminal.write([context_of(click.get_current_context().find_root(), words).get_help()])


@command(
    (JSON,),
    {
        "netzero schema move": "what move prints",
        "netzero schema error": "what a failure prints",
        "netzero schema": "one schema for every output",
    },
    files={},
)
@click.argument("words", nargs=-1, metavar="[COMMAND]...", shell_complete=_command_names)
def schema(app: AppContext, words: tuple[str, ...]) -> None:
    """Print the JSON Schema of a command's --json output.

    It is draft 2020-12, describes every key, and allows keys to be added later.
    """
    outputs = schemas.OUTPUTS.get(" ".join(words)) if words else schemas.EVERY_OUTPUT
    if outputs is None:
        found = context_of(click.get_current_context().find_root(), words)
        raise UsageError(f"`{found.command_path}` has no JSON output to describe.")
    terminal.write([json.dumps(schemas.schema_of(outputs), indent=None if app.json else 2)])
