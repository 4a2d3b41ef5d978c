"""The shapes of JSON that several features print.

`netzero schema`, the man pages and docs/json.md are all made from the json_types.py modules, and
mypy checks the output against them. Programs depend on the keys: add to them, but never rename or
remove one. The code that builds JSON imports these modules only for type checking, to start faster.
"""

from typing import Annotated, TypedDict

from netzero_cli.errors import ErrorCode


class SkippedFile(TypedDict):
    """A file that could not be read."""

    path: Annotated[str, "Where it is"]
    reason: Annotated[str, "What is wrong with it"]


Skipped = Annotated[list[SkippedFile], "The files that were left out"]


class SharedText(TypedDict):
    """Text to paste into a chat."""

    text: Annotated[str, "Its lines, joined by newlines"]


class ErrorDetails(TypedDict):
    """What went wrong."""

    code: Annotated[ErrorCode, "The kind of failure"]
    message: Annotated[str, "The cause and the next step, for people"]


class ErrorReport(TypedDict):
    """What a command that fails prints on standard error."""

    error: Annotated[ErrorDetails, "What went wrong"]
