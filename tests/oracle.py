"""Brute force and random puzzles, sharing no code with the solvers."""

import json
from collections import Counter
from pathlib import Path

from hypothesis import strategies as st

from dominosa import Puzzle, TileSet, generate_batch

PUZZLES = Path(__file__).parent.parent / "puzzles"


def brute_force(puzzle):
    """Every solution, as a set of slots."""
    numbers = {
        (row, column): number
        for row, values in enumerate(puzzle.grid)
        for column, number in enumerate(values)
        if number is not None
    }

    def extend(bare, tiles):
        if not bare:
            yield frozenset()
            return
        row, column = cell = min(bare)
        for other in {(row, column + 1), (row + 1, column)} & bare:
            tile = tuple(sorted((numbers[cell], numbers[other])))
            if tiles[tile]:
                for rest in extend(bare - {cell, other}, tiles - Counter([tile])):
                    yield rest | {(cell, other)}

    return set(extend(set(numbers), Counter(list(puzzle.tiles))))


def random_puzzle(rng, height, width, order, gaps=0.0, repeats=True):
    """A solvable puzzle on a ragged shape. Without `repeats`, no tile is used twice."""
    stock = [(low, high) for high in range(order + 1) for low in range(high + 1)]
    rng.shuffle(stock)
    grid = [[None] * width for _ in range(height)]
    tiles = []
    for row in range(height):
        for column in range(width):
            others = [
                (down, across)
                for down, across in ((row, column + 1), (row + 1, column))
                if down < height and across < width and grid[down][across] is None
            ]
            if grid[row][column] is not None or not others or not stock:
                continue
            if not tiles or rng.random() >= gaps:
                tiles.append(rng.choice(stock) if repeats else stock.pop())
                down, across = rng.choice(others)
                grid[row][column], grid[down][across] = rng.sample(tiles[-1], 2)
    return Puzzle(grid, tiles)


def with_swap(rng, puzzle):
    """Two cells exchanged, which often leaves no solution."""
    grid = [list(row) for row in puzzle.grid]
    cells = [(r, c) for r, row in enumerate(grid) for c, n in enumerate(row) if n is not None]
    (a, b), (c, d) = rng.sample(cells, 2)
    grid[a][b], grid[c][d] = grid[c][d], grid[a][b]
    return Puzzle(grid, puzzle.tiles)


def with_spare_tiles(rng, puzzle):
    """The same grid with a partial set that holds up to six more tiles."""
    spare = [rng.choices(range(puzzle.order + 1), k=2) for _ in range(rng.randint(0, 6))]
    return Puzzle(puzzle.grid, TileSet([*puzzle.tiles, *spare], partial=True))


@st.composite
def small_puzzles(draw, solvable=False, partial=False):
    """With `partial`, about half have a partial set."""
    rng = draw(st.randoms(use_true_random=True))
    puzzle = random_puzzle(
        rng,
        draw(st.integers(1, 5)),
        draw(st.integers(2, 6)),
        draw(st.integers(0, 4)),
        draw(st.sampled_from([0.0, 0.15])),
        draw(st.booleans()),
    )
    if partial and draw(st.booleans()):
        puzzle = with_spare_tiles(rng, puzzle)
    return puzzle if solvable or draw(st.booleans()) else with_swap(rng, puzzle)


def blanks(height, width):
    """A grid whose solutions are simply the domino tilings of a rectangle."""
    return Puzzle([[0] * width] * height, [(0, 0)] * (height * width // 2))


def shuffled(order, seed=1):
    return next(generate_batch(1, order=order, level=None, seed=seed)).puzzle


def published(corpus):
    records = map(json.loads, (corpus / "published.jsonl").read_text().splitlines())
    return [(one["id"], Puzzle(one["grid"]), one["solutions"]) for one in records]
