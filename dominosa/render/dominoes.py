"""A number in digits or pips, and whole dominoes for ornaments, covers and cutting out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from dominosa.render.shapes import BLACK, WHITE, Drawing, Ink, Lines, Rect, Shape, dot, side_by_side
from dominosa.render.style import Style

# Rows of pips, evenly spaced. A row that starts with + lies halfway between its neighbours.
_PIPS = (
    ".../.../...",
    ".../.o./...",
    "..o/.../o..",
    "..o/.o./o..",
    "o.o/.../o.o",
    "o.o/.o./o.o",
    "o.o/o.o/o.o",
    "o.o/ooo/o.o",
    "ooo/o.o/ooo",
    "ooo/ooo/ooo",
    "ooo/o.o/o.o/ooo",
    "ooo/o.o/+.o./o.o/ooo",
    "ooo/ooo/ooo/ooo",
    "oooo/o..o/+o/o..o/oooo",
    "oooo/oo.o/o.oo/oooo",
    "oooo/oo.o/oooo/oooo",
)
MOST_PIPS = len(_PIPS) - 1
_INSET = 0.045


def digit_scale(highest: int, style: Style) -> float:
    """The size of the digits in a cell of size 1."""
    return min(0.58, 0.62 / (len(str(highest)) * style.typeface.digit_width))


def smallest_cell(highest: int, style: Style) -> float:
    """The least cell in which numbers up to `highest` can be read."""
    if style.pips:
        return (12 if highest <= 9 else 16) * (2 if style.large_print else 1)
    return style.smallest_text / digit_scale(highest, style)


def face(
    number: int, x: float, y: float, cell: float, size: float, style: Style, ink: Ink = BLACK
) -> Shape:
    """A number with its middle at a point: pips that suit the cell, or digits of this size."""
    if style.pips:
        return draw_pips(number, cell, ink).at(x - cell / 2, y - cell / 2)
    return style.centred(x, y, str(number), style.size(size), ink=ink)


@lru_cache(maxsize=256)
def draw_pips(number: int, cell: float, ink: Ink = BLACK) -> Drawing:
    dots = (dot(x * cell, y * cell, radius * cell, ink) for x, y, radius in pips_of(number))
    return Drawing(cell, cell, tuple(dots))


def pips_of(number: int) -> Iterator[tuple[float, float, float]]:
    """The middle and the radius of each pip, in a cell of size 1."""
    rows = _PIPS[number].split("/")
    radius, spread = (0.078, 0.42) if number <= 9 else (0.056, 0.48)
    across = spread / (len(rows[0]) - 1)
    down = spread / (sum(not row.startswith("+") for row in rows) - 1)
    y = 0.5 - spread / 2
    for row in rows:
        marks = row.removeprefix("+")
        level, y = (y, y + down) if marks == row else (y - down / 2, y)
        for column, mark in enumerate(marks):
            if mark == "o":
                yield 0.5 + (column - (len(marks) - 1) / 2) * across, level, radius


def draw_domino(
    numbers: Sequence[int],
    cell: float,
    style: Style,
    upright: bool = False,
    fill: Ink | None = BLACK,
    ink: Ink = WHITE,
) -> Drawing:
    """A tile on two cells, in pips or digits as the style has it."""
    width, height = (cell, 2 * cell) if upright else (2 * cell, cell)
    ends = [(at * cell, cell) if upright else (cell, at * cell) for at in (0.2, 0.8)]
    bar = Lines(((*ends[0], *ends[1]),), max(1.2, cell / 40), ink)
    middles = (cell / 2, cell / 2), (width - cell / 2, height - cell / 2)
    size = cell * digit_scale(max(numbers), style)
    faces = (
        face(number, x, y, cell, size, style, ink)
        for number, (x, y) in zip(numbers, middles, strict=True)
    )
    body = [] if fill is None else [domino_body(cell, upright, fill)]
    return Drawing(width, height, (*body, bar, *faces))


def domino_body(cell: float, upright: bool, fill: Ink) -> Rect:
    inset = _INSET * cell
    short, long = cell - 2 * inset, 2 * cell - 2 * inset
    width, height = (short, long) if upright else (long, short)
    return Rect(inset, inset, width, height, 0.16 * cell, 0, fill)


def draw_chain(
    numbers: Iterable[int], cell: float, style: Style, fill: Ink = BLACK, ink: Ink = WHITE
) -> Drawing:
    """A line of play, in which each number meets itself. A double lies across it."""
    return side_by_side(
        (
            draw_domino(pair, cell, style, pair[0] == pair[1], fill, ink)
            for pair in pairwise(numbers)
        ),
        align=0.5,
    )
