"""Telling ink from its ground, whether it is darker or lighter, and under any light."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dominosa.core.cells import Cell
from dominosa.pictures.lattice import Array, Lattice

_WINDOWS_AT_ONCE = 100
_FAINTEST = 14  # of 255
_EDGE_DEPTH = 0.42  # of the deepest ink nearby; under a half, to keep hairlines


class Ink(NamedTuple):
    """How far each pixel stands out, which blob it is in, and each blob's box and area."""

    depth: Array
    labels: Array
    left: Array
    top: Array
    width: Array
    height: Array
    area: Array

    @property
    def centres(self) -> Array:
        return np.asarray(
            self.left + (self.width - 1) / 2 + 1j * (self.top + (self.height - 1) / 2)
        )

    @property
    def sizes(self) -> Array:
        return np.asarray(np.maximum(self.width, self.height))

    @property
    def are_round(self) -> Array:
        is_solid = self.area > 0.64 * self.width * self.height
        return np.asarray(is_solid & (np.minimum(self.width, self.height) > 0.68 * self.sizes))


def find_ink(grey: Array, thickest: int) -> list[Ink]:
    """The dark and the light strokes that are thinner than so many pixels.

    The space between light strokes is dark too, but it is hardly darker than the average there.
    """
    reach = 3 * thickest
    average = cv2.blur(grey, (reach, reach))
    faint = cv2.convertScaleAbs(cv2.dilate(cv2.absdiff(grey, average), square(reach)), alpha=0.2)
    inks = []
    for picture, mean in ((grey, average), (~grey, cv2.bitwise_not(average))):
        below_average = cv2.convertScaleAbs(cv2.subtract(mean, picture), alpha=1.3)
        inks.append(blobs_of(_depth(picture, thickest), below_average, faint))
    return inks


def depth_in_windows(windows: Array, ground: Array, middle: Array, thickest: int) -> Array:
    """How deep the ink is in a stack of windows, in each of which it may be dark or light.

    That is told by how the pixels in the `middle` mask stray from those in the `ground` mask.
    """
    grounds = np.median(windows[:, ground], axis=1, keepdims=True).astype(np.float32)
    strays = windows[:, middle] - grounds
    is_light = (strays * strays * strays).sum(axis=1) > 0
    dark = np.where(is_light[:, None, None], ~windows, windows)
    return _depth(dark.reshape(-1, windows.shape[2]), thickest)


def _depth(grey: Array, thickest: int) -> Array:
    return cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, square(thickest))


def blobs_of(depth: Array, most: Array | int = 255, least: Array | int = 0) -> Ink:
    """Ink counts as no deeper than `most`, and only where it is deeper than `least`."""
    noise = min(2 * float(np.median(depth[::7, ::7])), _FAINTEST)
    edge = cv2.convertScaleAbs(cv2.dilate(depth, square(7)), alpha=_EDGE_DEPTH)
    inked = np.minimum(depth, most) > np.maximum(edge, least).clip(int(_FAINTEST + noise))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(inked.view(np.uint8))
    stats[0] = 0  # the ground
    return Ink(depth, labels, *stats.T)


def square(side: int) -> Array:
    return np.ones((side, side), np.uint8)


class Pyramid:
    """A grey picture at several scales, each half of the one before."""

    def __init__(self, grey: Array, enlarged: bool) -> None:
        self.levels = {1.0: grey}
        if enlarged:
            self.levels[2.0] = cv2.resize(grey, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        scale = 1.0
        while min(grey.shape) >= 100:
            grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self.levels[scale := scale / 2] = grey

    def windows(
        self, lattice: Lattice, cells: Sequence[Cell], rows: Array, columns: Array
    ) -> Array:
        """An upright picture of each cell, sampled at these offsets from its middle."""
        pixel = abs(lattice.steps[0]) * float(rows[1] - rows[0])
        scale = min((s for s in self.levels if s * pixel >= 0.75), default=1.0)
        level, lattice = self.levels[scale], lattice.scaled(scale)
        windows = []
        for start in range(0, len(cells), _WINDOWS_AT_ONCE):
            middles = np.array(cells[start : start + _WINDOWS_AT_ONCE]).T[..., None, None]
            points = lattice.at(middles[0] + rows[:, None], middles[1] + columns)
            places = points.view(np.float32).reshape(-1, len(columns), 2)
            windows.append(
                cv2.remap(level, places, None, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
            )
        return np.vstack(windows).reshape(-1, len(rows), len(columns))


def blobs_by_window(ink: Ink, shape: Sequence[int], wanted: Array) -> list[list[int]]:
    """Of windows in a stack, the wanted blobs that lie wholly within each."""
    count, height, width = shape
    top = ink.top % height
    within = (top > 0) & (top + ink.height < height) & (ink.left > 0)
    blobs: list[list[int]] = [[] for _ in range(count)]
    for blob in np.flatnonzero(wanted & within & (ink.left + ink.width < width)):
        blobs[ink.top[blob] // height].append(int(blob))
    return blobs


def offsets_in_windows(ink: Ink, shape: Sequence[int]) -> Array:
    """From the middle of its window to the middle of each blob."""
    _, height, width = shape
    middles = (width - 1) / 2 + 1j * (ink.top // height * height + (height - 1) / 2)
    return np.asarray(ink.centres - middles)


def centred(count: int) -> Array:
    """So many offsets, one apart, with 0 in the middle."""
    return np.arange(count) - (count - 1) / 2
