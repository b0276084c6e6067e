"""Rows of numbers, and our text format, which is those rows with notes around them."""

from collections.abc import Iterator

from dominosa.core.errors import InputError
from dominosa.core.limits import MAX_CELLS
from dominosa.core.messages import Line, at
from dominosa.core.phrases import Phrase
from dominosa.formats.base import EntryOrError, ReadOptions, Source, WriteContext, numbered_lines
from dominosa.formats.guess.labels import without_labels
from dominosa.formats.guess.row import long_row_error
from dominosa.formats.guess.search import or_searched
from dominosa.formats.guess.sections import plain_grids, scan_lines
from dominosa.kinds import Entry

_LONGEST_LINE = 30 * MAX_CELLS


def write(entry: Entry, context: WriteContext) -> str:
    return entry.to_text()


def sniff(source: Source) -> bool:
    """Whatever no other format has claimed is read as rows."""
    return True


def read(source: Source, stated: ReadOptions) -> Iterator[EntryOrError]:
    text = source.text
    if "\n" not in (line := text.strip()):
        from dominosa.formats import links

        if links.is_link(line):
            return iter([Entry(links.read_link(line, stated))])
    if "Maps resulting from layout" in text:
        from dominosa.formats.uva import without_maps

        text = without_maps(text)
    return _or_why_not(or_searched(scan(text, stated), source, stated), source)


def _or_why_not(found: Iterator[EntryOrError], source: Source) -> Iterator[EntryOrError]:
    """A text with no grid may be one of two things that are often taken for a puzzle."""
    if first := next(found, None):
        yield first
        yield from found
        return
    from dominosa.formats.guess.prose import TILE_ROWS
    from dominosa.formats.minizinc import is_model

    if rows := TILE_ROWS.search(source.head):
        line = Line(source.head.count("\n", 0, rows.start()) + 1)
        yield InputError(at(line, Phrase("rows.tiles_for_cells")))
    elif is_model(source.head):
        yield InputError(Phrase("data.model"))


def scan(text: str, stated: ReadOptions) -> Iterator[EntryOrError]:
    start = yield from plain_grids(text, None, stated)
    yield from scan_lines(without_labels(bounded_lines(text, start)), stated)


def bounded_lines(text: str, start: int, blanks: str = " \t") -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(text, start, blanks):
        if len(line) > _LONGEST_LINE:
            raise long_row_error(number)
        yield number, line
