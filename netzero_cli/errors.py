"""The errors that netzero reports. Each has a code for JSON and an exit code."""

from typing import Literal, Self

ErrorCode = Literal[
    "usage",
    "io_error",
    "bad_file",
    "newer_format",
    "busy",
    "bot_failed",
    "not_dealt",
    "game_over",
    "not_finished",
    "illegal_move",
    "wrong_round",
    "not_registered",
    "name_taken",
    "no_bet",
    "insufficient_funds",
    "hand_in_play",
    "no_hand",
    "table_in_use",
    "unknown_friend",
    "cannot_undo",
]

NOTHING_CHANGED = "Nothing was changed."


class NetzeroError(Exception):
    """A failure to report: its `cause`, and lines of `advice` on what to do about it."""

    code: ErrorCode
    exit_code: int

    def __init__(self, cause: str, *advice: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.advice = list(advice)

    def __str__(self) -> str:
        return "\n".join([self.cause, *self.advice])

    def advise(self, *lines: str) -> Self:
        """Add next steps. The rules know the cause, but only a command knows what to run next."""
        self.advice += lines
        return self


class UsageError(NetzeroError):
    """Input that could never be valid."""

    code = "usage"
    exit_code = 2


class Failure(NetzeroError):
    """A file, the system or an outside bot failed."""

    code: ErrorCode = "io_error"
    exit_code = 1

    def advise_after_saving(self, *lines: str) -> None:
        """Add what the command had saved by then, and take back that nothing was changed."""
        rest = (line.removeprefix(NOTHING_CHANGED).lstrip() for line in self.advice)
        self.advice = [*filter(None, rest), *lines]


class FileFailure(Failure):
    """One file or folder cannot be used. A command that reads many files skips it."""

    verb = "use"

    def __init__(self, path: str, reason: str, *advice: str) -> None:
        super().__init__(f"Cannot {self.verb} {path}: {reason}.", *advice)
        self.path = path
        self.reason = reason

    def as_skipped(self) -> list[str]:
        """Return the lines that name the file, for a command that goes on without it."""
        return [f"Skipped {self.path}: {self.reason}."]

    def __reduce__(self) -> tuple[type[Self], tuple[str, ...]]:
        """Make the error picklable, so that a worker process can send it back."""
        return type(self), (self.path, self.reason, *self.advice)


class AccessDenied(FileFailure):
    """This account may not read or write a file or folder."""


class BadFile(FileFailure):
    """A file holds something that it should not."""

    code: ErrorCode = "bad_file"
    verb = "read"


class PassedOver(BadFile):
    """A file was left out, though it may be sound. Its advice says how to bring it in."""

    def as_skipped(self) -> list[str]:
        return [*super().as_skipped(), *self.advice]


class NewerFormat(BadFile):
    """A file was written by a later version of netzero."""

    code = "newer_format"


class Busy(Failure):
    """Another command held the lock for too long."""

    code = "busy"


class BotFailed(Failure):
    """An outside bot did not answer with a legal move."""

    code = "bot_failed"


class Refusal(NetzeroError):
    """The command is valid, but the game does not allow it now."""

    exit_code = 3


class NotDealt(Refusal):
    """The day's game has not been started."""

    code = "not_dealt"


class GameOver(Refusal):
    """All three moves are made."""

    code = "game_over"


class NotFinished(Refusal):
    """The game still has moves to make."""

    code = "not_finished"


class IllegalMove(Refusal):
    """The move exists, but cannot be made in this position."""

    code = "illegal_move"


class WrongRound(Refusal):
    """The game is not in the round that `--round` named."""

    code = "wrong_round"


class NotRegistered(Refusal):
    """There is no such player at the blackjack table."""

    code = "not_registered"


class NameTaken(Refusal):
    """Another player at the blackjack table has the name."""

    code = "name_taken"


class NoBet(Refusal):
    """A blackjack hand needs a bet first."""

    code = "no_bet"


class InsufficientFunds(Refusal):
    """The player's balance does not cover the bet."""

    code = "insufficient_funds"


class HandInPlay(Refusal):
    """A blackjack hand must be finished first."""

    code = "hand_in_play"


class NoHand(Refusal):
    """No blackjack hand is in play."""

    code = "no_hand"


class TableInUse(Refusal):
    """A hand has been dealt at a blackjack table, so its settings are fixed."""

    code = "table_in_use"


class UnknownFriend(Refusal):
    """Nobody in the league has the name."""

    code = "unknown_friend"


class CannotUndo(Refusal):
    """There is no add to take back, or the league has changed since."""

    code = "cannot_undo"


def quoted(value: object, limit: int = 40) -> str:
    """Quote untrusted text for a message, shortening it and escaping its control codes."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")
