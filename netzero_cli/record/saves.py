"""The file that keeps a record imported from the website."""

import os
from contextlib import AbstractContextManager

from netzero_cli.record.rules.website import Totals, WebsiteRecord
from netzero_cli.store.documents import Document, Fields, FileKind, as_count, as_date
from netzero_cli.store.files import InvalidContent
from netzero_cli.store.lock import locked_file

WEBSITE_FILES = {"HOME/website.toml": "The record imported from the website, if there is one."}


class WebsiteFile:
    """A home's website.toml."""

    def __init__(self, home: str) -> None:
        self.path = os.path.join(home, "website.toml")

    def read(self) -> WebsiteRecord | None:
        found = _FILES.read(self.path)
        return found[0] if found else None

    def locked(self) -> AbstractContextManager[None]:
        return locked_file(self.path)

    def write(self, record: WebsiteRecord) -> None:
        """Call this under the lock."""
        _, unknown_keys = _FILES.read(self.path) or (None, {})
        document = {
            "date": record.date,
            "played": record.totals.played,
            "wins": record.totals.wins,
            "pure_count": record.totals.pure_count,
            "current_streak": record.totals.current_streak,
            "best_streak": record.totals.best_streak,
        }
        _FILES.write(self.path, document | unknown_keys)


def _parse(fields: Fields) -> tuple[WebsiteRecord, Document]:
    totals = Totals(
        played=fields.required("played", as_count),
        wins=fields.required("wins", as_count),
        pure_count=fields.required("pure_count", as_count),
        current_streak=fields.required("current_streak", as_count),
        best_streak=fields.required("best_streak", as_count),
    )
    if totals.validation_error:
        raise InvalidContent(totals.validation_error)
    return WebsiteRecord(fields.required("date", as_date), totals), fields.rest


_FILES = FileKind(_parse, "Repair it, or delete it and run `netzero import` again.", format=1)
