"""Parsing what players type: names, phone numbers and amounts."""

import re
from contextlib import suppress

from netzero_cli import names
from netzero_cli.blackjack.rules.player import MAX_MONEY, Stake
from netzero_cli.errors import UsageError, quoted
from netzero_cli.keyboards import narrowed

MAX_NAME_LENGTH = 32


def parse_name(text: str) -> str:
    return names.parse_name(text, MAX_NAME_LENGTH)


def parse_phone(text: str) -> str:
    digits = sum(map(str.isdigit, text))
    if not re.fullmatch(r"[0-9+\-.() ]{1,60}", text) or not 3 <= digits <= 20:
        raise UsageError(
            f"{quoted(text)} is not a phone number: use 3 to 20 digits, with + - . ( ) and spaces."
        )
    return text


def parse_stake(text: str) -> Stake:
    """Parse whole ZimDolla, `all` or `half`. A comma is allowed only as a thousands separator."""
    digits = narrowed(text).strip().lower()
    if digits in ("all", "half"):
        return "all" if digits == "all" else "half"
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", digits):
        digits = digits.replace(",", "")
    if not re.fullmatch(r"[0-9]{1,30}", digits) or int(digits) == 0:
        raise UsageError(f"{quoted(text)} is not a bet: use whole ZimDolla from 1 up, all or half.")
    return int(digits)


def parse_max_bet(text: str) -> int | None:
    if narrowed(text).strip().lower() == "off":
        return None
    with suppress(UsageError):
        if isinstance(amount := parse_stake(text), int) and amount <= MAX_MONEY:
            return amount
    raise UsageError(f"{quoted(text)} is not a limit: give a whole number from 1 to 10^15, or off.")
