"""Bytes into text."""

import charset_normalizer

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252"]


def decoded(data: bytes) -> str | None:
    """None if they are not text."""
    text = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS).best()
    return None if text is None or "\0" in str(text) else str(text)
