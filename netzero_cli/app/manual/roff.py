"""A manual page in roff, the language that `man` reads."""

import textwrap

from netzero_cli import __version__
from netzero_cli.app.manual import prose
from netzero_cli.app.manual.pages import Page, Section
from netzero_cli.render.screen import Lines

_ESCAPES = str.maketrans({"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga", "~": r"\(ti"})


def source(page: Page) -> str:
    title = f"{page.name.upper()} {page.number} {prose.DATE}"
    lines = [f'.TH {title} "netzero {__version__}" "netzero manual"']
    for heading, section in page.sections.items():
        lines += [f".SH {heading}", *_section(section)]
    return "".join(f"{line}\n" for line in lines)


def _section(section: Section) -> Lines:
    lines = []
    if not isinstance(section, list):
        for term, meaning in section.items():
            lines += [".TP", rf"\fB{_escape(term)}\fR", *_paragraph(meaning)]
        return lines
    for block in section:
        verbatim = [".RS", ".nf", *map(_escape, block.splitlines()), ".fi", ".RE"]
        lines += [".PP", *(verbatim if "\n" in block else _paragraph(block))]
    return lines[1:]


def _paragraph(text: str) -> Lines:
    return list(map(_escape, textwrap.wrap(text, 64, break_on_hyphens=False)))


def _escape(text: str) -> str:
    escaped = text.translate(_ESCAPES)
    return rf"\&{escaped}" if escaped.startswith(".") else escaped
