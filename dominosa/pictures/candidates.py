"""What a grid may be: the numbers that each cell may hold, and the cells that it may have."""

import heapq
import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, groupby, islice, product
from typing import NamedTuple

from dominosa.core.cells import Cell, Grid
from dominosa.core.tiles import TileSet
from dominosa.pictures.lattice import FEWEST_CELLS, is_compact

_MOST_COST = 9.0
_CLOSE_CALL = 1.5
_ILLEGIBLE_TRUST = 0.2
_MOST_TRIES = 4000
_MOST_TRIMMED = 2  # rows or columns on a side
_LEAST_SHARE = 0.4
_CELLS_PER_BLUR = 3
_CELLS_PER_GAP = 15
_ORDERLY = 0.7
_FEWEST_IN_A_SUDOKU = 30

Numbers = dict[Cell, int]


class Guess(NamedTuple):
    """The numbers that a cell may hold, the likeliest first.

    A number's cost is the logarithm of how many times less likely it is than the first. A cell
    that is not legible may hold any number.
    """

    costs: Mapping[int, float]
    legible: bool = True

    @staticmethod
    def among(costs: Mapping[int, float], legible: bool) -> "Guess":
        trust = 1 if legible else _ILLEGIBLE_TRUST
        least = min(costs.values())
        ranked = sorted(((cost - least) * trust, number) for number, cost in costs.items())
        return Guess({number: cost for cost, number in ranked}, legible)

    @property
    def number(self) -> int:
        return next(iter(self.costs), -1)

    @property
    def is_doubtful(self) -> bool:
        return not self.legible or any(c < _CLOSE_CALL for c in islice(self.costs.values(), 1, 2))

    def cost_of(self, number: int) -> float:
        return self.costs.get(number, math.inf if self.legible else _MOST_COST * bool(self.costs))

    def choices(self, tiles: TileSet) -> dict[int, float]:
        """The costs of the numbers of a set that are worth trying.

        A number far past the set, such as 13 for a 3 with a stroke beside it, must be one of them.
        One that is just outside it may show that this is part of a larger grid.
        """
        costs = {number: self.cost_of(number) for number in tiles.halves}
        least = min(costs.values()) if self.number > tiles.order + 1 else 0
        return {n: cost - least for n, cost in costs.items() if cost - least <= _MOST_COST}


UNSEEN = Guess({}, legible=False)

Guesses = Mapping[Cell, Guess]


def likeliest(guesses: Guesses) -> Numbers:
    return {cell: guess.number for cell, guess in guesses.items()}


def corner_of(cells: Collection[Cell]) -> Cell:
    return min(row for row, _ in cells), min(column for _, column in cells)


def frame_of(cells: Collection[Cell]) -> tuple[range, range]:
    """The rows and columns from the first to the last."""
    rows, columns = (range(min(lines), max(lines) + 1) for lines in zip(*cells, strict=True))
    return rows, columns


def grid_of(numbers: Numbers) -> Grid:
    rows, columns = frame_of(numbers)
    return tuple(tuple(numbers.get((row, column)) for column in columns) for row in rows)


def surplus(numbers: Numbers, tiles: TileSet) -> Counter[int]:
    """How many times too often each number appears."""
    return Counter(numbers.values()) - Counter(tiles.halves)


def readings(
    guesses: Guesses, tiles: TileSet, most: float = math.inf
) -> Iterator[tuple[float, Numbers]]:
    """Readings in which no number appears too often, each with its cost, the cheapest first."""
    choices = {cell: guess.choices(tiles) for cell, guess in guesses.items()}
    if not all(choices.values()):
        return
    first = {cell: min(costs, key=costs.__getitem__) for cell, costs in choices.items()}
    changes = [
        (cell, number, cost - costs[first[cell]])
        for cell, costs in choices.items()
        for number, cost in costs.items()
        if number != first[cell]
    ]
    excess = Counter(first.values())
    excess.subtract(tiles.halves)
    queue: list[tuple[float, tuple[tuple[Cell, int], ...]]] = [(0.0, ())]
    seen: set[tuple[tuple[Cell, int], ...]] = set()
    for _ in range(_MOST_TRIES):
        if not queue:
            return
        cost, made = heapq.heappop(queue)
        changed, left = dict(made), excess.copy()
        left.subtract(first[cell] for cell in changed)
        left.update(changed.values())
        too_often = min(+left, default=None)
        if too_often is None:
            yield cost, first | changed
        for cell, number, more in changes:
            if too_often in (None, first[cell]) and cell not in changed and cost + more < most:
                further = tuple(sorted([*made, (cell, number)]))
                if further not in seen and len(seen) < 25 * _MOST_TRIES:
                    seen.add(further)
                    heapq.heappush(queue, (cost + more, further))


def main_region(cells: Collection[Cell]) -> set[Cell]:
    """The most cells that hang together."""
    left = set(cells)
    largest: list[Cell] = []
    while len(left) > len(largest):
        region = [min(left)]
        left.remove(region[0])
        for row, column in region:
            beside = left.intersection(
                product(range(row - 1, row + 2), range(column - 1, column + 2))
            )
            left -= beside
            region += beside
        largest = max(largest, region, key=len)
    return set(largest)


def gutters(numbers: Numbers) -> set[Cell]:
    """The cells of the inner rows and columns that are mostly noughts or nothing."""
    rows, columns = frame_of(numbers)
    lines = [[(row, column) for column in columns] for row in rows[2:-2]]
    lines += [[(row, column) for row in rows] for column in columns[2:-2]]
    blank = (line for line in lines if 3 * sum(bool(numbers.get(at)) for at in line) < len(line))
    return set(chain.from_iterable(blank))


def outlines(region: set[Cell], guesses: Guesses) -> Iterator[frozenset[Cell]]:
    """The cells that the grid may have: the region, with unread cells added or labels trimmed."""
    seen = set()
    with_ink = {cell for cell, guess in guesses.items() if guess is not UNSEEN}
    for rows, columns in _frames(region):
        frame = frozenset(product(rows, columns))
        legible = frame & region
        inked = frame & with_ink
        for cells in (legible, inked, frame.intersection(guesses)):
            gaps = _CELLS_PER_BLUR * len(cells - legible) + _CELLS_PER_GAP * len(cells - inked)
            if len(cells) >= max(gaps, FEWEST_CELLS) and len(cells) % 2 == 0 and cells not in seen:
                seen.add(cells)
                yield cells


def _frames(region: Collection[Cell]) -> Iterator[tuple[range, range]]:
    """All of it, then less its edges, then each dense part, then each place for a usual grid."""
    rows, columns = frame_of(region)
    fewest = _LEAST_SHARE * len(region)
    for top, bottom, left, right in product(range(_MOST_TRIMMED + 1), repeat=4):
        frame = rows[top : len(rows) - bottom], columns[left : len(columns) - right]
        if len(frame[0]) * len(frame[1]) >= fewest:
            yield frame
    for band in _bands(row for row, _ in region):
        yield from ((band, part) for part in _bands(c for row, c in region if row in band))
    for side in range(math.isqrt(int(fewest)), min(len(rows), len(columns), 13) + 1):
        for height, width in ((side, side + 1), (side + 1, side)):
            tops, lefts = range(len(rows) - height + 1), range(len(columns) - width + 1)
            for top, left in product(tops, lefts):
                yield rows[top : top + height], columns[left : left + width]


def _bands(lines: Iterable[int]) -> Iterator[range]:
    """The runs of rows or columns between those with few cells, such as captions."""
    cells = Counter(lines)
    few = 0.4 * max(cells.values())
    span = range(min(cells), max(cells) + 1)
    for is_dense, run in groupby(span, key=lambda line: cells[line] > few):
        if is_dense:
            yield range((found := list(run))[0], found[-1] + 1)


def is_orderly(numbers: Numbers) -> bool:
    """Whether the numbers mostly repeat or count up along some line, as in a list or table."""
    for down, across in ((1, 0), (0, 1), (2, 0), (0, 2)):
        rises = Counter(
            numbers[row + down, column + across] - number
            for (row, column), number in numbers.items()
            if (row + down, column + across) in numbers
        )
        if rises[0] + max(rises[1], rises[-1]) > _ORDERLY * rises.total():
            return True
    return False


def is_gridlike(numbers: Numbers) -> bool:
    """Whether the numbers are close together, mixed and often repeated, as a puzzle's are."""
    highest = sorted(numbers.values())[-1 - len(numbers) // 20]
    is_mixed = 2.5 * max(Counter(numbers.values()).values()) <= len(numbers)
    is_large = len(numbers) >= max(16, 2.2 * (highest + 1))
    return is_mixed and is_large and is_compact(numbers, 1.35) and not is_orderly(numbers)


def is_tile_list(numbers: Numbers) -> bool:
    """Whether the numbers are tiles that all lie one way, with the same end first.

    A few tiles may do that by chance, so they must be in order too, by rows or by columns.
    """
    for down, across in ((0, 1), (1, 0)):
        tiles = _pairs(numbers, down, across)
        if len({first < second for first, second in tiles.values() if first != second}) == 1:
            by_columns = [tiles[cell] for cell in sorted(tiles, key=lambda cell: cell[::-1])]
            orders = sorted(by_columns), sorted(by_columns, key=lambda tile: tile[::-1])
            if len(tiles) > FEWEST_CELLS or by_columns in orders or [*tiles.values()] in orders:
                return True
    return False


def _pairs(numbers: Numbers, down: int, across: int) -> dict[Cell, tuple[int, int]]:
    """The tiles by their first cells, if all the cells can be paired in this direction."""
    left, tiles = dict(numbers), {}
    for row, column in sorted(numbers):
        if (row, column) in left:
            if (other := (row + down, column + across)) not in left:
                return {}
            tiles[row, column] = left.pop((row, column)), left.pop(other)
    return tiles


def is_square_figure(numbers: Numbers) -> bool:
    """Whether the numbers, but for any caption, stand in squares of four alike."""
    squares = (list(product((row, row + 1), (column, column + 1))) for row, column in numbers)
    alike = (square for square in squares if len(set(map(numbers.get, square))) == 1)
    return len(set(chain.from_iterable(alike))) > 0.8 * len(numbers)


def is_sudoku(numbers: Numbers) -> bool:
    """Whether hardly a number repeats in its row or column. In a puzzle many do."""
    in_lines = {(axis, cell[axis], number) for cell, number in numbers.items() for axis in (0, 1)}
    return len(numbers) >= _FEWEST_IN_A_SUDOKU and len(in_lines) > 0.95 * 2 * len(numbers)
