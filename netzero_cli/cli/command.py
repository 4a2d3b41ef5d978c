"""Click's command and group, with help that leads with examples."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from netzero_cli.cli import options
from netzero_cli.cli.context import AppContext
from netzero_cli.errors import UsageError
from netzero_cli.render.screen import Screen, command_line, shell_word

Examples = Mapping[str, str]  # a command line, and what it does


class Command(click.Command):
    def __init__(
        self, *args: Any, shared: Sequence[click.Option], examples: Examples, **settings: Any
    ) -> None:
        super().__init__(*args, **settings)
        self.examples = examples
        names = {option.name for option in shared}
        self.params += shared
        self.params += [option for option in options.ALWAYS_ACCEPTED if option.name not in names]

    @property
    def summary(self) -> str:
        return self.get_short_help_str(limit=80)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx  # so that the error can point to this command's help
            raise

    def invoke(self, ctx: click.Context) -> Any:
        accepted = {param.name for param in self.params}
        for name in ctx.ensure_object(AppContext).given:
            if name not in accepted and not isinstance(self, click.Group):
                ctx.fail(f"--{name} has no meaning for `{ctx.command_path}`.")
        try:
            return super().invoke(ctx)
        except UsageError as error:
            if not ctx.invoked_subcommand:  # which has pointed to its own help
                error.advise(f"See: {ctx.command_path} --help")
            raise

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_examples(ctx, formatter)
        super().format_help_text(ctx, formatter)

    def format_examples(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        formatter.write("Examples:\n")
        for line in Screen(width=formatter.width + 2).annotated(self.examples):
            formatter.write(f"{line}\n")


class Group(Command, click.Group):
    """Commands in sections. Help describes the first section's, and only names the others."""

    def __init__(
        self,
        *args: Any,
        sections: Mapping[str, Sequence[Command]],
        misplaced: Mapping[str, str] | None = None,
        **settings: Any,
    ) -> None:
        commands = [command for section in sections.values() for command in section]
        super().__init__(*args, commands=commands, invoke_without_command=True, **settings)
        self.sections = sections
        self._misplaced = misplaced or {}  # a word that people try here, and its real command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and args[0].lower() not in self.commands:
            self._point_the_way(ctx, args[0].lower(), list(map(shell_word, args[1:])))
        return super().resolve_command(ctx, args)

    def _point_the_way(self, ctx: click.Context, word: str, rest: list[str]) -> None:
        """Fail with the right command, if it is plain what a word that is no command meant."""
        if word == "help":
            ctx.fail(f"Help is an option. Run:\n  {' '.join([ctx.command_path, *rest])} --help")
        if parent := self._misplaced.get(word):
            flags = ctx.ensure_object(AppContext).flags("date", "file", "home")
            line = command_line(" ".join([parent, word, *rest]), flags)
            ctx.fail(f"`{word}` belongs to `{parent}`. Run:\n  {line}")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_usage(ctx, formatter)
        self.format_examples(ctx, formatter)
        (title, leading), *others = self.sections.items()
        with formatter.section(title):
            formatter.write_dl([(str(command.name), command.summary) for command in leading])
        formatter.write_paragraph()
        rows = [(f"{name}:", ", ".join(str(c.name) for c in rest)) for name, rest in others]
        flags = [p.opts[0] for p in self.params if isinstance(p, click.Option) and not p.hidden]
        formatter.write_dl([*rows, ("Options:", ", ".join(flags))])
        formatter.write_paragraph()
        formatter.write_text(f"More: {ctx.command_path} COMMAND --help")


def command(
    shared: Sequence[click.Option], examples: Examples, **settings: Any
) -> Callable[[Callable[..., None]], Command]:
    """Make a command of a function that takes the AppContext, then its own parameters."""

    def build(function: Callable[..., None]) -> Command:
        decorate = click.command(cls=Command, shared=shared, examples=examples, **settings)
        return decorate(click.pass_obj(function))

    return build
