"""Finding cells that show pips, by the lines round them or by their patterns, and counting them."""

from collections.abc import Sequence

import cv2
import numpy as np

from dominosa.core.cells import Cell
from dominosa.pictures.candidates import UNSEEN, Guess, Guesses
from dominosa.pictures.ink import (
    Ink,
    Pyramid,
    blobs_by_window,
    blobs_of,
    centred,
    depth_in_windows,
    offsets_in_windows,
    square,
)
from dominosa.pictures.lattice import Array, Lattice, Mark

_WINDOW = 64
_THINNEST = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_MOST_PIPS = 18
_MISCOUNT = 8.0  # the cost of a pip too few
_OTHER_GROUND = 70
_SAMPLE = 12
_LEAST_PURITY = 0.55
_PIP_SIZES = (4, 13)
_PIP_COUNTS = range(8, 3000)
_CELL_SIZES = (16, 90)
_COMPASS = np.exp(2j * np.pi * np.arange(16) / 16)
_NEIGHBOURS = 20
_CELL_PER_ARM = 2.8

_Face = list[tuple[complex, float]]
"""The place in its cell and the area of each pip."""


def read_pips(pyramid: Pyramid, lattice: Lattice, walled: bool) -> tuple[Lattice, Guesses]:
    """A guess for each cell. If they are `walled`, a place with no mark is a hole, not a blank."""
    if lattice.size < 0.55 * max(map(abs, lattice.steps)):
        return lattice, {}
    sample, purity = _faces(_windows(pyramid, lattice, list(lattice.marks)[:_SAMPLE]))
    areas = [[area for _, area in face] for face in sample if face and _is_even(face)]
    if len(areas) < 0.4 * _SAMPLE or purity < _LEAST_PURITY:
        return lattice, {}
    usual = float(np.median(np.concatenate(areas)))
    cells, within = lattice.surroundings(), lattice.surroundings(margin=0)
    windows = _windows(pyramid, lattice, cells)
    faces = {
        cell: [(place, area / usual) for place, area in face if area > 0.3 * usual]
        for cell, face in zip(cells, _faces(windows)[0], strict=True)
    }
    grounds = np.median(windows, axis=(1, 2))
    with_pips = np.array([bool(face) for face in faces.values()])
    # A hole that is walled in is told by its colour.
    is_tile = abs(grounds[:, None] - grounds[with_pips]).min(axis=1, initial=255) < _OTHER_GROUND
    expected = set(lattice.marks if walled else within)
    guesses = dict.fromkeys(within, UNSEEN)
    for (cell, face), has_ground in zip(faces.items(), is_tile, strict=True):
        if (cell in expected and has_ground) or (face and _guess(face).legible):
            guesses[cell] = _guess(face)
        elif cell in guesses and has_ground:
            guesses[cell] = _guess(face)._replace(legible=False)
    return lattice, guesses


def _windows(pyramid: Pyramid, lattice: Lattice, cells: Sequence[Cell]) -> Array:
    offsets = centred(_WINDOW) / _WINDOW
    return pyramid.windows(lattice, cells, offsets, offsets)


def _faces(windows: Array) -> tuple[list[_Face], float]:
    """The pips in each window, and their share of the ink near the middles."""
    away = abs(centred(_WINDOW)) / _WINDOW
    middle = np.maximum(away, away[:, None]) < 0.37
    depth = depth_in_windows(windows, middle, middle, thickest=19)
    deepest = depth.reshape(windows.shape)[:, middle].max(axis=1)
    shadows = np.maximum(0.5 * deepest, 0.15 * np.median(deepest)).astype(np.uint8)
    shadows = shadows.repeat(_WINDOW)[:, None]
    without_lines = cv2.morphologyEx(depth, cv2.MORPH_OPEN, _THINNEST)  # which may touch pips
    ink = blobs_of(without_lines, least=shadows)
    places = offsets_in_windows(ink, windows.shape) / _WINDOW
    wanted = (ink.sizes < 0.36 * _WINDOW) & (2 * ink.area > ink.sizes**2)
    wanted &= np.maximum(abs(places.real), abs(places.imag)) < 0.38
    faces = [
        list(zip(places[blobs].tolist(), ink.area[blobs].tolist(), strict=True))
        for blobs in blobs_by_window(ink, windows.shape, wanted)
    ]
    core = np.tile(np.maximum(away, away[:, None]) < 0.26, (len(windows), 1))
    inked = core & (depth > shadows.clip(30))
    return faces, wanted[ink.labels[inked]].sum() / max(1, inked.sum())


def _is_even(face: _Face) -> bool:
    """Pips lie evenly round the middle, so one that is lost or spurious shows."""
    places = np.array([place for place, _ in face] or [0j])
    middle = complex(*((axis.min() + axis.max()) / 2 for axis in (places.real, places.imag)))
    return bool(abs(middle) < 0.14 and abs(places.mean() - middle) < 0.035)


def _guess(face: _Face) -> Guess:
    if _is_even(face) and all(0.45 < area < 2 for _, area in face):
        return Guess({len(face): 0, len(face) + 1: _MISCOUNT})
    count = sum(area for _, area in face)
    costs = {number: _MISCOUNT * abs(number - count) for number in range(_MOST_PIPS + 1)}
    return Guess.among(costs, legible=False)


def pips_in(ink: Ink) -> Array:
    """Which blobs may be pips."""
    return np.asarray(ink.are_round & (ink.sizes >= _PIP_SIZES[0]) & (ink.sizes <= _PIP_SIZES[1]))


def walled_cells(grey: Array, inks: Sequence[Ink]) -> list[Mark]:
    """The spaces left between the lines once the pips are rubbed out, blanks among them."""
    ink = max(inks, key=lambda ink: pips_in(ink).sum())
    if int(pips_in(ink).sum()) not in _PIP_COUNTS:
        return []
    edges = cv2.Canny(cv2.GaussianBlur(grey, (3, 3), 0), 20, 40)
    edges[cv2.dilate(pips_in(ink)[ink.labels].view(np.uint8), square(5)) > 0] = 0
    _, labels, stats, _ = cv2.connectedComponentsWithStats(edges)
    is_speck = stats[:, 2:4].max(axis=1) < _CELL_SIZES[0]
    spaces = (is_speck[labels] | (edges == 0)).view(np.uint8)
    spaces[[0, -1]] = spaces[:, [0, -1]] = 0
    room = cv2.distanceTransform(spaces, cv2.DIST_L2, 5)
    peaks = room >= np.maximum(cv2.dilate(room, square(_CELL_SIZES[0] - 1)), _CELL_SIZES[0] / 3)
    *_, middles = cv2.connectedComponentsWithStats(cv2.dilate(peaks.view(np.uint8), square(3)))
    centres = middles[1:] @ [1, 1j]
    radii = _values_at(room, centres)
    # In a cell the room shrinks whichever way one goes. Between two grids it does not.
    rims = _values_at(room, centres[:, None] + radii[:, None] * _COMPASS)
    is_cell = (rims.max(axis=1, initial=0) < 0.7 * radii) & (2 * radii <= _CELL_SIZES[1])
    return list(map(Mark, centres[is_cell].tolist(), (2 * radii[is_cell]).tolist()))


def faces(inks: Sequence[Ink]) -> list[Mark]:
    """The middles of the patterns of one to nine pips, which need no lines.

    Every pattern from two up has pips in opposite corners. Half of the way between them is its arm.
    """
    pips = np.concatenate([ink.centres[pips_in(ink)] for ink in inks]).astype(np.complex64)
    if len(pips) not in _PIP_COUNTS:
        return []
    near = pips[abs(pips[:, None] - pips).argsort(axis=1)[:, :_NEIGHBOURS]]
    arms = (near[:, 1:] - pips[:, None]) / 2 + 1e-3
    middles = pips[:, None] + arms
    places = (near[:, None] - middles[..., None]) / arms[..., None] * (1 + 1j)
    inside = np.maximum(abs(places.real), abs(places.imag)) < 1.45
    is_face = ((abs(places - places.round()) < 0.3) | ~inside).all(axis=2)
    is_face &= ((places.round() * inside).sum(axis=2) == 0) & (abs(arms) > _PIP_SIZES[0])
    if not is_face.any():
        return []
    arms, middles, votes = arms[is_face], middles[is_face], inside.sum(axis=2)[is_face] - 1.5
    tried = arms[:: len(arms) // 100 + 1, None]
    alike = abs(np.log((arms / tried) ** 4)) < 0.65  # a quarter turn makes no difference
    usual = alike[(alike @ votes).argmax()]
    arm = float(np.median(abs(arms[usual])))
    middles = middles[usual]
    is_lone = abs(pips[:, None] - middles).min(axis=1) > 1.5 * arm
    is_first = ~np.tril(abs(middles[:, None] - middles) < arm / 2, -1).any(axis=1)
    return [Mark(complex(at), _CELL_PER_ARM * arm) for at in (*middles[is_first], *pips[is_lone])]


def _values_at(picture: Array, points: Array) -> Array:
    """The nearest pixel to each point."""
    rows = np.rint(points.imag).astype(int).clip(0, picture.shape[0] - 1)
    columns = np.rint(points.real).astype(int).clip(0, picture.shape[1] - 1)
    return np.asarray(picture[rows, columns])
