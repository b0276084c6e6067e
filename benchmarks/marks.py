"""Ways to mark a domino that the reader did not learn from.

They share no code with scripts/marks.py. Those in FAMILIAR are of kinds that it has too, and those
in STRANGE are not. A style draws on a sheet of tracing paper, where the two numbers are at -0.5
and 0.5, and a cell is 1 high.
"""

import cmath
import math
import random
from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from dominosa.core.cells import Slot

PENCIL, BIRO, RED = (105, 105, 110), (30, 50, 160), (200, 40, 40)
PASTELS = ["#ffd6a5", "#caffbf", "#9bf6ff", "#bdb2ff", "#ffc6ff", "#ffadad", "#fdff86"]

Colour = str | tuple[int, int, int]


class Tracing:
    """Draws on one domino at a time. A `hand` makes each path shake by about so many cells."""

    def __init__(self, size: tuple[int, int], cell: float, chance: random.Random) -> None:
        self.sheet = Image.new("RGB", size, "white")
        self.pen = ImageDraw.Draw(self.sheet)
        self.cell, self.chance = cell, chance
        self.middle, self.along, self.count = 0j, 1 + 0j, 0

    def pixels(self, path: Iterable[complex]) -> list[tuple[float, float]]:
        points = (self.middle + self.cell * self.along * point for point in path)
        return [(point.real, point.imag) for point in points]

    def line(self, path: Iterable[complex], colour: Colour, width: float, hand: float = 0) -> None:
        points = np.array(list(path), complex)
        knots = [complex(self.chance.gauss(0, hand), self.chance.gauss(0, hand)) for _ in range(5)]
        points += np.interp(np.linspace(0, 4, len(points)), range(5), knots)
        self.pen.line(self.pixels(points), colour, max(1, round(width * self.cell)), "curve")

    def fill(self, path: Iterable[complex], colour: Colour) -> None:
        self.pen.polygon(self.pixels(path), colour)


def _oval(length: float, breadth: float, degrees: int = 360) -> list[complex]:
    angles = map(math.radians, range(0, degrees + 1, 6))
    return [complex(length * math.cos(angle), breadth * math.sin(angle)) for angle in angles]


def _box(inset: float, radius: float = 0) -> list[complex]:
    x, y = 1 - inset - radius, 0.5 - inset - radius
    corners = [complex(x, y), complex(-x, y), complex(-x, -y), complex(x, -y)]
    path = [
        corner + cmath.rect(radius, math.pi / 2 * (quarter + step / 8))
        for quarter, corner in enumerate(corners)
        for step in range(9)
    ]
    return [*path, path[0]]


def _divided_tile(on: Tracing) -> None:
    on.fill(_box(0.06, 0.12), "ivory")
    on.line(_box(0.06, 0.12), "black", 0.035)
    on.line([-0.33j, 0.33j], "black", 0.035)


def _raised_tile(on: Tracing) -> None:
    on.fill([point + (0.05 + 0.05j) / on.along for point in _box(0.09, 0.1)], "grey")
    on.fill(_box(0.09, 0.1), "#e8dcc0")


def _dashed_box(on: Tracing) -> None:
    for start, end in pairwise([-0.88 - 0.38j, 0.88 - 0.38j, 0.88 + 0.38j, -0.88 + 0.38j] * 2):
        steps = np.linspace(start, end, 2 * round(4 * abs(end - start)))
        for dash in steps.reshape(-1, 2):
            on.line(dash, RED, 0.04)


def _hatching(on: Tracing) -> None:
    for x in np.linspace(-0.75, 0.75, 11):
        on.line([x - 0.15 + 0.36j, x + 0.15 - 0.36j], (140, 140, 145), 0.025, 0.015)


def _arrow(on: Tracing) -> None:
    on.line([-0.28, 0.28], BIRO, 0.035, 0.015)
    on.line([0.15 - 0.1j, 0.28, 0.15 + 0.1j], BIRO, 0.035, 0.015)


def _two_rings(on: Tracing) -> None:
    for side in (-0.5, 0.5):
        on.line([side + point for point in _oval(0.34, 0.38)], BIRO, 0.03, 0.015)
    on.line([-0.17, 0.17], BIRO, 0.04, 0.015)


Style = Callable[[Tracing], None]

FAMILIAR: dict[str, Style] = {
    "pencil oval": lambda on: on.line(_oval(0.93, 0.41, 385), PENCIL, 0.03, 0.03),
    "tight oval in ink": lambda on: on.line(_oval(0.8, 0.3, 350), BIRO, 0.03, 0.03),
    "pencil box": lambda on: on.line(_box(0.1), PENCIL, 0.035, 0.025),
    "joining stroke": lambda on: on.line([-0.27, 0, 0.27], PENCIL, 0.04, 0.025),
    "stroke through the numbers": lambda on: on.line([-0.6, 0, 0.6], BIRO, 0.035, 0.03),
    "highlighter": lambda on: on.line([-0.8, 0.8], (250, 240, 90), 0.55, 0.03),
    "hatching": _hatching,
    "capsule": lambda on: on.fill(_box(0.16, 0.34), "#a8d0ff"),
    "divided tile": _divided_tile,
    "coloured cells": lambda on: on.fill(_box(0), PASTELS[on.count % len(PASTELS)]),
    "heavy borders": lambda on: on.line(_box(0), "black", 0.09),
}
STRANGE: dict[str, Style] = {
    "raised tile": _raised_tile,
    "dashed box": _dashed_box,
    "arrow": _arrow,
    "two joined rings": _two_rings,
    "hexagon": lambda on: on.line(
        [-0.95, -0.7 - 0.4j, 0.7 - 0.4j, 0.95, 0.7 + 0.4j, -0.7 + 0.4j, -0.95], RED, 0.04
    ),
}


def marked(
    page: Image.Image, corner: complex, cell: float, slots: Iterable[Slot], style: Style, seed: int
) -> Image.Image:
    """A page with dominoes marked on its grid, whose top left is at `corner`."""
    tracing = Tracing((2 * page.width, 2 * page.height), 2 * cell, random.Random(seed))
    for tracing.count, ((row, column), (far_row, far_column)) in enumerate(slots):
        tracing.middle = 2 * corner + cell * complex(column + far_column + 1, row + far_row + 1)
        tracing.along = complex(far_column - column, far_row - row)
        style(tracing)
    return ImageChops.multiply(page.convert("RGB"), tracing.sheet.reduce(2))
