"""Puzzles with a known solution, made without the generator or any solver."""

from random import Random

from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet
from dominosa.core.verdicts import Level
from dominosa.render.items import puzzle_item


def dealt(order, seed=0):
    """A shuffled set on a shuffled tiling, and that tiling."""
    rng, rows, columns = Random(seed), order + 1, order + 2
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    if columns % 2:
        slots = {((r, c), (r + 1, c)) for r, c in cells if r % 2 == 0}
    else:
        slots = {((r, c), (r, c + 1)) for r, c in cells if c % 2 == 0}
    for r, c in rng.choices(cells, k=5 * len(cells)):
        across = {((r, c), (r, c + 1)), ((r + 1, c), (r + 1, c + 1))}
        down = {((r, c), (r + 1, c)), ((r, c + 1), (r + 1, c + 1))}
        if across <= slots or down <= slots:
            slots ^= across | down
    tiles = rng.sample(list(TileSet.full(order)), len(slots))
    numbers = {
        cell: number
        for slot, tile in zip(sorted(slots), tiles, strict=True)
        for cell, number in zip(slot, rng.sample(tile, 2), strict=True)
    }
    grid = [[numbers[row, column] for column in range(columns)] for row in range(rows)]
    return Puzzle(grid), tuple(sorted(slots))


def items(order, count=1):
    return [puzzle_item(*dealt(order, seed), list(Level)[seed % 5]) for seed in range(count)]
