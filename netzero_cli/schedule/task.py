"""What netzero can run every day, and for which folder."""

import os
from typing import NamedTuple

from netzero_cli.render.shell import command_line
from netzero_cli.store.home import default_home


class Announcer(NamedTuple):
    """A command that can run daily: `netzero WORDS FLAG FOLDER`."""

    title: str  # of its notifications
    words: str
    flag: str


REMINDER = Announcer("Net Zero", "remind", "--home")
WINNER = Announcer("Blackjack", "blackjack winner", "--table")


class Task(NamedTuple):
    """A daily command for one home or table. `folder` is an absolute path."""

    announcer: Announcer
    folder: str

    @property
    def name(self) -> str:
        """The name of its job, which is the same for every path that leads to the folder."""
        from hashlib import sha256  # a plain `remind` need not pay for it

        digest = sha256(os.fsencode(os.path.realpath(self.folder))).hexdigest()
        return f"netzero-{self.announcer.words.split()[-1]}-{digest[:8]}"

    def how_to_start(self) -> str | None:
        """Return a sentence for a newcomer, whose folder is yet to be made."""
        if self.announcer != REMINDER:
            return None
        flags = {} if self.folder == default_home() else {"--home": self.folder}
        return f"To start, run: {command_line('deal', flags)}"

    def command_line(self, *options: str) -> str:
        """Return the command with these options, for the user to paste."""
        words = " ".join([self.announcer.words, *options])
        return command_line(words, {self.announcer.flag: self.folder})
