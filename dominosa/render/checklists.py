"""The list of tiles to tick off, in which the tiles of each number stand together."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from dominosa.core.tiles import Tile, TileSet, has_doubles
from dominosa.render.dominoes import face, smallest_cell
from dominosa.render.shapes import (
    BLACK,
    DARK,
    FAINT,
    RIGHT,
    THIN,
    TINT,
    Drawing,
    Lines,
    Rect,
    Shape,
    Size,
)
from dominosa.render.style import Style

GAP_PER_CELL = 0.36
"""Between a board and its list."""

_TEXT_PER_HEIGHT = 0.7
_LARGE_TEXT_PER_HEIGHT = 0.8  # so that seven tiles stand in a row on a 6x9 page
_HEIGHT_PER_CELL = 0.4
_GAP_PER_HEIGHT = 0.24
_TILE_SHARES = (1, 0.8, 0.6, 0.4)  # of the usual size, for a list that is short of room
_WIDEST_LIST = 3  # times the width of its grid
_SLIM_PADDING = 0.3  # beside a half's digits, in heights of the tile
_LABEL_COLUMNS = 1.15
_BETWEEN_NUMBERS = 0.3  # in tiles, where a number takes several lines

# What a pattern is worth, as a factor on the size of the grid. In a triangle a tile is found by
# its row and column, in lines by its lower number, and in one run only by reading along. A table is
# a triangle of half the width: each row names its lower number once, and has a box for each higher.
TRIANGLE, LINES, WRAPPED, TABLE, RUN_ON = 1.3, 1.1, 1.0, 0.95, 0.6


class Pattern(NamedTuple):
    """The row and column of each tile."""

    seats: tuple[tuple[float, float], ...]
    rows: float
    columns: float
    worth: float


class Checklist(NamedTuple):
    """Tiles of a size in a pattern, spread out to fill `span`."""

    tiles: TileSet
    tile: Size
    pattern: Pattern
    span: Size = Size(0, 0)

    @property
    def is_cramped(self) -> bool:
        """Whether it would be better to put fewer puzzles on the page."""
        is_slim = self.tile.width < 2 * self.tile.height
        return self.pattern.worth < (TRIANGLE if is_slim else WRAPPED)

    @property
    def size(self) -> Size:
        gap = self.tile.height * _GAP_PER_HEIGHT
        between = 0 if self.pattern.worth == TABLE else gap
        width = self.pattern.columns * (self.tile.width + between) - between
        height = self.pattern.rows * (self.tile.height + gap) - gap
        return Size(max(width, self.span.width), max(height, self.span.height))


def choices(
    tiles: TileSet, cell: float, board: Size, width: float, style: Style
) -> Iterator[tuple[Checklist, bool]]:
    """Lists to go with a board, the handsomest first, and whether each goes beside or below it."""
    widest, gap = min(width, _WIDEST_LIST * board.width), cell * GAP_PER_CELL
    at_side = Size(min(widest, width - board.width - gap), board.height)
    for tile in _tile_sizes(tiles, cell, style):
        for most in sorted({board.width, widest}):
            for below in within(tiles, tile, Size(most, board.height), style):
                spreads = below.size.width > 0.7 * board.width and below.pattern.worth != TABLE
                yield below._replace(span=Size(board.width * spreads, 0)), False
        for beside in within(tiles, tile, at_side, style):
            yield spread_down(beside, board.height), True


def spread_down(listed: Checklist, height: float) -> Checklist:
    """With more room between its rows, as far as they still belong together."""
    return listed._replace(span=Size(0, min(height, 1.35 * listed.size.height)))


def within(tiles: TileSet, tile: Size, room: Size, style: Style) -> Iterator[Checklist]:
    """The lists that are no wider than the room, the clearest first. Some may be taller."""
    across = _how_many(tile.width, tile, room.width)
    down = _how_many(tile.height, tile, room.height)
    patterns = (
        _triangle(tiles),
        _in_lines(tiles, across, upright=False),
        _in_lines(tiles, down, upright=True),
        _in_one_run(len(tiles), min(across, math.ceil(len(tiles) / down))),
        _in_one_run(len(tiles), math.ceil(len(tiles) / math.ceil(len(tiles) / across))),
    )
    lists = [Checklist(tiles, tile, pattern) for pattern in patterns if pattern]
    if (table := _table(tiles)) and not style.pips:
        box = Size(0.475 * slim(tiles, tile, style).width, tile.height)
        lists.insert(-2, Checklist(tiles, box, table))
    return (listed for listed in lists if listed.size.width <= max(room.width, tile.width))


def slim(tiles: TileSet, tile: Size, style: Style) -> Size:
    """A tile that is no wider than its digits need."""
    digits = len(str(tiles.order)) * style.typeface.digit_width * _text_per_height(style)
    return tile if style.pips else Size(2 * tile.height * (digits + _SLIM_PADDING), tile.height)


def _tile_sizes(tiles: TileSet, cell: float, style: Style) -> Iterable[Size]:
    usual = [tile_size(tiles, share * cell, style) for share in _TILE_SHARES]
    return dict.fromkeys(size for tile in usual for size in (tile, slim(tiles, tile, style)))


def tile_size(tiles: TileSet, cell: float, style: Style) -> Size:
    """The size of a listed tile that suits a grid with this cell."""
    if style.pips:
        height = max(cell * _HEIGHT_PER_CELL, smallest_cell(tiles.order, style))
        return Size(2 * height, height)
    height = max(cell * _HEIGHT_PER_CELL, style.smallest_text / _text_per_height(style))
    return Size(max(2 * height, slim(tiles, Size(0, height), style).width), height)


def _text_per_height(style: Style) -> float:
    return _LARGE_TEXT_PER_HEIGHT if style.large_print else _TEXT_PER_HEIGHT


def _how_many(side: float, tile: Size, room: float) -> int:
    gap = tile.height * _GAP_PER_HEIGHT
    return max(1, int((room + gap) / (side + gap)))


@lru_cache(maxsize=16)
def _triangle(tiles: TileSet) -> Pattern | None:
    """A row for each lower number and a column for each higher one, if that leaves no gaps."""
    side = (math.isqrt(8 * len(tiles) + 1) - 1) // 2
    lowest, first_high = next(iter(tiles))
    is_full = side * (side + 1) // 2 == len(tiles.copies) == len(tiles)
    if not is_full or first_high - lowest > 1 or tiles.order - first_high + 1 != side:
        return None
    if first_high > lowest and has_doubles(tiles):
        return None
    seats = tuple((low - lowest, high - first_high) for low, high in tiles)
    return Pattern(seats, side, side, TRIANGLE)


@lru_cache(maxsize=16)
def _table(tiles: TileSet) -> Pattern | None:
    if not (whole := _triangle(tiles)):
        return None
    seats = tuple((row, column + _LABEL_COLUMNS) for row, column in whole.seats)
    return Pattern(seats, whole.rows, whole.columns + _LABEL_COLUMNS, TABLE)


@lru_cache(maxsize=256)
def _in_lines(tiles: TileSet, most: int, upright: bool) -> Pattern:
    """Each lower number starts a row, or a column. Past `most` tiles it goes on, indented."""
    runs = Counter(low for low, _ in tiles).values()
    length, is_wrapped = min(most, max(runs)), max(runs) > most
    seats: list[tuple[float, float]] = []
    line, indent = 0.0, 0.5 * (length > 1)
    for run in runs:
        seats += [(line, at) for at in range(min(run, length))]
        further = (divmod(at, max(1, length - 1)) for at in range(run - length))
        seats += [(line + 1 + down, indent + at) for down, at in further]
        line = seats[-1][0] + 1 + _BETWEEN_NUMBERS * is_wrapped
    lines, worth = seats[-1][0] + 1, LINES
    if is_wrapped:
        worth = WRAPPED if length > 2 else RUN_ON  # lines of two show no order
    if upright:
        return Pattern(tuple((at, line) for line, at in seats), length, lines, worth)
    return Pattern(tuple(seats), lines, length, worth)


@lru_cache(maxsize=64)
def _in_one_run(count: int, columns: int) -> Pattern:
    seats = tuple(divmod(index, columns) for index in range(count))
    return Pattern(seats, math.ceil(count / columns), columns, RUN_ON)


@lru_cache(maxsize=16)
def draw_checklist(checklist: Checklist, ticked: tuple[Tile, ...], style: Style) -> Drawing:
    size, tile, pattern = checklist.size, checklist.tile, checklist.pattern
    across = (size.width - tile.width) / max(1, pattern.columns - 1)
    down = (size.height - tile.height) / max(1, pattern.rows - 1)
    to_tick = Counter(ticked)
    shapes, low = [], None
    for listed, (row, column) in zip(checklist.tiles, pattern.seats, strict=True):
        leads, low = listed[0] != low, listed[0]
        is_ticked = to_tick[listed] > 0
        if pattern.worth != TABLE:
            # Where the lines do not show where a number starts, a heavy outline does.
            drawing = _tile(listed, tile, is_ticked, leads and pattern.worth < LINES, style)
        else:
            drawing = _tile(listed[1:], tile, is_ticked, False, style)
            if leads:
                text = style.size(tile.height * _text_per_height(style))
                label = style.centred(-1, tile.height / 2, f"{low}-", text, bold=True)
                drawing = drawing._replace(shapes=(*drawing.shapes, label._replace(align=RIGHT)))
        shapes.append(drawing.at(column * across, row * down))
        to_tick[listed] -= 1
    return Drawing(*size, tuple(shapes))


def _tile(numbers: Sequence[int], size: Size, ticked: bool, heavy: bool, style: Style) -> Drawing:
    """A whole tile, or the half of one."""
    width, height = size
    stroke, ink = (max(1.3, height / 11), BLACK) if heavy else (THIN, DARK)
    fill = TINT if ticked else None
    shapes: list[Shape] = [Rect(0, 0, width, height, 0.18 * height, stroke, fill, ink)]
    if len(numbers) > 1:
        shapes.append(Lines(((width / 2, 0.2 * height, width / 2, 0.8 * height),), THIN, FAINT))
    for place, number in enumerate(numbers):
        x, text = (place + 0.5) * width / len(numbers), height * _text_per_height(style)
        shapes.append(face(number, x, height / 2, height, text, style, DARK if ticked else BLACK))
    if ticked:
        tick = (0.04 * width, 0.88 * height, 0.96 * width, 0.12 * height)
        shapes.append(Lines((tick,), max(1, height / 14)))
    return Drawing(width, height, tuple(shapes))
