"""A table's settings file. A table whose settings were never changed has none."""

from netzero_cli.blackjack.rules.settings import NATURALS, Settings, is_timezone, parse_timezone
from netzero_cli.store.documents import Document, Fields, FileKind, as_text, one_of

SETTINGS_FILE = "table.toml"
# Once players have registered no command changes the settings, so a lost file is written by hand.
HOW_TO_WRITE = (
    'It has three lines: format = 1, timezone = "America/Chicago" and naturals = "house", with '
    "your table's own zone and rule."
)


def settings_document(settings: Settings) -> Document:
    return {"timezone": settings.timezone, "naturals": settings.naturals}


def _as_timezone(value: object) -> str:
    name = as_text(value)
    return name if is_timezone(name) else parse_timezone(name)


def _parse_settings(fields: Fields) -> tuple[Settings, Document]:
    timezone = fields.required("timezone", _as_timezone)
    naturals = fields.required("naturals", one_of(NATURALS))
    return Settings(timezone, naturals), fields.rest


SETTINGS_FILES = FileKind(
    _parse_settings,
    f"Repair it in an editor. {HOW_TO_WRITE}",
    format=1,
    shared=True,
)
