"""What the manual pages say: one page for each command, and one for the files."""

import inspect
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import click

from netzero_cli.app.manual import prose, schemas
from netzero_cli.cli.command import Command, Group
from netzero_cli.cli.options import HELP

# Paragraphs, or terms with their meanings. A paragraph that has line breaks is shown as it is.
Section = list[str] | Mapping[str, str]


class Page(NamedTuple):
    """One manual page. layout.py lays it out."""

    name: str
    number: int  # the section of the manual: 1 for a command, 5 for file formats
    sections: dict[str, Section]


def all_pages(root: click.Command) -> list[Page]:
    sections: dict[str, Section] = {
        **prose.FORMATS,
        "FILES": _all_files(root),
        "SEE ALSO": ["netzero(1)"],
    }
    files = _page("netzero-files", 5, "The files that netzero keeps.", sections)
    return [*_command_pages(click.Context(root, info_name="netzero")), files]


def _command_pages(context: click.Context) -> Iterator[Page]:
    command = context.command
    assert isinstance(command, Command)
    name = _name(context)
    options = [p for p in command.params if isinstance(p, click.Option) and not p.hidden]
    taken = {option.name for option in options}
    variables = [each for option, each in prose.ENVIRONMENT.items() if option in taken]
    children = command.commands.values() if isinstance(command, Group) else ()
    parent = f"{_name(context.parent)}(1), " if context.parent else ""
    description = inspect.cleandoc(command.help or "").split("\n\n")
    description += [command.details] if command.details else []
    sections: dict[str, Section] = {
        "SYNOPSIS": [" ".join([context.command_path, *command.collect_usage_pieces(context)])],
        "DESCRIPTION": [paragraph.replace("\n", " ") for paragraph in description],
        "COMMANDS": {f"{name}-{child.name}(1)": child.get_short_help_str(80) for child in children},
        "OPTIONS": {_spelling(option, context): option.help or "" for option in options}
        | {", ".join(HELP.opts): HELP.help or ""},
        **_json_sections(context),
        "ENVIRONMENT": {term: meaning for each in variables for term, meaning in each.items()},
        "FILES": _files(context),
        "EXIT STATUS": prose.EXIT_STATUS,
        "EXAMPLES": command.examples,
        "SEE ALSO": [f"{parent}netzero-files(5)"],
    }
    yield _page(name, 1, command.summary, sections)
    for child in children:
        yield from _command_pages(click.Context(child, context, info_name=child.name))


def _json_sections(context: click.Context) -> dict[str, Section]:
    """Build a section for each kind of object that --json prints. The main page also has errors."""
    words = " ".join(context.command_path.split()[1:])
    outputs = schemas.OUTPUTS.get(words, []) + ([] if words else schemas.OUTPUTS["error"])
    return {
        f"JSON: {shape.__name__}": {
            f"{name} ({schemas.type_in_words(hint)})": f"{description}."
            for name, hint, description in schemas.keys_of(shape)
        }
        for shape in schemas.with_inner_shapes(outputs)
    }


def _files(context: click.Context) -> Mapping[str, str]:
    """Return the files that a command declares, or else those of its group."""
    assert isinstance(context.command, Command)
    if context.command.files is None and context.parent:
        return _files(context.parent)
    return context.command.files or {}


def _all_files(command: click.Command) -> dict[str, str]:
    assert isinstance(command, Command)
    files = dict(command.files or {})
    for child in command.commands.values() if isinstance(command, Group) else ():
        files |= _all_files(child)
    return files


def _name(context: click.Context) -> str:
    return context.command_path.replace(" ", "-")


def _spelling(option: click.Option, context: click.Context) -> str:
    return option.opts[0] if option.is_flag else f"{option.opts[0]} {option.make_metavar(context)}"


def _page(name: str, number: int, summary: str, sections: Mapping[str, Section]) -> Page:
    title = f"{name} - {summary[0].lower()}{summary[1:].removesuffix('.')}"
    filled = {heading: section for heading, section in sections.items() if section}
    return Page(name, number, {"NAME": [title], **filled})
