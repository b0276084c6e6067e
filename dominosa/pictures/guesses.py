"""What a cell may hold, and the likeliest ways to make a grid's numbers add up."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from dominosa.core.cells import Cell, Grid
from dominosa.core.tiles import TileSet

_MOST_COST = 9.0
_CLOSE_CALL = 1.5
_ILLEGIBLE_TRUST = 0.2
_MOST_TRIES = 4000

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
        return Guess({number: cost for cost, number in ranked if cost < _MOST_COST}, legible)

    @property
    def number(self) -> int:
        return next(iter(self.costs), -1)

    @property
    def is_doubtful(self) -> bool:
        return not self.legible or sum(cost < _CLOSE_CALL for cost in self.costs.values()) > 1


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


def readings(guesses: Guesses, tiles: TileSet) -> Iterator[tuple[float, Numbers]]:
    """Readings in which no number appears too often, each with its cost, the cheapest first."""
    first = likeliest(guesses)
    changes = [
        (cell, number, guess.costs.get(number, _MOST_COST if guess.costs else 0))
        for cell, guess in guesses.items()
        for number in (guess.costs if guess.legible else tiles.halves)
        if number != first[cell] and number in tiles.halves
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
            if too_often in (None, first[cell]) and cell not in changed:
                further = tuple(sorted([*made, (cell, number)]))
                if further not in seen and len(seen) < 25 * _MOST_TRIES:
                    seen.add(further)
                    heapq.heappush(queue, (cost + more, further))


def is_close(cost: float, other: float) -> bool:
    return abs(cost - other) < 2 * _CLOSE_CALL
