"""What lies beside a cell, and around a shape."""

from collections.abc import Iterable
from itertools import product

from dominosa.core.cells import Cell


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)


def enclosed_holes(cells: Iterable[Cell], height: int, width: int) -> set[Cell]:
    """The holes that the cells cut off from the outside."""
    holes = set(product(range(-1, height + 1), range(-1, width + 1))).difference(cells)
    outside = [(-1, -1)]
    while outside:
        if (place := outside.pop()) in holes:
            holes.remove(place)
            outside += neighbours(place)
    return holes
