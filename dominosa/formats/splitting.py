"""Telling one grid from the next, by blank lines and the arithmetic of tile sets."""

from collections.abc import Iterator
from itertools import chain, pairwise

from dominosa.core.errors import InputError
from dominosa.formats import grids
from dominosa.formats.base import Stated
from dominosa.formats.pieces import Piece, read_piece
from dominosa.formats.rows import Row
from dominosa.formats.stacks import read_stack

_MOST_PARAGRAPHS = 4
_CANCELLING_MISTAKES = 2
"""A 5 for a 6 in one grid and a 6 for a 5 in the next do not show when the two are read as one."""


def split(rows: list[Row], stated: Stated, is_cut_short: bool) -> Iterator[Piece]:
    """The puzzles in a run of rows. Each row is in just one piece, in order.

    If the run is cut short, more rows follow, and its last piece may lack some.
    """
    paragraphs = _paragraphs(rows, stated)
    start = 0
    while start < len(paragraphs):
        pieces, used = _read_paragraph(paragraphs[start], stated, is_cut_short), 1
        if not _is_certain(pieces, stated):
            # A blank line may be a stray one, or come after a heading.
            for count in range(2, min(_MOST_PARAGRAPHS, len(paragraphs) - start) + 1):
                joined = list(chain.from_iterable(paragraphs[start : start + count]))
                longer = _read_paragraph(joined, stated, is_cut_short)
                if _is_better(longer, pieces, stated):
                    pieces, used = longer, count
                    break
        yield from pieces
        start += used


def _paragraphs(rows: list[Row], stated: Stated) -> list[list[Row]]:
    """The rows, parted at headers and where there are more blank lines than between most."""
    gaps = sorted(row.gap for row in rows[1:])
    usual_gap = gaps[(len(gaps) - 1) // 2] if gaps else 0
    starts, is_after_header = [], False
    for index, row in enumerate(rows):
        is_apart = not index or row.gap > usual_gap
        is_header = not stated.size and _opens_grid(rows, index, usual_gap)
        if (is_apart or is_header) and not is_after_header:
            starts.append(index)
        is_after_header = is_header
    return [rows[start:end] for start, end in pairwise([*starts, len(rows)])]


def _opens_grid(rows: list[Row], index: int, usual_gap: int) -> bool:
    """Whether a row is the header of the grid below, rather than the end of the one above."""
    if index + 1 == len(rows) or not grids.is_plainly_header(rows[index], rows[index + 1]):
        return False
    above, row, below = rows[max(0, index - 1)], rows[index], rows[index + 1]
    if above.has_empties or row.has_empties or below.has_empties:
        return False  # the rows of a shape are of all widths
    return not index or row.gap > usual_gap or (row.width != above.width and below.gap <= usual_gap)


def _is_certain(pieces: list[Piece], stated: Stated) -> bool:
    first = pieces[0]
    if len(first.rows) == 1 and not stated.size and grids.header_of(first.rows[0]):
        return len(first.grid) > 1  # `12` alone is more likely a heading than the tile 1-2
    return all(piece.is_exact and (piece.is_single_set or stated.tiles) for piece in pieces)


def _is_better(longer: list[Piece], pieces: list[Piece], stated: Stated) -> bool:
    """Whether reading on past a blank line makes more sense than stopping at it."""
    if len(pieces) == 1 and (not pieces[0].fit or len(pieces[0].rows) == 1):
        is_near = len(longer) == 1 and longer[0].fit and (longer[0].is_single_set or any(stated))
        return bool(is_near) or all(piece.is_exact for piece in longer)
    return len(longer) == 1 and _is_certain(longer, stated)


def _read_paragraph(rows: list[Row], stated: Stated, is_cut_short: bool) -> list[Piece]:
    """Rows with nothing between them: one grid, or a stack of several."""
    whole = read_piece(rows, stated)
    if whole.is_single_set or (whole.fit and any(stated)):
        return [whole]
    stack = read_stack(rows, stated, is_cut_short)
    if not all(piece.fit for piece in stack):
        is_stack = not whole.is_exact and any(piece.is_exact for piece in stack)
        return stack if is_stack else [whole]
    if not whole.fit:
        return stack
    extra = sum(piece.fit.mistakes for piece in stack if piece.fit) - whole.fit.mistakes
    if extra <= 0:
        return stack
    if whole.is_exact or extra > _CANCELLING_MISTAKES:
        return [whole]
    grid = stack[0].grid
    doubt = InputError(
        f"{grids.lines_name(rows)} can be read in two ways, each with mistakes; give --size "
        f"{len(grid)}x{len(grid[0])} for {len(stack)} grids, or --tiles '{whole.fit.tiles}' for one"
    )
    return [Piece(rows, doubt=doubt)]
