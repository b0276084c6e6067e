"""The list of tiles to tick off."""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from dominosa.core.tiles import Tile, TileSet
from dominosa.render.faces import face, smallest_cell
from dominosa.render.shapes import BLACK, DARK, FAINT, THIN, TINT, Drawing, Lines, Rect, Shape, Size
from dominosa.render.style import Style

_TEXT_PER_HEIGHT = 0.7
_HEIGHT_PER_CELL = 0.4  # so that 28 tiles stand beside 7 rows in two columns
_GAP_PER_HEIGHT = 0.24


class Checklist(NamedTuple):
    """Tiles in `columns`, spread out to fill `span`. A triangle has a row for each number."""

    tiles: TileSet
    tile: Size
    columns: int
    triangle: bool = False
    span: Size = Size(0, 0)

    @property
    def gap(self) -> float:
        return self.tile.height * _GAP_PER_HEIGHT

    @property
    def rows(self) -> int:
        return self.columns if self.triangle else math.ceil(len(self.tiles) / self.columns)

    @property
    def size(self) -> Size:
        width = self.columns * (self.tile.width + self.gap) - self.gap
        height = self.rows * (self.tile.height + self.gap) - self.gap
        return Size(max(width, self.span.width), max(height, self.span.height))


def tile_size(tiles: TileSet, cell: float, style: Style) -> Size:
    """The size of a listed tile that suits a grid with this cell."""
    if style.pips:
        height = max(cell * _HEIGHT_PER_CELL, smallest_cell(tiles.order, style))
        return Size(2 * height, height)
    height = max(cell * _HEIGHT_PER_CELL, style.smallest_text / _TEXT_PER_HEIGHT)
    digits = len(str(tiles.order)) * style.typeface.digit_width * _TEXT_PER_HEIGHT
    return Size(2 * height * max(1, digits + 0.34), height)


def triangle(tiles: TileSet, tile: Size) -> Checklist | None:
    """A row for each lower number and a column for each higher one, if that leaves no gaps."""
    side = (math.isqrt(8 * len(tiles) + 1) - 1) // 2
    lowest, first_high = next(iter(tiles))
    is_full = side * (side + 1) // 2 == len(tiles.copies) == len(tiles)
    if not is_full or first_high - lowest > 1 or tiles.order - first_high + 1 != side:
        return None
    if first_high > lowest and any(low == high for low, high in tiles):
        return None
    return Checklist(tiles, tile, side, triangle=True)


def within_width(tiles: TileSet, tile: Size, width: float) -> Checklist:
    """As few rows as fit a width, and those as even as can be."""
    gap = tile.height * _GAP_PER_HEIGHT
    most = max(1, int((width + gap) / (tile.width + gap)))
    return Checklist(tiles, tile, math.ceil(len(tiles) / math.ceil(len(tiles) / most)))


def within_height(tiles: TileSet, tile: Size, height: float) -> Checklist:
    gap = tile.height * _GAP_PER_HEIGHT
    rows = max(1, int((height + gap) / (tile.height + gap)))
    return Checklist(tiles, tile, math.ceil(len(tiles) / rows))


@lru_cache(maxsize=16)
def draw_checklist(checklist: Checklist, ticked: tuple[Tile, ...], style: Style) -> Drawing:
    size, tile = checklist.size, checklist.tile
    across = (size.width - tile.width) / max(1, checklist.columns - 1)
    down = (size.height - tile.height) / max(1, checklist.rows - 1)
    lowest, first_high = next(iter(checklist.tiles))
    to_tick = Counter(ticked)
    shapes = []
    for index, (low, high) in enumerate(checklist.tiles):
        in_triangle = low - lowest, high - first_high
        row, column = in_triangle if checklist.triangle else divmod(index, checklist.columns)
        drawing = _tile((low, high), tile, to_tick[low, high] > 0, style)
        shapes.append(drawing.at(column * across, row * down))
        to_tick[low, high] -= 1
    return Drawing(*size, tuple(shapes))


def _tile(tile: Tile, size: Size, ticked: bool, style: Style) -> Drawing:
    width, height = size
    shapes: list[Shape] = [
        Rect(0, 0, width, height, 0.18 * height, THIN, TINT if ticked else None, DARK),
        Lines(((width / 2, 0.2 * height, width / 2, 0.8 * height),), THIN, FAINT),
    ]
    for number, x in zip(tile, (0.25 * width, 0.75 * width), strict=True):
        text = height * _TEXT_PER_HEIGHT
        shapes.append(face(number, x, height / 2, height, text, style, DARK if ticked else BLACK))
    if ticked:
        stroke = (0.04 * width, 0.88 * height, 0.96 * width, 0.12 * height)
        shapes.append(Lines((stroke,), max(1, height / 14)))
    return Drawing(width, height, tuple(shapes))
