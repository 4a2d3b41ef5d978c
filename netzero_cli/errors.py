"""Every failure netzero reports. Each carries its JSON code and its exit code."""

from typing import Self


class NetzeroError(Exception):
    """A cause, followed by any number of lines that say what to do about it."""

    code: str
    exit_code: int

    def __str__(self) -> str:
        return "\n".join(self.args)

    def advise(self, *lines: str) -> Self:
        """Add next steps: the rules know a cause, but only the command line knows the cure."""
        self.args += lines
        return self


class UsageError(NetzeroError):
    """Input that could never be valid."""

    code = "usage"
    exit_code = 2


class Failure(NetzeroError):
    """A file, the system or an outside bot failed."""

    code = "io_error"
    exit_code = 1


class FileFailure(Failure):
    """One file or folder cannot be used. Reports over many files list it and go on."""

    verb = "use"

    def __init__(self, path: str, reason: str, *advice: str) -> None:
        super().__init__(f"Cannot {self.verb} {path}: {reason}.", *advice)
        self.path = path
        self.reason = reason


class BadFile(FileFailure):
    code = "bad_file"
    verb = "read"


class NewerFormat(BadFile):
    code = "newer_format"


class Busy(Failure):
    code = "busy"


class BotFailed(Failure):
    code = "bot_failed"


class Refusal(NetzeroError):
    """Understood, but the game does not allow it now."""

    exit_code = 3


class NotDealt(Refusal):
    code = "not_dealt"


class GameOver(Refusal):
    code = "game_over"


class NotFinished(Refusal):
    code = "not_finished"


class IllegalMove(Refusal):
    code = "illegal_move"


class WrongRound(Refusal):
    code = "wrong_round"


class NotRegistered(Refusal):
    code = "not_registered"


class NameTaken(Refusal):
    code = "name_taken"


class NoBet(Refusal):
    code = "no_bet"


class InsufficientFunds(Refusal):
    code = "insufficient_funds"


class HandInPlay(Refusal):
    code = "hand_in_play"


class NoHand(Refusal):
    code = "no_hand"


class TableInUse(Refusal):
    code = "table_in_use"


def quoted(value: object, limit: int = 40) -> str:
    """Someone else's text, made short and harmless enough to appear in a message."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")
