"""What follows from a figure's outline: where dominoes fit, its rim and its symmetries."""

from collections.abc import Collection
from typing import NamedTuple

from dominosa.core.cells import Cell, Slot
from dominosa.core.outlines import enclosed_holes, neighbours
from dominosa.squares.figure import Figure

Link = tuple[int, int]
"""The two squares that a slot joins, the earlier first; the same twice for a slot inside one."""


class Motion(NamedTuple):
    """One of the eight ways to turn or mirror the page. The transposition comes first."""

    transpose: bool
    flip_rows: bool
    flip_columns: bool

    @property
    def is_turn(self) -> bool:
        return sum(self) % 2 == 0

    def move(self, cell: Cell) -> Cell:
        row, column = cell[::-1] if self.transpose else cell
        return -row if self.flip_rows else row, -column if self.flip_columns else column


MOTIONS = [Motion(bool(bits & 4), bool(bits & 2), bool(bits & 1)) for bits in range(8)]


class Symmetry(NamedTuple):
    """A motion that lays a figure on itself, and where it takes each cell and each square."""

    motion: Motion
    cells: dict[Cell, Cell]
    squares: list[int]

    def slot(self, slot: Slot) -> Slot:
        one, other = self.cells[slot[0]], self.cells[slot[1]]
        return (one, other) if one < other else (other, one)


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


def symmetries(figure: Figure) -> list[Symmetry]:
    """The turns and mirrorings that lay the figure on itself. The first leaves it alone."""
    found = []
    for motion in MOTIONS:
        moved = _starting_at(figure.cells[0], [motion.move(cell) for cell in figure.cells])
        if set(moved) == set(figure.cells):
            cells = dict(zip(figure.cells, moved, strict=True))
            squares = [figure.square_at(cells[corner]) for corner in figure.squares]
            found.append(Symmetry(motion, cells, squares))
    return found


def shape(corners: Collection[Cell]) -> tuple[Cell, ...]:
    """One image of a figure's squares, the same however the figure is turned or mirrored."""
    return min(
        tuple(sorted(_starting_at((0, 0), [motion.move(corner) for corner in corners])))
        for motion in MOTIONS
    )


def _starting_at(start: Cell, cells: list[Cell]) -> list[Cell]:
    """The cells, shifted so that the first in reading order lies at `start`."""
    row, column = min(cells)
    down, right = start[0] - row, start[1] - column
    return [(row + down, column + right) for row, column in cells]
