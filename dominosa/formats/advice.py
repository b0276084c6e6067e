"""What to try when a grid fits no tile set. A set is advised only if it gives a solution."""

from collections.abc import Iterator

from dominosa.core.cells import Grid, cell_name
from dominosa.core.errors import TileSetError, TimeLimitError
from dominosa.core.messages import NamedOption
from dominosa.core.phrases import Listing, Phrase
from dominosa.core.puzzle import Puzzle, tally_numbers
from dominosa.core.tiles import TileSet, full_set_size

_SECONDS_TO_SOLVE = 2
_MOST_TRIED_CELLS = 500
_FEW_HOLES = 3
_MOST_NAMED = 8
_LONGEST_NAME = 40


def is_solvable(puzzle: Puzzle, if_unsure: bool = True) -> bool:
    """A grid that is too hard to tell in a moment has the benefit of the doubt, by default."""
    from dominosa.grids.solve import solutions

    try:
        return next(solutions(puzzle, "native", time_limit=_SECONDS_TO_SOLVE), None) is not None
    except TimeLimitError:
        return if_unsure


def with_advice(
    error: TileSetError, grid: Grid, stated: TileSet | None, hole_mark: str = ""
) -> TileSetError:
    """`hole_mark` is what stood for a hole in the text, unless that was a blank."""
    message = error.message
    for advice in (_about_holes(grid, hole_mark), _about_sets(grid, stated)):
        if advice:
            message = Phrase("error.with_advice", fault=message, advice=advice)
    return TileSetError(message)


def _about_holes(grid: Grid, mark: str) -> str:
    """Holes may be numbers that are missing: if they are few, or would complete a full set."""
    holes = [
        (row, column)
        for row, cells in enumerate(grid)
        for column, cell in enumerate(cells)
        if cell is None
    ]
    is_usual_rectangle = abs(len(grid) - len(grid[0])) == 1
    if not holes or (len(holes) > _FEW_HOLES and not is_usual_rectangle):
        return ""
    cells = Listing(tuple(map(cell_name, holes)), most=_MOST_NAMED)
    if mark:
        return Phrase("tile_fit.holes", mark=repr(mark), cells=cells)
    return Phrase("tile_fit.blanks", cells=cells)


def _about_sets(grid: Grid, stated: TileSet | None) -> str:
    tally = tally_numbers(grid)
    if tally.total() > _MOST_TRIED_CELLS:
        return ""
    for tiles in _sets_to_try(min(tally), max(tally), tally.total(), stated):
        adds_up = tiles.can_cover(tally.total()) and tiles.holds(tally)
        has_short_name = len(str(tiles)) < _LONGEST_NAME
        if adds_up and has_short_name and is_solvable(Puzzle(grid, tiles), if_unsure=False):
            key = "tile_fit.try_partial" if tiles.partial else "tile_fit.try_whole"
            return Phrase(key, tiles=NamedOption("tiles", str(tiles)))
    return ""


def _sets_to_try(low: int, high: int, cells: int, stated: TileSet | None) -> Iterator[TileSet]:
    """A partial set is never inferred, since a grid that has lost a row looks the same."""
    if stated:
        yield TileSet(stated, partial=True)
        return
    if cells == 2 * full_set_size(high - low + 1, doubles=True):
        yield TileSet.full(high, lowest=low)
    yield TileSet(TileSet.full(high, lowest=min(low, 1)), partial=True)
