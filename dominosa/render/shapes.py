"""Drawings as plain data. Lengths are points, y runs down, and a grey is 0 (black) to 1 (white)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

INCH = 72.0
MM = INCH / 25.4

BLACK = 0.0
DARK = 0.3
FAINT = 0.68
TINT = 0.88
WHITE = 1.0

THIN = 0.75
"""The thinnest line that every printer shows."""

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

Segment = tuple[float, float, float, float]
Colour = tuple[float, float, float]
"""Red, green and blue, each from 0 to 1. Only a cover has colours."""
Ink = float | Colour


class Size(NamedTuple):
    width: float
    height: float


class Text(NamedTuple):
    """One line. `y` is its baseline, and `align` the share of its width that lies left of `x`."""

    x: float
    y: float
    text: str
    size: float
    align: float = LEFT
    bold: bool = False
    ink: Ink = BLACK
    italic: bool = False
    """Only a PDF slants it."""


class Rect(NamedTuple):
    """A rectangle with round corners. A `stroke` of 0 leaves the outline out."""

    x: float
    y: float
    width: float
    height: float
    radius: float = 0
    stroke: float = THIN
    fill: Ink | None = None
    ink: Ink = BLACK


class Lines(NamedTuple):
    segments: tuple[Segment, ...]
    stroke: float = THIN
    ink: Ink = BLACK


class Polygon(NamedTuple):
    corners: tuple[tuple[float, float], ...]
    fill: Ink


class Photo(NamedTuple):
    """An image. It must lie directly on its page, and is painted last."""

    x: float
    y: float
    width: float
    height: float
    jpeg: bytes


class Drawing(NamedTuple):
    """Shapes, painted in order, and the room that they take."""

    width: float
    height: float
    shapes: tuple["Shape", ...] = ()
    is_example: bool = False
    """A PDF marks it as such, so that it is not read back as a puzzle."""
    record: str = ""
    """The puzzle that it shows, as JSON: see `render.records`."""
    digits: str = ""
    """Those of that puzzle's board as they are set, by which a reader notices a retyped one."""

    def at(self, x: float, y: float) -> "Placed":
        return Placed(x, y, self)

    def turned(self, x: float, y: float, degrees: float) -> "Turned":
        """With its middle at a point."""
        return Turned(x, y, degrees, self.at(-self.width / 2, -self.height / 2))


class Placed(NamedTuple):
    """A drawing inside another."""

    x: float
    y: float
    drawing: Drawing


class Turned(NamedTuple):
    """A drawing turned clockwise about a point, from which its place is measured."""

    x: float
    y: float
    degrees: float
    placed: Placed


Mark = Text | Rect | Lines | Polygon | Photo | Turned
"""Any writer takes the first three. The others are for books, which are PDF."""
Shape = Mark | Placed


def dot(
    x: float,
    y: float,
    radius: float,
    fill: Ink | None = BLACK,
    stroke: float = 0,
    ink: Ink = BLACK,
) -> Rect:
    return Rect(x - radius, y - radius, 2 * radius, 2 * radius, radius, stroke, fill, ink)


def space(height: float) -> Drawing:
    return Drawing(0, height)


def rule(width: float, stroke: float = THIN, ink: Ink = BLACK) -> Drawing:
    """A horizontal line."""
    end = stroke / 2
    return Drawing(width, stroke, (Lines(((end, end, width - end, end),), stroke, ink),))


def stack(parts: Iterable[Drawing], gap: float = 0, align: float = LEFT) -> Drawing:
    """One below another. Parts without height take no gap."""
    drawings = [part for part in parts if part.height]
    width = max((part.width for part in drawings), default=0)
    placed, y = [], 0.0
    for part in drawings:
        placed.append(part.at((width - part.width) * align, y))
        y += part.height + gap
    return Drawing(width, max(0, y - gap), tuple(placed))


def side_by_side(parts: Iterable[Drawing], gap: float = 0, align: float = 0) -> Drawing:
    """From left to right. `align` is 0 for their tops in line, and 0.5 for their middles."""
    drawings = [part for part in parts if part.width]
    height = max((part.height for part in drawings), default=0)
    placed, x = [], 0.0
    for part in drawings:
        placed.append(part.at(x, (height - part.height) * align))
        x += part.width + gap
    return Drawing(max(0, x - gap), height, tuple(placed))


def widened(drawing: Drawing, width: float, align: float = CENTRE) -> Drawing:
    return Drawing(width, drawing.height, (drawing.at((width - drawing.width) * align, 0),))


def padded(drawing: Drawing, margin: float) -> Drawing:
    width, height = drawing.width + 2 * margin, drawing.height + 2 * margin
    return Drawing(width, height, (drawing.at(margin, margin),))


def overlaid(*parts: Drawing) -> Drawing:
    """All at the same top left corner."""
    width, height = max(part.width for part in parts), max(part.height for part in parts)
    return Drawing(width, height, tuple(part.at(0, 0) for part in parts))


def flattened(drawing: Drawing, x: float = 0, y: float = 0) -> Iterator[tuple[float, float, Mark]]:
    """Each plain shape, with the place of the drawing that holds it."""
    for shape in drawing.shapes:
        if isinstance(shape, Placed):
            yield from flattened(shape.drawing, x + shape.x, y + shape.y)
        else:
            yield x, y, shape


def photos_in(drawing: Drawing, x: float = 0, y: float = 0) -> list[Photo]:
    """Those at any depth, as they would lie directly on the page."""
    return [
        mark._replace(x=left + mark.x, y=top + mark.y)
        for left, top, mark in flattened(drawing, x, y)
        if isinstance(mark, Photo)
    ]
