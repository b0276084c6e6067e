"""Rows read as one puzzle, or what is wrong with them.

Lines of numbers that are not rows (sizes, counts, page numbers and labels) are told from the grid
by what fits a tile set best.
"""

import re
from collections import Counter
from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

from dominosa.core.cells import Grid
from dominosa.core.errors import InputError, TileSetError, error_at
from dominosa.core.inference import Fit, nearest_usual_set
from dominosa.core.limits import MAX_CELLS, check_cells
from dominosa.core.messages import Line, NamedOption, at
from dominosa.core.phrases import Phrase
from dominosa.core.puzzle import Puzzle, tally_numbers
from dominosa.core.tiles import has_copies
from dominosa.formats.advice import with_advice
from dominosa.formats.base import EntryOrError, ReadOptions, Size, size_option
from dominosa.formats.guess.row import (
    BAR,
    FIRST_LETTER_VALUE,
    Row,
    hole_mark,
    is_counting,
    letter_error,
    read_row,
)
from dominosa.kinds import Entry

MOST_HEADINGS = 3
LEAST_CELLS = 12
"""Fewer numbers are too often a set, or near one, by chance."""

_HEADER = re.compile(r"\(?[0-9]{1,4}(?:(?:\s*(?:[xX*,;]|by)\s*|\s+)[1-9][0-9]{0,3}){0,2}\)?")
_SAMPLE_ROWS = 10


class Segment(NamedTuple):
    """Rows taken as one puzzle, with any heading. Without `fit`, they are a bad one."""

    rows: list[Row]
    grid: Grid = ()
    fit: Fit | None = None
    is_likely: bool = False
    """It fits a single set, or what is stated. Nearly any table fits copies of a small set."""
    error: InputError | None = None
    """Set when another reading is as good."""
    doubts: tuple[str, ...] = ()

    @property
    def is_exact(self) -> bool:
        return self.fit is not None and not self.fit.mistakes

    def entry(self, stated: ReadOptions, title: str = "") -> EntryOrError:
        if self.error or not self.fit:
            return self.error or _what_is_wrong(self.rows, stated)
        try:
            return Entry(Puzzle(self.grid, self.fit.tiles, title=title), doubts=self.doubts)
        except InputError as error:
            return error


def read_segment(rows: list[Row], stated: ReadOptions) -> Segment:
    """The best reading. Labels on two sides are told by their look, and the rest by the fit."""
    whole = _reading(rows, rows, stated.size, stated)
    if _is_final(whole, stated):
        return whole
    if inner := _inside_labels(rows):
        return _reading(rows, inner, stated.size, stated)
    best = whole
    for body, size in _bodies(rows, stated):
        other = _reading(rows, body, size, stated)
        if _is_final(other, stated):
            return other
        if whole.is_exact and _rank(other) == _rank(whole):
            advice = Phrase(
                "rows.maybe_labels", size=size_option(len(other.grid), len(other.grid[0]))
            )
            return whole._replace(doubts=(at(place_of(rows), advice),))
        best = min(best, other, key=_rank)
    return best


def as_it_stands(rows: list[Row], stated: ReadOptions) -> Segment:
    """The one reading in which no row or column is left out for the sake of a better fit."""
    segment = _reading(rows, _inside_labels(rows) or rows, stated.size, stated)
    may_have_labels = is_counting(rows[0].cells) or _without_labels(rows)
    is_partial = segment.fit and segment.fit.tiles.partial  # so that no count would show them
    if is_partial and may_have_labels and len(segment.grid) == len(rows):
        return segment._replace(doubts=(at(place_of(rows), Phrase("rows.kept_labels")),))
    return segment


def _is_final(segment: Segment, stated: ReadOptions) -> bool:
    """A partial set fits a grid of any size."""
    is_open = stated.tiles and stated.tiles.partial and not stated.size
    return segment.is_exact and segment.is_likely and not is_open


def _rank(segment: Segment) -> tuple[int, ...]:
    return (not segment.is_likely, segment.fit.mistakes) if segment.fit else (2,)


def are_better(parts: list[Segment], whole: Segment) -> bool:
    """Whether rows make more sense as several grids than as one."""
    mistakes = [part.fit.mistakes for part in parts if part.fit]
    if len(mistakes) == len(parts):
        return not whole.fit or sum(mistakes) <= whole.fit.mistakes
    sound = (part.grid for part in parts if part.is_exact)
    return not whole.is_exact and any(len(grid) * len(grid[0]) >= LEAST_CELLS for grid in sound)


def _reading(rows: list[Row], body: list[Row], size: Size | None, stated: ReadOptions) -> Segment:
    try:
        grid = _grid_of(body, size)
    except InputError:
        return Segment(rows)
    if not (fit := fit_of(grid, stated)):
        return Segment(rows)
    height, width = len(grid), len(grid[0])
    is_likely = stated.has_tiles_or_size or not has_copies(fit.tiles)
    if size or min(height, width) > 1 or not (folded := usual_size(height * width)):
        return Segment(rows, grid, fit, is_likely)
    # It may be a usual grid without its line breaks.
    doubt = Phrase(
        "rows.folded_or_flat",
        cells=height * width,
        folded=size_option(*folded),
        flat=size_option(height, width),
    )
    return Segment(rows, grid, fit, is_likely, InputError(at(place_of(body), doubt)))


class Header(NamedTuple):
    """A line of one to three numbers that may give the size: `7`, `7 8`, `7 x 8` or `6 7 8`."""

    height: int
    width: int | None = None


def header_of(row: Row) -> Header | None:
    if not _HEADER.fullmatch(row.text.strip()):
        return None
    return Header(*map(int, re.findall("[0-9]+", row.text)[-2:]))


def opens_grid(rows: list[Row], index: int, usual_gap: int) -> bool:
    """Whether a row is the header of the grid below, and not a short row of this or the last."""
    if index + 1 == len(rows) or not (header := header_of(rows[index])):
        return False
    above, row, below = rows[max(0, index - 1)], rows[index], rows[index + 1]
    if above.has_empties or row.has_empties or below.has_empties:
        return False  # the rows of a shape are of all widths
    if not (row.width < below.width - 1 or row.width != below.width == header.width):
        return False
    return not index or row.gap > usual_gap or (row.width != above.width and below.gap <= usual_gap)


def ends_with_page_number(rows: list[Row]) -> bool:
    last = rows[-1]
    stands_apart = len(rows) > 1 and last.gap > 0 and last.width < rows[-2].width - 1
    return stands_apart and header_of(last) is not None


def is_lone_header(rows: list[Row]) -> bool:
    """Whether all that there is between two notes is a size, a year or a count of puzzles."""
    return len(rows) == 1 and header_of(rows[0]) is not None and not usual_size(len(rows[0].cells))


def _bodies(rows: list[Row], stated: ReadOptions) -> Iterator[tuple[list[Row], Size | None]]:
    """The rows without what may be headings or labels, with the size that they must have."""
    size, is_partial = stated.size, stated.tiles and stated.tiles.partial
    is_lettered = sum(bool(row.letter) for row in rows[:_SAMPLE_ROWS]) > 2

    def is_remark(row: Row) -> bool:
        if is_partial and row.width == rows[1].width and not {*range(10)}.isdisjoint(row.cells):
            return False  # it is mistyped, and a partial set would not show its loss
        return row.is_doubtful and not row.has_unknown and not (is_lettered and row.letter)

    if len(rows) > 2 and is_remark(rows[-1]):
        rows = rows[:-1]
        yield rows, size
    for start, heading in enumerate(rows[: min(MOST_HEADINGS, len(rows) - 1)], 1):
        header, body = header_of(heading), rows[start:]
        if header and header.width and not size:
            yield body, (header.height, header.width)
            yield body, (header.width, header.height)
            header = None  # it is no mere number, but may be the labels 1 2 3
        is_labels = len(body) > 1 and (is_counting(heading.cells) or is_remark(heading))
        is_number = header and (header.height == len(body) or heading.width < body[-1].width)
        if not (is_labels or is_number):
            break
        yield body, size
        if inner := _without_labels(body):
            yield inner, size
    if body := _without_labels(rows):
        yield body, size


def _without_labels(rows: list[Row], least: int = 3) -> list[Row]:
    """The rows without their first column, if that counts up; else none."""
    labels = (row.cells[row.indent] for row in rows if row.width > 1)
    if not is_counting(labels, max(least, len(rows))):
        return []
    rests = [row._replace(cells=row.cells[row.indent + 1 :], indent=0) for row in rows]
    is_lettered = max(tally_numbers(tuple(row.cells for row in rests)), default=0) > 9
    return rests if is_lettered else [row._replace(letter="") for row in rests]


def _inside_labels(rows: list[Row]) -> list[Row]:
    """The rows of a table that has a label for each row and each column, and none in the corner."""
    width = len(rows[0].cells) - rows[0].cells.count(None)
    inner = _without_labels(rows[1:], least=2) if is_counting(rows[0].cells, least=2) else []
    is_framed = width == max((row.width for row in inner), default=0) and width + len(inner) > 4
    return inner if is_framed else []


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
    may_have_holes = None in last.cells or last.has_empties or BAR.search(last.text)
    return is_even and abs(width - height) == 1 and not may_have_holes


def usual_gap_of(rows: list[Row]) -> int:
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


def _grid_of(rows: list[Row], size: Size | None, is_header: bool = False) -> Grid:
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
    key = "rows.other_size" if is_header else "rows.other_stated_size"
    option = None if is_header else NamedOption("size")
    fault = Phrase(key, size=f"{size[0]}x{size[1]}", shape=_shape_of(grid), option=option)
    raise InputError(at(place_of(rows), fault))


def _what_is_wrong(rows: list[Row], stated: ReadOptions) -> InputError:
    """Why rows that fit no tile set are not a puzzle, leaving aside what is plainly not a row."""
    rows, given = _inside_labels(rows) or rows, stated.size
    for heading in rows[: min(MOST_HEADINGS, len(rows) - 1)]:
        header = header_of(heading)
        is_like_row = abs(heading.width - rows[-1].width) < 2
        if not header or (is_like_row and header.height != len(rows) - 1):
            break
        rows = rows[1:]
        if header.width and not given:
            given = (header.height, header.width)
    try:
        grid = _grid_of(rows, given, is_header=not stated.size)
    except InputError as error:
        return error
    fault = InputError(Phrase("rows.no_bounds", size=NamedOption("size")))
    try:
        check_cells(len(grid) * len(grid[0]))
        Puzzle(grid, stated.tiles)
    except TileSetError as error:
        fault = with_advice(error, grid, stated.tiles, hole_mark(rows))
    except InputError as error:
        fault = error
    lines = place_of(rows)
    if isinstance(lines, Line):  # inside a phrase it would not be translated
        lines = Phrase("place.line", number=lines.number)
    return error_at(Phrase("where.shaped", place=lines, shape=_shape_of(grid)), fault)


def place_of(rows: list[Row]) -> Line | Phrase:
    first, last = rows[0].line, rows[-1].line
    return Line(first) if first == last else Phrase("where.lines", first=first, last=last)


def _shape_of(grid: Grid) -> Phrase:
    return Phrase("rows.shape", count=len(grid), width=len(grid[0]))


def _with_letters_settled(rows: list[Row]) -> list[Row]:
    """Letters count from ten only in a grid that reaches ten; so `O` for `0` is an error."""
    for row in rows:
        if row.fault:
            raise row.fault.with_traceback(None)
    tally = tally_numbers(tuple(row.cells for row in rows))
    if tally[FIRST_LETTER_VALUE] < 3:
        raise letter_error(next(row for row in rows if row.letter))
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
    fault: str = Phrase("rows.ragged", count=len(grid[odd]), width=width)
    if rows[0].line == rows[-1].line:
        fault = at(Phrase("where.row", number=odd + 1), fault)
    return InputError(at(Line(rows[odd].line), fault))
