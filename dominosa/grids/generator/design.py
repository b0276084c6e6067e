"""What is asked of the generator: a shape, a tile set and fixed numbers that suit each other."""

import math
from dataclasses import dataclass, replace

from dominosa.core.cells import Grid, has_holes
from dominosa.core.errors import InputError, TileSetError
from dominosa.core.limits import MAX_ORDER
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Number, Phrase
from dominosa.core.position import Pin, PinsLike, parse_pins, sorted_pins
from dominosa.core.puzzle import Puzzle
from dominosa.core.tiles import TileSet, TileSetLike, as_tile_set, full_set_size
from dominosa.grids.generator.outlines import Rows, outline_of
from dominosa.grids.generator.pin_checks import check_pins
from dominosa.grids.generator.shapes import NamedShape, is_shape_name, named_shapes

DEFAULT_ORDER = 6

_SHAPE = NamedOption("shape")
_PINS = NamedOption("pins")
_TILES = NamedOption("tiles")


@dataclass(frozen=True)
class Design:
    """`shape` is a grid with 0 in every cell that is not a hole."""

    shape: Grid
    tiles: TileSet
    pins: tuple[Pin, ...] = ()
    pins_option: NamedOption = _SHAPE
    """Where the pins were given, for messages."""
    tint: bool = True
    named: NamedShape | None = None

    @property
    def dominoes(self) -> int:
        return sum(row.count(0) for row in self.shape) // 2

    @property
    def is_rectangle(self) -> bool:
        return not has_holes(self.shape)

    @property
    def is_full_rectangle(self) -> bool:
        """Whether it is the usual puzzle: a full set on n + 1 rows of n + 2, or those turned."""
        numbers = len(self.tiles.halves)
        sides = sorted((len(self.shape), len(self.shape[0])))
        is_full = len(self.tiles.copies) == full_set_size(numbers, doubles=True)
        return is_full and not self.tiles.partial and sides == [numbers, numbers + 1]


ShapeLike = str | Rows | Puzzle | Design
"""A name, an outline, or a puzzle whose shape is meant. A `Design` is settled already."""


def make_design(
    order: int | None,
    tiles: TileSetLike | None,
    shape: ShapeLike | None,
    tall: bool,
    pins: PinsLike | str = (),
    tint: bool = True,
) -> Design:
    """Fills in what was not stated from what was."""
    if isinstance(shape, Design):
        return shape
    tile_set = _stated_set(order, tiles)
    if shape is None:
        design = _on_rectangle(tile_set or TileSet.full(DEFAULT_ORDER), tall)
    elif tall:
        raise InputError(Phrase("generate.tall_shape", tall=NamedOption("tall"), shape=_SHAPE))
    elif isinstance(shape, Puzzle):
        design = _on_outline(shape.grid, tile_set or shape.tiles)
    elif isinstance(shape, str) and shape.isalpha():
        named = _named_shape(shape, tile_set, by_order=tiles is None)
        design = replace(_on_outline(named.rows, tile_set), named=named)
    else:
        design = _on_outline(shape, tile_set)
    if stated := _stated_pins(pins):
        every = sorted_pins(design.pins + stated)
        design = replace(design, pins=every, pins_option=_PINS)
    check_pins(design.pins, design.shape, design.tiles, design.pins_option)
    return replace(design, tint=tint)


def _stated_set(order: int | None, tiles: TileSetLike | None) -> TileSet | None:
    tile_set = None if tiles is None else as_tile_set(tiles)
    if order is None:
        return tile_set
    if isinstance(order, bool) or not hasattr(order, "__index__") or order < 0:
        raise InputError(f"the order is a whole number from 0 up, not {order!r}")
    if tile_set and tile_set.order != order:
        stated = NamedOption("order", order)
        raise TileSetError(
            Phrase("generate.order_and_tiles", order=stated, tiles=_TILES, highest=tile_set.order)
        )
    return tile_set or TileSet.full(int(order))


def _stated_pins(pins: PinsLike | str) -> tuple[Pin, ...]:
    if isinstance(pins, str):
        try:
            return sorted_pins(parse_pins(pins))
        except InputError:
            text = repr(pins[:40])
            raise InputError(Phrase("pins.unreadable", option=_PINS, text=text)) from None
    try:
        return sorted_pins(pins)
    except (TypeError, ValueError):
        raise InputError(
            "pins map a cell (row, column) to a number, or are like 'r4c3=2'"
        ) from None


def _on_rectangle(tiles: TileSet, tall: bool) -> Design:
    if tiles.partial:
        raise TileSetError(Phrase("generate.partial_needs_shape", tiles=_TILES, shape=_SHAPE))
    return Design(_rectangle(2 * len(tiles), tall), tiles)


def _on_outline(given: str | Rows, tiles: TileSet | None) -> Design:
    shape, pins = outline_of(given)
    cells = sum(row.count(0) for row in shape)
    tiles = tiles or _full_set_for(cells)
    if not tiles.can_cover(cells):
        covered: object = Number(2 * len(tiles))
        if tiles.partial:
            covered = Phrase("generate.even_up_to", most=covered)
        raise TileSetError(
            Phrase("generate.misfit", shape=_SHAPE, cells=Number(cells), covered=covered)
        )
    return Design(shape, tiles, pins)


def _named_shape(name: str, tiles: TileSet | None, by_order: bool) -> NamedShape:
    """The largest size that the tiles can cover. Advice names the option that chose them."""
    if not is_shape_name(name):
        unknown = NamedOption("shape", name[:40])
        names = Listing(tuple(named_shapes()), "or")
        raise InputError(Phrase("generate.no_such_shape", shape=unknown, names=names))
    sizes = named_shapes()[name.lower()]
    for size in sizes:
        if tiles is None or tiles.can_cover(2 * len(TileSet.full(size.order))):
            return size
    if by_order:
        fitting = [NamedOption("order", size.order) for size in sizes]
    else:
        fitting = [NamedOption("tiles", str(TileSet.full(size.order))) for size in sizes]
    orders = Listing(tuple(fitting), "or")
    shape = NamedOption("shape", name.lower())
    raise TileSetError(Phrase("generate.shape_sizes", shape=shape, orders=orders))


def _rectangle(cells: int, tall: bool) -> Grid:
    """The rectangle of so many cells that is nearest to a square."""
    short = max(side for side in range(1, math.isqrt(cells) + 1) if cells % side == 0)
    height, width = (cells // short, short) if tall else (short, cells // short)
    return ((0,) * width,) * height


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
