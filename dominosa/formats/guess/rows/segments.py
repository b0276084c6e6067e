"""Rows read as one puzzle, telling a heading or a label from the grid by what fits best."""

from typing import NamedTuple

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError
from dominosa.core.inference import Fit
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import has_copies
from dominosa.formats.base import ReadOptions
from dominosa.formats.guess.rows import grids, headers
from dominosa.formats.guess.rows.row import Row


class Segment(NamedTuple):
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

    def puzzle(self, stated: ReadOptions, title: str = "") -> Puzzle | InputError:
        if self.doubt:
            return self.doubt
        if not self.fit:
            rows, size = headers.without_plain_headers(self.rows, stated.size)
            return grids.what_is_wrong(rows, stated._replace(size=size))
        try:
            return Puzzle(self.grid, self.fit.tiles, title=title)
        except InputError as error:
            return error


def read_segment(rows: list[Row], stated: ReadOptions) -> Segment:
    best = Segment(rows)
    for body, size in headers.bodies(rows, stated.size):
        if stated.tiles and stated.tiles.partial and _has_lost_row(rows, body):
            continue
        try:
            grid = grids.grid_of(body, size)
        except InputError:
            continue
        fit = grids.fit_of(grid, stated)
        if fit and (not best.fit or fit.mistakes < best.fit.mistakes):
            best = Segment(rows, grid, fit, None if size else grids.strip_doubt(body, grid))
        if best.is_exact:
            break
    return best


def _has_lost_row(rows: list[Row], body: list[Row]) -> bool:
    """Whether a mistyped row was taken for a heading. A partial set would not show its loss."""
    return len(body) < len(rows) and any(
        row.is_doubtful and row.width == body[0].width and not {*range(10)}.isdisjoint(row.cells)
        for row in (rows[0], rows[-1])
    )
