"""What is asked of the generator: a shape and a tile set that suit each other."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError, TileSetError
from dominosa.core.limits import MAX_ORDER, check_cells
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Number, Phrase
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet, TileSetLike, as_tile_set, full_set_size

DEFAULT_ORDER = 6

ShapeLike = Puzzle | Iterable[Iterable[object]]

_HOLES = frozenset(". _")
_SHAPE = NamedOption("shape")
_TILES = NamedOption("tiles")


@dataclass(frozen=True)
class Design:
    """`shape` is a grid with 0 in every cell that is not a hole."""

    shape: Grid
    tiles: TileSet

    @property
    def dominoes(self) -> int:
        return sum(row.count(0) for row in self.shape) // 2

    @property
    def is_rectangle(self) -> bool:
        return not any(None in row for row in self.shape)

    @property
    def is_full_rectangle(self) -> bool:
        """Whether it is the usual puzzle: a full set on n + 1 rows of n + 2, or those turned."""
        numbers = len(self.tiles.halves)
        sides = sorted((len(self.shape), len(self.shape[0])))
        is_full = len(self.tiles.copies) == full_set_size(numbers, doubles=True)
        return is_full and not self.tiles.partial and sides == [numbers, numbers + 1]


def make_design(
    order: int | None, tiles: TileSetLike | None, shape: ShapeLike | None, tall: bool
) -> Design:
    """Fills in what was not stated from what was."""
    tile_set = None if tiles is None else as_tile_set(tiles)
    if order is not None:
        if isinstance(order, bool) or not hasattr(order, "__index__") or order < 0:
            raise InputError(f"the order is a whole number from 0 up, not {order!r}")
        tile_set = tile_set or TileSet.full(int(order))
        if tile_set.order != order:
            raise TileSetError(
                Phrase(
                    "generate.order_and_tiles",
                    order=NamedOption("order", order),
                    tiles=_TILES,
                    highest=tile_set.order,
                )
            )
    if shape is None:
        tile_set = tile_set or TileSet.full(DEFAULT_ORDER)
        if tile_set.partial:
            raise TileSetError(Phrase("generate.partial_needs_shape", tiles=_TILES, shape=_SHAPE))
        return Design(_rectangle(2 * len(tile_set), tall), tile_set)
    if tall:
        raise InputError(Phrase("generate.tall_shape", tall=NamedOption("tall"), shape=_SHAPE))
    outline = _outline(shape.grid if isinstance(shape, Puzzle) else shape)
    cells = sum(row.count(0) for row in outline)
    tile_set = tile_set or (shape.tiles if isinstance(shape, Puzzle) else _full_set_for(cells))
    if not tile_set.can_cover(cells):
        covered: object = Number(2 * len(tile_set))
        if tile_set.partial:
            covered = Phrase("generate.even_up_to", most=covered)
        raise TileSetError(
            Phrase("generate.misfit", shape=_SHAPE, cells=Number(cells), covered=covered)
        )
    return Design(outline, tile_set)


def _rectangle(cells: int, tall: bool) -> Grid:
    """The rectangle of so many cells that is nearest to a square."""
    short = max(side for side in range(1, math.isqrt(cells) + 1) if cells % side == 0)
    height, width = (cells // short, short) if tall else (short, cells // short)
    return ((0,) * width,) * height


def _outline(shape: Iterable[Iterable[object]]) -> Grid:
    """In a row of text a hole is a dot; in a list it is None or False."""
    lines = shape.strip("\n").splitlines() if isinstance(shape, str) else shape
    try:
        rows = [
            [None if _is_hole(value) else 0 for value in row]
            for row in (lines.tolist() if hasattr(lines, "tolist") else lines)
        ]
    except TypeError:
        raise InputError("a shape is a list of rows, such as ['###.', '.###']") from None
    width = max(map(len, rows), default=0)
    check_cells(width * len(rows))
    return tuple((*row, *[None] * (width - len(row))) for row in rows)


def _is_hole(value: object) -> bool:
    return value is None or value is False or (isinstance(value, str) and value in _HOLES)


def _full_set_for(cells: int) -> TileSet:
    covered = [2 * full_set_size(order + 1, doubles=True) for order in range(MAX_ORDER + 1)]
    if cells in covered:
        return TileSet.full(covered.index(cells))
    nearest = sorted(covered, key=lambda size: abs(size - cells))[:2]
    raise TileSetError(
        Phrase(
            "generate.no_full_set",
            shape=_SHAPE,
            cells=Number(cells),
            nearest=Listing(tuple(map(Number, sorted(nearest)))),
            tiles=_TILES,
        )
    )
