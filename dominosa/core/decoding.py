"""From bytes to text, and from text to lines."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain

from dominosa.core.errors import InputError

_CONTROL_CHARACTERS = bytes([*range(0x09), *range(0x0E, 0x1A)]).decode()
_CHARACTERS_PER_CONTROL = 10
_SNIFFED_BYTES = 1 << 16
_CHUNK = 1 << 14


def decode(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        # A program that takes text from a PDF leaves a control byte for a sign that it cannot name.
        controls = [control for control in _CONTROL_CHARACTERS if control in text]
        if "\0" in controls or _CHARACTERS_PER_CONTROL * sum(map(text.count, controls)) > len(text):
            break
        for control in controls:
            text = text.replace(control, " ")
        return text
    raise InputError("this is not a text file")


def _likely_encodings(data: bytes) -> Iterator[str]:
    head = data[:_SNIFFED_BYTES]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        yield "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield "utf-16"
    # Without a byte order mark, UTF-16 shows in the zero half of each ASCII character.
    elif 2 * head[1::2].count(0) > len(head[1::2]):
        yield "utf-16-le"
    elif 2 * head[::2].count(0) > len(head[::2]):
        yield "utf-16-be"
    else:
        yield "utf-8-sig"
        from dominosa.core.code_pages import code_page_of

        yield code_page_of(head)
        yield "latin-1"


def lines_of(text: str) -> Iterator[str]:
    """Like `text.split("\\n")`, without holding all the lines at once."""
    return chain.from_iterable(chunk.split("\n") for chunk in _chunks(text, 0))


def numbered_lines(text: str, start: int = 0, blanks: str = " \t") -> Iterator[tuple[int, str]]:
    """The lines, counted from 1. Of a very long run of `blanks`, most lines are left out."""
    number, is_blank = text.count("\n", 0, start) + 1, re.compile(f"[{blanks}\n]*+").fullmatch
    for chunk in _chunks(text, start):
        yield from enumerate([""] if is_blank(chunk) else chunk.split("\n"), number)
        number += chunk.count("\n") + 1


def _chunks(text: str, start: int) -> Iterator[str]:
    while (end := text.find("\n", start + _CHUNK)) >= 0:
        yield text[start:end]
        start = end + 1
    yield text[start:]
