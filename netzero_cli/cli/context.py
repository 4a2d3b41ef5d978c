"""What every command is given: the shared options, the time, and a way to print its result."""

import os
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import cached_property

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.dates import parse_day
from netzero_cli.errors import FileFailure, UsageError
from netzero_cli.render.json_output import Json, encode
from netzero_cli.render.screen import EMOJI, SYMBOLS, Lines, Screen
from netzero_cli.store.home import default_home

# The environment variable that stands in for each option when it is not typed.
VARIABLES = {
    "date": "NETZERO_DATE",
    "home": "NETZERO_HOME",
    "table": "NETZERO_TABLE",
    "player": "NETZERO_PLAYER",
}


class AppContext:
    """One run of netzero. It collects the shared options, from before or after the command."""

    def __init__(self) -> None:
        self.switches: set[str] = set()  # the options typed that take no value, such as json
        self.values: dict[str, str] = {}  # the other options typed, by name

    @property
    def typed(self) -> set[str]:
        """The names of all the shared options on the command line."""
        return self.switches | self.values.keys()

    @cached_property
    def now(self) -> datetime:
        """The time, read once so that a command run at midnight sees one day throughout."""
        return clock.now()

    @property
    def json(self) -> bool:
        return "json" in self.switches

    @property
    def plain(self) -> bool:
        return "plain" in self.switches or terminal.switched_on("NETZERO_PLAIN")

    @cached_property
    def named_day(self) -> date | None:
        """The day that --date or its variable names, if either does."""
        text = self.setting("date")
        try:
            return None if text is None else self.parse_day(text)
        except UsageError as error:
            raise UsageError(f"{self.source('date')}: {error.cause}", *error.advice) from None

    @property
    def day(self) -> date:
        """The day to act on: the one named, or else today."""
        return self.named_day or self.now.date()

    @property
    def home(self) -> str:
        return self.path("home") or default_home()

    def parse_day(self, text: str) -> date:
        return parse_day(text, self.now.date())

    def setting(self, name: str) -> str | None:
        """An option's value: as typed, or else from its variable."""
        if name in self.values:
            return self.values[name]
        return (os.environ.get(VARIABLES[name]) or None) if name in VARIABLES else None

    def source(self, name: str) -> str:
        """The flag or variable that a setting came from, to name in an error."""
        return f"--{name}" if name in self.values else VARIABLES[name]

    def path(self, name: str) -> str | None:
        """A setting that names a file or folder."""
        text = self.setting(name)
        if text is None:
            return None
        if not text or "\0" in text:
            raise UsageError(f"--{name} needs a path.")
        return os.path.expanduser(text)  # shells do not expand the ~ in --home=~/x

    def flags(self, *names: str) -> dict[str, str]:
        """Those of the named options that were typed, for suggested commands to repeat."""
        return {f"--{name}": self._to_repeat(name) for name in names if name in self.values}

    def _to_repeat(self, name: str) -> str:
        if name == "date":
            return str(self.named_day)  # `today` would mean another game after midnight
        return self.values[name] if name == "player" else str(self.path(name))

    def screen(self, flags: dict[str, str] | None = None) -> Screen:
        """A screen for standard output, whose suggested commands repeat `flags`."""
        return Screen(
            plain=self.plain,
            color=not self.json
            and terminal.wants_color(self.values.get("color", "auto"), plain=self.plain),
            symbols=terminal.can_show(SYMBOLS),
            emoji=self.json or terminal.can_show(EMOJI),
            width=terminal.width(),
            flags=self.flags("date", "home") if flags is None else flags,
        )

    def show(self, *, json: Callable[[], Json], text: Callable[[], Lines]) -> None:
        """Print a command's result, as JSON if that was asked for and otherwise as text."""
        terminal.write([encode(json())] if self.json else text())

    def refuse_json_with(self, flag: str) -> None:
        if self.json:
            raise UsageError(f"{flag} and --json are two different outputs: give only one.")

    def announce(
        self, title: str, line: str | None, *, notify: bool, json: Callable[[], Json]
    ) -> None:
        """Show a result of one line or none. With `notify` it goes to the desktop, if it can."""
        if line and notify:
            from netzero_cli.cli.notify import notify as show_on_desktop

            line = None if show_on_desktop(title, line) else line
        self.show(json=json, text=lambda: [line] if line else [])

    def warn_of_skipped(self, failures: Iterable[FileFailure]) -> None:
        for failure in failures:
            terminal.warn(f"Skipped {failure.path}: {failure.reason}.")
