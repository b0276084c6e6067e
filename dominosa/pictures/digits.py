"""Finding and reading printed numbers.

A neural network reads each cell whole, so digits may touch each other, a rule or a pencil mark.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np

from dominosa.core.cells import Cell
from dominosa.pictures.candidates import UNSEEN, Guess, Guesses, frame_of
from dominosa.pictures.ink import Ink, Pyramid, centred
from dominosa.pictures.lattice import Array, Lattice, Mark, Neighbourhood
from dominosa.pictures.network import classify

NOT_A_NUMBER, EMPTY = 50, 51
"""The network's last classes. Those before them are the numbers from 0."""

_ROWS, _COLUMNS = centred(25) / 16, centred(33) / 16  # of a window, in a digit's heights
_SIZES = (7, 30)
_MOST_GLYPHS = 10_000
_NEXT_DIGIT = 1.15  # from middle to middle, in heights
_LONGEST_NUMBER = 1.25  # from the first middle to the last
_BARELY_LEGIBLE = 0.62
_CLEARLY_UPRIGHT = 0.9
_SAMPLE = 14
_FULL_LINE = 0.55
_MOST_LINES = 54
_SPOT_PITCH = 20  # pixels


def glyph_marks(ink: Ink) -> list[Mark]:
    """Blobs of a digit's size, unless they are so many as to be a texture."""
    sizes = ink.sizes
    likely = (sizes >= _SIZES[0]) & (sizes <= _SIZES[1]) & (ink.area >= 1.2 * sizes)
    likely &= likely.sum() <= _MOST_GLYPHS
    return list(map(Mark, ink.centres[likely].tolist(), sizes[likely].tolist()))


def spot_marks(grey: Array, pitch: float) -> list[Mark]:
    """The places with most ink, about so far apart, for numbers that are all joined by strokes.

    They are the peaks of the determinant of the Hessian, which is small along a line.
    """
    zoom = _SPOT_PITCH / pitch
    small = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    smooth = cv2.GaussianBlur(small.astype(np.float32), (0, 0), 0.16 * _SPOT_PITCH)
    xx, yy, xy = (cv2.Sobel(smooth, cv2.CV_32F, *order) for order in ((2, 0), (0, 2), (1, 1)))
    strength = xx * yy - xy * xy
    around = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_SPOT_PITCH + 5,) * 2)
    is_peak = (strength == cv2.dilate(strength, around)) & (strength > 0.01 * strength.max())
    centres = (np.argwhere(is_peak) + 0.5) @ [1j, 1] / zoom
    return [Mark(centre, pitch / 2) for centre in centres.tolist()]


def join(marks: Sequence[Mark]) -> Iterator[Mark]:
    """Two glyphs side by side become one mark. Longer words are left out."""
    around = Neighbourhood(marks)
    seen = set()
    for first in range(len(marks)):
        if first in seen:
            continue
        seen.add(first)
        word = [marks[first]]
        for centre, size in word:
            for other in around.near(centre, _NEXT_DIGIT * size, size):
                gap = abs(marks[other].centre - centre)
                if other not in seen and gap <= _NEXT_DIGIT * marks[other].size:
                    seen.add(other)
                    word.append(marks[other])
        middle = sum(mark.centre for mark in word) / len(word)
        size = max(mark.size for mark in word)
        if all(2 * abs(mark.centre - middle) <= _LONGEST_NUMBER * size for mark in word):
            yield Mark(middle, size)


def read_numbers(pyramid: Pyramid, found: Lattice) -> tuple[Lattice, Guesses]:
    """The lattice turned upright, and a guess for each cell that is in it or next to it."""
    if (lattice := _upright(pyramid, found)) is None:
        return found, {}
    guesses: dict[Cell, Guess] = {}
    cells, sample = lattice.surroundings(), list(lattice.marks)[:_SAMPLE]
    while unread := [cell for cell in cells if cell not in guesses]:
        batch = unread + sample  # which shows how deep the ink is
        guesses |= zip(unread, map(_guess, _costs(pyramid, lattice, batch)), strict=False)
        cells = _widened(guesses)
    return lattice, guesses


def _guess(costs: Array) -> Guess:
    if costs.argmin() == EMPTY:
        return UNSEEN
    is_legible = float(np.exp(-costs[:NOT_A_NUMBER]).sum()) > 0.5
    return Guess.among(dict(enumerate(costs[:NOT_A_NUMBER].tolist())), is_legible)


def _widened(guesses: Guesses) -> list[Cell]:
    """One more line on each side that ends in clear numbers. Pencil may have hidden their marks."""
    spans = []
    for axis, lines in enumerate(frame_of(guesses)):
        first, last = (
            np.mean([not one.is_doubtful for cell, one in guesses.items() if cell[axis] == end])
            > _FULL_LINE
            for end in (lines[0], lines[-1])
        )
        is_long = len(lines) > _MOST_LINES
        spans.append(lines if is_long else range(lines.start - int(first), lines.stop + int(last)))
    return list(product(spans[0], spans[1]))


def _upright(pyramid: Pyramid, lattice: Lattice) -> Lattice | None:
    """The turn of a lattice in which its marks read best, if they are numbers at all."""
    best, most = None, _BARELY_LEGIBLE
    for _ in range(4):
        costs = _costs(pyramid, lattice, list(lattice.marks)[:_SAMPLE])
        legible = np.exp(-costs[:, :NOT_A_NUMBER].min(axis=1)).mean()
        if legible > most:
            best, most = lattice, legible + 0.03
        if legible > _CLEARLY_UPRIGHT:
            break
        lattice = lattice.turned()
    return best


def _costs(pyramid: Pyramid, lattice: Lattice, cells: Sequence[Cell]) -> Array:
    return -classify("digits", windows_of(pyramid, lattice, cells) / 64)[:, 0, 0]


def windows_of(pyramid: Pyramid, lattice: Lattice, cells: Sequence[Cell]) -> Array:
    """What the network sees of each cell, in bytes: the ground is 0, and the ink about 64."""
    down, across = (abs(step) / lattice.size for step in lattice.steps)
    windows = pyramid.windows(lattice, cells, _ROWS / down, _COLUMNS / across).astype(np.float32)
    y, x = abs(_ROWS)[:, None], abs(_COLUMNS)
    windows -= np.median(windows[:, (y < 0.65) & (x < 0.6)], axis=1)[:, None, None]
    middles = windows[:, np.hypot(x, y) < 0.5]
    is_light = (middles * middles * middles).sum(axis=1) > 0
    depths = np.where(is_light, middles.max(axis=1), -middles.min(axis=1))
    # An empty cell's grain must not be blown up to ink.
    usual = np.median(depths[[cell in lattice.marks for cell in cells]])
    gains = np.where(is_light, 64, -64) / depths.clip(0.5 * usual + 1)
    windows *= gains[:, None, None] * ((y < 0.55 * down) & (x < 0.55 * across))
    return np.asarray(windows.clip(-127, 127)[..., None], np.int8)
