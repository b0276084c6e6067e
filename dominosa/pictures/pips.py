"""Finding and reading cells that show pips.

A blank has nothing to see, so the lattice is that of the cells themselves: of the spaces that are
left between the lines once the pips are rubbed out.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from dominosa.core.cells import Cell
from dominosa.pictures.guesses import UNSEEN, Guess, Guesses
from dominosa.pictures.ink import (
    Ink,
    Pyramid,
    blobs_by_window,
    centred,
    find_ink,
    offsets_in_windows,
    square,
)
from dominosa.pictures.lattice import Array, Lattice, Mark, values_at

_PIP_SIZES = (4, 13)
_FEWEST_PIPS = 10
_CELL_SIZES = (16, 90)
_COMPASS = np.exp(2j * np.pi * np.arange(16) / 16)
_WINDOW = 64
_MOST_PIPS = 18
_MISCOUNT = 8.0  # the cost of a pip too few
_OTHER_GROUND = 70


def cell_marks(grey: Array, inks: Sequence[Ink]) -> list[Mark]:
    """The middle and width of each empty space that is walled in, if there are any pips."""
    pips = np.zeros(grey.shape, np.uint8)
    count = 0
    for ink in inks:
        round_ones = _are_round(ink) & (ink.sizes >= _PIP_SIZES[0]) & (ink.sizes <= _PIP_SIZES[1])
        pips |= round_ones[ink.labels]
        count += int(round_ones.sum())
    if count < _FEWEST_PIPS:
        return []
    edges = cv2.Canny(cv2.GaussianBlur(grey, (3, 3), 0), 20, 40)
    edges[cv2.dilate(pips, square(5)) > 0] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(edges)
    is_space = stats[:, 2:4].max(axis=1) < _CELL_SIZES[0]
    is_space[0] = True
    spaces = is_space[labels].view(np.uint8)
    spaces[[0, -1]] = spaces[:, [0, -1]] = 0
    room = cv2.distanceTransform(spaces, cv2.DIST_L2, 5)
    peaks = (room >= cv2.dilate(room, square(_CELL_SIZES[0] - 1))) & (
        2 * room > 0.7 * _CELL_SIZES[0]
    )
    _, _, _, middles = cv2.connectedComponentsWithStats(cv2.dilate(peaks.view(np.uint8), square(3)))
    centres = middles[1:] @ [1, 1j]
    radii = values_at(room, centres)
    rims = values_at(room, centres[:, None] + radii[:, None] * _COMPASS)
    is_cell = (rims.max(axis=1, initial=0) < 0.7 * radii) & (2 * radii <= _CELL_SIZES[1])
    return list(map(Mark, centres[is_cell].tolist(), (2 * radii[is_cell]).tolist()))


def _are_round(ink: Ink) -> Array:
    fill = ink.area / np.maximum(1, ink.width * ink.height)
    return np.asarray((fill > 0.64) & (np.minimum(ink.width, ink.height) > 0.68 * ink.sizes))


def read_pips(pyramid: Pyramid, lattice: Lattice) -> tuple[Lattice, Guesses]:
    """A guess for each cell of the lattice, and for any next to it that has pips."""
    if lattice.size < 0.55 * max(map(abs, lattice.steps)):
        return lattice, {}
    cells = lattice.surroundings()
    offsets = centred(_WINDOW) / _WINDOW
    windows = pyramid.windows(lattice, cells, offsets, offsets)
    dark, light = (list(_dots(ink, windows)) for ink in find_ink(windows.reshape(-1, _WINDOW), 19))
    faces = {cell: max(both, key=len) for cell, *both in zip(cells, dark, light, strict=True)}
    areas = [area for cell in lattice.marks for _, area in faces[cell]]
    if 2 * sum(bool(faces[cell]) for cell in lattice.marks) < len(lattice.marks):
        return lattice, {}
    usual = float(np.median(areas))
    faces = {
        cell: [(at, area / usual) for at, area in face if area > 0.3 * usual]
        for cell, face in faces.items()
    }
    grounds = dict(zip(cells, np.median(windows, axis=(1, 2)).tolist(), strict=True))

    def is_blank(cell: Cell) -> bool:
        """A hole that is walled in is told by its colour."""
        row, column = cell
        near = (c for c in cells if faces[c] and abs(c[0] - row) <= 2 and abs(c[1] - column) <= 2)
        return any(abs(grounds[other] - grounds[cell]) < _OTHER_GROUND for other in near)

    guesses = {cell: _guess(face) for cell, face in faces.items()}
    return lattice, dict.fromkeys(lattice.surroundings(margin=0), UNSEEN) | {
        cell: guess
        for cell, guess in guesses.items()
        if (faces[cell] and guess.legible)
        or (cell in lattice.marks and (faces[cell] or is_blank(cell)))
    }


def _dots(ink: Ink, windows: Array) -> Iterator[list[tuple[complex, float]]]:
    """The place and area of each dot in each window."""
    offsets = offsets_in_windows(ink, windows.shape)
    wanted = _are_round(ink) & (ink.sizes >= 5) & (ink.sizes < 0.36 * _WINDOW)
    for blobs in blobs_by_window(ink, windows.shape, wanted):
        yield list(zip(offsets[blobs].tolist(), ink.area[blobs].tolist(), strict=True))


def _guess(face: list[tuple[complex, float]]) -> Guess:
    """Pips lie evenly round the middle, so one that is lost or spurious shows."""
    count = len(face)
    places = np.array([at for at, _ in face] or [0j]) / _WINDOW
    middle = complex(*((axis.min() + axis.max()) / 2 for axis in (places.real, places.imag)))
    is_even = abs(middle) < 0.14 and abs(places.mean() - middle) < 0.035
    if is_even and all(0.45 < area < 2 for _, area in face):
        return Guess({count: 0, count + 1: _MISCOUNT})
    by_area = sum(area for _, area in face)
    costs = {number: _MISCOUNT * abs(number - by_area) for number in range(_MOST_PIPS + 1)}
    return Guess.among(costs, legible=False)
