"""A grid drawn with box characters."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from operator import ne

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
    height, width = len(grid), len(grid[0])
    span = width + 2
    values = [None] * (span + 1) + [value for row in grid for value in (*row, None, None)]
    values += [None] * (span - 1)
    labels = {value: "" if value is None else str(value) for value in set(values)}
    digits = max(*map(len, labels.values()), len(str(width)) - 1 if rulers else 1)
    glyphs = _ASCII_CORNERS if ascii_only else _BOX_CORNERS
    on_left, on_top = _lines(values, span, dominoes, walls)

    # A place is drawn as its corner and top, over its left side and its label.
    corners = _corners(glyphs, digits + 2)
    arms = zip([False] * span + on_left, on_left, [False, *on_top], on_top, strict=False)
    tops = list(map(corners.__getitem__, arms))
    padded = {value: f" {label:>{digits}} " for value, label in labels.items()}
    sides = [glyphs[line] + padded[value] for line, value in zip(on_left, values, strict=True)]
    for cell in marked_cells:
        at = _place(cell, span)
        sides[at] = f"{sides[at][0]}[{sides[at][2:-1]}]"
    for (one, other), mark in (marked_slots or {}).items():
        at = _place(other, span)
        if one[0] == other[0]:
            sides[at] = mark + sides[at][1:]
        else:
            tops[at] = tops[at][:-2] + mark + tops[at][-1]

    margin = " " * (len(str(height)) + 2 if rulers else 0)
    text = []
    if rulers:
        text.append(margin + " ".join(f"c{n}".rjust(digits + 2) for n in range(1, width + 1)))
    for row in range(1, height + 2):
        places = slice(row * span + 1, (row + 1) * span)
        text.append(margin + "".join(tops[places]))
        if row <= height:
            text.append((f"r{row}".ljust(len(margin)) if rulers else "") + "".join(sides[places]))
    return "\n".join(map(str.rstrip, text))


def _place(cell: Cell, span: int) -> int:
    """Places are numbered in reading order, with a margin of holes around the grid."""
    return (cell[0] + 1) * span + cell[1] + 1


def _lines(
    values: Sequence[object], span: int, dominoes: Iterable[Slot], walls: Iterable[Slot]
) -> tuple[list[bool], list[bool]]:
    """Which places have a line on their left, and which on top."""
    owners = [-1 if value is None else 0 for value in values]  # the holes, or the bare cells
    laid = [(_place(one, span), _place(other, span)) for one, other in dominoes]
    for near, far in laid:
        owners[near] = owners[far] = near
    on_left = [False, *map(ne, owners, owners[1:])]
    on_top = [False] * span + [*map(ne, owners, owners[span:])]
    for one, other in walls:
        (on_left if one[0] == other[0] else on_top)[_place(other, span)] = True
    for near, far in laid:
        (on_left if near + 1 == far else on_top)[far] = False
    return on_left, on_top


@cache
def _corners(glyphs: str, length: int) -> dict[tuple[bool, ...], str]:
    """A corner and the stroke to its right, by whether it has arms up, down, left and right."""
    return {
        arms[::-1]: glyphs[index] + (glyphs[4] if arms[0] else " ") * length
        for index, arms in enumerate(product((False, True), repeat=4))
    }
