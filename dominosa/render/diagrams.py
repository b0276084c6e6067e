"""A board marked up to show a step of reasoning."""

from collections.abc import Iterator
from typing import NamedTuple

from dominosa.core.cells import Cell, Slot
from dominosa.render.boards import draw_board
from dominosa.render.items import DrawnBoard
from dominosa.render.shapes import WHITE, Drawing, Lines, Rect, Segment, Shape, dot
from dominosa.render.style import Style

_SHADE = 0.78
_SHADE_ON_FIGURE = 0.62  # whose known numbers are tinted already
_DASHES_PER_CELL = 5


class Marks(NamedTuple):
    """Cells to look at, dominoes that are only possible, and slots that are ruled out."""

    shaded: tuple[Cell, ...] = ()
    ringed: tuple[Cell, ...] = ()
    dashed: tuple[Slot, ...] = ()
    crossed: tuple[Slot, ...] = ()
    asked: tuple[Cell, ...] = ()
    """The top left cell of each square whose number is in question."""


def draw_diagram(board: DrawnBoard, marks: Marks, cell: float, style: Style) -> Drawing:
    shade = _SHADE_ON_FIGURE if board.squares else _SHADE
    drawing = draw_board(board, cell, style, dict.fromkeys(marks.shaded, shade))
    shapes: list[Shape] = [
        dot((column + 0.5) * cell, (row + 0.5) * cell, 0.4 * cell, None, 1.1)
        for row, column in marks.ringed
    ]
    shapes += [Lines(tuple(_dashes(slot, cell)), 1.1) for slot in marks.dashed]
    for slot in marks.crossed:
        shapes += _cross(slot, cell)
    for row, column in marks.asked:
        x, y = (column + 1) * cell, (row + 1) * cell
        mark = style.centred(x, y, "?", style.size(0.6 * cell), bold=True)
        shapes += [dot(x, y, 0.45 * cell, WHITE, 1.4), mark]
    return drawing._replace(shapes=(*drawing.shapes, *shapes), is_example=True)


def _dashes(slot: Slot, cell: float) -> Iterator[Segment]:
    (top, left), (bottom, right) = slot
    # Upright dominoes are drawn a little smaller, so that two on one cell can be told apart.
    inset = 0.14 if left == right else 0.1
    x, y = (left + inset) * cell, (top + inset) * cell
    to_x, to_y = (right + 1 - inset) * cell, (bottom + 1 - inset) * cell
    for edge in (y, to_y):
        yield from ((start, edge, end, edge) for start, end in _pieces(x, to_x, cell))
    for edge in (x, to_x):
        yield from ((edge, start, edge, end) for start, end in _pieces(y, to_y, cell))


def _pieces(start: float, end: float, cell: float) -> Iterator[tuple[float, float]]:
    count = round((end - start) / cell * _DASHES_PER_CELL)
    pitch = (end - start) / count
    for index in range(count + 1):
        middle = start + index * pitch
        yield max(start, middle - 0.17 * pitch), min(end, middle + 0.17 * pitch)


def _cross(slot: Slot, cell: float) -> tuple[Rect, Lines]:
    (top, left), (bottom, right) = slot
    x, y, arm = (left + right + 1) / 2 * cell, (top + bottom + 1) / 2 * cell, 0.12 * cell
    strokes = (x - arm, y - arm, x + arm, y + arm), (x - arm, y + arm, x + arm, y - arm)
    return dot(x, y, 1.7 * arm, WHITE), Lines(strokes, cell / 14)
