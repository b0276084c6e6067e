"""A figure: an outline made of 2x2 squares."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from dominosa.core.cells import Cell, Slot, cell_name, enclosed_holes, neighbours
from dominosa.core.errors import InputError, LimitError
from dominosa.core.limits import check_cells
from dominosa.core.notebook import Drawable
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.tiles import TileSet
from dominosa.core.words import listing

CELL, GAP = "#", "."
ORDERS = range(2, 19, 4)
"""Each number appears order + 2 times, and must fill whole squares. No larger set is sold."""

Link = tuple[int, int]
"""The two squares that a slot joins, the earlier first; the same twice for a slot inside one."""


def square_count(order: int) -> int:
    """How many squares the set 0..order makes."""
    if order not in ORDERS:
        raise InputError(f"a figure's order is {listing(map(str, ORDERS), 'or')}, not {order}")
    return (order + 1) * (order + 2) // 4


def square_cells(corner: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    row, column = corner
    return (row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)


@dataclass(frozen=True, init=False)
class Figure(Drawable):
    """An outline that a full set of tiles is to fill with 2x2 squares of equal numbers.

    `outline` is rows of `#` for a cell and `.` for a gap, as a list or as lines of one string.
    `squares` holds each square's top left cell, in reading order. `order` follows from their count.
    """

    outline: tuple[str, ...]
    name: str = field(compare=False)
    squares: tuple[Cell, ...] = field(compare=False, repr=False)
    order: int = field(compare=False, repr=False)

    def __init__(self, outline: str | Iterable[str], name: str = "") -> None:
        rows = _rectangle(outline.split() if isinstance(outline, str) else list(outline))
        squares = _split(rows)
        vars(self).update(outline=rows, name=name, squares=squares, order=_order(len(squares)))

    @staticmethod
    def from_rows(rows: Iterable[int], name: str = "") -> "Figure":
        """Centred rows with so many squares each: the classic figure is (4, 3, 3, 4)."""
        try:
            lengths = [operator.index(length) for length in rows]
        except TypeError:
            raise InputError("rows are a list of whole numbers, such as [5, 4, 5]") from None
        if min(lengths, default=0) < 1:
            raise InputError(Phrase("figure_fault.empty_row"))
        _order(sum(lengths))
        lines = [(2 * length * CELL).center(2 * max(lengths), GAP) for length in lengths]
        return Figure([line for line in lines for _ in range(2)], name)

    @property
    def tiles(self) -> TileSet:
        return TileSet.full(self.order)

    @property
    def height(self) -> int:
        """In cells."""
        return len(self.outline)

    @property
    def width(self) -> int:
        """In cells."""
        return len(self.outline[0])

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """In reading order."""
        return tuple(sorted(self._owners))

    def square_at(self, cell: Cell) -> int:
        """The place in `squares` of the square that holds a cell."""
        if cell not in self._owners:
            raise InputError(Phrase("condition.no_cell", cell=cell_name(cell)))
        return self._owners[cell]

    @cached_property
    def _owners(self) -> dict[Cell, int]:
        return {
            cell: square
            for square, corner in enumerate(self.squares)
            for cell in square_cells(corner)
        }

    def __str__(self) -> str:
        return "\n".join(self.outline)


def figure_of(corners: Iterable[Cell]) -> Figure:
    """The figure of squares with these top left cells, moved to the origin."""
    cells = {cell for corner in corners for cell in square_cells(corner)}
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    return Figure("".join(CELL if (r, c) in cells else GAP for c in columns) for r in rows)


def corner_of(figure: Figure, cell: Cell) -> Cell:
    """The top left cell of the square that holds a cell, which names the square."""
    return figure.squares[figure.square_at(cell)]


def links(figure: Figure) -> dict[Slot, Link]:
    """Every slot of the figure, in reading order, and the squares that it joins."""
    owners = {cell: figure.square_at(cell) for cell in figure.cells}
    found = {}
    for cell in figure.cells:
        for other in ((cell[0], cell[1] + 1), (cell[0] + 1, cell[1])):
            if other in owners:
                one, two = owners[cell], owners[other]
                found[cell, other] = (one, two) if one < two else (two, one)
    return found


def rim_squares(figure: Figure) -> set[int]:
    """The squares with a side on the outer edge. The edge of a hole is not part of the rim."""
    inside = enclosed_holes(figure.cells, figure.height, figure.width).union(figure.cells)
    return {
        figure.square_at(cell) for cell in figure.cells if not inside.issuperset(neighbours(cell))
    }


def _rectangle(rows: list[str]) -> tuple[str, ...]:
    """The rows, with the gaps at their ends filled in."""
    if not all(isinstance(row, str) for row in rows):
        raise InputError("an outline is a list of rows such as '.####.'")
    width = max(map(len, rows), default=0)
    check_cells(width * len(rows))
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            if mark not in (CELL, GAP):
                cell = cell_name((row, column))
                raise InputError(Phrase("figure_fault.mark", cell=cell, mark=repr(mark)))
    return tuple(row.ljust(width, GAP) for row in rows)


def _split(rows: tuple[str, ...]) -> tuple[Cell, ...]:
    """There is only one way to split: the first cell left over must be a top left corner."""
    cells = [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark == CELL]
    left, corners = set(cells), []
    for cell in cells:
        if cell in left:
            if lacking := [part for part in square_cells(cell) if part not in left]:
                names = Listing(tuple(map(cell_name, lacking)))
                raise InputError(
                    Phrase("figure_fault.unsplit", cell=cell_name(cell), lacking=names)
                )
            left.difference_update(square_cells(cell))
            corners.append(cell)
    return tuple(corners)


def _order(squares: int) -> int:
    orders = {square_count(order): order for order in ORDERS}
    if squares in orders:
        return orders[squares]
    sizes = Listing(tuple(f"{count} (0-{order})" for count, order in orders.items()), "or")
    error = LimitError if squares > max(orders) else InputError
    raise error(Phrase("figure_fault.size", count=squares, sizes=sizes))
