"""What every command is given: the shared options, the time, and a way to print its result."""

import os
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from functools import cached_property
from typing import Any, TypeVar

from netzero_cli import clock
from netzero_cli.cli import terminal
from netzero_cli.dates import parse_day
from netzero_cli.errors import Failure, FileFailure, UsageError
from netzero_cli.render.json_output import Json, encode
from netzero_cli.render.screen import EMOJI, SYMBOLS, Lines, Screen
from netzero_cli.store.home import default_home, private

T = TypeVar("T")

Flags = dict[str, str]  # options for a suggested command to repeat, as in {"--home": "work"}


class Setting:
    """A shared option's text: as given on the command line, or else by its environment variable."""

    def __init__(self, flag: str, variable: str = "") -> None:
        self.flag = flag
        self.variable = variable
        self.given: str | None = None

    @property
    def from_variable(self) -> str | None:
        return os.environ.get(self.variable) or None

    @property
    def value(self) -> str | None:
        return self.from_variable if self.given is None else self.given

    @property
    def source(self) -> str:
        """The flag or variable that the value came from, to name in an error."""
        return self.variable if self.given is None else self.flag

    @property
    def repeated(self) -> Flags:
        """The option for suggested commands, if it was given on the command line."""
        return {} if self.given is None else {self.flag: str(self.value)}

    def parsed(self, parse: Callable[[str], T]) -> T | None:
        """Parse the value, if there is one. An error names the flag or variable that gave it."""
        try:
            return None if self.value is None else parse(self.value)
        except UsageError as error:
            raise UsageError(f"{self.source}: {error.cause}", *error.advice) from None


class PathSetting(Setting):
    """A setting that names a file or a folder."""

    @property
    def value(self) -> str | None:
        text = super().value
        return None if text is None else parse_path(text, self.flag)


def parse_path(text: str, what: str) -> str:
    """Check a path from the command line, and expand its ~. `what` names it in an error."""
    if not text or "\0" in text:
        raise UsageError(f"{what} needs a path.")
    return os.path.expanduser(text)  # shells do not expand the ~ in --home=~/x


class AppContext:
    """One run of netzero. It collects the shared options, from before or after the command."""

    def __init__(self) -> None:
        self.json = False
        self.plain = terminal.switched_on("NETZERO_PLAIN")
        self.color = "auto"
        self.date_option = Setting("--date", "NETZERO_DATE")
        self.home_option = PathSetting("--home", "NETZERO_HOME")
        self.file_option = PathSetting("--file")
        self.given_options: set[str] = set()  # so that a command can refuse those it has no use for
        self._feature_options: dict[type, Any] = {}

    def options(self, kind: type[T]) -> T:
        """Return the object of class `kind` in which a feature collects its own shared options."""
        options: T = self._feature_options.setdefault(kind, kind())
        return options

    @cached_property
    def now(self) -> datetime:
        """The time, read once so that a command run at midnight sees one day throughout."""
        return clock.now()

    @cached_property
    def named_day(self) -> date | None:
        """The day that --date or its variable names, if either does."""
        return self.day_of(self.date_option)

    @property
    def day(self) -> date:
        """The day to act on: the one named, or else today."""
        return self.named_day or self.now.date()

    @property
    def home(self) -> str:
        return private(self.home_option.value or default_home())

    @property
    def file(self) -> str | None:
        return self.file_option.value

    @property
    def game_is_piped(self) -> bool:
        return self.file == "-"

    @property
    def home_flags(self) -> Flags:
        return self.home_option.repeated

    @property
    def game_flags(self) -> Flags:
        """The options that choose a game. A date is written out: `today` changes at midnight."""
        day = {} if self.date_option.given is None else {"--date": str(self.named_day)}
        return day | self.file_option.repeated | self.home_flags

    def day_of(self, option: Setting) -> date | None:
        """Return the day that an option names, or None if it was not given."""
        return option.parsed(self.parse_day)

    def parse_day(self, text: str) -> date:
        return parse_day(text, self.now.date(), clock.latest_date(self.now))

    def screen(self, flags: Flags | None = None) -> Screen:
        """Return a screen for standard output. Commands on it repeat `flags`, or `game_flags`."""
        return Screen(
            plain=self.plain,
            color=not self.json and terminal.wants_color(self.color, plain=self.plain),
            symbols=terminal.can_show(SYMBOLS),
            emoji=self.json or terminal.can_show(EMOJI),
            width=terminal.width(),
            flags=self.game_flags if flags is None else flags,
        )

    def show(self, *, json: Callable[[], Json], text: Callable[[], Lines]) -> None:
        """Print a command's result, as JSON if that was asked for and otherwise as text."""
        terminal.write([encode(json())] if self.json else text())

    def show_csv(self, columns: Sequence[str], rows: Iterable[Json]) -> None:
        """Print CSV. It is UTF-8 in any locale, as it is for a file and not for the terminal."""
        from netzero_cli.render.csv_output import csv_text

        self.refuse_json_with("--csv")
        terminal.write_bytes(csv_text(columns, rows).encode())

    def copy(self, lines: Lines, *, as_shown: Lines) -> None:
        """Put lines on the clipboard. If that fails, the error ends with them `as_shown`."""
        from netzero_cli.cli import clipboard

        try:
            clipboard.copy("\n".join(lines))
        except Failure as failure:
            raise failure.advise("To copy it by hand, select this text:", "", *as_shown) from None

    def refuse_json_with(self, flag: str) -> None:
        """Fail if --json was given too. `flag` is an option that asks for another output."""
        if self.json:
            raise UsageError(f"{flag} and --json are two different outputs: give only one.")

    def warn_of_skipped(self, failures: Iterable[FileFailure]) -> None:
        for failure in failures:
            terminal.warn(*failure.as_skipped())
