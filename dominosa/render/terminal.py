"""A grid drawn with box characters."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import product
from math import ceil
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
    room: int | None = None,
) -> str:
    """The grid in a frame, with each domino outlined. None is a hole.

    A marked cell stands in brackets. A marked slot has its character between its two cells.
    `rulers` numbers the rows and columns. A grid wider than `room` characters loses the spaces
    round its numbers, and if that is not enough, is cut into strips with rulers.
    """
    height, width = len(grid), len(grid[0])
    span = width + 2
    values = [None] * (span + 1) + [value for row in grid for value in (*row, None, None)]
    values += [None] * (span - 1)
    labels = {value: "" if value is None else str(value) for value in set(values)}
    digits = max(1, *map(len, labels.values()))
    pitch, across, margin = _fit(height, width, digits, rulers, room or sys.maxsize)
    glyphs = _ASCII_CORNERS if ascii_only else _BOX_CORNERS
    on_left, on_top = _lines(values, span, dominoes, walls)

    # A place is drawn as its corner and top, over its left side and its label.
    corners = _corners(glyphs, pitch - 1)
    arms = zip([False] * span + on_left, on_left, [False, *on_top], on_top, strict=False)
    tops = list(map(corners.__getitem__, arms))
    pad = " " if pitch > digits + 1 else ""
    padded = {value: (label + pad).rjust(pitch - 1) for value, label in labels.items()}
    sides = [glyphs[line] + padded[value] for line, value in zip(on_left, values, strict=True)]
    _bracket(sides, {_place(cell, span) for cell in marked_cells}, is_padded=bool(pad))
    for (one, other), mark in (marked_slots or {}).items():
        at = _place(other, span)
        if one[0] == other[0]:
            sides[at] = mark + sides[at][1:]
        else:
            tops[at] = tops[at][: -1 - len(pad)] + mark + tops[at][pitch - len(pad) :]

    text = []
    for first in range(1, width + 1, across):
        last = min(first + across - 1, width)
        if margin:
            text += [""] * (first > 1)
            text += [_ruler(range(first, last + 1), width, pitch, margin - len(pad))]
        end = (last - first + 1) * pitch + 1
        for row in range(1, height + 2):
            places = slice(row * span + first, row * span + last + 2)
            text.append(" " * margin + "".join(tops[places])[:end])
            if row <= height:
                name = f"r{row}".ljust(margin) if margin else ""
                text.append(name + "".join(sides[places])[:end])
    return "\n".join(map(str.rstrip, text))


def _fit(height: int, width: int, digits: int, rulers: bool, room: int) -> tuple[int, int, int]:
    """The characters of a column, the columns of a strip, and the characters of a row's name."""
    name = len(f"r{height} ")
    margin = name if rulers else 0
    for pitch in (3 + max(digits, len(str(width)) - 1 if rulers else 1), 1 + digits):
        if margin + width * pitch < room:
            return pitch, width, margin
    strips = ceil(width / max(1, (room - name - 1) // pitch))
    return pitch, ceil(width / strips), name


def _bracket(sides: list[str], places: set[int], is_padded: bool) -> None:
    """Without spaces the brackets stand for the cell's sides, and neighbours share a pair."""
    for at in places:
        if is_padded:
            sides[at] = f"{sides[at][0]}[{sides[at][2:-1]}]"
            continue
        if at - 1 not in places:
            sides[at] = "[" + sides[at][1:]
        if at + 1 not in places:
            sides[at + 1] = "]" + sides[at + 1][1:]


def _ruler(columns: range, width: int, pitch: int, indent: int) -> str:
    """The names of as many columns as have room, each ending over its number."""
    step = next((step for step in (1, 2) if step * pitch > len(f"c{width}")), 5)
    line = ""
    for place, column in enumerate(columns, 1):
        if column % step == 0:
            line += f"c{column}".rjust(indent + place * pitch - len(line))
    return line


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
