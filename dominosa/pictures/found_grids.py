"""The grids that have been seen on one page or picture."""

import io
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps

from dominosa.core.cells import Cell, Grid, Slot, slot_name
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.tiles import TileSet
from dominosa.pictures.candidates import Guesses, frame_of, grid_of
from dominosa.pictures.drawn_dominoes import find_dominoes, straighten
from dominosa.pictures.judge import Judge, Reading, Standing
from dominosa.pictures.lattice import Array, Lattice

_EXAMPLE_STAGES = 3
_MOST_NAMED = 8
_SHOWN_CELL, _SHOWN_SIDE = 64, 1600  # pixels
_MOST_LETTERED = 0.1
_SCRAP = 0.6  # of the area of a puzzle; less is a piece of its tile list, or of the next page


class OtherReading(NamedTuple):
    """The grid if each `seen` number is a blurred `meant` one, as with 0 and 8."""

    seen: int
    meant: int
    grid: Grid
    tiles: TileSet


class FoundGrid(NamedTuple):
    """What was read at one place. A grid without tiles is no puzzle, and its one doubt says why.

    `image` is a JPEG of the place, straightened so that it just covers the rows and columns.
    """

    grid: Grid
    tiles: TileSet | None
    placed: list[Slot]
    doubts: tuple[str, ...]
    doubtful_cells: list[Cell]
    doubtful_slots: list[Slot]
    image: bytes
    other_reading: OtherReading | None = None


class _Located(NamedTuple):
    lattice: Lattice
    reading: Reading
    points: Array

    @property
    def merit(self) -> tuple[float, int]:
        """A small grid that happens to fit must not hide a large one with a misprint."""
        standing = self.reading.standing
        return len(self.points) * (1 + min(standing, Standing.SETTLED)), standing

    @property
    def area(self) -> float:
        return len(self.points) * abs(math.prod(self.lattice.steps))

    def share_of(self, points: Array) -> float:
        """How many of some points lie on this grid, from 0 to 1."""
        sample = points[:: len(points) // 50 + 1, None]
        reach = 0.75 * max(map(abs, self.lattice.steps))
        return float((abs(sample - self.points).min(axis=1) < reach).mean())

    def lies_on(self, letters: Sequence[complex]) -> bool:
        """Whether more of its cells hold a letter than a misprint could explain."""
        reach = 0.4 * min(map(abs, self.lattice.steps))
        is_lettered = (abs(self.points[:, None] - np.array(letters)) < reach).any(axis=1)
        return bool(is_lettered.mean() > _MOST_LETTERED)


class FoundGrids:
    """Keeps the best reading of each place. `picture` gives the page's pixels in colour."""

    def __init__(self, judge: Judge, picture: Callable[[], Image.Image]) -> None:
        self._judge = judge
        self._picture = picture
        self._kept: list[_Located] = []

    @property
    def has_puzzle(self) -> bool:
        return any(kept.reading.standing for kept in self._kept)

    @property
    def has_sure_puzzle(self) -> bool:
        return any(kept.reading.standing >= Standing.SETTLED for kept in self._kept)

    def is_known(self, lattice: Lattice) -> bool:
        """Whether it lies on a puzzle that is settled, or is a small part of any grid read."""
        points = lattice.at(*zip(*lattice.marks, strict=True))
        return any(
            kept.share_of(points) > 0.8
            for kept in self._kept
            if kept.reading.standing >= Standing.SETTLED or len(kept.points) > 3 * len(points)
        )

    def add(self, lattice: Lattice, guesses: Guesses) -> None:
        if self._judge.is_partial:  # no count would show that the cells round it are strays
            guesses = {at: guesses[at] for at in lattice.surroundings(margin=0) if at in guesses}
        for reading in self._judge.settle(guesses):
            self._keep(_Located(lattice, reading, lattice.at(*zip(*reading.numbers, strict=True))))

    def forget_words(self, letters: Sequence[complex]) -> None:
        """What is no puzzle, and lies on known letters, is lines of text such as contents."""
        self._kept = [
            kept for kept in self._kept if kept.reading.tiles or not kept.lies_on(letters)
        ]

    def _keep(self, new: _Located) -> None:
        apart: list[_Located] = []
        rivals: list[_Located] = []
        for kept in self._kept:
            overlap = max(kept.share_of(new.points), new.share_of(kept.points))
            (rivals if overlap > 0.4 else apart).append(kept)
        if all(new.merit > rival.merit for rival in rivals):
            self._kept = [*apart, new]

    def __iter__(self) -> Iterator[FoundGrid]:
        least = _SCRAP * min((kept.area for kept in self._kept if kept.reading.tiles), default=0)
        for kept in self._in_reading_order():
            if kept.reading.tiles or kept.area >= least:
                yield _with_dominoes(kept.reading, kept.lattice, self._picture())

    def _in_reading_order(self) -> Iterator[_Located]:
        across = sum(kept.lattice.steps[1] for kept in self._kept) or 1
        left = [(kept.points / across, kept) for kept in self._kept]
        while left:
            highest = min((points.imag for points, _ in left), key=np.min)
            line = (highest.min() + highest.max()) / 2
            row = [item for item in left if item[0].imag.min() <= line]
            left = [item for item in left if item[0].imag.min() > line]
            for _, kept in sorted(row, key=lambda item: item[0].real.min()):
                yield kept


def _with_dominoes(reading: Reading, lattice: Lattice, picture: Image.Image) -> FoundGrid:
    grid = grid_of(reading.numbers)
    rows, columns = frame_of(reading.numbers)
    placed, unsure = find_dominoes(straighten(picture, lattice, rows, columns), grid)
    doubts = reading.doubts
    if unsure and reading.tiles:
        named = tuple(
            Phrase("seen.taken" if slot in placed else "seen.left_out", slot=slot_name(slot))
            for slot in unsure
        )
        doubts += (Phrase("seen.dominoes", slots=Listing(named, most=_MOST_NAMED)),)
    cells = sorted((row - rows.start, column - columns.start) for row, column in reading.doubtful)

    half = min(_SHOWN_CELL, _SHOWN_SIDE // max(len(rows), len(columns))) // 2
    shown = ImageOps.crop(straighten(picture, lattice, rows, columns, 2 * half), half)
    image = io.BytesIO()
    ImageOps.autocontrast(shown, 0.5, preserve_tone=True).save(image, "JPEG")
    other = _other_reading(reading)
    return FoundGrid(grid, reading.tiles, placed, doubts, cells, unsure, image.getvalue(), other)


def _other_reading(reading: Reading) -> OtherReading | None:
    if reading.twin is None:
        return None
    seen, meant, tiles = reading.twin
    numbers = {
        cell: meant if number == seen else number for cell, number in reading.numbers.items()
    }
    return OtherReading(seen, meant, grid_of(numbers), tiles)


def distinct(found: Iterable[FoundGrid]) -> list[FoundGrid]:
    """Each grid once, in the place where it first comes and with the fewest dominoes.

    So an answer is not a second puzzle. A grid that is shown at several stages is a worked
    example, which is left out if there are other puzzles.
    """
    views: dict[Grid, list[FoundGrid]] = {}
    for seen in found:
        views.setdefault(seen.grid, []).append(seen)
    puzzles = [same for same in views.values() if len(set(map(_progress, same))) < _EXAMPLE_STAGES]
    return [min(same, key=_progress) for same in puzzles or views.values()]


def _progress(seen: FoundGrid) -> int:
    return len(seen.placed)
