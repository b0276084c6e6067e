"""Grids for the tests of the formats, and ways to write them down."""

import random
from itertools import zip_longest

from dominosa.core.errors import InputError
from dominosa.core.tiles import TileSet
from dominosa.formats.base import ReadOptions
from dominosa.formats.reading import scan

SMALL = ((1, 0, 0), (0, 1, 1))
RING = ((0, 0, 1, 1), (2, None, None, 2), (0, None, None, 1), (1, 2, 2, 0))


def shuffled(tiles="6", width=8, seed=0):
    numbers = [number for tile in TileSet.parse(tiles) for number in tile]
    random.Random(seed).shuffle(numbers)
    return tuple(tuple(numbers[start : start + width]) for start in range(0, len(numbers), width))


FIRST, SECOND, THIRD = (shuffled(seed=seed) for seed in range(3))


def changed(grid, row, column, value):
    rows = [list(cells) for cells in grid]
    rows[row][column] = value
    return tuple(map(tuple, rows))


def mistyped(grid):
    return changed(grid, 1, 1, (grid[1][1] + 1) % 7)


def typed(grid, between=" ", end="\n", hole="."):
    return "".join(
        between.join(hole if cell is None else str(cell) for cell in row) + end for row in grid
    )


def found_in(text, tiles=None, size=None):
    """The grid of each puzzle in the text, or the message for a bad one."""
    stated = ReadOptions(tiles and TileSet.parse(tiles), size)
    return [
        str(found) if isinstance(found, InputError) else found.puzzle.grid
        for _, found in scan(text, "", stated)
    ]


def beside(texts, gutter):
    """The texts set side by side."""
    blocks = [text.splitlines() for text in texts]
    widths = [max(map(len, block)) for block in blocks]
    lines = zip_longest(*blocks, fillvalue="")
    return "".join(gutter.join(map(str.ljust, line, widths)).rstrip() + "\n" for line in lines)
