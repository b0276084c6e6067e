"""Rows read as one puzzle, telling a heading or a label from the grid by what fits best."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError
from dominosa.core.inference import Fit
from dominosa.core.puzzle import Puzzle
from dominosa.formats import grids
from dominosa.formats.base import Size, Stated
from dominosa.formats.rows import Row
from dominosa.kinds.grid import has_copies

MOST_HEADINGS = 3
_SAMPLE_ROWS = 10


class Piece(NamedTuple):
    """Rows taken as one puzzle, with any heading. Without `fit`, they are a bad one."""

    rows: list[Row]
    grid: Grid = ()
    fit: Fit | None = None
    doubt: InputError | None = None
    """Set when another reading is as good."""

    @property
    def is_exact(self) -> bool:
        return self.fit is not None and not self.fit.mistakes

    @property
    def is_single_set(self) -> bool:
        return self.fit is not None and not has_copies(self.fit.tiles)

    def puzzle(self, stated: Stated) -> Puzzle | InputError:
        if self.doubt or not self.fit:
            return self.doubt or _explain(self.rows, stated)
        try:
            return Puzzle(self.grid, self.fit.tiles)
        except InputError as error:
            return error


def read_piece(rows: list[Row], stated: Stated) -> Piece:
    best = Piece(rows)
    for body, size in _bodies(rows, stated.size):
        try:
            grid = grids.grid_of(body, size)
        except InputError:
            continue
        fit = grids.fit_of(grid, stated)
        if fit and (not best.fit or fit.mistakes < best.fit.mistakes):
            best = Piece(rows, grid, fit, None if size else grids.strip_doubt(body, grid))
        if best.is_exact:
            break
    return best


def _bodies(rows: list[Row], size: Size | None) -> Iterator[tuple[list[Row], Size | None]]:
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
        header, body = grids.header_of(heading), rows[start:]
        if header and header.width and not size:
            yield body, (header.height, header.width)
            yield body, (header.width, header.height)
            break
        if _is_number_above(heading, body) or (may_be_heading(heading) and len(body) > 1):
            yield body, size
        else:
            break
    for body in (rows, rows[1:] if may_be_heading(rows[0]) else []):
        if _is_counting(tuple(row.cells[row.indent] for row in body)):
            yield [row._replace(cells=row.cells[row.indent + 1 :], indent=0) for row in body], size


def _is_number_above(heading: Row, body: list[Row]) -> bool:
    """Whether the line gives the count of rows, or is too short to be anything but a heading."""
    header = grids.header_of(heading)
    return header is not None and (header.height == len(body) or heading.width < body[-1].width)


def _is_counting(cells: tuple[int | None, ...]) -> bool:
    """Whether these look like the labels of rows or columns: 0 1 2, 1 2 3 or A B C."""
    numbers = [cell for cell in cells if cell is not None]
    return len(numbers) > 2 and all(after == before + 1 for before, after in pairwise(numbers))


def _explain(rows: list[Row], stated: Stated) -> InputError:
    """What is wrong with a bad piece, leaving aside a header that is plainly not a row."""
    for heading in rows[: min(MOST_HEADINGS, len(rows) - 1)]:
        header = grids.header_of(heading)
        is_like_row = abs(heading.width - rows[-1].width) < 2
        if not header or (is_like_row and header.height != len(rows) - 1):
            break
        rows = rows[1:]
        if header.width and not stated.size:
            stated = stated._replace(size=(header.height, header.width))
    return grids.what_is_wrong(rows, stated)
