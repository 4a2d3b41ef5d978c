"""Putting text on the system's clipboard."""

import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

import pyperclip

from netzero_cli.cli import terminal
from netzero_cli.errors import Failure, quoted

_ON_A_DESKTOP = "--copy needs a desktop, and over ssh or in a container there is usually none."
_INSTALL = "On Linux, install xclip (or wl-clipboard for Wayland)."


def copy(text: str) -> None:
    """Put the text on the clipboard, or fail and say why."""
    try:
        complaint = _try_to_copy(text)
    except pyperclip.PyperclipException:
        raise Failure("There is no clipboard to copy to.", *_advice()) from None
    except Exception as error:  # pyperclip lets any kind escape, even a bare Exception
        complaint = str(error) or type(error).__name__
    if complaint:
        raise Failure(f"The text was not copied: {quoted(complaint, 200)}.", *_advice())
    if sys.stderr.isatty():
        terminal.warn("Copied to the clipboard.")


def _try_to_copy(text: str) -> str | None:
    """Copy the text. If the system's program fails to, return what it said."""
    with TemporaryFile() as messages:
        with _output_to(messages.fileno()), _ignoring_hangups():
            pyperclip.copy(text)
        messages.seek(0)
        said = messages.read().decode(errors="replace").strip()
    # pyperclip does not notice when xclip fails, as it does with no display.
    return said if said and pyperclip.paste() != text else None


def _advice() -> list[str]:
    """Name the program that this desktop lacks, or else say that a desktop is needed."""
    if sys.platform != "linux":
        return [_ON_A_DESKTOP]
    if os.environ.get("WAYLAND_DISPLAY") and not shutil.which("wl-copy"):
        return ["On Wayland, install wl-clipboard."]
    if os.environ.get("DISPLAY") and not shutil.which("xclip"):
        return ["On X11, install xclip."]
    has_a_program = any(map(shutil.which, ("xclip", "wl-copy")))
    return [_ON_A_DESKTOP] if has_a_program else [_INSTALL, _ON_A_DESKTOP]


@contextmanager
def _ignoring_hangups() -> Iterator[None]:
    """Ignore SIGHUP. xclip inherits that, and so goes on serving the text if our window closes."""
    if sys.platform == "win32":
        yield
    else:
        handler = signal.signal(signal.SIGHUP, signal.SIG_IGN)
        try:
            yield
        finally:
            signal.signal(signal.SIGHUP, handler)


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
