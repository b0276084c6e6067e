"""A board drawn at a given cell size, plain or marked up to show a step of reasoning."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from dominosa.core.cells import Cell, Slot, enclosed_holes
from dominosa.render.dominoes import digit_scale, face
from dominosa.render.items import DrawnBoard
from dominosa.render.shapes import (
    BLACK,
    DARK,
    FAINT,
    THIN,
    TINT,
    WHITE,
    Drawing,
    Lines,
    Rect,
    Segment,
    Shape,
    dot,
)
from dominosa.render.style import Style

_SHADE = 0.78
_SHADE_ON_FIGURE = 0.62  # whose known numbers are tinted already
_DASHES_PER_CELL = 5

# A border between two places, in or out of the board, is named like the slot that crosses it.
_Border = Slot


def draw_board(
    board: DrawnBoard, cell: float, style: Style, shades: Mapping[Cell, float] | None = None
) -> Drawing:
    """`shades` has the grey of any cell that is to stand out."""
    shapes = [*_answer(board, cell)] if board.finished else [*_grid(board, cell, shades or {})]
    if style.pips and board.dominoes:
        shapes.append(_dividers(board.dominoes, cell))
    face_at = _faces(cell, board.highest, style)
    shapes += [face_at(at, number) for at, number in board.numbers.items() if number is not None]
    return Drawing(board.columns * cell, board.rows * cell, tuple(shapes))


@lru_cache(maxsize=8)
def _faces(cell: float, highest: int, style: Style) -> Callable[[Cell, int], Shape]:
    """The boards of a document show the same few numbers in the same few places."""
    size = cell * digit_scale(highest, style)

    @lru_cache(maxsize=4096)
    def face_at(place: Cell, number: int) -> Shape:
        row, column = place
        return face(number, (column + 0.5) * cell, (row + 0.5) * cell, cell, size, style)

    return face_at


def _grid(board: DrawnBoard, cell: float, shades: Mapping[Cell, float]) -> Iterator[Shape]:
    heavy = min(2.0, max(1.2, cell / 17))
    frame, squares, inner = _ruling(tuple(board.numbers), board.squares)
    known = [at for at, number in board.numbers.items() if board.squares and number is not None]
    for (row, column), ink in {**dict.fromkeys([*known, *board.tinted], TINT), **shades}.items():
        yield Rect(column * cell, row * cell, cell, cell, stroke=0, fill=ink)
    # Left white, these would pass for blank cells.
    for row, column in sorted(enclosed_holes(board.numbers, board.rows, board.columns)):
        yield Rect(column * cell, row * cell, cell, cell, stroke=0, fill=DARK)
    yield _lines(inner - set(board.dominoes), cell, THIN, FAINT)
    if squares:
        yield _lines(squares - set(board.dominoes), cell, max(THIN, 0.65 * heavy), DARK)
    yield _lines(frame, cell, heavy, BLACK)
    if board.walls:
        yield _lines(frozenset(board.walls), cell, heavy, BLACK)
    for slot in board.dominoes:
        fill = None if board.squares or slot in board.unshaded else TINT
        yield _domino(slot, cell, 0.09, 0.8 * heavy, fill)


def _answer(board: DrawnBoard, cell: float) -> Iterator[Shape]:
    for slot in board.dominoes:
        yield _domino(slot, cell, 0.065, min(1.5, max(THIN, cell / 28)), None)


@lru_cache(maxsize=1024)
def _domino(slot: Slot, cell: float, inset: float, stroke: float, fill: float | None) -> Rect:
    (top, left), (bottom, right) = slot
    width, height = right - left + 1 - 2 * inset, bottom - top + 1 - 2 * inset
    x, y = (left + inset) * cell, (top + inset) * cell
    return Rect(x, y, width * cell, height * cell, 0.18 * cell, stroke, fill)


def _dividers(dominoes: Iterable[Slot], cell: float) -> Lines:
    """The bar across each domino, without which the pips of its halves would run together."""
    bars = []
    for (upper_row, _), (row, column) in dominoes:
        across, down = (0, 1) if upper_row == row else (1, 0)
        ends = [((column + at * across) * cell, (row + at * down) * cell) for at in (0.22, 0.78)]
        bars.append((*ends[0], *ends[1]))
    return Lines(tuple(bars), THIN, FAINT)


@lru_cache(maxsize=4)
def _ruling(cells: tuple[Cell, ...], corners: tuple[Cell, ...]) -> tuple[frozenset[_Border], ...]:
    """The borders of the frame, those between squares, and the rest."""
    square_of_cell = {
        (row + down, column + across): index
        for index, (row, column) in enumerate(corners)
        for down in (0, 1)
        for across in (0, 1)
    }
    frame = _borders(dict.fromkeys(cells, 0))
    squares = _borders(square_of_cell) - frame
    every = _borders({place: index for index, place in enumerate(cells)})
    return frame, squares, every - frame - squares


def _borders(regions: Mapping[Cell, int]) -> frozenset[_Border]:
    """The borders round each region."""
    found = set()
    for place, region in regions.items():
        row, column = place
        for before in ((row - 1, column), (row, column - 1)):
            if before not in regions:
                found.add((before, place))
        for after in ((row + 1, column), (row, column + 1)):
            if regions.get(after) != region:
                found.add((place, after))
    return frozenset(found)


@lru_cache(maxsize=16)
def _lines(borders: frozenset[_Border], cell: float, stroke: float, ink: float) -> Lines:
    """Borders as strokes, each as long as it can be."""
    starts: dict[tuple[bool, Cell], Cell] = {}
    for (upper_row, _), (row, column) in sorted(borders, key=lambda border: border[::-1]):
        level = upper_row != row
        end = (row, column + 1) if level else (row + 1, column)
        starts[level, end] = starts.pop((level, (row, column)), (row, column))
    segments: list[Segment] = [
        (left * cell, top * cell, right * cell, bottom * cell)
        for (_, (bottom, right)), (top, left) in starts.items()
    ]
    return Lines(tuple(segments), stroke, ink)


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
