"""Finding cells that show pips, in two ways: by the lines round them, and by their patterns."""

from collections.abc import Sequence

import cv2
import numpy as np

from dominosa.pictures.ink import Ink, square
from dominosa.pictures.lattice import Array, Mark, values_at

_PIP_SIZES = (4, 13)
_PIP_COUNTS = range(8, 2500)
_CELL_SIZES = (16, 90)
_COMPASS = np.exp(2j * np.pi * np.arange(16) / 16)
_NEIGHBOURS = 20
_CELL_PER_ARM = 2.8


def pips_in(ink: Ink) -> Array:
    """Which blobs may be pips."""
    return np.asarray(ink.are_round & (ink.sizes >= _PIP_SIZES[0]) & (ink.sizes <= _PIP_SIZES[1]))


def walled_cells(grey: Array, inks: Sequence[Ink]) -> list[Mark]:
    """The spaces left between the lines once the pips are rubbed out, blanks among them."""
    ink = max(inks, key=lambda ink: pips_in(ink).sum())
    if pips_in(ink).sum() < _PIP_COUNTS.start:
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
    radii = values_at(room, centres)
    # In a cell the room shrinks whichever way one goes. Between two grids it does not.
    rims = values_at(room, centres[:, None] + radii[:, None] * _COMPASS)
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
