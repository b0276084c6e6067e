"""Finding and reading printed numbers.

A number is read whole, so its digits may touch. The reader is a small neural network, which
scripts/learn_digits.py trains.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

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
)
from dominosa.pictures.lattice import Array, Lattice, Mark, Neighbourhood

NETWORK = Path(__file__).with_name("digits.npz")
NOT_A_NUMBER = 50
"""The network's last class. Those before it are the numbers from 0."""
WINDOW = (46, 64)
DIGIT_HEIGHT = 22
"""In a window."""
SHAPE = (18, 28)
"""The rows and columns that the network sees."""

_SIZES = (7, 30)
_MOST_GLYPHS = 10_000
_NEXT_DIGIT = 1.15  # from middle to middle, in heights
_LONGEST_NUMBER = 1.25  # from the first middle to the last
_TALLEST = 1.62 * DIGIT_HEIGHT
_SHORTEST = 0.5 * DIGIT_HEIGHT
_BARELY_LEGIBLE = 0.62
_CLEARLY_UPRIGHT = 0.9
_SAMPLE = 14
_FEWEST_ALIKE = 3
_LIKENESS_WEIGHT = 5


def glyph_marks(ink: Ink) -> list[Mark]:
    """Blobs of a digit's size, unless they are so many as to be a texture."""
    sizes = ink.sizes
    likely = (sizes >= _SIZES[0]) & (sizes <= _SIZES[1]) & (ink.area >= 1.2 * sizes)
    likely &= likely.sum() <= _MOST_GLYPHS
    return list(map(Mark, ink.centres[likely].tolist(), sizes[likely].tolist()))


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


def _upright(pyramid: Pyramid, lattice: Lattice) -> Lattice | None:
    """The turn of a lattice in which its marks read best, if they are numbers at all."""
    best, most = None, _BARELY_LEGIBLE
    for _ in range(4):
        sample = list(lattice.marks)[:_SAMPLE]
        _, _, chances = _look(pyramid, lattice, sample)
        legible = chances[:, :NOT_A_NUMBER].max(axis=1).sum() / len(sample)
        if legible > most:
            best, most = lattice, legible + 0.03
        if legible > _CLEARLY_UPRIGHT or 2 * len(chances) < len(sample):
            break
        lattice = lattice.turned()
    return best


def read_numbers(pyramid: Pyramid, found: Lattice) -> tuple[Lattice, Guesses]:
    """The lattice turned upright, and a guess for each cell that is in it or next to it."""
    if (lattice := _upright(pyramid, found)) is None:
        return found, {}
    cells, shapes, chances = _look(pyramid, lattice, lattice.surroundings())
    legible = chances[:, NOT_A_NUMBER] < 0.5
    costs = -np.log(chances[:, :NOT_A_NUMBER] + 1e-30)
    costs += _unlikeness(shapes, np.where(legible, costs.argmin(axis=1), NOT_A_NUMBER))
    return lattice, dict.fromkeys(lattice.surroundings(margin=0), UNSEEN) | {
        cell: Guess.among(dict(enumerate(row)), is_legible)
        for cell, row, is_legible in zip(cells, costs.tolist(), legible.tolist(), strict=True)
    }


def _unlikeness(shapes: Array, numbers: Array) -> Array:
    """A cost for each shape and number, since in one picture equal numbers look alike."""
    distances = np.full((len(shapes), NOT_A_NUMBER), np.nan)
    for number in range(NOT_A_NUMBER):
        if (count := (own := numbers == number).sum()) >= _FEWEST_ALIKE:
            distance = ((shapes - shapes[own].mean(axis=0)) ** 2).sum(axis=1)
            # A shape must not vouch for itself.
            distances[:, number] = distance * np.where(own, (count / (count - 1)) ** 2, 1) + 1
    nearest = np.fmin.reduce(distances, axis=1, keepdims=True)
    return np.asarray(_LIKENESS_WEIGHT * np.nan_to_num(np.log(distances / nearest)))


def _look(
    pyramid: Pyramid, lattice: Lattice, cells: Sequence[Cell]
) -> tuple[list[Cell], Array, Array]:
    """The cells that show something, its shape, and the chance of each class."""
    down, across = (abs(step) * DIGIT_HEIGHT / lattice.size for step in lattice.steps)
    windows = pyramid.windows(
        lattice, cells, centred(WINDOW[0]) / down, centred(WINDOW[1]) / across
    )
    found = dict(shapes_in(windows, across))
    within = set(lattice.surroundings(margin=0))
    lost = [index for index, cell in enumerate(cells) if cell in within and index not in found]
    if lost:  # a number that touches a line is part of it
        found |= {lost[i]: shape for i, shape in shapes_in(windows[lost], across, clipped=True)}
    shapes = np.array(list(found.values())).reshape(-1, SHAPE[0] * SHAPE[1])
    return [cells[index] for index in found], shapes, _classify(shapes)


def shapes_in(windows: Array, pitch: float, clipped: bool = False) -> Iterator[tuple[int, Array]]:
    """The index of each window that has something in its middle, and the shape of that."""
    y, x = abs(centred(WINDOW[0]))[:, None] / DIGIT_HEIGHT, abs(centred(WINDOW[1])) / DIGIT_HEIGHT
    widest = min(0.36 * pitch / DIGIT_HEIGHT, 1)
    over_and_under = (y > 0.55) & (y < 0.75) & (x < 0.6)
    depth = depth_in_windows(windows, over_and_under, np.hypot(x, y) < 0.55, thickest=17)
    if clipped:
        depth *= np.tile((y < 0.58) & (x < widest), (len(windows), 1))
    ink = blobs_of(depth)
    offsets = offsets_in_windows(ink, windows.shape) / DIGIT_HEIGHT
    wanted = (abs(offsets.real) < widest) & (abs(offsets.imag) < 0.55)
    wanted &= (ink.width < pitch) & (ink.height < _TALLEST) & (ink.area > 8)
    for index, blobs in enumerate(blobs_by_window(ink, windows.shape, wanted)):
        if blobs and len(picture := _cut_out(ink, blobs)) >= _SHORTEST:
            yield index, _shape(picture)


def _cut_out(ink: Ink, blobs: list[int]) -> Array:
    """The box round some blobs, less any that are mere specks, shadows or commas."""

    def box(blobs: list[int]) -> tuple[slice, slice]:
        return (
            slice(min(ink.top[b] for b in blobs), max(ink.top[b] + ink.height[b] for b in blobs)),
            slice(min(ink.left[b] for b in blobs), max(ink.left[b] + ink.width[b] for b in blobs)),
        )

    def deepest(blob: int) -> int:
        place = box([blob])
        return int(ink.depth[place][ink.labels[place] == blob].max())

    def belongs(blob: int) -> bool:
        is_beside = ink.width[main] + ink.width[blob] < ink.depth[box([main, blob])].shape[1]
        return bool(
            ink.area[blob] > 0.08 * ink.area[main]
            and deepest(blob) > 0.45 * deepest(main)
            and (ink.height[blob] > 0.45 * ink.height[main] or not is_beside)
        )

    main = blobs[0] if len(blobs) == 1 else max(blobs, key=lambda b: ink.area[b] * deepest(b) ** 2)
    return ink.depth[box([blob for blob in blobs if blob == main or belongs(blob)])]


def _shape(picture: Array) -> Array:
    """A number at the network's height, in the middle, with its deepest ink as 1."""
    rows, columns = SHAPE
    width = min(columns, 2 * max(1, round(picture.shape[1] * rows / len(picture) / 2)))
    scaled = cv2.resize(picture, (width, rows), interpolation=cv2.INTER_AREA)
    shape = np.zeros(SHAPE, np.float32)
    shape[:, (columns - width) // 2 : (columns + width) // 2] = scaled / max(1, scaled.max())
    return np.sqrt(shape * np.sqrt(shape)).ravel()  # so that hairlines count for more


def _classify(shapes: Array) -> Array:
    values = shapes
    for depth, layer in enumerate(_layers()):
        values = (np.maximum(values, 0) if depth else values) @ layer[:-1] + layer[-1]
    odds = np.exp(values - values.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@cache
def _layers() -> list[Array]:
    """Each layer's weights, with its biases as the last row."""
    with np.load(NETWORK) as stored:
        return [stored[name].astype(np.float32) for name in stored.files]
