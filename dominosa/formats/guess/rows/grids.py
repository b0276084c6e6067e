"""Rows that are taken to be one grid: their cells, their tile set, or what is wrong with them."""

from collections import Counter
from math import isqrt

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError, TileSetError, error_at
from dominosa.core.inference import Fit, nearest_usual_set
from dominosa.core.limits import MAX_CELLS, check_cells
from dominosa.core.puzzle import Puzzle, tally_numbers
from dominosa.core.words import plural
from dominosa.formats.base import ReadOptions, Size, few_holes
from dominosa.formats.guess.rows.row import Row, read_row

_FIRST_LETTER_VALUE = 10


def usual_size(cells: int) -> Size | None:
    """The wide rectangle of a full set with so many cells, if there is one."""
    height = isqrt(cells)
    return (height, height + 1) if height > 1 and height * (height + 1) == cells else None


def is_usual(band: list[Row]) -> bool:
    """Whether it is the rectangle of a full set, perhaps under a header, and needs nothing done."""
    last = band[-1]
    width = len(last.cells)
    height = [len(row.cells) for row in band].count(width)
    is_even = height == len(band) or (height == len(band) - 1 and len(band[0].cells) < 4 < width)
    return is_even and abs(width - height) == 1 and None not in last.cells and not last.has_empties


def usual_gap(rows: list[Row]) -> int:
    """The blank lines between most rows."""
    gaps = sorted([row.gap for row in rows[1:]])
    return gaps[(len(gaps) - 1) // 2] if gaps else 0


def reshaped(cells: tuple[int | None, ...], width: int) -> Grid:
    return tuple(cells[start : start + width] for start in range(0, len(cells), width))


def fit_of(grid: Grid, stated: ReadOptions) -> Fit | None:
    """The tile set that covers the grid: the stated one, or else the nearest usual one."""
    tally = tally_numbers(grid)
    if stated.tiles:
        mistakes = (tally - Counter(stated.tiles.halves)).total()
        return Fit(stated.tiles, mistakes) if stated.tiles.can_cover(tally.total()) else None
    return nearest_usual_set(tally) if 0 < tally.total() <= MAX_CELLS else None


def grid_of(rows: list[Row], size: Size | None) -> Grid:
    """The cells of the rows as a rectangle, of the given size if there is one."""
    if any(row.fault or row.letter for row in rows):
        rows = _with_letters_settled(rows)
    grid = tuple([row.cells for row in rows])
    if any(row.has_empties for row in rows):
        grid = _without_margin(rows)
    if len(set(map(len, grid))) > 1:
        raise _ragged_error(rows, grid)
    height, width = len(grid), len(grid[0])
    if (height, width) == size or (size is None and min(height, width) > 1):
        return grid
    if min(height, width) == 1 and (size is None or size[0] * size[1] == height * width):
        cells = tuple(cell for row in grid for cell in row)
        size = size or (usual_size(width) if rows[0].is_packed else None)
        return reshaped(cells, size[1]) if size else grid
    assert size is not None
    raise InputError(
        f"{lines_name(rows)}: the size is given as {size[0]}x{size[1]}, but the grid has "
        f"{plural(height, 'row')} of {width}"
    )


def strip_doubt(rows: list[Row], grid: Grid) -> InputError | None:
    """The doubt about a single row or column that may be a usual grid without its line breaks."""
    height, width = len(grid), len(grid[0])
    folded = usual_size(height * width) if min(height, width) == 1 else None
    return folded and InputError(
        f"{lines_name(rows)}: these {height * width} numbers can be read in two ways; give "
        f"`size={folded[0]}x{folded[1]}` or `size={height}x{width}`"
    )


def what_is_wrong(rows: list[Row], stated: ReadOptions) -> InputError:
    """Why rows that fit no tile set are not a puzzle."""
    try:
        grid = grid_of(rows, stated.size)
    except InputError as error:
        return error
    size = f"{lines_name(rows)}, {plural(len(grid), 'row')} of {len(grid[0])}"
    try:
        check_cells(len(grid) * len(grid[0]))
        Puzzle(grid, stated.tiles)
    except TileSetError as error:
        return error_at(f"{size} with {holes}" if (holes := few_holes(grid)) else size, error)
    except InputError as error:
        return error_at(size, error)
    return InputError(f"{size}: cannot tell where the grid starts and ends; give `size`")


def lines_name(rows: list[Row]) -> str:
    first, last = rows[0].line, rows[-1].line
    return f"line {first}" if first == last else f"lines {first}-{last}"


def _with_letters_settled(rows: list[Row]) -> list[Row]:
    """Letters count from ten only in a grid that reaches ten; so `O` for `0` is an error."""
    for row in rows:
        if row.fault:
            raise row.fault.with_traceback(None)
    tally = tally_numbers(tuple(row.cells for row in rows))
    if tally[_FIRST_LETTER_VALUE] < 3:
        row = next(row for row in rows if row.letter)
        raise InputError(f"line {row.line}: {row.letter!r} is not a number")
    # n and x mark holes, unless the numbers run up to them.
    letters = "".join(mark for mark in "nx" if tally[int(mark, 36) - 1] >= 3)
    if not letters:
        return rows
    return [
        row._replace(cells=row.cells[: row.indent] + again.cells)
        if (again := read_row(row.text, letters=letters))
        else row
        for row in rows
    ]


def _without_margin(rows: list[Row]) -> Grid:
    """Spreadsheet rows without the empty columns around them. Other empty cells are holes."""
    margin = min(row.indent for row in rows)
    width = max(len(row.cells) for row in rows)
    return tuple(
        (row.cells + (None,) * (width - len(row.cells)) * row.has_empties)[margin:] for row in rows
    )


def _ragged_error(rows: list[Row], grid: Grid) -> InputError:
    [(width, _)] = Counter(map(len, grid)).most_common(1)
    odd = next(index for index, cells in enumerate(grid) if len(cells) != width)
    place = f"line {rows[odd].line}" + (f", row {odd + 1}" if rows[0].line == rows[-1].line else "")
    return InputError(f"{place} has {plural(len(grid[odd]), 'cell')}, but other rows have {width}")
