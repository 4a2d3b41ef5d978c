"""The commands that fit netzero into a shell: completion and man."""

import click

from netzero_cli.app.manual.completions import script
from netzero_cli.app.manual.pages import all_pages
from netzero_cli.cli import terminal
from netzero_cli.cli.command import command
from netzero_cli.cli.context import AppContext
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
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
def completion(app: AppContext, shell: str) -> None:
    """Print the Tab completion script for a shell.

    Tab offers the cards in your hand, your saved dates and blackjack players, as well as commands
    and options.
    """
    terminal.write(script(shell, click.get_current_context().find_root().command).splitlines())


@command(
    (),
    {
        "netzero man | man -l -": "the main page",
        "netzero man blackjack deal | man -l -": "one command's",
        "netzero man files | man -l -": "the file formats",
    },
    files={},
)
@click.argument("words", nargs=-1, metavar="[COMMAND]...")
def man(app: AppContext, words: tuple[str, ...]) -> None:
    """Print the source of a manual page.

    This is for installers that do not put the pages where man looks.
    """
    root = click.get_current_context().find_root().command
    name = "-".join(["netzero", *words])
    for page in all_pages(root):
        if page.name == name:
            terminal.write(page.lines)
            return
    raise UsageError(f"There is no page for {quoted(' '.join(words))}: name a command, or `files`.")
