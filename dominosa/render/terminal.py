"""A grid drawn with box characters."""

from collections.abc import Iterable, Mapping, Sequence

from dominosa.core.cells import Cell, Slot

# Indexed by which arms a corner has: up 1, down 2, left 4, right 8.
_BOX_CORNERS = " │││─┘┐┤─└┌├─┴┬┼"
_ASCII_CORNERS = " |||-+++-+++-+++"


def draw_grid(
    grid: Sequence[Sequence[object | None]],
    dominoes: Iterable[Slot] = (),
    *,
    walls: Iterable[Slot] = (),
    marked_cells: Iterable[Cell] = (),
    marked_slots: Mapping[Slot, str] | None = None,
    rulers: bool = False,
    ascii_only: bool = False,
) -> str:
    """The grid in a frame, with each domino outlined. None is a hole.

    A marked cell stands in brackets. A marked slot has its character between its two cells.
    `rulers` numbers the rows and columns.
    """
    labels = {
        (row, column): str(value)
        for row, values in enumerate(grid)
        for column, value in enumerate(values)
        if value is not None
    }
    height, width = len(grid), len(grid[0])
    digits = max(map(len, labels.values()), default=1)
    if rulers:
        digits = max(digits, len(str(width)) - 1)
    corners = _ASCII_CORNERS if ascii_only else _BOX_CORNERS
    lines = _lines(set(labels), dominoes, walls)
    marks, bracketed = marked_slots or {}, set(marked_cells)

    def corner(row: int, column: int) -> str:
        up_left, up, left = (row - 1, column - 1), (row - 1, column), (row, column - 1)
        arms = ((up_left, up), (left, (row, column)), (up_left, left), (up, (row, column)))
        return corners[sum(1 << bit for bit, arm in enumerate(arms) if arm in lines)]

    def above(row: int, column: int) -> str:
        slot = ((row - 1, column), (row, column))
        stroke = corners[4] if slot in lines else " "
        return stroke * digits + marks.get(slot, stroke) + stroke

    def beside(row: int, column: int) -> str:
        slot = ((row, column - 1), (row, column))
        return marks.get(slot, corners[1] if slot in lines else " ")

    def inside(cell: Cell) -> str:
        label = labels.get(cell, "").rjust(digits)
        return f"[{label}]" if cell in bracketed else f" {label} "

    margin = len(str(height)) + 2 if rulers else 0
    text = []
    if rulers:
        names = (f"c{column + 1}".rjust(digits + 2) + " " for column in range(width))
        text.append(" " * margin + "".join(names))
    columns = range(width + 1)
    for row in range(height + 1):
        text.append(" " * margin + "".join(corner(row, at) + above(row, at) for at in columns))
        if row < height:
            name = f"r{row + 1}".ljust(margin) if rulers else ""
            text.append(name + "".join(beside(row, at) + inside((row, at)) for at in columns))
    return "\n".join(line.rstrip() for line in text)


def _lines(cells: set[Cell], dominoes: Iterable[Slot], walls: Iterable[Slot]) -> set[Slot]:
    """The pairs of places, in the grid or not, that have a line between them."""
    laid = set(dominoes)
    covered = {cell for slot in laid for cell in slot}
    lines = set(walls)
    for cell in cells:
        row, column = cell
        for other in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if other not in cells or cell in covered:
                lines.add((min(cell, other), max(cell, other)))
    return lines - laid
