"""What follows from a figure's outline: where dominoes fit, its rim and its symmetries."""

from collections.abc import Iterator
from typing import NamedTuple

from dominosa.core.cells import Cell, Slot
from dominosa.squares.figure import Figure, square_cells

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
    owners = {
        cell: square
        for square, corner in enumerate(figure.squares)
        for cell in square_cells(corner)
    }
    found = {}
    for cell in figure.cells:
        for other in ((cell[0], cell[1] + 1), (cell[0] + 1, cell[1])):
            if other in owners:
                one, two = owners[cell], owners[other]
                found[cell, other] = (one, two) if one < two else (two, one)
    return found


def rim_squares(figure: Figure) -> set[int]:
    """The squares with a side on the outer edge. The edge of a hole is not part of the rim."""
    cells = set(figure.cells)
    rim, outside, pending = set(), {(-1, -1)}, [(-1, -1)]
    while pending:
        for place in _neighbours(pending.pop()):
            if place in cells:
                rim.add(figure.square_at(place))
            elif (
                place not in outside
                and -1 <= place[0] <= figure.height
                and -1 <= place[1] <= figure.width
            ):
                outside.add(place)
                pending.append(place)
    return rim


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


def shape(figure: Figure) -> tuple[Cell, ...]:
    """A value that two figures share just when turning or mirroring makes one the other."""
    return min(
        tuple(sorted(_starting_at((0, 0), [motion.move(corner) for corner in figure.squares])))
        for motion in MOTIONS
    )


def _starting_at(start: Cell, cells: list[Cell]) -> list[Cell]:
    """The cells, shifted so that the first in reading order lies at `start`."""
    row, column = min(cells)
    down, right = start[0] - row, start[1] - column
    return [(row + down, column + right) for row, column in cells]


def _neighbours(cell: Cell) -> Iterator[Cell]:
    row, column = cell
    yield from ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
