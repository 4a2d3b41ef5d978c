"""Laying out a manual page: in roff for `man`, or as text where there is no `man`."""

import textwrap

from netzero_cli import __version__
from netzero_cli.app.manual import prose
from netzero_cli.app.manual.pages import Page, Section
from netzero_cli.render.screen import Lines, Screen, paragraphs

_INDENT = " " * 4
_ESCAPES = str.maketrans({"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "~": r"\(ti"})


def as_roff(page: Page) -> str:
    title = f"{page.name.upper()} {page.number} {prose.DATE}"
    lines = [f'.TH {title} "netzero {__version__}" "netzero manual"']
    for heading, section in page.sections.items():
        lines += [f".SH {heading}", *_roff_section(section)]
    return "".join(f"{line}\n" for line in lines)


def _roff_section(section: Section) -> Lines:
    lines = []
    if not isinstance(section, list):
        for term, meaning in section.items():
            lines += [".TP", rf"\fB{_escape(term)}\fR", *_roff_paragraph(meaning)]
        return lines
    for block in section:
        verbatim = [".RS", ".nf", *map(_escape, block.splitlines()), ".fi", ".RE"]
        lines += [".PP", *(verbatim if "\n" in block else _roff_paragraph(block))]
    return lines[1:]


def _roff_paragraph(text: str) -> Lines:
    return list(map(_escape, textwrap.wrap(text, 64, break_on_hyphens=False)))


def _escape(text: str) -> str:
    escaped = text.translate(_ESCAPES)
    return rf"\&{escaped}" if escaped.startswith(".") else escaped


def as_text(screen: Screen, page: Page) -> Lines:
    sections = page.sections.items()
    return paragraphs(
        *([heading, *_text_section(screen, section)] for heading, section in sections)
    )


def _text_section(screen: Screen, section: Section) -> Lines:
    if isinstance(section, list):
        return paragraphs(*(_text_paragraph(screen, block) for block in section))
    return [
        line
        for term, meaning in section.items()
        for line in [*_text_term(screen, term), *screen.wrap(meaning, 2 * _INDENT)]
    ]


def _text_term(screen: Screen, term: str) -> Lines:
    """Lay out a term. An example command is never wrapped, so that it can be pasted."""
    return [_INDENT + term] if "netzero " in term else screen.wrap(term, _INDENT)


def _text_paragraph(screen: Screen, block: str) -> Lines:
    if "\n" in block:
        return [(2 * _INDENT + line).rstrip() for line in block.splitlines()]
    return screen.wrap(block, _INDENT)
