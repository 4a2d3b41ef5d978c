"""Text as input methods type it. Those for Chinese, Japanese and Korean give full-width letters."""

# Unicode's own normal forms will not do: they make 252 of 25², and leave these hyphens alone.
_NARROW = {
    **dict(zip(range(0xFF01, 0xFF5F), range(0x21, 0x7F), strict=True)),
    0x3000: ord(" "),
    0x30FC: ord("-"),  # what the hyphen key gives in Japanese input
    0x2212: ord("-"),
}


def narrowed(text: str) -> str:
    """Return the text with one ordinary character in place of each full-width one.

    This is for moves, dates and amounts. A name or a path must stay as it was typed.
    """
    return text.translate(_NARROW)
