"""The cache of reviews. If it is missing, stale, damaged or unwritable, that costs only time."""

import json
import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256

from netzero_cli import __version__
from netzero_cli.coach import engine
from netzero_cli.coach.engine.review import Decision, Review
from netzero_cli.daily import rules
from netzero_cli.daily.rules.moves import parse_move
from netzero_cli.daily.rules.view import View
from netzero_cli.errors import Failure
from netzero_cli.store import files
from netzero_cli.store.home import cache_folder

_MAX_BYTES = 4096


def cached_review(view: View, samples: int | None) -> Review | None:
    with suppress(Failure, files.InvalidContent):
        data = files.read_bytes(_path(view, samples), _MAX_BYTES, follow_links=False) or b""
        checksum, _, body = data.partition(b"\n")
        if checksum == _checksum(view, samples, body):
            decisions = (
                Decision(number, parse_move(move), parse_move(best), *rest)
                for number, move, best, *rest in json.loads(body)
            )
            return Review(view, tuple(decisions))
    return None


def cache_review(review: Review, samples: int | None) -> None:
    rows = [(number, str(move), str(best), *rest) for number, move, best, *rest in review.decisions]
    body = json.dumps(rows).encode()
    with suppress(Failure):
        path = _path(review.view, samples)
        files.make_folder(os.path.dirname(path))
        # No lock is needed: if two writers collide, the checksum shows it.
        files.replace(path, _checksum(review.view, samples, body) + b"\n" + body, access_like=path)


def _game_key(view: View, samples: int | None) -> str:
    words = [view.date, *view.moves, samples or "default"]
    return "_".join(map(str, words)).replace(" ", "")


def _path(view: View, samples: int | None) -> str:
    return os.path.join(cache_folder(), "reviews", _game_key(view, samples))


def _checksum(view: View, samples: int | None, body: bytes) -> bytes:
    """It covers all that a review depends on, so a stale entry fails it as a damaged one does."""
    return sha256(_coach_version() + _game_key(view, samples).encode() + body).hexdigest().encode()


@cache
def _coach_version() -> bytes:
    """A digest of the code that makes a review. The version number alone would miss an edit."""
    digest = sha256(f"{__version__} {sys.version}".encode())
    for folder in (*engine.__path__, *rules.__path__):
        for name in sorted(files.list_folder(folder)):
            if name.endswith(".py"):
                path = os.path.join(folder, name)
                digest.update(files.read_bytes(path, 2**20, follow_links=True) or b"")
    return digest.digest()
