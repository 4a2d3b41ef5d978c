"""People's names, in blackjack and in the league: which are allowed, and which are the same."""

import unicodedata

from netzero_cli.errors import UsageError, quoted

# Joiners, variation selectors and fillers. Some names are misspelled without them, but they
# cannot be seen, so they make no name and tell no two apart.
_INVISIBLE = dict.fromkeys(
    [0x34F, 0x115F, 0x1160, 0x200C, 0x200D, 0x2800, 0x3164, 0xFFA0, *range(0xFE00, 0xFE10)]
)
_FLAG_TAGS = range(0xE0020, 0xE0080)  # they spell the flags of England, Scotland and Wales
# Controls, direction marks, line breaks and broken text. A character that this Python does not
# know is allowed: it is most likely a new emoji.
_UNSAFE_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")


def parse_name(text: str, max_length: int) -> str:
    """Check and tidy a name that someone typed. Refuse what `clean_name` would drop."""
    if any(map(_is_unsafe, text)):
        raise UsageError(f"The name {quoted(text)} has a character that cannot be printed.")
    name = clean_name(text)
    if not name or len(name) > max_length:
        raise UsageError(f"A name has 1 to {max_length} characters, unlike {quoted(text)}.")
    return name


def clean_name(text: str) -> str:
    """Drop the characters that a terminal would obey. Return "" if nothing visible is left."""
    safe = (" " if c.isspace() else c for c in text if c.isspace() or not _is_unsafe(c))
    name = unicodedata.normalize("NFC", "".join(safe).strip(" "))
    return name if name_key(name) else ""


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKD", name.translate(_INVISIBLE)).casefold()
    return " ".join(unicodedata.normalize("NFKD", folded).split())


def _is_unsafe(character: str) -> bool:
    if ord(character) in _INVISIBLE or ord(character) in _FLAG_TAGS:
        return False
    return unicodedata.category(character) in _UNSAFE_CATEGORIES
