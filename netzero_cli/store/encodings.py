"""Text that people paste or export, in whichever encoding their program chose."""

import codecs


def encoding_of(start: bytes) -> str:
    """Tell UTF-16 from UTF-8 by the first bytes. Decoding then drops any byte-order mark."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 still shows: in Latin text, every other byte is zero.
    even, odd = start[:400:2], start[1:400:2]
    for zeros, others, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and others.count(0) < len(others) / 10:
            return encoding
    return "utf-8-sig" if start.startswith(codecs.BOM_UTF8) else "utf-8"
