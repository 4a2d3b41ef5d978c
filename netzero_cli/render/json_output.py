"""What every feature's JSON shares.

Programs depend on the keys, here and in each feature's json_output.py. Add to them, but never
rename or remove one.
"""

from collections.abc import Iterable
from typing import Any

from netzero_cli.errors import FileFailure

Json = dict[str, Any]

SCHEMA = 1


def encode(body: Json) -> str:
    import json  # imported here so that text output does not pay for it

    return json.dumps({"schema": SCHEMA, **body})


def strings(items: Iterable[object]) -> list[str]:
    """Cards or moves, each as it is typed."""
    return list(map(str, items))


def skipped(failures: Iterable[FileFailure]) -> Json:
    return {"skipped": [{"path": error.path, "reason": error.reason} for error in failures]}
