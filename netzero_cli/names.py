"""People's names: which are allowed, and which count as the same."""

import unicodedata

from netzero_cli.errors import UsageError, quoted

_LONGEST_NAME = 32
# Joiners, variation selectors and fillers. Some names are misspelled without them, but they
# cannot be seen, so they make no name and tell no two apart.
_INVISIBLE = dict.fromkeys(
    [0x34F, 0x115F, 0x1160, 0x200C, 0x200D, 0x2800, 0x3164, 0xFFA0, *range(0xFE00, 0xFE10)]
)


def parse_name(text: str) -> str:
    spaced = "".join(" " if unicodedata.category(c) == "Zs" else c for c in text)
    name = unicodedata.normalize("NFC", spaced.strip(" "))
    if not name.translate(_INVISIBLE).isprintable():
        raise UsageError(f"The name {quoted(text)} has a character that cannot be printed.")
    if not name_key(name) or len(name) > _LONGEST_NAME:
        raise UsageError(f"A name has 1 to {_LONGEST_NAME} characters, unlike {quoted(text)}.")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKD", name.translate(_INVISIBLE)).casefold()
    return " ".join(unicodedata.normalize("NFKD", folded).split())
