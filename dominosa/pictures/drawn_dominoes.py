"""The dominoes that are drawn on a grid, in whatever way.

The grid is straightened, a neural network says which way each cell is joined, and a maximum-weight
matching chooses among the slots. None of this needs OpenCV, since PDFs are read without it.
"""

import math
from collections.abc import Collection, Mapping
from itertools import product

import numpy as np
from PIL import Image

from dominosa.core.cells import Cell, Grid, Slot
from dominosa.pictures.lattice import Array, Lattice
from dominosa.pictures.network import classify

CELL = 36
"""The pixels to a side of a straightened cell."""
WAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""The network's classes are these ways to a cell's partner, and then none."""

_POOL = 3
_ACROSS_A_RULE = 2  # pooled pixels to either side
# These are log-odds. A slot is taken above the bar, and is sure when it is far enough from it.
_PLAIN, _BAR, _BAR_WHEN_BARE, _SURE = 4, 0.5, 1.5, 1.3
_SAME_COLOUR = 10


def straighten(
    picture: Image.Image, lattice: Lattice, rows: range, columns: range, side: int = CELL
) -> Image.Image:
    """The cells as upright squares, with half a cell all round them."""
    middles = lattice.at(
        np.arange(rows.start - 1, rows.stop + 1)[:, None],
        np.arange(columns.start - 1, columns.stop + 1),
    )
    shrinkage = math.ceil(min(map(abs, lattice.steps)) / (1.4 * side))  # or thin lines get lost
    points = (middles + 0.5 + 0.5j) / shrinkage
    mesh = []
    for row, column in product(range(len(rows) + 1), range(len(columns) + 1)):
        corners = points[[row, row + 1, row + 1, row], [column, column, column + 1, column + 1]]
        box = [side * edge for edge in (column, row, column + 1, row + 1)]
        mesh.append((box, np.c_[corners.real, corners.imag].ravel().tolist()))
    small = picture.reduce(shrinkage) if shrinkage > 1 else picture
    return small.transform(
        (side * (len(columns) + 1), side * (len(rows) + 1)),
        Image.Transform.MESH,
        mesh,
        Image.Resampling.BILINEAR,
        fillcolor=small.getpixel((0, 0)),
    )


def find_dominoes(straight: Image.Image, grid: Grid) -> tuple[list[Slot], list[Slot]]:
    """The dominoes on a straightened grid, and the slots that may or may not have one."""
    is_cell = np.array([[number is not None for number in row] for row in grid])
    transposed = _logits(straight.transpose(Image.Transpose.TRANSPOSE), is_cell.T)
    logits = (_logits(straight, is_cell) + transposed.swapaxes(0, 1)[..., [1, 0, 3, 2, 4]]) / 2
    cells = {(row, column) for row, column in np.argwhere(is_cell).tolist()}
    lit = _highlighted(np.asarray(straight), grid, cells)
    odds = {
        (cell, other): float(logits[cell][way] + logits[other][way + 2]) / 2
        for cell in sorted(cells)
        for way, (down, across) in enumerate(WAYS[:2])
        if (other := (cell[0] + down, cell[1] + across)) in cells
        and not (cell in lit and lit[cell] == lit.get(other))
    }
    # Where no domino is plain to see, a faint one is more likely a flaw of the paper.
    bar = _BAR if max(odds.values(), default=0) > _PLAIN else _BAR_WHEN_BARE
    odds = {slot: weight - bar for slot, weight in odds.items()}
    placed = _heaviest_matching({slot: weight for slot, weight in odds.items() if weight > 0})
    covered = {cell for slot in placed if odds[slot] > _SURE for cell in slot}
    return placed, [slot for slot in odds if odds[slot] > -_SURE and covered.isdisjoint(slot)]


def _logits(straight: Image.Image, is_cell: Array) -> Array:
    chances = np.exp(classify("dominoes", features(straight, is_cell)[None] / 128)[0])
    return np.asarray(np.log(chances + 1e-6) - np.log(1 - chances + 1e-6))


def features(straight: Image.Image, is_cell: Array) -> Array:
    """What the network sees, in bytes. Only differences count, so any colour looks like another."""
    fine = np.asarray(straight, np.int16).transpose(2, 0, 1).copy()
    coarse = np.asarray(straight.reduce(_POOL), np.int16).transpose(2, 0, 1).copy()
    side, (rows, columns) = CELL // _POOL, is_cell.shape
    inner = coarse[:, side // 2 : -side // 2, side // 2 : -side // 2]
    usual_cell = np.median(inner.reshape(3, rows, side, columns, side), axis=(1, 3))
    usual = np.roll(np.tile(usual_cell, (rows + 1, columns + 1)), side // 2, axis=(1, 2))
    from_ground = coarse - np.median(usual_cell, axis=(1, 2), keepdims=True)
    channels = [
        *(_pooled(_change(fine, 1, axis)) for axis in (1, 2)),
        *(_change(coarse, _ACROSS_A_RULE, axis) for axis in (1, 2)),
        abs(coarse - usual).max(axis=0),
        abs(from_ground).max(axis=0),
        np.ptp(from_ground, axis=0),
        20 * np.pad(is_cell.repeat(side, axis=0).repeat(side, axis=1), side // 2),
    ]
    return np.asarray(60 * np.log1p(np.stack(channels, axis=2) / np.float32(8)), np.uint8)


def _change(colours: Array, reach: int, axis: int) -> Array:
    """How much the colour differs between the two sides of each pixel."""
    places = np.arange(colours.shape[axis])
    before, after = (colours.take(places + step, axis, mode="clip") for step in (-reach, reach))
    return np.asarray(abs(after - before).max(axis=0))


def _pooled(values: Array) -> Array:
    return np.asarray(Image.fromarray(values.astype(np.uint8)).reduce(_POOL))


def _highlighted(straight: Array, grid: Grid, cells: Collection[Cell]) -> dict[Cell, int]:
    """The cells of each number that has a colour to itself. Two side by side are no domino."""
    rows, columns = np.array(list(cells)).T
    corner = round(0.66 * CELL)
    colours = straight[CELL * rows + corner, CELL * columns + corner].astype(int)
    numbers = np.array(grid)[rows, columns]
    lit = {
        number
        for number, first in zip(*np.unique(numbers, return_index=True), strict=True)
        if ((abs(colours - colours[first]).max(axis=1) < _SAME_COLOUR) == (numbers == number)).all()
    }
    return {cell: number for cell, number in zip(cells, numbers, strict=True) if number in lit}


def _heaviest_matching(weights: Mapping[Slot, float]) -> list[Slot]:
    """As a flow from the black cells of a chessboard to the white, which may also bypass them."""
    nodes = {cell: node for node, cell in enumerate({c for slot in weights for c in slot}, 2)}
    if len(nodes) == 2 * len(weights):  # no two overlap
        return list(weights)
    from ortools.graph.python.min_cost_flow import SimpleMinCostFlow  # type: ignore[import-untyped]

    flow, source, sink = SimpleMinCostFlow(), 0, 1
    add_arc = flow.add_arc_with_capacity_and_unit_cost
    arcs = {}
    for slot, weight in weights.items():
        black, white = sorted(slot, key=lambda cell: sum(cell) % 2)
        arcs[slot] = add_arc(nodes[black], nodes[white], 1, -round(1000 * weight))
    for cell, node in nodes.items():
        add_arc(*((node, sink) if sum(cell) % 2 else (source, node)), 1, 0)
    add_arc(source, sink, len(nodes), 0)
    flow.set_node_supply(source, len(nodes))
    flow.set_node_supply(sink, -len(nodes))
    flow.solve()
    return [slot for slot, arc in arcs.items() if flow.flow(arc)]
