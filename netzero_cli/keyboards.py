"""Text as input methods type it. Those for Chinese, Japanese and Korean give full-width letters."""


def narrowed(text: str) -> str:
    """Return the text with ordinary letters, digits and spaces in place of full-width ones.

    This is for moves, dates and amounts. A name or a path must stay as it was typed.
    """
    if text.isascii():
        return text
    import unicodedata  # imported here, so that an ordinary move does not pay for it

    return unicodedata.normalize("NFKC", text)
