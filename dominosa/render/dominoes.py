"""Dominoes as the things that they are: for ornaments, covers and cutting out."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from dominosa.render.faces import digit_scale, face
from dominosa.render.shapes import BLACK, WHITE, Drawing, Ink, Lines, Rect, side_by_side
from dominosa.render.style import Style

_INSET = 0.045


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
