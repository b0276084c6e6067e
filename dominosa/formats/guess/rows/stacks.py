"""Cutting apart grids that follow each other with nothing between."""

from collections.abc import Iterator
from itertools import takewhile

from dominosa.core.limits import MAX_ORDER
from dominosa.formats.base import ReadOptions
from dominosa.formats.guess.rows import grids, headers
from dominosa.formats.guess.rows.row import Row
from dominosa.formats.guess.rows.segments import Segment, read_segment

_MOST_SHAPES = 12
_MOST_BAD = 5
_LONGEST_DIGIT_ROW = 12


def read_stack(rows: list[Row], stated: ReadOptions, is_cut_short: bool) -> list[Segment]:
    shape_heights = list(_shape_heights(rows))
    segments: list[Segment] = []
    start = 0
    while start < len(rows):
        cuts = _cuts(rows, start, stated, [one for one in shape_heights if not start % one])
        segment = next((cut for cut in cuts if cut.fit), None)
        segments.append(segment or _bad_segment(rows, start, segments))
        start += len(segments[-1].rows)
    heights = {len(segment.grid or segment.rows) for segment in segments}
    if len(heights) == 1 or is_cut_short or all(segment.is_exact for segment in segments):
        return segments
    # A row is missing or extra somewhere, so a near fit may be the halves of two grids.
    sound = list(takewhile(lambda segment: segment.is_exact, segments))
    return [*sound, Segment(rows[sum(len(segment.rows) for segment in sound) :])]


def _bad_segment(rows: list[Row], start: int, before: list[Segment]) -> Segment:
    """A grid that fits no set is probably as high as the one before it, or as a usual one."""
    height = len(before[-1].grid or before[-1].rows) if before else _usual_height(rows[start])
    is_hopeless = sum(not segment.fit for segment in before[-_MOST_BAD:]) == _MOST_BAD
    is_last = is_hopeless or start + 2 * height > len(rows)
    if is_last or headers.is_plainly_header(rows[start], rows[start + 1]):
        return Segment(rows[start:])
    return Segment(rows[start : start + height])


def _usual_height(row: Row) -> int:
    return 1 if _is_cell_string(row) else max(2, row.width - 1)


def _is_cell_string(row: Row) -> bool:
    """Whether a packed line is a whole grid. A short one must keep to that grid's few numbers."""
    size = grids.usual_size(row.width) if row.is_packed else None
    if size is None or row.width > _LONGEST_DIGIT_ROW:
        return size is not None
    return all(cell is not None and cell < size[0] for cell in row.cells)


def _cuts(
    rows: list[Row], start: int, stated: ReadOptions, shape_heights: list[int]
) -> Iterator[Segment]:
    """The ways in which the grid at `start` may end, the likeliest first."""
    header = headers.header_of(rows[start])
    if header and header.height < min(len(rows) - start, MAX_ORDER + 3) and not stated.size:
        segment = read_segment(rows[start : start + 1 + header.height], stated)
        if segment.fit and len(segment.grid) == header.height:
            is_unlike_row = rows[start].width != rows[start + 1].width
            if is_unlike_row or header.order in (None, segment.fit.tiles.order):
                yield segment
    for first in range(start, min(start + (headers.MOST_HEADINGS if header else 1), len(rows))):
        for height in _heights(rows, first, stated, shape_heights):
            if _may_end(rows, first + height, min(height, _usual_height(rows[first]))):
                segment = read_segment(rows[start : first + height], stated)
                if segment.is_single_set or stated.has_tiles_or_size:
                    yield segment


def _may_end(rows: list[Row], end: int, least_height: int) -> bool:
    """Whether what follows could be another grid, rather than a row too many of this one."""
    if end >= len(rows):
        return end == len(rows)
    return len(rows) - end >= least_height or abs(rows[end].width - rows[end - 1].width) > 1


def _heights(
    rows: list[Row], start: int, stated: ReadOptions, shape_heights: list[int]
) -> list[int]:
    width = rows[start].width
    if stated.size:
        cells = stated.size[0] * stated.size[1]
        return [1 if width == cells else stated.size[0] if width > 1 else cells]
    if stated.tiles and stated.tiles.partial:  # any height would do
        return []
    if stated.tiles:
        missing, end = 2 * len(stated.tiles), start
        while missing > 0 and end < len(rows):
            missing -= max(1, len(rows[end].cells) - rows[end].cells.count(None))
            end += 1
        return [end - start]
    if width == 1:  # or any column would fall apart into single tiles
        return []
    # Tall comes before wide, since a tall grid less two rows is near to a set without doubles.
    heights = [height for height in (*shape_heights, width + 1, width - 1) if height > 1]
    return [*heights, 1] if _is_cell_string(rows[start]) else heights


def _shape_heights(rows: list[Row]) -> Iterator[int]:
    """The heights at which a stack of grids with holes repeats its outline."""
    if any(None in row.cells or row.has_empties for row in rows):
        outline = [[cell is None for cell in row.cells] for row in rows]
        for count in range(2, _MOST_SHAPES + 1):
            height, rest = divmod(len(rows), count)
            if not rest and outline == outline[:height] * count:
                yield height
