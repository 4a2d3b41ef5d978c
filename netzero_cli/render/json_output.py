"""The parts of the JSON output that all features share. Each json_types.py describes its keys."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from netzero_cli.errors import FileFailure, NetzeroError

if TYPE_CHECKING:
    from netzero_cli.render import json_types as types

Json = Mapping[str, object]

SCHEMA = 1


def encode(body: Json) -> str:
    import json  # imported here so that text output does not pay for it

    return json.dumps({"schema": SCHEMA, **body})


def strings(items: Iterable[object]) -> list[str]:
    """Write each card or move as it is typed."""
    return list(map(str, items))


def skipped_files(failures: Iterable[FileFailure]) -> list[types.SkippedFile]:
    return [{"path": error.path, "reason": error.reason} for error in failures]


def shared_text(lines: Iterable[str]) -> types.SharedText:
    return {"text": "\n".join(lines)}


def failure(error: NetzeroError) -> types.ErrorReport:
    return {"error": {"code": error.code, "message": str(error)}}
