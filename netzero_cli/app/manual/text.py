"""A manual page as text to read. It needs no `man`, which Windows lacks."""

from netzero_cli.app.manual.pages import Page, Section
from netzero_cli.render.screen import Lines, Screen, paragraphs

_INDENT = " " * 4


def page(screen: Screen, content: Page) -> Lines:
    sections = content.sections.items()
    return paragraphs(*([heading, *_section(screen, section)] for heading, section in sections))


def _section(screen: Screen, section: Section) -> Lines:
    if isinstance(section, list):
        return paragraphs(*(_paragraph(screen, block) for block in section))
    return [
        line
        for term, meaning in section.items()
        for line in [_INDENT + term, *screen.wrap(meaning, 2 * _INDENT)]
    ]


def _paragraph(screen: Screen, block: str) -> Lines:
    if "\n" in block:
        return [(2 * _INDENT + line).rstrip() for line in block.splitlines()]
    return screen.wrap(block, _INDENT)
