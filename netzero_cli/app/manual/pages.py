"""Manual pages in roff, one for each command of the Click tree and one for the files."""

import inspect
import textwrap
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import click

from netzero_cli import __version__
from netzero_cli.app.manual import prose
from netzero_cli.cli.command import Command, Group
from netzero_cli.render.screen import Lines

_ESCAPES = str.maketrans({"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "~": r"\(ti"})


class Page(NamedTuple):
    """One manual page, as lines of roff."""

    name: str
    section: int
    lines: Lines


def all_pages(root: click.Command) -> list[Page]:
    formats = {title: _paragraphs(*blocks) for title, blocks in prose.FORMATS.items()}
    formats["FILES"] = _definitions(_all_files(root))
    formats["SEE ALSO"] = _references({"netzero": 1})
    files = _page("netzero-files", 5, "The files that netzero keeps.", formats)
    return [*_command_pages(click.Context(root, info_name="netzero")), files]


def _command_pages(context: click.Context) -> Iterator[Page]:
    command = context.command
    assert isinstance(command, Command)
    name = _name(context)
    options = [p for p in command.params if isinstance(p, click.Option) and not p.hidden]
    taken = {option.name for option in options}
    variables = [each for option, each in prose.ENVIRONMENT.items() if option in taken]
    children = command.commands.values() if isinstance(command, Group) else ()
    related = {_name(context.parent): 1} if context.parent else {}
    sections = {
        "SYNOPSIS": [f".B {_escape(context.command_path)}", *_text(_arguments(context))],
        "DESCRIPTION": _paragraphs(
            *(
                part.replace("\n", " ")
                for part in inspect.cleandoc(command.help or "").split("\n\n")
            )
        ),
        "COMMANDS": _definitions(
            {f"{name}-{child.name}(1)": child.get_short_help_str(80) for child in children}
        ),
        "OPTIONS": _definitions(
            {_spelling(option, context): option.help or "" for option in options}
            | {"-h, --help": "Show the help and exit."}
        ),
        "ENVIRONMENT": [line for each in variables for line in _definitions(each)],
        "FILES": _definitions(_files(context)),
        "EXIT STATUS": _definitions(prose.EXIT_STATUS),
        "EXAMPLES": _definitions(command.examples),
        "SEE ALSO": _references(related | {"netzero-files": 5}),
    }
    yield _page(name, 1, command.summary, sections)
    for child in children:
        yield from _command_pages(click.Context(child, context, info_name=child.name))


def _files(context: click.Context) -> Mapping[str, str]:
    """The files that a command declares, or else those of its group."""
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


def _arguments(context: click.Context) -> str:
    return " ".join(context.command.collect_usage_pieces(context))


def _spelling(option: click.Option, context: click.Context) -> str:
    return option.opts[0] if option.is_flag else f"{option.opts[0]} {option.make_metavar(context)}"


def _page(name: str, section: int, summary: str, sections: Mapping[str, Lines]) -> Page:
    lines = [
        f'.TH {name.upper()} {section} {prose.DATE} "netzero {__version__}" "netzero manual"',
        ".SH NAME",
        *_text(f"{name} - {summary[0].lower()}{summary[1:].removesuffix('.')}"),
    ]
    for title, body in sections.items():
        lines += [f".SH {title}", *body] if body else []
    return Page(name, section, lines)


def _paragraphs(*blocks: str) -> Lines:
    lines = []
    for block in blocks:
        verbatim = [".RS", ".nf", *map(_escape, block.splitlines()), ".fi", ".RE"]
        lines += [".PP", *(verbatim if "\n" in block else _text(block))]
    return lines[1:]


def _definitions(meanings: Mapping[str, str]) -> Lines:
    return [
        line
        for term, meaning in meanings.items()
        for line in (".TP", rf"\fB{_escape(term)}\fR", *_text(meaning))
    ]


def _references(pages: Mapping[str, int]) -> Lines:
    lines = [f".BR {_escape(name)} ({section})," for name, section in pages.items()]
    return [*lines[:-1], lines[-1].removesuffix(",")]


def _text(paragraph: str) -> Lines:
    return list(map(_escape, textwrap.wrap(paragraph, 64, break_on_hyphens=False)))


def _escape(text: str) -> str:
    escaped = text.translate(_ESCAPES)
    return rf"\&{escaped}" if escaped.startswith(".") else escaped
