"""Lines of numbers that are not rows: sizes, counts, page numbers and labels."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from dominosa.formats.base import Size
from dominosa.formats.guess.rows.grids import usual_size
from dominosa.formats.guess.rows.row import Row

MOST_HEADINGS = 3

_HEADER = re.compile(r"\(?[0-9]{1,4}(?:(?:\s*(?:[xX*,;]|by)\s*|\s+)[1-9][0-9]{0,3}){0,2}\)?")
_SAMPLE_ROWS = 10


class Header(NamedTuple):
    """A line of one to three numbers that may give the size: `7`, `7 8`, `7 x 8` or `6 7 8`."""

    height: int
    width: int | None = None
    order: int | None = None


def header_of(row: Row) -> Header | None:
    if not _HEADER.fullmatch(row.text.strip()):
        return None
    numbers = list(map(int, re.findall("[0-9]+", row.text)))
    order = numbers.pop(0) if len(numbers) == 3 else None
    return Header(numbers[0], numbers[1] if numbers[1:] else None, order)


def is_plainly_header(row: Row, below: Row) -> bool:
    """Whether a line is a header for certain, and not a row with a cell missing."""
    header = header_of(row) if row.width != below.width else None
    return header is not None and (row.width < below.width - 1 or below.width == header.width)


def opens_grid(rows: list[Row], index: int, usual_gap: int) -> bool:
    """Whether a row is the header of the grid below, rather than the end of the one above."""
    if index + 1 == len(rows) or not is_plainly_header(rows[index], rows[index + 1]):
        return False
    above, row, below = rows[max(0, index - 1)], rows[index], rows[index + 1]
    if above.has_empties or row.has_empties or below.has_empties:
        return False  # the rows of a shape are of all widths
    return not index or row.gap > usual_gap or (row.width != above.width and below.gap <= usual_gap)


def ends_with_page_number(rows: list[Row]) -> bool:
    last = rows[-1]
    stands_apart = len(rows) > 1 and last.gap > 0 and last.width < rows[-2].width - 1
    return stands_apart and header_of(last) is not None


def is_lone_header(rows: list[Row]) -> bool:
    """Whether all that there is between two notes is a size, a year or a count of puzzles."""
    return len(rows) == 1 and header_of(rows[0]) is not None and not usual_size(len(rows[0].cells))


def bodies(rows: list[Row], size: Size | None) -> Iterator[tuple[list[Row], Size | None]]:
    """The rows that may be the grid itself, each time with the size that they must have."""
    yield rows, size
    is_lettered = sum(bool(row.letter) for row in rows[:_SAMPLE_ROWS]) > 2

    def is_remark(row: Row) -> bool:
        return row.is_doubtful and not (is_lettered and row.letter)

    def may_be_heading(row: Row) -> bool:
        return is_remark(row) or _is_counting(row.cells)

    if len(rows) > 2 and is_remark(rows[-1]):
        rows = rows[:-1]
        yield rows, size
    for start, heading in enumerate(rows[: min(MOST_HEADINGS, len(rows) - 1)], 1):
        header, body = header_of(heading), rows[start:]
        if header and header.width and not size:
            yield body, (header.height, header.width)
            yield body, (header.width, header.height)
            break
        if _is_number_above(heading, body) or (may_be_heading(heading) and len(body) > 1):
            yield body, size
        else:
            break
    for body in (rows, rows[1:] if may_be_heading(rows[0]) else []):
        labels = tuple(row.cells[row.indent] for row in body if row.width > 1)
        if len(labels) == len(body) and _is_counting(labels):
            yield [row._replace(cells=row.cells[row.indent + 1 :], indent=0) for row in body], size


def _is_number_above(heading: Row, body: list[Row]) -> bool:
    """Whether the line gives the count of rows, or is too short to be anything but a heading."""
    header = header_of(heading)
    return header is not None and (header.height == len(body) or heading.width < body[-1].width)


def _is_counting(cells: tuple[int | None, ...]) -> bool:
    """Whether these look like the labels of rows or columns: 0 1 2, 1 2 3 or A B C."""
    numbers = [cell for cell in cells if cell is not None]
    return len(numbers) > 2 and all(after == before + 1 for before, after in pairwise(numbers))


def without_plain_headers(rows: list[Row], size: Size | None) -> tuple[list[Row], Size | None]:
    """The rows of a bad grid and their size, leaving aside a header that is plainly not a row."""
    for heading in rows[: min(MOST_HEADINGS, len(rows) - 1)]:
        header = header_of(heading)
        is_like_row = abs(heading.width - rows[-1].width) < 2
        if not header or (is_like_row and header.height != len(rows) - 1):
            break
        rows = rows[1:]
        if header.width and not size:
            size = (header.height, header.width)
    return rows, size
