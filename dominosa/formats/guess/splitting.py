"""Telling one grid from the next, by blank lines and the arithmetic of tile sets."""

from collections.abc import Iterator
from itertools import chain, pairwise
from math import inf, prod

from dominosa.core.errors import InputError
from dominosa.core.messages import NamedOption, at
from dominosa.core.phrases import Phrase
from dominosa.core.tiles import has_doubles
from dominosa.formats.base import ReadOptions, size_option
from dominosa.formats.guess.row import Row
from dominosa.formats.guess.segments import (
    MOST_HEADINGS,
    Segment,
    are_better,
    header_of,
    opens_grid,
    place_of,
    read_segment,
    usual_gap_of,
    usual_size,
)

_MOST_PARAGRAPHS = 4
_CANCELLING_MISTAKES = 2
"""A 5 for a 6 in one grid and a 6 for a 5 in the next do not show when the two are read as one."""
_MOST_BAD = 5


def split(rows: list[Row], stated: ReadOptions) -> Iterator[Segment]:
    """The puzzles in a run of rows. Each row is in just one segment, in order."""
    paragraphs = _paragraphs(rows, stated)
    start = 0
    while start < len(paragraphs):
        segments, used = _read_paragraph(paragraphs[start], stated), 1
        if not _is_certain(segments, stated):
            # A blank line may be a stray one, or come after a heading.
            for count in range(2, min(_MOST_PARAGRAPHS, len(paragraphs) - start) + 1):
                joined = list(chain.from_iterable(paragraphs[start : start + count]))
                longer = _read_paragraph(joined, stated)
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
    if len(segments[0].grid) == 1 and not stated.size:
        return False  # a lone row is more likely a heading, or the top of a grid
    return all(segment.is_exact and segment.is_likely for segment in segments)


def _is_better(longer: list[Segment], segments: list[Segment], stated: ReadOptions) -> bool:
    """Whether reading on past a blank line makes more sense than stopping at it."""
    if len(segments) == 1 and (not segments[0].fit or len(segments[0].rows) == 1):
        return (len(longer) == 1 and longer[0].is_likely) or all(one.is_exact for one in longer)
    return len(longer) == 1 and _is_certain(longer, stated)


def _read_paragraph(rows: list[Row], stated: ReadOptions) -> list[Segment]:
    """Rows with nothing between them: one grid, or a stack of several."""
    whole = read_segment(rows, stated)
    if whole.is_likely:
        return [whole]
    stack = _read_stack(rows, stated)
    if are_better(stack, whole):
        return stack
    mistakes = sum(one.fit.mistakes if one.fit else inf for one in stack)
    if not whole.fit or whole.is_exact or mistakes > whole.fit.mistakes + _CANCELLING_MISTAKES:
        return [whole]
    grid = stack[0].grid
    doubt = Phrase(
        "rows.stack_or_whole",
        size=size_option(len(grid), len(grid[0])),
        grids=len(stack),
        tiles=NamedOption("tiles", str(whole.fit.tiles)),
    )
    return [Segment(rows, error=InputError(at(place_of(rows), doubt)))]


def _read_stack(rows: list[Row], stated: ReadOptions) -> list[Segment]:
    segments: list[Segment] = []
    start = sound = 0
    while start < len(rows):
        segments.append(_first_grid(rows, start, stated) or _bad_segment(rows, start, segments))
        start += len(segments[-1].rows)
        sound = len(segments) if segments[-1].is_exact else sound
    if len({len(one.grid or one.rows) for one in segments}) == 1 or sound == len(segments):
        return segments
    # A row is missing or extra somewhere, so a near fit may be the halves of two grids.
    return [*segments[:sound], Segment([row for one in segments[sound:] for row in one.rows])]


def _bad_segment(rows: list[Row], start: int, before: list[Segment]) -> Segment:
    """A grid that fits no set is probably as high as the one before it, or as a usual one."""
    height = len(before[-1].rows) if before else max(2, rows[start].width - 1)
    height = 1 if _is_cell_string(rows[start]) else height
    is_hopeless = sum(not segment.fit for segment in before[-_MOST_BAD:]) == _MOST_BAD
    is_last = is_hopeless or start + 2 * height > len(rows) or opens_grid(rows, start, 0)
    return Segment(rows[start:] if is_last else rows[start : start + height])


def _first_grid(rows: list[Row], start: int, stated: ReadOptions) -> Segment | None:
    """The grid at `start` with the fewest mistakes, and of such the largest."""
    header = header_of(rows[start])
    if header and opens_grid(rows[start : start + 2], 0, 0):
        segment = read_segment(rows[start : start + 1 + header.height], stated)
        if len(segment.grid) == header.height:
            return segment
    best, fewest = None, 0
    for first in range(start, start + (MOST_HEADINGS if header or rows[start].is_doubtful else 1)):
        for end in _ends(rows, first, stated):
            segment = read_segment(rows[start:end], stated)
            if not segment.fit or not segment.is_likely:
                continue
            if segment.is_exact and has_doubles(segment.fit.tiles):
                return segment
            if not best or segment.fit.mistakes <= fewest:
                best, fewest = segment, segment.fit.mistakes
    return best


def _ends(rows: list[Row], start: int, stated: ReadOptions) -> Iterator[int]:
    """The places where the rows from `start` have the stated size, or a tile set's."""
    area = numbers = 0
    for end in range(start + 1, len(rows) + 1):
        row, height = rows[end - 1], end - start
        area, numbers = area + row.width, numbers + len(row.cells) - row.cells.count(None)
        if stated.size:
            is_end = is_last = area >= prod(stated.size) or (height == stated.size[0] < area)
        elif stated.tiles:
            is_last = numbers >= 2 * len(stated.tiles)
            is_end = is_last and not stated.tiles.partial
        else:
            is_usual = abs(height - row.width) == 1 or numbers != height * row.width  # or a shape
            is_end = _is_cell_string(row) if height == 1 else is_usual and bool(usual_size(numbers))
            is_last = height > 2 * max(len(row.cells), len(rows[start].cells))
        # What follows must be able to be another grid, and not just a row too many of this one.
        is_short = 0 < len(rows) - end < min(height, row.width - 1)
        if is_end and not (is_short and abs(rows[end].width - row.width) < 2):
            yield end
        if is_last:
            return


def _is_cell_string(row: Row) -> bool:
    """Whether a packed line is a whole grid. A short one must keep to that grid's few numbers."""
    size = usual_size(row.width) if row.is_packed else None
    return size is not None and (size[0] > 3 or set(row.cells) <= set(range(size[0])))
