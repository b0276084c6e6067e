"""Cells, slots and grids, and their names for people."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import product

from dominosa.core.errors import InputError
from dominosa.core.phrases import Phrase

Cell = tuple[int, int]
"""(row, column), from 0."""
Slot = tuple[Cell, Cell]
"""Two adjacent cells, the upper or left one first."""
Solution = tuple[Slot, ...]
"""Slots that cover a grid, in reading order."""
Grid = tuple[tuple[int | None, ...], ...]
"""Rows of equal length, with None for a hole."""

_CELL_NAME = re.compile(r"r([1-9][0-9]{0,5})c([1-9][0-9]{0,5})", re.IGNORECASE)


def cells_of(grid: Grid) -> Iterator[Cell]:
    """The cells that are not holes, in reading order."""
    for row, numbers in enumerate(grid):
        for column, number in enumerate(numbers):
            if number is not None:
                yield row, column


def has_holes(grid: Grid) -> bool:
    return any(None in row for row in grid)


def slot_between(one: Cell, other: Cell) -> Slot:
    if abs(one[0] - other[0]) + abs(one[1] - other[1]) != 1:
        raise InputError(Phrase("cells.apart", one=cell_name(one), other=cell_name(other)))
    return (one, other) if one < other else (other, one)


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    row, column = cell
    return (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)


def take_region(
    cells: set[Cell], start: Cell, beside: Callable[[Cell], Iterable[Cell]] = neighbours
) -> list[Cell]:
    """Flood fill: remove from `cells` those that are joined to `start`, and return them."""
    region, pending = [], [start]
    while pending:
        if (cell := pending.pop()) in cells:
            cells.remove(cell)
            region.append(cell)
            pending += beside(cell)
    return region


def enclosed_holes(cells: Collection[Cell], height: int, width: int) -> set[Cell]:
    """The holes that the cells cut off from the outside."""
    if len(cells) == height * width:
        return set()
    holes = set(product(range(-1, height + 1), range(-1, width + 1))).difference(cells)
    take_region(holes, (-1, -1))
    return holes


def cell_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def slot_name(slot: Slot) -> str:
    return f"{cell_name(slot[0])}-{cell_name(slot[1])}"


def parse_cell(text: str) -> Cell:
    match = _CELL_NAME.fullmatch(text.strip())
    if not match:
        raise InputError(Phrase("cells.not_cell", text=repr(text)))
    return int(match[1]) - 1, int(match[2]) - 1


def parse_slot(text: str) -> Slot:
    ends = text.split("-")
    if len(ends) != 2:
        raise InputError(Phrase("cells.not_slot", text=repr(text)))
    return slot_between(parse_cell(ends[0]), parse_cell(ends[1]))


def parse_slots(text: str) -> list[Slot]:
    """Slots separated by commas or spaces."""
    return [parse_slot(name) for name in text.replace(",", " ").split()]
