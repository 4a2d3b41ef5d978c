"""Click's command and group, with shared options and with help that starts with examples."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from itertools import pairwise, takewhile
from typing import Any

import click

from netzero_cli.cli import options, terminal
from netzero_cli.cli.context import AppContext
from netzero_cli.dates import words_in_date
from netzero_cli.errors import UsageError, quoted
from netzero_cli.render.screen import INDENT, Screen
from netzero_cli.render.shell import command_line, option_with_value, shell_word

Examples = Mapping[str, str]  # a command line, and what it does

# Only the value of one of these could really start with --.
_PATHS_AND_NAMES = ("--file", "--home", "--table", "--name", "--league", "--player")


class Command(click.Command):
    """A command that takes the `shared` options, as well as its own.

    `files` says which files it uses, for its manual page. Without it, the page lists those of
    the command's group. `details` is for that page too: it keeps a long help to one screen.
    """

    def __init__(
        self,
        *args: Any,
        shared: Sequence[click.Option],
        examples: Examples,
        files: Mapping[str, str] | None = None,
        details: str = "",
        **settings: Any,
    ) -> None:
        super().__init__(*args, **settings)
        self.details = details
        self._own_params = list(self.params)
        self.examples = examples
        self.files = files
        names = {option.name for option in shared}
        self.params += shared
        self.params += [option for option in options.ALWAYS_ACCEPTED if option.name not in names]

    @property
    def summary(self) -> str:
        return self.get_short_help_str(limit=80)

    def get_help_option(self, ctx: click.Context) -> click.Option:
        return options.HELP

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own, rest = self.split_words(args)
        if not ctx.resilient_parsing:
            self._refuse_a_missing_value(ctx, args, own)
        try:
            return super().parse_args(ctx, own + rest)
        except click.UsageError as error:
            error.ctx = error.ctx or ctx  # so that the error can point to this command's help
            raise

    def _refuse_a_missing_value(
        self, ctx: click.Context, args: Sequence[str], own: Sequence[str]
    ) -> None:
        """Fail if an option has another in place of its value, as an empty variable leaves it."""
        without_a_value = self._metavars().keys() & own
        for flag, word in pairwise(args):
            if flag in without_a_value and word.startswith("--"):
                lines = [f"{flag} needs a value, but is followed by {quoted(word)}."]
                if flag in _PATHS_AND_NAMES:
                    lines.append("If that really is the value, write:")
                    lines.append(INDENT + option_with_value(flag, word))
                ctx.fail("\n".join(lines))

    def _metavars(self) -> dict[str, str | None]:
        """Return each flag that takes a value, with the help's word for that value."""
        valued = (p for p in self.params if isinstance(p, click.Option) and not p.is_flag)
        return {flag: option.metavar for option in valued for flag in option.opts}

    def split_words(self, args: Sequence[str]) -> tuple[list[str], list[str]]:
        """Return this command's own words, and the rest: those from `--` or a subcommand on.

        Among its own, an option and its value become one word, as in `--date=2 weeks ago`. So no
        value can be mistaken for a flag, and a date needs no quotes. A separate word that starts
        with -- is never a value.
        """
        metavars = self._metavars()
        own, rest = list[str](), list(args)
        while rest and rest[0] != "--" and not starts_with_note(rest):
            if isinstance(self, click.Group) and not rest[0].startswith("-"):
                break
            word = rest.pop(0)
            flag, equals, value = word.partition("=")
            if flag in metavars and rest and not rest[0].startswith("--"):
                rest = [value, *rest] if equals else rest
                length = max(1, words_in_date(rest)) if metavars[flag] == "DATE" else 1
                word, rest = f"{flag}={' '.join(rest[:length])}", rest[length:]
            own.append(word)
        return own, [] if starts_with_note(rest) else rest

    def refuse_other_options(self, ctx: click.Context) -> None:
        """Fail if a shared option that this command does not take was given before its name."""
        accepted = {flag for param in self.params for flag in param.opts}
        for flag in sorted(ctx.ensure_object(AppContext).given_options):
            if flag not in accepted and not isinstance(self, click.Group):
                ctx.fail(f"{flag} has no meaning for `{ctx.command_path}`.")

    def invoke(self, ctx: click.Context) -> Any:
        self.refuse_other_options(ctx)
        try:
            return super().invoke(ctx)
        except UsageError as error:
            if not ctx.invoked_subcommand:  # a subcommand has pointed to its own help already
                error.advise(f"See: {ctx.command_path} --help")
            raise

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_examples(ctx, formatter)
        super().format_help_text(ctx, formatter)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if not self.details:
            super().format_options(ctx, formatter)
            return
        with formatter.section("Options"):
            own = (param for param in self._own_params if isinstance(param, click.Option))
            formatter.write_dl([row for option in own if (row := option.get_help_record(ctx))])
            also = f"Also {', '.join(_visible_flags(self.params[len(self._own_params) :]))}."
            more = f"More: {ctx.command_path.replace('netzero', 'netzero man')}"
            for line in (
                [f"{also} {more}"] if len(also + more) < formatter.width - 2 else [also, more]
            ):
                formatter.write_text(line)

    def format_examples(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        formatter.write("Examples:\n")
        for line in Screen(width=formatter.width + 2).annotated(self.examples):
            formatter.write(f"{line}\n")


class LazyCommands(Mapping[str, Command]):
    """Commands by name. Each is imported when first used, so a move pays for no other feature.

    A command is given as "module:function", with the module's name inside netzero_cli. Click
    sees every name without an import, so it can still ask "Did you mean...?".
    """

    def __init__(self, references: Sequence[str]) -> None:
        # A function cannot be called `import`, so it may end in an underscore.
        self._references = {each.split(":")[1].rstrip("_"): each for each in references}

    def __getitem__(self, name: str) -> Command:
        module, function = self._references[name].split(":")
        command: Command = getattr(import_module(f"netzero_cli.{module}"), function)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(self._references)

    def __len__(self) -> int:
        return len(self._references)


class Group(Command, click.Group):
    """A group of commands, in sections. Its help describes the first section, and lists the rest.

    `misplaced` maps words that people mistake for commands to the command that they belong to,
    and `absent` maps others to a sentence on why there is no such command.
    """

    def __init__(
        self,
        *args: Any,
        sections: Mapping[str, Sequence[str]],
        misplaced: Mapping[str, str] | None = None,
        absent: Mapping[str, str] | None = None,
        **settings: Any,
    ) -> None:
        commands = LazyCommands([each for section in sections.values() for each in section])
        super().__init__(*args, commands=commands, invoke_without_command=True, **settings)
        self.sections = {title: LazyCommands(section) for title, section in sections.items()}
        self._misplaced = misplaced or {}
        self._absent = absent or {}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and args[0].lower() not in self.commands:
            word, rest = args[0], list(takewhile(lambda word: word != "#", args[1:]))
            if word.lower() == "help":
                terminal.write([context_of(ctx, rest).get_help()])
                ctx.exit()
            self._suggest_command(ctx, word.lower(), list(map(shell_word, rest)))
        return super().resolve_command(ctx, args)

    def _suggest_command(self, ctx: click.Context, word: str, rest: list[str]) -> None:
        """Fail with the command to run instead, if it is clear what the unknown `word` meant."""
        if word in self._absent:
            ctx.fail(self._absent[word])
        groups = (name for name, each in self.commands.items() if word in _subcommands(each))
        if parent := self._misplaced.get(word) or next(groups, None):
            flags = ctx.ensure_object(AppContext).game_flags
            line = command_line(" ".join([parent, word, *rest]), flags)
            ctx.fail(f"`{word}` belongs to `{parent}`. Run:\n  {line}")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_usage(ctx, formatter)
        self.format_examples(ctx, formatter)
        (title, leading), *others = self.sections.items()
        with formatter.section(title):
            formatter.write_dl([(name, command.summary) for name, command in leading.items()])
        formatter.write_paragraph()
        rows = [(f"{title}:", ", ".join(section)) for title, section in others]
        formatter.write_dl([*rows, ("Options:", ", ".join(_visible_flags(self.params)))])
        formatter.write_paragraph()
        formatter.write_text(f"More: {ctx.command_path} COMMAND --help")


def context_of(start: click.Context, words: Sequence[str]) -> click.Context:
    """Return the context of the subcommand of `start` that `words` name."""
    context = start
    for word in words:
        if not isinstance(group := context.command, Group):
            raise UsageError(f"`{context.command_path}` has no commands, such as {quoted(word)}.")
        name, found, _ = group.resolve_command(context, [word])
        assert found
        context = click.Context(found, context, info_name=name)
    return context


def has_flag(root: Command, args: Sequence[str], flag: str) -> bool:
    """Return whether a command line, which may be invalid, gives `flag` as an option.

    The same word does not count after `--`, or in a note.
    """
    command = root
    while flag in args:
        own, rest = command.split_words(args)
        if flag in own or not rest or not isinstance(command, Group):
            return flag in own
        # A group's `--` ends only the group's own options.
        name, *args = rest[1:] if rest[0] == "--" else rest
        found = command.commands.get(name)
        command = found if isinstance(found, Command) else command
    return False


def starts_with_note(words: Sequence[str]) -> bool:
    """Return whether the words are the `# note` that ends a suggested command.

    Stock zsh and cmd pass a note on to us. It is a lone `#` with a word after it, so `#` can still
    be a name or a path: as an option's value, before an option, at the end, or after `--`.
    """
    return "#" in words[:1] and "".join(words[1:])[:1].isalnum()


def _visible_flags(params: Sequence[click.Parameter]) -> list[str]:
    return [each.opts[0] for each in params if isinstance(each, click.Option) and not each.hidden]


def _subcommands(command: click.Command) -> list[str]:
    return list(command.commands) if isinstance(command, Group) else []


def command(
    shared: Sequence[click.Option], examples: Examples, **settings: Any
) -> Callable[[Callable[..., None]], Command]:
    """Turn a function into a command. It is called with the AppContext, then its own parameters."""

    def build(function: Callable[..., None]) -> Command:
        decorate = click.command(cls=Command, shared=shared, examples=examples, **settings)
        return decorate(click.pass_obj(function))

    return build
