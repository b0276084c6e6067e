"""Rows of numbers, and our text format, which is those rows with notes around them."""

from collections.abc import Iterator

from dominosa.core.decoding import lines_of
from dominosa.core.errors import LimitError
from dominosa.core.limits import MAX_CELLS
from dominosa.formats import uva
from dominosa.formats.base import Found, Source, Stated, Turn
from dominosa.formats.rows import plain
from dominosa.formats.rows.sections import scan_lines
from dominosa.kinds import Entry

_LONGEST_LINE = 30 * MAX_CELLS


def write(entry: Entry, turn: Turn) -> str:
    return entry.to_text()


def sniff(source: Source) -> bool:
    """Whatever no other format has claimed is read as rows."""
    return True


def read(source: Source, stated: Stated) -> Iterator[Found]:
    return scan(uva.without_maps(source.text), stated)


def scan(text: str, stated: Stated) -> Iterator[Found]:
    start = yield from plain.scan(text, None, stated)
    yield from scan_lines(numbered_lines(text, start), stated)


def numbered_lines(text: str, start: int) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines_of(text, start), text.count("\n", 0, start) + 1):
        if len(line) > _LONGEST_LINE:
            raise LimitError(f"line {number} is too long for the limit of {MAX_CELLS:,} cells")
        yield number, line
