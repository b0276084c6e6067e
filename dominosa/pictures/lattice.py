"""Finding marks that stand in rows and columns. A point is a complex number, x + y * 1j."""

import cmath
import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dominosa.core.cells import Cell

Array = NDArray[Any]

FEWEST_CELLS = 12
_FEWEST_MARKS = 9
_MOST_SEEDS = 800  # any one of its marks finds a grid, and grain has thousands
_LINKS_PER_MARK = 1.05
_SIZE_RATIO = 1.6  # an old-style 3 is half as tall again as its 0
_REACHES = (3, 9)  # to the next mark, in its sizes; the shorter is tried first, for speed
_MOST_SHEAR = math.radians(22)
_SLACK = 0.27  # how far from its expected place a mark may be, in cells
_SEED_SLACK = 0.17
_MEAN_SLACK = 0.1
_FITTED_SLACK = 0.22
_USUAL_SLACK = 0.085  # letters in prose line up too, but less well
_SNUG_SLACK, _SNUG_SIZE = 0.05, 0.8
_STIFFNESSES = (1e6, 1e6, 3, 3, 3, 3)  # straight at first, so as not to bend towards strays
_STEP_MEMORY = 0.75
_AROUND = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


class Mark(NamedTuple):
    centre: complex
    size: float


class Neighbourhood:
    """Marks, looked up by place."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self._side = 3 * float(np.median([mark.size for mark in marks])) if marks else 1.0
        self._buckets: dict[tuple[int, int], list[tuple[int, complex, float]]] = defaultdict(list)
        for index, (centre, size) in enumerate(marks):
            bucket = int(centre.real // self._side), int(centre.imag // self._side)
            self._buckets[bucket].append((index, centre, size))

    def near(self, point: complex, radius: float, size: float) -> list[int]:
        """The marks of about this size within a radius."""
        x, y, reach = point.real / self._side, point.imag / self._side, radius / self._side
        least, most = size / _SIZE_RATIO, size * _SIZE_RATIO
        return [
            index
            for column in range(int(x - reach), int(x + reach) + 1)
            for row in range(int(y - reach), int(y + reach) + 1)
            for index, centre, other in self._buckets.get((column, row), ())
            if least <= other <= most and abs(centre - point) <= radius
        ]


@dataclass(frozen=True)
class Lattice:
    """Which mark is in which cell, and a smooth map from cells to points.

    The map is quadratic, which follows both perspective and the curve of a page.
    """

    marks: dict[Cell, int]
    size: float
    weights: Array

    def at(self, rows: Any, columns: Any) -> Array:
        """The points at any rows and columns. Whole ones are the middles of cells."""
        terms = _terms(np.asarray(rows, np.float32), np.asarray(columns, np.float32))
        return np.asarray(sum(term * w for term, w in zip(terms, self.weights, strict=True)))

    @property
    def steps(self) -> tuple[complex, complex]:
        """From a middle cell to the next one down, and to the next one across."""
        row, column = np.mean(list(self.marks), axis=0)
        here, below, beside = self.at([row, row + 1, row], [column, column, column + 1])
        return complex(below - here), complex(beside - here)

    def surroundings(self, margin: int = 1) -> list[Cell]:
        """The cells of the rectangle round the marks, and so many more on each side."""
        rows, columns = zip(*self.marks, strict=True)
        spans = (range(min(lines) - margin, max(lines) + margin + 1) for lines in (rows, columns))
        return [(row, column) for row, column in product(*spans)]

    def turned(self) -> "Lattice":
        """The same, with the rows running the way that the columns did."""
        marks = {(-column, row): index for (row, column), index in self.marks.items()}
        weights = self.weights[[0, 2, 1, 5, 4, 3]] * np.array([1, -1, 1, 1, -1, 1], np.float32)
        return Lattice(marks, self.size, weights)

    def facing(self, direction: complex) -> "Lattice":
        """The turn whose rows run most nearly in a direction."""
        turns = [self]
        for _ in range(3):
            turns.append(turns[-1].turned())
        return min(turns, key=lambda turn: abs(cmath.phase(turn.steps[1] / direction)))

    def scaled(self, factor: float) -> "Lattice":
        """The same in a picture that is so many times as large."""
        weights = self.weights * factor
        weights[0] += (factor - 1) * (0.5 + 0.5j)  # a pixel's place is that of its middle
        return replace(self, size=self.size * factor, weights=weights)


def find_lattices(marks: Sequence[Mark]) -> Iterator[Lattice]:
    around = Neighbourhood(marks)
    used: set[int] = set()
    reached: Counter[int] = Counter()
    for seed in range(0, len(marks), 1 + len(marks) // _MOST_SEEDS):
        # A stray of one lattice gets a second chance, since it may belong to the next.
        if seed not in used and reached[seed] < 2 and (steps := _first_steps(around, seed)):
            grown = _grow(around, seed, *steps)
            reached.update(grown.values())
            if len(grown) >= _FEWEST_MARKS and (lattice := _fit(marks, grown)):
                members = set(lattice.marks.values())
                if 5 * len(members - used) > len(members):
                    yield lattice.facing(1)
                used |= members


def _first_steps(around: Neighbourhood, seed: int) -> tuple[complex, complex] | None:
    """The steps down and across, if the marks round the seed stand in rows and columns."""
    centre, size = around.marks[seed]
    for reach in _REACHES:
        others = around.near(centre, reach * size, size)
        steps = sorted((around.marks[other].centre - centre for other in others), key=abs)
        steps = [step for step in steps if abs(step) > 0.7 * size]
        for step in steps[1:12]:
            across = steps[0]
            angle = cmath.phase(step / across)
            if abs(abs(angle) - math.pi / 2) < _MOST_SHEAR:
                expected = across + step, -across, -step, step - across, across - step
                slack = _SEED_SLACK * abs(across)
                if sum(bool(around.near(centre + at, slack, size)) for at in expected) < 3:
                    return None
                return (step if angle > 0 else -step), across
    return None


def _grow(around: Neighbourhood, seed: int, down: complex, across: complex) -> dict[Cell, int]:
    """Marks by cell, the best placed first, so that strays come last."""
    size = around.marks[seed].size
    grown: dict[Cell, int] = {}
    taken, foreseen = set(), {(0, 0)}
    queue = [(0.0, 0, (0, 0), seed, down, across)]
    pushed, errors = 0, 0.0
    while queue:
        error, _, cell, index, down, across = heapq.heappop(queue)
        if cell in grown or index in taken:
            continue
        errors += error
        if errors > _MEAN_SLACK * (len(grown) + 2):  # as in a texture, where there is always a mark
            break
        grown[cell] = index
        taken.add(index)
        foreseen.add(cell)
        centre = around.marks[index].centre
        size += (around.marks[index].size - size) / len(grown)
        for rows, columns in _AROUND:
            if (beside := (cell[0] + rows, cell[1] + columns)) in foreseen:
                continue
            expected = centre + rows * down + columns * across
            for other in around.near(expected, _SLACK * max(abs(down), abs(across)), size):
                miss = around.marks[other].centre - expected
                if (error := _in_cells(miss, down, across)) < _SLACK / (rows**2 + columns**2):
                    nudge = (1 - _STEP_MEMORY) * miss / (abs(rows) + abs(columns))
                    steps = down + rows * nudge, across + columns * nudge
                    pushed += 1
                    if error < _SLACK / 2:
                        foreseen.add(beside)
                    heapq.heappush(queue, (error, pushed, beside, other, *steps))
    return grown


def _in_cells(miss: Any, down: complex, across: complex) -> Any:
    """The length of an offset, where a cell is 1 by 1."""
    area = (down * across.conjugate()).imag or 1e-9
    return abs((miss * across.conjugate()).imag + 1j * (miss * down.conjugate()).imag) / abs(area)


def _fit(marks: Sequence[Mark], grown: dict[Cell, int]) -> Lattice | None:
    """The smooth map that suits the earlier marks, and all the marks that it suits."""
    cells = np.array(list(grown), float)
    points = np.array([marks[index].centre for index in grown.values()])
    terms = np.stack(_terms(cells[:, 0], cells[:, 1]), axis=1)
    fitted = np.arange(len(grown)) < max(_FEWEST_MARKS, 0.6 * len(grown))
    for stiffness in _STIFFNESSES:
        known = terms[fitted]
        ridge = np.diag([0, 1e-6, 1e-6, stiffness, stiffness, stiffness])
        weights = np.linalg.solve(known.T @ known + ridge, known.T @ points[fitted])
        errors = _in_cells(terms @ weights - points, weights[1], weights[2])
        usual = float(np.median(errors[fitted]))
        fitted = errors < min(0.03 + 2.5 * usual, _FITTED_SLACK)
        if fitted.sum() < _FEWEST_MARKS:
            return None
    kept = errors < _FITTED_SLACK
    members = {cell: index for (cell, index), keep in zip(grown.items(), kept, strict=True) if keep}
    shear = abs(cmath.phase(weights[1] * weights[2].conjugate()) - math.pi / 2)
    if (
        shear > 1.1 * _MOST_SHEAR
        or usual > _USUAL_SLACK
        or not is_compact(members, _LINKS_PER_MARK)
    ):
        return None
    size = float(np.median([marks[index].size for index in members.values()]))
    snug = {
        cell
        for (cell, index), error in zip(grown.items(), errors, strict=True)
        if error < _SNUG_SLACK + 2 * usual and marks[index].size > _SNUG_SIZE * size
    }
    return Lattice(_without_loose_edges(members, snug), size, weights.astype(np.complex64))


def _without_loose_edges(members: dict[Cell, int], snug: set[Cell]) -> dict[Cell, int]:
    """Small print beside a grid, such as a tile list, may line up with it, but only roughly."""
    for axis, end in product((0, 1), (min, max)):
        last = end(cell[axis] for cell in members)
        edge = {cell for cell in members if cell[axis] == last}
        inward = 1 if end is min else -1
        attached = {
            (r, c) for r, c in edge if (r + inward * (1 - axis), c + inward * axis) in members
        }
        is_loose = 2 * len(edge & snug) < len(edge) or not attached
        if is_loose and len(members) - len(edge) >= _FEWEST_MARKS:
            return _without_loose_edges({c: members[c] for c in members if c not in edge}, snug)
    return members


def is_compact(cells: Collection[Cell], links_per_cell: float) -> bool:
    """Whether enough cells are side by side. A large rectangle has two such links a cell."""
    links = sum(
        ((row + 1, column) in cells) + ((row, column + 1) in cells) for row, column in cells
    )
    return links >= links_per_cell * len(cells)


def _terms(rows: Array, columns: Array) -> list[Array]:
    return [np.ones_like(rows), rows, columns, rows * rows, rows * columns, columns * columns]
