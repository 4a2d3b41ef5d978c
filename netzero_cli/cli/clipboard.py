"""Putting text on the system's clipboard."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

import pyperclip

from netzero_cli.cli import terminal
from netzero_cli.errors import Failure, quoted

_ADVICE = (
    "On Linux, install xclip (or wl-clipboard for Wayland), and run this on your desktop.",
    "Or leave out --copy, and copy the text by hand.",
)


def copy(text: str) -> None:
    """Put the text on the clipboard, or fail and say what to install."""
    with TemporaryFile() as messages:
        try:
            with _output_to(messages.fileno()):
                pyperclip.copy(text)
            messages.seek(0)
            # pyperclip does not notice when xclip fails, as it does with no display.
            said = messages.read().decode(errors="replace").strip()
            if said and pyperclip.paste() != text:
                raise Failure(f"The text was not copied: {quoted(said, 200)}.", *_ADVICE)
        except pyperclip.PyperclipException:
            raise Failure("There is no clipboard to copy to.", *_ADVICE) from None
    if sys.stderr.isatty():
        terminal.warn("Copied to the clipboard.")


@contextmanager
def _output_to(descriptor: int) -> Iterator[None]:
    """Redirect our output. xclip stays behind to serve the text, and would hold a pipe open."""
    originals = {stream: os.dup(stream) for stream in (1, 2)}
    try:
        for stream in originals:
            os.dup2(descriptor, stream)
        yield
    finally:
        for stream, original in originals.items():
            os.dup2(original, stream)
            os.close(original)
