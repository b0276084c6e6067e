"""Rows of numbers, and our text format, which is those rows with notes around them."""

from collections.abc import Iterator

from dominosa.core.decoding import numbered_lines
from dominosa.core.errors import LimitError
from dominosa.core.limits import MAX_CELLS
from dominosa.formats.base import Found, Source, Stated, Turn
from dominosa.formats.rows import plain
from dominosa.formats.rows.sections import scan_lines
from dominosa.formats.wrappers import searching
from dominosa.kinds import Entry

_LONGEST_LINE = 30 * MAX_CELLS


def write(entry: Entry, turn: Turn) -> str:
    return entry.to_text()


def sniff(source: Source) -> bool:
    """Whatever no other format has claimed is read as rows."""
    return True


@searching()
def read(source: Source, stated: Stated) -> Iterator[Found]:
    text = source.text
    if "\n" not in (line := text.strip()):
        from dominosa.formats import links

        if links.is_link(line):
            return iter([Entry(links.read_link(line, stated))])
    if "Maps resulting from layout" in text:
        from dominosa.formats.uva import without_maps

        text = without_maps(text)
    return scan(text, stated)


def scan(text: str, stated: Stated) -> Iterator[Found]:
    start = yield from plain.scan(text, None, stated)
    yield from scan_lines(bounded_lines(text, start), stated)


def bounded_lines(text: str, start: int, blanks: str = " \t") -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(text, start, blanks):
        if len(line) > _LONGEST_LINE:
            raise LimitError(f"line {number} is too long for the limit of {MAX_CELLS:,} cells")
        yield number, line
