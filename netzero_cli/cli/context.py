"""The options shared by all commands, resolved: from a flag, else a variable, else a default."""

import os
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import cached_property

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.daily.json_output import Json, encode
from netzero_cli.dates import parse_day
from netzero_cli.errors import FileFailure, UsageError
from netzero_cli.render.screen import EMOJI, SYMBOLS, Lines, Screen
from netzero_cli.store.home import default_home

VARIABLES = {
    "date": "NETZERO_DATE",
    "home": "NETZERO_HOME",
    "table": "NETZERO_TABLE",
    "player": "NETZERO_PLAYER",
}


class AppContext:
    def __init__(self) -> None:
        self.given: dict[str, str] = {}  # by option name, from before or after the subcommand

    @cached_property
    def now(self) -> datetime:
        """Read once, so that a command run at midnight sees one day throughout."""
        return clock.now()

    @property
    def json(self) -> bool:
        return "json" in self.given

    @property
    def plain(self) -> bool:
        return "plain" in self.given or terminal.switched_on("NETZERO_PLAIN")

    @cached_property
    def date(self) -> date | None:
        """The day asked for, if one was."""
        text = self.setting("date")
        try:
            return None if text is None else parse_day(text, self.now.date())
        except UsageError as error:
            raise UsageError(f"{self.source('date')}: {error.args[0]}", *error.args[1:]) from None

    @property
    def home(self) -> str:
        return self.path("home") or default_home()

    @property
    def table(self) -> str:
        return self.path("table") or os.path.join(self.home, "blackjack")

    def setting(self, name: str) -> str | None:
        if name in self.given:
            return self.given[name]
        return (os.environ.get(VARIABLES[name]) or None) if name in VARIABLES else None

    def source(self, name: str) -> str:
        return f"--{name}" if name in self.given else VARIABLES[name]

    def path(self, name: str) -> str | None:
        text = self.setting(name)
        if text is None:
            return None
        if not text or "\0" in text:
            raise UsageError(f"--{name} needs a path.")
        return os.path.expanduser(text)  # shells leave the ~ of --home=~/x alone

    def flags(self, *names: str) -> dict[str, str]:
        """Those of the named options that were given, for suggested commands to repeat."""
        return {f"--{name}": self._resolved(name) for name in names if name in self.given}

    def _resolved(self, name: str) -> str:
        if name == "date":
            return str(self.date)  # `today` would mean another game after midnight
        return self.given[name] if name == "player" else str(self.path(name))

    def screen(self, flags: dict[str, str] | None = None) -> Screen:
        return Screen(
            plain=self.plain,
            color=not self.json
            and terminal.wants_color(self.given.get("color", "auto"), plain=self.plain),
            symbols=terminal.can_show(SYMBOLS),
            emoji=self.json or terminal.can_show(EMOJI),
            width=terminal.width(),
            flags=self.flags("date", "home") if flags is None else flags,
        )

    def show(self, *, json: Callable[[], Json], text: Callable[[], Lines]) -> None:
        """Print a command's outcome in the form that was asked for."""
        terminal.write([encode(json())] if self.json else text())

    def warn_of_skipped(self, failures: Iterable[FileFailure]) -> None:
        for failure in failures:
            terminal.warn(f"Skipped {failure.path}: {failure.reason}.")
