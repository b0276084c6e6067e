"""Telling one grid from the next, by blank lines and the arithmetic of tile sets."""

from collections.abc import Iterator
from itertools import chain, pairwise

from dominosa.core.errors import InputError
from dominosa.formats.base import ReadOptions
from dominosa.formats.guess.rows import grids, headers
from dominosa.formats.guess.rows.row import Row
from dominosa.formats.guess.rows.segments import Segment, read_segment
from dominosa.formats.guess.rows.stacks import read_stack

_MOST_PARAGRAPHS = 4
_CANCELLING_MISTAKES = 2
"""A 5 for a 6 in one grid and a 6 for a 5 in the next do not show when the two are read as one."""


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
    usual_gap = grids.usual_gap(rows)
    starts, is_after_header = [], False
    widths = [len(row.cells) - row.indent for row in rows]
    for index, (row, below) in enumerate(zip(rows, [*widths[1:], widths[-1]], strict=True)):
        is_apart = not index or row.gap > usual_gap
        may_be_header = widths[index] != below and not stated.size
        is_header = may_be_header and headers.opens_grid(rows, index, usual_gap)
        if (is_apart or is_header) and not is_after_header:
            starts.append(index)
        is_after_header = is_header
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _is_certain(segments: list[Segment], stated: ReadOptions) -> bool:
    first = segments[0]
    if len(first.rows) == 1 and not stated.size and headers.header_of(first.rows[0]):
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
        f"{grids.lines_name(rows)} can be read in two ways, each with mistakes; give "
        f"`size={len(grid)}x{len(grid[0])}` for {len(stack)} grids, "
        f"or `tiles='{whole.fit.tiles}'` for one"
    )
    return [Segment(rows, doubt=doubt)]
