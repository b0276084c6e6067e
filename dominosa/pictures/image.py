"""Looking for grids in a picture, at every scale."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import cv2
import numpy as np
from PIL import Image

from dominosa.pictures.candidates import Guesses
from dominosa.pictures.digits import glyph_marks, join, read_numbers, spot_marks
from dominosa.pictures.found_grids import FoundGrids
from dominosa.pictures.ink import Pyramid, find_ink
from dominosa.pictures.lattice import Array, Lattice, Mark, find_lattices
from dominosa.pictures.pips import faces, read_pips, walled_cells

_THICKEST = 11
_ENLARGED_BELOW = 600_000  # pixels
_MOST_LATTICES = 120
_MOST_DIGITS = 4000
_CELLS_ACROSS = (7, 10, 14, 20, 28)  # the whole picture
_LEAST_PITCH = 18
_HEIGHTS = (0.42, 0.6)  # of a cell

_Reader = Callable[[Pyramid, Lattice], tuple[Lattice, Guesses]]


def search_image(picture: Image.Image, grids: FoundGrids) -> None:
    # By default it starts a thread for each core, and each reserves memory, for little gain here.
    cv2.setNumThreads(1)
    try:
        _search(picture, grids)
    except cv2.error as error:
        if error.code == cv2.Error.StsNoMem:
            raise MemoryError from None
        raise


def _search(picture: Image.Image, grids: FoundGrids) -> None:
    grey = np.asarray(picture.convert("L"))
    pyramid = Pyramid(grey, enlarged=grey.size < _ENLARGED_BELOW)
    glyphs, walled, patterns = {}, {}, {}
    for scale, level in pyramid.levels.items():
        inks = find_ink(level, _THICKEST)
        glyphs[scale] = list(map(glyph_marks, inks))
        walled[scale], patterns[scale] = walled_cells(level, inks), faces(inks)
    numbers = {scale: [*join(dark), *join(light)] for scale, (dark, light) in glyphs.items()}
    lattices = [
        *_lattices(numbers, read_numbers),
        *_lattices(walled, partial(read_pips, walled=True)),
        *_lattices(patterns, partial(read_pips, walled=False)),
    ]
    _read(pyramid, grids, lattices)
    if not grids.has_puzzle:  # digits that are set close together pass for words
        digits = {s: one + other for s, (one, other) in glyphs.items() if len(one) < _MOST_DIGITS}
        _read(pyramid, grids, list(_lattices(digits, read_numbers)))
    if not grids.has_sure_puzzle:
        _read(pyramid, grids, list(_spot_lattices(grey)))


def _spot_lattices(grey: Array) -> Iterator[tuple[Lattice, _Reader]]:
    for cells in _CELLS_ACROSS:
        if (pitch := max(grey.shape) / cells) >= _LEAST_PITCH and min(grey.shape) > 3 * pitch:
            for lattice in find_lattices(spot_marks(grey, pitch)):
                yield lattice, _read_spots


def _read_spots(pyramid: Pyramid, lattice: Lattice) -> tuple[Lattice, Guesses]:
    """Spots do not tell how tall the numbers are, so the height is the one that reads best."""
    pitch = min(map(abs, lattice.steps))
    tries = (read_numbers(pyramid, replace(lattice, size=share * pitch)) for share in _HEIGHTS)
    return max(tries, key=lambda read: sum(not guess.is_doubtful for guess in read[1].values()))


def _lattices(marks: dict[float, list[Mark]], read: _Reader) -> Iterator[tuple[Lattice, _Reader]]:
    for scale, at_scale in marks.items():
        for lattice in find_lattices(at_scale):
            yield lattice.scaled(1 / scale), read


def _read(pyramid: Pyramid, grids: FoundGrids, lattices: list[tuple[Lattice, _Reader]]) -> None:
    """The largest first, since most of the others are parts of them."""
    lattices.sort(key=lambda pair: -len(pair[0].marks))
    unknown = (pair for pair in lattices if not grids.is_known(pair[0]))
    for lattice, read in islice(unknown, _MOST_LATTICES):
        grids.add(*read(pyramid, lattice))
