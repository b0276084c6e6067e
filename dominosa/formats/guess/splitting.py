"""Telling one grid from the next, by blank lines and the arithmetic of tile sets."""

from collections.abc import Iterator
from itertools import chain, pairwise, takewhile

from dominosa.core.errors import InputError
from dominosa.core.limits import MAX_ORDER
from dominosa.formats.base import ReadOptions
from dominosa.formats.guess.row import Row
from dominosa.formats.guess.segments import (
    MOST_HEADINGS,
    Segment,
    header_of,
    is_plainly_header,
    lines_name,
    opens_grid,
    read_segment,
    usual_gap_of,
    usual_size,
)

_MOST_PARAGRAPHS = 4
_CANCELLING_MISTAKES = 2
"""A 5 for a 6 in one grid and a 6 for a 5 in the next do not show when the two are read as one."""
_MOST_SHAPES = 12
_MOST_BAD = 5
_LONGEST_DIGIT_ROW = 12


def split(rows: list[Row], stated: ReadOptions, is_cut_short: bool) -> Iterator[Segment]:
    """The puzzles in a run of rows. Each row is in just one segment, in order.

    If the run is cut short, more rows follow, and its last segment may lack some.
    """
    paragraphs = _paragraphs(rows, stated)
    start = 0
    while start < len(paragraphs):
        segments, used = _read_paragraph(paragraphs[start], stated, is_cut_short), 1
        if not _is_certain(segments, stated):
            # A blank line may be a stray one, or come after a heading.
            for count in range(2, min(_MOST_PARAGRAPHS, len(paragraphs) - start) + 1):
                joined = list(chain.from_iterable(paragraphs[start : start + count]))
                longer = _read_paragraph(joined, stated, is_cut_short)
                if _is_better(longer, segments, stated):
                    segments, used = longer, count
                    break
        yield from segments
        start += used


def _paragraphs(rows: list[Row], stated: ReadOptions) -> list[list[Row]]:
    """The rows, parted at headers and where there are more blank lines than between most."""
    usual_gap = usual_gap_of(rows)
    starts, is_after_header = [], False
    widths = [len(row.cells) - row.indent for row in rows]
    for index, (row, below) in enumerate(zip(rows, [*widths[1:], widths[-1]], strict=True)):
        is_apart = not index or row.gap > usual_gap
        may_be_header = widths[index] != below and not stated.size
        is_header = may_be_header and opens_grid(rows, index, usual_gap)
        if (is_apart or is_header) and not is_after_header:
            starts.append(index)
        is_after_header = is_header
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _is_certain(segments: list[Segment], stated: ReadOptions) -> bool:
    first = segments[0]
    if len(first.rows) == 1 and not stated.size and header_of(first.rows[0]):
        return len(first.grid) > 1  # `12` alone is more likely a heading than the tile 1-2
    return all(segment.is_exact and (segment.is_single_set or stated.tiles) for segment in segments)


def _is_better(longer: list[Segment], segments: list[Segment], stated: ReadOptions) -> bool:
    """Whether reading on past a blank line makes more sense than stopping at it."""
    if len(segments) == 1 and (not segments[0].fit or len(segments[0].rows) == 1):
        is_near = (
            len(longer) == 1
            and longer[0].fit
            and (longer[0].is_single_set or stated.has_tiles_or_size)
        )
        return bool(is_near) or all(segment.is_exact for segment in longer)
    return len(longer) == 1 and _is_certain(longer, stated)


def _read_paragraph(rows: list[Row], stated: ReadOptions, is_cut_short: bool) -> list[Segment]:
    """Rows with nothing between them: one grid, or a stack of several."""
    whole = read_segment(rows, stated)
    if whole.is_single_set or (whole.fit and stated.has_tiles_or_size):
        return [whole]
    stack = read_stack(rows, stated, is_cut_short)
    if not all(segment.fit for segment in stack):
        is_stack = not whole.is_exact and any(segment.is_exact for segment in stack)
        return stack if is_stack else [whole]
    if not whole.fit:
        return stack
    extra = sum(segment.fit.mistakes for segment in stack if segment.fit) - whole.fit.mistakes
    if extra <= 0:
        return stack
    if whole.is_exact or extra > _CANCELLING_MISTAKES:
        return [whole]
    grid = stack[0].grid
    doubt = InputError(
        f"{lines_name(rows)} can be read in two ways, each with mistakes; give "
        f"`size={len(grid)}x{len(grid[0])}` for {len(stack)} grids, "
        f"or `tiles='{whole.fit.tiles}'` for one"
    )
    return [Segment(rows, doubt=doubt)]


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
    if is_last or is_plainly_header(rows[start], rows[start + 1]):
        return Segment(rows[start:])
    return Segment(rows[start : start + height])


def _usual_height(row: Row) -> int:
    return 1 if _is_cell_string(row) else max(2, row.width - 1)


def _is_cell_string(row: Row) -> bool:
    """Whether a packed line is a whole grid. A short one must keep to that grid's few numbers."""
    size = usual_size(row.width) if row.is_packed else None
    if size is None or row.width > _LONGEST_DIGIT_ROW:
        return size is not None
    return all(cell is not None and cell < size[0] for cell in row.cells)


def _cuts(
    rows: list[Row], start: int, stated: ReadOptions, shape_heights: list[int]
) -> Iterator[Segment]:
    """The ways in which the grid at `start` may end, the likeliest first."""
    header = header_of(rows[start])
    if header and header.height < min(len(rows) - start, MAX_ORDER + 3) and not stated.size:
        segment = read_segment(rows[start : start + 1 + header.height], stated)
        if segment.fit and len(segment.grid) == header.height:
            is_unlike_row = rows[start].width != rows[start + 1].width
            if is_unlike_row or header.order in (None, segment.fit.tiles.order):
                yield segment
    for first in range(start, min(start + (MOST_HEADINGS if header else 1), len(rows))):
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
