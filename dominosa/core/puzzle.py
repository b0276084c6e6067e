"""A puzzle: a grid, its tile set, and how far a player has got."""

import math
import operator
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from numbers import Real
from typing import Any, Protocol

from dominosa.core.cells import Cell, Grid, Slot, cell_name, parse_slots, slot_name
from dominosa.core.errors import InputError
from dominosa.core.inference import check_size, infer_tile_set
from dominosa.core.limits import check_cells, check_order
from dominosa.core.messages import at
from dominosa.core.parity import unbalanced_region
from dominosa.core.phrases import Phrase
from dominosa.core.position import PairsOfCells, sorted_slots
from dominosa.core.tiles import Tile, TileSet, TileSetLike, as_tile_set, tile_of

GridLike = Iterable[Iterable[Any]]
SlotsLike = PairsOfCells | str


@dataclass(frozen=True, init=False)
class Puzzle:
    """A grid of numbers and the tiles that are to cover it.

    `grid` is a list of rows or a numpy array; a hole is None, NaN or a masked entry. Without
    `tiles`, the set is inferred from the grid. `placed` and `walls` are a player's progress, right
    or wrong: hints and drawings use it, while solving, counting and grading start afresh.

    A puzzle made to a theme has `tinted` cells, or names the technique that it `needs`, which a
    sheet's example then teaches.
    """

    grid: Grid
    tiles: TileSet
    title: str
    placed: tuple[Slot, ...]
    walls: tuple[Slot, ...]
    tinted: tuple[Cell, ...]
    needs: str

    def __init__(
        self,
        grid: GridLike,
        tiles: TileSetLike | None = None,
        *,
        title: str = "",
        placed: SlotsLike = (),
        walls: SlotsLike = (),
        tinted: Iterable[Iterable[int]] = (),
        needs: str = "",
    ) -> None:
        if not isinstance(title, str):
            raise InputError(f"a title is text, not {title!r:.40}")
        rows = as_grid(grid)
        tally = tally_numbers(rows)
        if not tally:
            raise InputError(Phrase("cells.no_numbers"))
        if min(tally) < 0:
            raise InputError(Phrase("cells.negative", number=min(tally)))
        check_order(max(tally))
        tile_set = infer_tile_set(tally) if tiles is None else as_tile_set(tiles)
        check_size(tally, tile_set)
        vars(self).update(
            grid=rows,
            tiles=tile_set,
            title=title,
            placed=as_slots(placed, rows),
            walls=as_slots(walls, rows),
            tinted=_as_cells(tinted, rows),
            needs=str(needs),
            _tally=dict(tally),
        )

    @property
    def order(self) -> int:
        """The highest number of the tile set."""
        return self.tiles.order

    @property
    def height(self) -> int:
        return len(self.grid)

    @property
    def width(self) -> int:
        return len(self.grid[0])

    def number_at(self, cell: Cell) -> int:
        if not _has_cell(self.grid, cell):
            raise InputError(Phrase("cells.outside", cell=cell_name(cell)))
        number = self.grid[cell[0]][cell[1]]
        assert number is not None
        return number

    def tile_at(self, slot: Slot) -> Tile:
        return tile_of(self.number_at(slot[0]), self.number_at(slot[1]))

    def __str__(self) -> str:
        labels = _labels(max(tally_of(self)))
        return "\n".join([" ".join(map(labels.__getitem__, row)) for row in self.grid])

    def _repr_svg_(self) -> str:
        from dominosa.render.notebook import puzzle_svg

        return puzzle_svg(self)


@lru_cache(maxsize=8)
def _labels(highest: int) -> dict[int | None, str]:
    digits = len(str(highest))
    return {None: ".".rjust(digits)} | {n: f"{n:{digits}}" for n in range(highest + 1)}


class _HasPuzzle(Protocol):
    @property
    def puzzle(self) -> Puzzle: ...


PuzzleLike = Puzzle | _HasPuzzle | GridLike


def as_puzzle(puzzle: PuzzleLike) -> Puzzle:
    """A puzzle, the puzzle of a generated record, or the puzzle on a bare grid."""
    found: Any = getattr(puzzle, "puzzle", puzzle)
    return found if isinstance(found, Puzzle) else Puzzle(found)


def one_or_many(given: Any) -> Iterable[Any]:
    """Tells one puzzle, in any form, from several."""
    is_one = isinstance(given, str) or hasattr(given, "puzzle") or _is_grid(given)
    return given if isinstance(given, Iterable) and not is_one else [given]


def _is_grid(value: Any) -> bool:
    try:
        return value[0][0] is None or isinstance(value[0][0], Real)
    except (TypeError, LookupError):
        return False


def without_progress(puzzle: Puzzle) -> Puzzle:
    if puzzle.placed or puzzle.walls:
        return replace(puzzle, placed=(), walls=())
    return puzzle


def rearranged(puzzle: Puzzle, grid: Grid) -> Puzzle:
    """The puzzle with its numbers moved to other cells. Nothing is checked again."""
    other = object.__new__(Puzzle)
    vars(other).update(vars(puzzle), grid=grid)
    return other


def domino_count(puzzle: Puzzle) -> int:
    """How many dominoes a solution has: with a partial set, fewer than there are tiles."""
    return sum(tally_of(puzzle).values()) // 2


def is_plausible(puzzle: Puzzle) -> bool:
    """Whether the numbers and the colours add up.

    A search would take ages to notice that they do not, as with too many pigeons for the holes.
    """
    return numbers_add_up(puzzle) and not unbalanced_region(puzzle.grid)


def numbers_add_up(puzzle: Puzzle) -> bool:
    """Whether the grid shows each number as often as the tiles do; for a partial set, no more."""
    tiles, tally = puzzle.tiles, tally_of(puzzle)
    return tiles.holds(tally) if tiles.partial else tiles.halves == tally


def tally_of(puzzle: Puzzle) -> Mapping[int, int]:
    """How often each number appears, as counted when the puzzle was made."""
    tally: Mapping[int, int] = vars(puzzle)["_tally"]
    return tally


def tally_numbers(grid: Grid) -> Counter[int]:
    """How often each number appears."""
    tally: Counter[Any] = Counter(chain.from_iterable(grid))
    tally.pop(None, None)
    return tally


def as_grid(grid: GridLike) -> Grid:
    """Rows of any kind as a rectangle of plain integers and holes."""
    if isinstance(grid, str | bytes):
        raise InputError("a grid is a list of rows; use read() for a file and parse() for text")
    try:
        rows = tuple(map(tuple, grid.tolist() if hasattr(grid, "tolist") else grid))
    except TypeError:
        raise InputError(Phrase("data.not_rows")) from None
    if not rows:
        raise InputError(Phrase("cells.no_rows"))
    check_cells(sum(map(len, rows)))
    if len(set(map(len, rows))) > 1:
        [(width, _)] = Counter(map(len, rows)).most_common(1)
        index = next(index for index, row in enumerate(rows) if len(row) != width)
        raise InputError(Phrase("cells.ragged", row=index + 1, cells=len(rows[index]), width=width))
    if set(map(type, chain.from_iterable(rows))) <= {int, type(None)}:
        return rows
    return tuple(
        tuple(_as_number(value, (row, column)) for column, value in enumerate(values))
        for row, values in enumerate(rows)
    )


def as_slots(slots: SlotsLike, grid: Grid) -> tuple[Slot, ...]:
    """Pairs of cells of any kind as slots of the grid, in reading order and without repeats."""
    try:
        found = sorted_slots(parse_slots(slots) if isinstance(slots, str) else slots)
    except InputError:
        raise
    except (TypeError, ValueError):
        raise InputError("a slot is two cells: [[row, column], [row, column]]") from None
    for slot in found:
        for cell in slot:
            if not _has_cell(grid, cell):
                raise InputError(at(slot_name(slot), Phrase("cells.outside", cell=cell_name(cell))))
    return found


def _as_cells(cells: Iterable[Iterable[int]], grid: Grid) -> tuple[Cell, ...]:
    try:
        found = sorted({(operator.index(row), operator.index(column)) for row, column in cells})
    except (TypeError, ValueError):
        raise InputError("tinted cells are a list of [row, column]") from None
    for cell in found:
        if not _has_cell(grid, cell):
            raise InputError(f"the grid has no cell {cell_name(cell)} to tint")
    return tuple(found)


def _has_cell(grid: Grid, cell: Cell) -> bool:
    row, column = cell
    return 0 <= row < len(grid) and 0 <= column < len(grid[0]) and grid[row][column] is not None


def _as_number(value: Any, cell: Cell) -> int | None:
    if value is None:
        return None
    if isinstance(value, Real) and not isinstance(value, bool):
        if value != value:  # NaN, which is how a float array shows a gap
            return None
        if value % 1 == 0:
            return operator.index(math.trunc(value))
    raise InputError(Phrase("cells.not_whole", cell=cell_name(cell), value=repr(value)[:40]))
