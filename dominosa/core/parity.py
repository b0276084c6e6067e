"""The chessboard argument: a domino covers one dark cell and one light one."""

from typing import NamedTuple

from dominosa.core.cells import Cell, Grid, cells_of, has_holes, take_region


class Region(NamedTuple):
    """Cells that hang together: the first of them, and how many there are of each colour."""

    start: Cell
    dark: int
    light: int


def unbalanced_region(grid: Grid) -> Region | None:
    """The first region with more cells of one colour, in a grid with an even number of cells."""
    if not has_holes(grid):
        return None
    unseen = set(cells_of(grid))
    for start in cells_of(grid):
        region = take_region(unseen, start)
        light = sum((row + column) % 2 for row, column in region)
        if 2 * light != len(region):
            return Region(start, len(region) - light, light)
    return None
