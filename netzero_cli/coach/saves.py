"""The cache of reviews and of the coach's own games.

If it is missing, stale, damaged or unwritable, that costs only time.
"""

import json
import os
import sys
from contextlib import suppress
from datetime import date
from functools import cache
from hashlib import sha256
from typing import Any

from netzero_cli import __version__
from netzero_cli.coach import engine
from netzero_cli.coach.engine.review import Decision, Review
from netzero_cli.coach.engine.strategies import DayPlayer
from netzero_cli.daily import rules
from netzero_cli.daily.rules.moves import parse_move
from netzero_cli.daily.rules.table import replay
from netzero_cli.daily.rules.view import View
from netzero_cli.errors import Failure
from netzero_cli.store import files
from netzero_cli.store.home import cache_folder

_MAX_BYTES = 4096


def cached_review(view: View, samples: int | None) -> Review | None:
    decisions = tuple(
        Decision(number, parse_move(move), parse_move(best), *rest)
        for number, move, best, *rest in _read(_key(samples, view.date, *view.moves))
    )
    return Review(view, decisions) if decisions else None


def cache_review(review: Review, samples: int | None) -> None:
    rows = [(number, str(move), str(best), *rest) for number, move, best, *rest in review.decisions]
    _write(_key(samples, review.view.date, *review.view.moves), rows)


def play_with_cache(coach: DayPlayer, samples: int | None, day: date) -> View:
    """Replay the coach's game of a day from the cache, or else play it and cache it."""
    key = _key(samples, "coach", day)
    if moves := _read(key):
        return replay(day, map(parse_move, moves)).view()
    game = coach(day)
    _write(key, list(map(str, game.moves)))
    return game


def _read(key: str) -> list[Any]:
    """Return the list that is cached under a key, or an empty one."""
    with suppress(Failure, files.InvalidContent):
        data = files.read_bytes(_path(key), _MAX_BYTES, follow_links=False) or b""
        checksum, _, body = data.partition(b"\n")
        if checksum == _checksum(key, body):
            return list(json.loads(body))
    return []


def _write(key: str, items: list[Any]) -> None:
    body = json.dumps(items).encode()
    with suppress(Failure, OSError):
        path = _path(key)
        files.make_folder(os.path.dirname(path))
        os.chmod(os.path.dirname(path), 0o700)  # even the names here give away the player's moves
        # No lock is needed: if two writers collide, the checksum shows it.
        files.replace(path, _checksum(key, body) + b"\n" + body, access_like=path)


def _key(samples: int | None, *words: object) -> str:
    return "_".join(map(str, [*words, samples or "default"])).replace(" ", "")


def _path(key: str) -> str:
    return os.path.join(cache_folder(), "reviews", key)


def _checksum(key: str, body: bytes) -> bytes:
    """Hash an entry with all that it depends on, so that a stale one fails like a damaged one."""
    return sha256(_coach_version() + key.encode() + body).hexdigest().encode()


@cache
def _coach_version() -> bytes:
    """Hash the coach's code and the rules. The version number alone would miss an edit."""
    digest = sha256(f"{__version__} {sys.version}".encode())
    for folder in (*engine.__path__, *rules.__path__):
        for name in sorted(files.list_folder(folder)):
            if name.endswith(".py"):
                path = os.path.join(folder, name)
                digest.update(files.read_bytes(path, 2**20, follow_links=True) or b"")
    return digest.digest()
