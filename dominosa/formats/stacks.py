"""Cutting apart grids that follow each other with nothing between."""

from collections.abc import Iterator
from itertools import takewhile

from dominosa.core.limits import MAX_ORDER
from dominosa.formats import grids
from dominosa.formats.base import Stated
from dominosa.formats.pieces import MOST_HEADINGS, Piece, read_piece
from dominosa.formats.rows import Row

_MOST_SHAPES = 12
_MOST_BAD = 5
_LONGEST_DIGIT_ROW = 12


def read_stack(rows: list[Row], stated: Stated, is_cut_short: bool) -> list[Piece]:
    shape_heights = list(_shape_heights(rows))
    pieces: list[Piece] = []
    start = 0
    while start < len(rows):
        cuts = _cuts(rows, start, stated, [one for one in shape_heights if not start % one])
        piece = next((cut for cut in cuts if cut.fit), None)
        pieces.append(piece or _bad_piece(rows, start, pieces))
        start += len(pieces[-1].rows)
    heights = {len(piece.grid or piece.rows) for piece in pieces}
    if len(heights) == 1 or is_cut_short or all(piece.is_exact for piece in pieces):
        return pieces
    # A row is missing or extra somewhere, so a near fit may be the halves of two grids.
    sound = list(takewhile(lambda piece: piece.is_exact, pieces))
    return [*sound, Piece(rows[sum(len(piece.rows) for piece in sound) :])]


def _bad_piece(rows: list[Row], start: int, before: list[Piece]) -> Piece:
    """A grid that fits no set is probably as high as the one before it, or as a usual one."""
    height = len(before[-1].grid or before[-1].rows) if before else _usual_height(rows[start])
    is_hopeless = sum(not piece.fit for piece in before[-_MOST_BAD:]) == _MOST_BAD
    is_last = is_hopeless or start + 2 * height > len(rows)
    if is_last or grids.is_plainly_header(rows[start], rows[start + 1]):
        return Piece(rows[start:])
    return Piece(rows[start : start + height])


def _usual_height(row: Row) -> int:
    return 1 if _is_cell_string(row) else max(2, row.width - 1)


def _is_cell_string(row: Row) -> bool:
    """Whether a packed line is a whole grid. A short one must keep to that grid's few numbers."""
    size = grids.usual_size(row.width) if row.is_packed else None
    if size is None or row.width > _LONGEST_DIGIT_ROW:
        return size is not None
    return all(cell is not None and cell < size[0] for cell in row.cells)


def _cuts(rows: list[Row], start: int, stated: Stated, shape_heights: list[int]) -> Iterator[Piece]:
    """The ways in which the grid at `start` may end, the likeliest first."""
    header = grids.header_of(rows[start])
    if header and header.height < min(len(rows) - start, MAX_ORDER + 3) and not stated.size:
        piece = read_piece(rows[start : start + 1 + header.height], stated)
        if piece.fit and len(piece.grid) == header.height:
            is_unlike_row = rows[start].width != rows[start + 1].width
            if is_unlike_row or header.order in (None, piece.fit.tiles.order):
                yield piece
    for first in range(start, min(start + (MOST_HEADINGS if header else 1), len(rows))):
        for height in _heights(rows, first, stated, shape_heights):
            if _may_end(rows, first + height, min(height, _usual_height(rows[first]))):
                piece = read_piece(rows[start : first + height], stated)
                if piece.is_single_set or any(stated):
                    yield piece


def _may_end(rows: list[Row], end: int, least_height: int) -> bool:
    """Whether what follows could be another grid, rather than a row too many of this one."""
    if end >= len(rows):
        return end == len(rows)
    return len(rows) - end >= least_height or abs(rows[end].width - rows[end - 1].width) > 1


def _heights(rows: list[Row], start: int, stated: Stated, shape_heights: list[int]) -> list[int]:
    width = rows[start].width
    if stated.size:
        cells = stated.size[0] * stated.size[1]
        return [1 if width == cells else stated.size[0] if width > 1 else cells]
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
