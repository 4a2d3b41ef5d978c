"""What players type: names, phone numbers and amounts."""

import re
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


def parse_phone(text: str) -> str:
    digits = sum(map(str.isdigit, text))
    if not re.fullmatch(r"[0-9+\-.() ]{1,60}", text) or not 3 <= digits <= 20:
        raise UsageError(
            f"{quoted(text)} is not a phone number: use 3 to 20 digits, with + - . ( ) and spaces."
        )
    return text


def parse_amount(text: str) -> int:
    """Whole ZimDolla. A comma is read only where it can be nothing but a thousands mark."""
    digits = text.strip()
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", digits):
        digits = digits.replace(",", "")
    if not re.fullmatch(r"[0-9]{1,30}", digits) or int(digits) == 0:
        raise UsageError(f"{quoted(text)} is not a bet: use whole ZimDolla from 1 up, as in 25.")
    return int(digits)
