"""The file that keeps a record imported from the website."""

import os

from netzero_cli.daily.rules.website import Totals, WebsiteRecord
from netzero_cli.store.documents import Document, Fields, FileKind, as_count, as_date, list_of
from netzero_cli.store.files import InvalidContent

WEBSITE_FILES = {"HOME/website.toml": "The record imported from the website, if there is one."}


def website_path(home: str) -> str:
    return os.path.join(home, "website.toml")


def _dump(record: WebsiteRecord) -> Document:
    earlier = [{"date": each.date, **each.totals._asdict()} for each in record.earlier]
    return {"date": record.date, **record.totals._asdict(), "earlier": earlier or None}


def _parse(fields: Fields) -> WebsiteRecord:
    totals = Totals(
        played=fields.required("played", as_count),
        wins=fields.required("wins", as_count),
        pure_count=fields.required("pure_count", as_count),
        current_streak=fields.required("current_streak", as_count),
        best_streak=fields.required("best_streak", as_count),
    )
    if totals.validation_error:
        raise InvalidContent(totals.validation_error)
    earlier = fields.optional("earlier", list_of(lambda table: _parse(Fields(table))))
    return WebsiteRecord(fields.required("date", as_date), totals, earlier or ())


_RECOVERY = "Repair it, or delete it and run `netzero import` again."
# Every import is kept, and there is room for one a day for twenty years.
WEBSITE = FileKind(_parse, _dump, _RECOVERY, format=1, max_bytes=2**20)
