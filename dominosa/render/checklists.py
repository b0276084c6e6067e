"""The list of tiles to tick off, in which the tiles of each number stand together."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from dominosa.core.tiles import Tile, TileSet, has_doubles
from dominosa.render.dominoes import face, smallest_cell
from dominosa.render.shapes import BLACK, DARK, FAINT, THIN, TINT, Drawing, Lines, Rect, Shape, Size
from dominosa.render.style import Style

_TEXT_PER_HEIGHT = 0.7
_LARGE_TEXT_PER_HEIGHT = 0.8  # so that seven tiles stand in a row on a 6x9 page
_HEIGHT_PER_CELL = 0.4
_GAP_PER_HEIGHT = 0.24
_TILE_SHARES = (1, 0.8, 0.6, 0.4)  # of the usual size, for a list that is short of room
_WIDEST_LIST = 3  # times the width of its grid
_BETWEEN_LINES = 0.15  # in tiles; it makes the eye follow a line and not cross it


class Pattern(NamedTuple):
    """The row and column of each tile. It is `broken` if a number's tiles run on to a next line."""

    seats: tuple[tuple[float, float], ...]
    rows: float
    columns: float
    triangle: bool = False
    broken: bool = False


class Checklist(NamedTuple):
    """Tiles of a size in a pattern, spread out to fill `span`."""

    tiles: TileSet
    tile: Size
    pattern: Pattern
    span: Size = Size(0, 0)

    @property
    def size(self) -> Size:
        gap = self.tile.height * _GAP_PER_HEIGHT
        width = self.pattern.columns * (self.tile.width + gap) - gap
        height = self.pattern.rows * (self.tile.height + gap) - gap
        return Size(max(width, self.span.width), max(height, self.span.height))


def choices(
    tiles: TileSet, cell: float, board: Size, widest: float, style: Style
) -> Iterator[tuple[Checklist, bool]]:
    """Lists to go with a board, the handsomest first, and whether each goes beside or below it."""
    room = Size(min(widest, _WIDEST_LIST * board.width), board.height)
    for tile in dict.fromkeys(tile_size(tiles, share * cell, style) for share in _TILE_SHARES):
        whole = triangle(tiles, tile)
        rows = [*within_width(tiles, tile, board.width), *within_width(tiles, tile, room.width)]
        for below in filter(None, (whole, *rows)):
            spreads = below.size.width > 0.7 * board.width
            yield below._replace(span=Size(board.width * spreads, 0)), False
        for beside in filter(None, (whole, within_height(tiles, tile, board.height))):
            spreads = beside.size.height > (0.5 if beside is whole else 0.8) * board.height
            yield beside._replace(span=Size(0, board.height * spreads)), True
        for is_beside in (False, True):
            yield _run_on(tiles, tile, room, is_beside), is_beside


def tile_size(tiles: TileSet, cell: float, style: Style) -> Size:
    """The size of a listed tile that suits a grid with this cell."""
    if style.pips:
        height = max(cell * _HEIGHT_PER_CELL, smallest_cell(tiles.order, style))
        return Size(2 * height, height)
    height = max(cell * _HEIGHT_PER_CELL, style.smallest_text / _text_per_height(style))
    digits = len(str(tiles.order)) * style.typeface.digit_width * _text_per_height(style)
    return Size(2 * height * max(1, digits + 0.34), height)


def triangle(tiles: TileSet, tile: Size) -> Checklist | None:
    """A row for each lower number and a column for each higher one, if that leaves no gaps."""
    return Checklist(tiles, tile, pattern) if (pattern := _triangle(tiles)) else None


def within_width(tiles: TileSet, tile: Size, width: float) -> Iterator[Checklist]:
    """Each number's tiles in a row, and then in a column if the width has room for that."""
    most, longest = _how_many(tile.width, tile, width), max(_runs(tiles))
    yield Checklist(tiles, tile, _wrapped(tiles, most, down=False))
    for height in range(longest, 2 * longest) if longest > most else ():
        columns = Checklist(tiles, tile, _wrapped(tiles, height, down=True))
        if columns.size.width <= width:
            yield columns
            return


def within_height(tiles: TileSet, tile: Size, height: float) -> Checklist:
    """Each number's tiles in a column."""
    return Checklist(tiles, tile, _wrapped(tiles, _how_many(tile.height, tile, height), down=True))


def _run_on(tiles: TileSet, tile: Size, room: Size, beside: bool) -> Checklist:
    """The last resort: all the tiles in one run, as tall or else as wide as the room."""
    across, down = (
        _how_many(tile.width, tile, room.width),
        _how_many(tile.height, tile, room.height),
    )
    columns = math.ceil(len(tiles) / (down if beside else math.ceil(len(tiles) / across)))
    return Checklist(tiles, tile, _in_rows(len(tiles), columns))


@lru_cache(maxsize=64)
def _in_rows(count: int, columns: int) -> Pattern:
    seats = tuple(divmod(index, columns) for index in range(count))
    return Pattern(seats, math.ceil(count / columns), columns, broken=True)


def _text_per_height(style: Style) -> float:
    return _LARGE_TEXT_PER_HEIGHT if style.large_print else _TEXT_PER_HEIGHT


def _how_many(side: float, tile: Size, room: float) -> int:
    gap = tile.height * _GAP_PER_HEIGHT
    return max(1, int((room + gap) / (side + gap)))


@lru_cache(maxsize=16)
def _runs(tiles: TileSet) -> tuple[int, ...]:
    """How many tiles each lower number has."""
    return tuple(Counter(low for low, _ in tiles).values())


@lru_cache(maxsize=16)
def _triangle(tiles: TileSet) -> Pattern | None:
    side = (math.isqrt(8 * len(tiles) + 1) - 1) // 2
    lowest, first_high = next(iter(tiles))
    is_full = side * (side + 1) // 2 == len(tiles.copies) == len(tiles)
    if not is_full or first_high - lowest > 1 or tiles.order - first_high + 1 != side:
        return None
    if first_high > lowest and has_doubles(tiles):
        return None
    seats = tuple((low - lowest, high - first_high) for low, high in tiles)
    return Pattern(seats, side, side, triangle=True)


@lru_cache(maxsize=256)
def _wrapped(tiles: TileSet, most: int, down: bool) -> Pattern:
    """As few lines of up to `most` tiles as will do, and those as even as can be."""
    runs = _runs(tiles)
    seats = _filled(runs, most)
    while (length := 1 + max(at for _, at in seats)) > max(runs):
        shorter = _filled(runs, length - 1)
        if shorter[-1][0] > seats[-1][0]:
            break
        seats = shorter
    spaced = [(line * (1 + _BETWEEN_LINES), at) for line, at in seats]
    lines, broken = 1 + spaced[-1][0], max(runs) > most
    if down:
        return Pattern(tuple((at, line) for line, at in spaced), length, lines, broken=broken)
    return Pattern(tuple(spaced), lines, length, broken=broken)


def _filled(runs: tuple[int, ...], most: int) -> list[tuple[int, int]]:
    """The line of each tile, and its place in it."""
    seats: list[tuple[int, int]] = []
    line = at = 0
    for run in runs:
        for left in range(run, 0, -1):
            if at and at + (run if left == run else 1) > most:
                line, at = line + 1, 0
            seats.append((line, at))
            at += 1
        at += 1  # an empty place between two numbers
    return seats


@lru_cache(maxsize=16)
def draw_checklist(checklist: Checklist, ticked: tuple[Tile, ...], style: Style) -> Drawing:
    size, tile, pattern = checklist.size, checklist.tile, checklist.pattern
    across = (size.width - tile.width) / max(1, pattern.columns - 1)
    down = (size.height - tile.height) / max(1, pattern.rows - 1)
    to_tick = Counter(ticked)
    shapes = []
    for listed, (row, column) in zip(checklist.tiles, pattern.seats, strict=True):
        drawing = _tile(listed, tile, to_tick[listed] > 0, style)
        shapes.append(drawing.at(column * across, row * down))
        to_tick[listed] -= 1
    return Drawing(*size, tuple(shapes))


def _tile(tile: Tile, size: Size, ticked: bool, style: Style) -> Drawing:
    width, height = size
    shapes: list[Shape] = [
        Rect(0, 0, width, height, 0.18 * height, THIN, TINT if ticked else None, DARK),
        Lines(((width / 2, 0.2 * height, width / 2, 0.8 * height),), THIN, FAINT),
    ]
    for number, x in zip(tile, (0.25 * width, 0.75 * width), strict=True):
        text = height * _text_per_height(style)
        shapes.append(face(number, x, height / 2, height, text, style, DARK if ticked else BLACK))
    if ticked:
        stroke = (0.04 * width, 0.88 * height, 0.96 * width, 0.12 * height)
        shapes.append(Lines((stroke,), max(1, height / 14)))
    return Drawing(width, height, tuple(shapes))
