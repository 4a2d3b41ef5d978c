"""Rows as CSV, for spreadsheets and plotting programs."""

import csv
import io
from collections.abc import Iterable, Sequence

from netzero_cli.render.json_output import Json


def csv_text(columns: Sequence[str], rows: Iterable[Json]) -> str:
    """Format the rows as CSV, under a header."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_cell(row[column]) for column in columns] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list):
        return "; ".join(value)
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@")):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return value
