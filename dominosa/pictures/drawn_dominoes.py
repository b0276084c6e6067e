"""The dominoes that are drawn on a grid.

Filled, outlined or coloured, a domino is two cells with a clear edge on all six outer sides, and a
much weaker one or none between them.
"""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from dominosa.core.cells import Cell, Slot
from dominosa.pictures.candidates import Numbers
from dominosa.pictures.lattice import Array, Lattice, values_at

_WAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))
# An edge crosses all of these paths out of a cell. A digit, pip or highlight does not.
_PATHS = np.array([-0.27, -0.14, 0, 0.14, 0.27])
_ALONG = (0.3, 0.7)
_FAINTEST = 10
_WEAKER = 0.56
_FAINTER = 0.7
_FAR_FAINTER = 0.35
_OWN_EDGE = 0.52  # an edge farther out belongs to the neighbour


class _Edge(NamedTuple):
    contrast: float
    weight: float
    distance: float
    ground: Array


def find_dominoes(picture: Array, lattice: Lattice, numbers: Numbers) -> list[Slot]:
    """`picture` has rows, columns and colours."""
    edges = {
        (cell, (cell[0] + down, cell[1] + across)): edge
        for down, across in _WAYS
        for cell, edge in zip(numbers, _edges(picture, lattice, numbers, down, across), strict=True)
    }
    inner = {slot: edge for slot, edge in edges.items() if slot[0] < slot[1] and slot[1] in numbers}
    plain = float(np.quantile([edge.weight for edge in inner.values()] or [0], 0.2))
    uneven = _on_uneven_lines(edges)
    highlighted = _highlighted(numbers, {cell: edge.ground for (cell, _), edge in edges.items()})
    found = []
    for slot, middle in inner.items():
        borders = [(cell, (cell[0] + r, cell[1] + c)) for cell in slot for r, c in _WAYS]
        sides = [edges[border] for border in borders if border[1] not in slot]
        is_drawn = _is_domino(middle, sides, plain) and not uneven.isdisjoint(borders)
        others = {beside for _, beside in borders if beside in numbers} - set(slot)
        if is_drawn and not (highlighted.issuperset(slot) or highlighted >= others):
            found.append(slot)
    uses = Counter(cell for slot in found for cell in slot)
    return [slot for slot in found if uses[slot[0]] == uses[slot[1]] == 1]


def _is_domino(middle: _Edge, sides: list[_Edge], plain_weight: float) -> bool:
    contrast = min(side.contrast for side in sides)
    is_plain = middle.contrast < _FAINTER * contrast or middle.weight < 1.5 * plain_weight
    is_thin = is_plain and middle.weight < _WEAKER * min(side.weight for side in sides)
    is_own = sum(side.distance for side in sides) < _OWN_EDGE * len(sides)
    return (
        contrast > _FAINTEST and is_own and (is_thin or middle.contrast < _FAR_FAINTER * contrast)
    )


def _on_uneven_lines(edges: dict[Slot, _Edge]) -> set[Slot]:
    """A line that is as thick all along is the grid's, though rounding made the next thinner."""
    lines: dict[tuple[int, int, int], list[Slot]] = {}
    for one, other in edges:
        axis = int(one[0] == other[0])
        lines.setdefault((axis, one[axis], other[axis]), []).append((one, other))
    uneven = set()
    for line in lines.values():
        weights = [edges[border].weight for border in line]
        if min(weights) < 0.6 * max(weights):
            uneven.update(line)
    return uneven


def _highlighted(numbers: Numbers, grounds: dict[Cell, Array]) -> set[Cell]:
    """The cells of each number that has a colour to itself. Their edges are no domino's."""
    colours, shown = np.array([grounds[cell] for cell in numbers]), np.array([*numbers.values()])
    own = {
        number
        for number, index in zip(*np.unique(shown, return_index=True), strict=True)
        if ((abs(colours - colours[index]).max(axis=1) < _FAINTEST) == (shown == number)).all()
    }
    return {cell for cell, number in numbers.items() if number in own}


def _edges(
    picture: Array, lattice: Lattice, cells: Collection[Cell], down: int, across: int
) -> list[_Edge]:
    """What is met on going one way out of each cell."""
    step = abs(lattice.steps[abs(across)])
    along = np.linspace(*_ALONG, min(600, 10 + int(2 * step)))
    rows, columns = np.array(list(cells)).T[..., None, None]
    points = lattice.at(
        rows + down * along + across * _PATHS[:, None],
        columns + across * along + down * _PATHS[:, None],
    )
    colours = values_at(picture, points).astype(np.int16)
    changes = abs(colours - colours[:, :, :1]).max(axis=3)
    contrasts = changes.max(axis=2)
    weights = abs(colours - np.median(colours, axis=2, keepdims=True)).max(axis=3).mean(axis=2)
    distances = along[(changes > contrasts[..., None] / 2).argmax(axis=2)]
    measures = contrasts.min(axis=1), step * weights.min(axis=1), np.median(distances, axis=1)
    grounds = np.median(colours[:, :, 0], axis=1)
    return list(map(_Edge, *(measure.tolist() for measure in measures), grounds))
