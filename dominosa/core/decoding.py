"""From bytes to text, and from text to lines."""

import codecs
import re
from collections.abc import Iterator

from dominosa.core.errors import InputError

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SNIFFED_BYTES = 4096
_CHUNK = 1 << 16


def decode(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _CONTROL_CHARACTER.search(text):
            return text
    advice = "; save a spreadsheet as CSV" if data.startswith(_WORKBOOK_MARKS) else ""
    raise InputError(f"this is not a text file{advice}")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    # Without a byte order mark, UTF-16 shows in the zero half of each ASCII character.
    head = data[:_SNIFFED_BYTES]
    for encoding, high_halves in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if 2 * high_halves.count(0) > len(high_halves):
            return (encoding,)
    return ("utf-8-sig", "cp1252", "latin-1")


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """Like `text.split("\\n")`, without holding all the lines at once."""
    while (end := text.find("\n", start + _CHUNK)) >= 0:
        yield from text[start:end].split("\n")
        start = end + 1
    yield from text[start:].split("\n")
